"""Sharing a file: with a person, who may edit it, and with other programs, which lock it."""

import errno
from contextlib import suppress
from pathlib import Path

from filelock import FileLock, Timeout

from ..config.reading.text import MAX_RECORD_BYTES, read_text
from ..errors import RecordError
from .files import create_file, real_path, replace_file


class InUseError(RecordError):
    """The name is taken by another file, or another program has the file locked."""


class ChangedError(RecordError):
    """Someone else has written the file since it was last loaded or saved."""


class StoredFile:
    """A file that is saved only while it holds what was last loaded from it or saved in it.

    Until then it is expected not to be there.
    """

    def __init__(self, path: Path, limit: int = MAX_RECORD_BYTES) -> None:
        self.path = path
        self._limit = limit
        self._real = real_path(path)
        self._known: bytes | None = None

    def load(self) -> str:
        """The text as it stands now, which the next save may replace. Raises FileError."""
        # First, so that an edit made between the two readings counts as a change.
        content = self._content()
        text = read_text(self._real, self._limit)
        self._known = content
        return text

    def accept(self) -> None:
        """Let the next save replace the file as it stands now."""
        self._known = self._content()

    @property
    def is_changed(self) -> bool:
        """Whether saving would lose what someone else wrote. A deleted file has nothing to lose."""
        return self._real.exists() and self._content() != self._known

    def save(self, text: str) -> None:
        """Raises ChangedError, or OSError, and then the file is as it was."""
        if self.is_changed:
            raise ChangedError(f"{self.path} has been changed by another program")
        content = text.encode()
        if self._real.exists():
            replace_file(self._real, content)
        else:
            create_file(self._real, content)
        self._known = content

    def _content(self) -> bytes | None:
        with suppress(OSError, ValueError):
            if self._real.is_file():
                with self._real.open("rb") as file:
                    return file.read(self._limit + 1)
        return None


def lock_path(path: Path) -> Path:
    real = real_path(path)
    return real.parent / f".{real.name}.lock"


class Lock:
    """Holds a path against other programs until released, by any thread, or the program ends.

    Raises InUseError, saying `if_busy`, when another has held it for all of `wait` seconds.
    """

    def __init__(self, path: Path, *, wait: float, if_busy: str = "") -> None:
        self._path = lock_path(path)
        if not self._path.parent.is_dir():  # FileLock would make the folder.
            raise FileNotFoundError(errno.ENOENT, "there is no such folder")
        self._lock = FileLock(self._path, thread_local=False)
        try:
            self._lock.acquire(timeout=wait)
        except Timeout:
            raise InUseError(if_busy or f"{path} is busy in another window; try again") from None

    def release(self) -> None:
        if self._lock.is_locked:
            # Removed while still held; Windows refuses, and tidies up on release instead.
            with suppress(OSError):
                self._path.unlink()
            self._lock.release()

    def __enter__(self) -> None:
        pass

    def __exit__(self, *raised: object) -> None:
        self.release()
