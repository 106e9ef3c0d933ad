"""A rules file carried in a link's fragment, which a browser sends to no server.

Version 1 is `#rules=1.` and then the file's TOML, in UTF-8, packed by zlib and written in URL-safe
base64. Links are given out, so every later release must read this.
"""

import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from urllib.parse import unquote

from .source import FileError
from .text import KIB, plain_text

VERSION = 1
MOST_BYTES = 64 * KIB  # Unpacked.
NO_ADDRESS = "fortyfives:"  # Such a link can be pasted, but not tapped.
_MARK = re.compile(r"(?:#|%23)rules(?:=|%3[Dd])")


def is_link(text: str) -> bool:
    return bool(_MARK.search(text))


def link_to(toml: str, address: str = NO_ADDRESS) -> str:
    if len(data := toml.encode()) > MOST_BYTES:
        raise FileError("link-too-large", limit=MOST_BYTES)
    packed = zlib.compress(data, 9)
    # Otherwise it might end in - or _, which a messaging app takes to be no part of the link.
    packed += b"" if len(packed) % 3 else b"\0"
    return f"{address}#rules={VERSION}.{urlsafe_b64encode(packed).decode().rstrip('=')}"


def text_in(link: str) -> str:
    """The TOML in a link, which may be broken over lines, and have a message round it."""
    if not (mark := _MARK.search(link)):
        raise FileError("not-a-link")
    after = re.sub(r"[\s>]", "", unquote(link[mark.end() : mark.end() + 2 * MOST_BYTES]))
    if not (found := re.match(r"([1-9][0-9]{0,5})\.((?:[\w-]{4})*(?:[\w-]{2,3})?)", after, re.A)):
        raise FileError("link-damaged")
    if int(found[1]) > VERSION:
        raise FileError("link-too-new", version=int(found[1]), newest=VERSION)
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(urlsafe_b64decode(found[2] + "=="), MOST_BYTES + 1)
        if len(data) > MOST_BYTES:
            raise FileError("link-too-large", limit=MOST_BYTES)
        if not unpacker.eof:
            raise FileError("link-damaged")
        return plain_text(data.decode())
    except (zlib.error, UnicodeDecodeError):
        raise FileError("link-damaged") from None
