"""Writing what a command makes, such as a sheet, without destroying what was at that name."""

import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

import platformdirs

from ..config.reading.source import FileError
from ..config.reading.text import MAX_RECORD_BYTES, read_text
from ..errors import FortyFivesError
from .files import check_writable, keeping_copy, replace_file, saving, write_if_possible

_REMEMBERED = 1000


class NameTakenError(FortyFivesError):
    """Something else is at the name that an output was to have."""


class OutputKind(NamedTuple):
    name: str  # As in "it is not a rules sheet".
    mark: str = ""  # Text that every such output has, by which an edited one is known.


def check_output(path: Path, kind: OutputKind | None, *, force: bool) -> bool:
    """Refuse a file that may not be replaced. Otherwise, say whether a copy of it must be kept.

    With no `kind`, nothing is replaced without `force`.
    """
    with saving(path):
        check_writable(path)
        if not path.exists() or path.stat().st_size == 0:
            return False
        if kind and _digest(kind, _content(path)) in _digests():
            return False
    if force or (kind and has_mark(path, kind.mark)):
        return True
    what = f" and is not {kind.name} that fortyfives made" if kind else ""
    raise NameTakenError(
        f"{path} already exists{what}, so it is left as it is; choose another name, or use "
        "--force to replace it and keep the old one as a .bak file"
    )


def write_output(path: Path, text: str, kind: OutputKind | None, *, force: bool) -> Path | None:
    """Returns where the file that it replaced is kept, if that might hold a person's work."""
    needs_copy = check_output(path, kind, force=force)
    with saving(path):
        if needs_copy and _content(path) != text.encode():
            with keeping_copy(path) as copy:
                replace_file(path, text)
        else:
            copy = None
            replace_file(path, text)
    if kind:
        digests = [*_digests(), _digest(kind, text.encode())][-_REMEMBERED:]
        write_if_possible(_digests_path(), b"\n".join(digests))
    return copy


def has_mark(path: Path, mark: str) -> bool:
    with suppress(FileError):
        return bool(mark) and mark in read_text(path, MAX_RECORD_BYTES)
    return False


def _content(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_RECORD_BYTES + 1)


def _digest(kind: OutputKind, content: bytes) -> bytes:
    start = content[: MAX_RECORD_BYTES + 1]  # As much as is read back.
    return sha256(os.fsencode(kind.name) + start).hexdigest()[:16].encode()


def _digests_path() -> Path:
    """Lists the latest outputs, so that one which nobody has edited needs no copy."""
    return platformdirs.user_data_path("fortyfives", appauthor=False) / "outputs.digests"


def _digests() -> list[bytes]:
    with suppress(OSError):
        return _digests_path().read_bytes().split()
    return []
