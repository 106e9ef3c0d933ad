"""Writing a file so that a crash or a full disk leaves the old one whole."""

import errno
import os
from contextlib import suppress
from pathlib import Path


def replace_file(path: Path, text: str) -> None:
    path = Path(os.path.realpath(path))  # Replace what a link points at, not the link.
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "it is not a regular file")
    draft = path.with_name(f".{path.name}.{os.urandom(4).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise
