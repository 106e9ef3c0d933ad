"""Where matches in progress are kept, and keeping two programs from sharing one file."""

import errno
import os
import re
import time
from collections.abc import Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import platformdirs
from filelock import BaseFileLock, FileLock, Timeout

from ..config.source import Refusal
from ..config.text import read_text
from ..errors import RecordError
from .files import replace_file
from .reading import MAX_BYTES
from .writing import FINISHED

_POINTER = ".path"  # Holds the path of a match saved elsewhere, for `--resume` to find.


class InUseError(RecordError):
    """The file holds another match, or another program is playing it."""


def matches_folder() -> Path:
    return platformdirs.user_data_path("fortyfives", appauthor=False) / "matches"


def fresh_path(ruleset_name: str) -> Path:
    name = re.sub(r"[^a-z0-9]+", "-", ruleset_name.lower())[:40].strip("-") or "match"
    return matches_folder() / f"{time.strftime('%Y-%m-%d')}-{name}-{os.urandom(3).hex()}.toml"


def unfinished_matches() -> Iterator[Path]:
    """Those that can be resumed, most recently played first."""
    saved = {}
    with suppress(OSError):
        for path in matches_folder().iterdir():
            with suppress(OSError, ValueError):
                target = Path(os.fsdecode(path.read_bytes())) if path.suffix == _POINTER else path
                if path.suffix in (_POINTER, ".toml"):
                    saved[target] = target.stat().st_mtime_ns
    for path in sorted(saved, key=saved.__getitem__, reverse=True):
        # A damaged file is offered too, so that its fault is told and not passed over.
        with suppress(Refusal):
            if read_text(path, MAX_BYTES).endswith(FINISHED):
                continue
        yield path


class SaveFile:
    """A match's file, held against other programs until closed. A killed program lets go too."""

    def __init__(self, path: Path, *, new: bool) -> None:
        self.path = path
        self._new = new
        self._real = Path(os.path.realpath(path))
        self._lock: BaseFileLock | None = None
        # A folder that cannot be written is no reason not to play; `write` tries again and tells.
        with suppress(OSError):
            self._claim()

    def _claim(self) -> None:
        taken = InUseError(f"{self.path} already exists, and is never saved over; use another name")
        if self._new and os.path.lexists(self.path):
            raise taken
        if not self._real.name:
            raise OSError(errno.EISDIR, "it is a folder")
        if self._new:
            self._real.parent.mkdir(parents=True, exist_ok=True)
        elif not self._real.parent.is_dir():
            raise FileNotFoundError(errno.ENOENT, "its folder is gone")
        lock = FileLock(self._real.with_name(f".{self._real.name}.lock"))
        try:
            lock.acquire(timeout=0)
        except Timeout:
            raise InUseError(f"{self.path} is being played in another window") from None
        self._lock = lock
        if self._new and os.path.lexists(self.path):
            self.close()
            raise taken

    def write(self, text: str) -> None:
        if self._lock is None:
            self._claim()
        replace_file(self._real, text)
        self._new = False

    @property
    def _pointer(self) -> Path | None:
        if self._real.parent == matches_folder().resolve():
            return None
        return matches_folder() / (sha256(os.fsencode(self._real)).hexdigest()[:16] + _POINTER)

    def remember(self) -> None:
        """Let `--resume` find this match wherever it is."""
        with suppress(OSError):
            if pointer := self._pointer:
                pointer.parent.mkdir(parents=True, exist_ok=True)
                pointer.write_bytes(os.fsencode(self._real))

    def supersede(self) -> None:
        """The match is now safe elsewhere. A file that its owner named is left, but not offered."""
        with suppress(OSError):
            (self._pointer or self._real).unlink()

    def is_at(self, path: Path) -> bool:
        return Path(os.path.realpath(path)) == self._real

    def close(self) -> None:
        if self._lock is not None:
            # Removed while still held; Windows refuses, and tidies up on release instead.
            with suppress(OSError):
                Path(self._lock.lock_file).unlink()
            self._lock.release()
            self._lock = None
