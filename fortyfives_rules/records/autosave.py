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

from ..config.reading.source import FileError
from ..config.reading.text import MAX_RECORD_BYTES, read_bytes
from ..errors import RecordError
from ..storage.files import (
    clear_drafts,
    folder_for,
    missing_folders,
    real_path,
    remove_if_empty,
    write_if_possible,
)
from ..storage.store import FileStore, InUseError, Lock, lock_path
from .reading import read_record
from .writing import FINISHED

_POINTER = ".path"  # Holds the path of a match saved elsewhere, for `--resume` to find.
_PASSED_OVER = ".passed-over"  # Lists the versions of files that `--resume` is not to offer.
_WATCHED = ".last-watched"  # Holds the path of a match with nobody in it, which is not resumed.
# A match cut short by hand may still say that it is over, but the edit puts it among the newest.
_MOST_CHECKED = 5


def matches_folder() -> Path:
    return platformdirs.user_data_path("fortyfives", appauthor=False) / "matches"


def fresh_path(ruleset_name: str) -> Path:
    name = re.sub(r"[^a-z0-9]+", "-", ruleset_name.lower())[:40].strip("-") or "match"
    return matches_folder() / f"{time.strftime('%Y-%m-%d')}-{name}-{os.urandom(3).hex()}.toml"


def saved_matches() -> list[Path]:
    """Every saved match, wherever it was saved, most recently played first."""
    return _newest_first([*_kept("*.toml"), *_pointers().values()])


def latest_match() -> Path | None:
    """The one played or watched most recently."""
    paths = saved_matches()[:1]
    with suppress(OSError):
        paths.append(Path(os.fsdecode((matches_folder() / _WATCHED).read_bytes())))
    return next(iter(_newest_first(paths)), None)


def _newest_first(paths: list[Path]) -> list[Path]:
    played = {}
    for path in paths:
        with suppress(OSError, ValueError):
            played[path] = path.stat().st_mtime_ns, path
    return sorted(played, key=played.__getitem__, reverse=True)


def unfinished_matches() -> Iterator[Path]:
    """Those that can be resumed, most recently played first."""
    passed_over, checked = set(_passed_over()), 0
    for path in saved_matches():
        try:
            version = _version(path)
        except OSError:
            continue
        if version in passed_over or (checked >= _MOST_CHECKED and _says_it_is_finished(path)):
            continue
        checked += 1
        if _is_finished(path):
            _pass_over(version)  # So that it is played through only once.
        else:
            yield path


def _is_finished(path: Path) -> bool:
    with suppress(RecordError):
        return read_record(path).series.is_over
    # A damaged file is offered, so that its fault is told, unless it says that it was finished.
    return _says_it_is_finished(path)


def _says_it_is_finished(path: Path) -> bool:
    with suppress(FileError):
        return FINISHED.strip().encode() in read_bytes(path, MAX_RECORD_BYTES).splitlines()
    return False


def _version(path: Path) -> bytes:
    """A name for the file as it stands, which any save or edit changes."""
    found = path.stat()
    facts = f"{os.path.realpath(path)} {found.st_mtime_ns} {found.st_size}"
    return sha256(os.fsencode(facts)).hexdigest()[:16].encode()


def _passed_over() -> list[bytes]:
    with suppress(OSError):
        return (matches_folder() / _PASSED_OVER).read_bytes().split()
    return []


def _pass_over(version: bytes) -> None:
    write_if_possible(matches_folder() / _PASSED_OVER, b"\n".join([*_passed_over(), version, b""]))


def _kept(pattern: str) -> list[Path]:
    with suppress(OSError):
        return list(matches_folder().glob(pattern))
    return []


def _pointer_to(path: Path) -> Path:
    return matches_folder() / (sha256(os.fsencode(path)).hexdigest()[:16] + _POINTER)


def _pointers() -> dict[Path, Path]:
    targets = {}
    for pointer in _kept(f"*{_POINTER}"):
        with suppress(OSError, ValueError):
            target = Path(os.fsdecode(pointer.read_bytes()))
            if pointer == _pointer_to(target):  # Otherwise it is half written, or not ours.
                targets[pointer] = target
    return targets


def is_open(path: Path) -> bool:
    """Whether another window is playing it."""
    try:
        SaveFile(path, new=False).close()
    except InUseError:
        return True
    return False


def _tidy() -> None:
    """Clear away what killed programs left, and the pointers to matches since deleted."""
    pointers = _pointers()
    locked = [lock.with_name(lock.stem.removeprefix(".")) for lock in _kept(".*.toml.lock")]
    for path in (*locked, *pointers.values()):
        with suppress(OSError, InUseError):
            if lock_path(path).stat().st_size == 0:
                with Lock(path, wait=0):
                    clear_drafts(path.parent)
    for pointer, target in pointers.items():
        with suppress(OSError):
            # A folder that is missing may be on a disk that is only unplugged.
            if target.parent.is_dir() and not (target.exists() or lock_path(target).exists()):
                pointer.unlink()


class SaveFile(FileStore):
    """A match's or a pad's file, held against other programs until it is closed."""

    def __init__(self, path: Path, *, new: bool) -> None:
        self._new = new
        super().__init__(path)
        # The folders of matches and pads are shared with other programs, so they stay.
        is_ours = self._real.parent.parent == real_path(matches_folder().parent)
        self._made = [] if is_ours else missing_folders(self._real)
        _tidy()
        # A folder that cannot be written is no reason not to play; `save` tries again and tells.
        with suppress(OSError):
            self._claim()
        if not new:
            self.accept()  # Whoever held it may have saved while we waited.

    def _claim(self) -> None:
        taken = InUseError(f"{self.path} already exists, and is never saved over; use another name")
        if self._new and os.path.lexists(self.path):
            raise taken
        if not self._real.name:
            raise OSError(errno.EISDIR, "it is a folder")
        if not (self._new or self._real.parent.is_dir()):
            raise FileNotFoundError(errno.ENOENT, "its folder is gone")
        busy = f"{self.path} is being played in another window"
        with folder_for(self._real):
            # Long enough for another program's tidying.
            self.lock(wait=0.2, if_busy=busy)
        clear_drafts(self._real.parent)
        if self._new and os.path.lexists(self.path):
            self.close()
            raise taken

    def save(self, text: str) -> None:
        if self._lock is None:
            self._claim()
        super().save(text)
        self._new = False

    @property
    def _pointer(self) -> Path | None:
        if self._real.parent == matches_folder().resolve():
            return None
        return _pointer_to(self._real)

    @property
    def listed_as(self) -> Path:
        """Its path among the `saved_matches`."""
        return self._real if self._pointer else matches_folder() / self._real.name

    def remember(self) -> None:
        """Let `--resume` find this match wherever it is."""
        if pointer := self._pointer:
            write_if_possible(pointer, os.fsencode(self._real))

    def remember_watching(self) -> None:
        write_if_possible(matches_folder() / _WATCHED, os.fsencode(self._real))

    def supersede(self) -> None:
        """The match is now safe elsewhere. A file that its owner named is left, but not offered."""
        with suppress(OSError):
            if self._pointer or not self.is_changed:
                (self._pointer or self._real).unlink()

    def pass_over(self) -> None:
        """The match goes on in a copy. This file is left, and not offered unless it changes."""
        with suppress(OSError):
            _pass_over(_version(self._real))

    def is_at(self, path: Path) -> bool:
        return real_path(path) == self._real

    def close(self) -> None:
        super().close()
        remove_if_empty(self._made)
