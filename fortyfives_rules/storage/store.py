"""Where a match, a pad or a set of rules is kept, which others may edit meanwhile."""

import errno
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from filelock import FileLock, Timeout

from ..config.reading.text import MAX_RECORD_BYTES, read_text
from ..errors import RecordError
from .files import create_file, is_read_only, keeping_copy, real_path, replace_file

# With this error handler any bytes are text and back again, so a store can keep a file's encoding.
AS_BYTES = "surrogateescape"


class InUseError(RecordError):
    """The name is taken by another file, or another program has the file locked."""


class ChangedError(RecordError):
    """Someone else has written the file since it was last loaded or saved."""


class Store(Protocol):
    """One document's place. It is saved only while it holds what was last loaded or saved."""

    @property
    def name(self) -> str:
        """What to call it in a message."""

    @property
    def is_changed(self) -> bool:
        """Whether saving would lose what someone else wrote."""

    @property
    def is_read_only(self) -> bool: ...

    @property
    def exists(self) -> bool: ...

    def load(self) -> str:
        """The text as it stands now, which the next save may replace. Raises FileError."""

    def save(self, text: str) -> None:
        """Raises ChangedError, or OSError, and then the document is as it was."""

    def save_keeping_copy(self, text: str) -> str:
        """Save, and say where the old version is kept. If saving fails, no copy is left."""

    def close(self) -> None:
        """Let go of any lock."""


class FileStore:
    """A `Store` in a file. Until it is loaded or saved, the file is expected not to be there."""

    def __init__(self, path: Path, limit: int = MAX_RECORD_BYTES) -> None:
        self.path = path
        self._limit = limit
        self._real = real_path(path)
        self._known: bytes | None = None
        self._lock: Lock | None = None

    @property
    def name(self) -> str:
        return str(self.path)

    @property
    def is_read_only(self) -> bool:
        return is_read_only(self._real)

    @property
    def exists(self) -> bool:
        return self._real.exists()

    def load(self) -> str:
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
        # A deleted file has nothing to lose.
        return self._real.exists() and self._content() != self._known

    def save(self, text: str) -> None:
        if self.is_changed:
            raise ChangedError(f"{self.path} has been changed by another program")
        content = text.encode(errors=AS_BYTES)
        if self._real.exists():
            replace_file(self._real, content)
        else:
            create_file(self._real, content)
        self._known = content

    def save_keeping_copy(self, text: str) -> str:
        with keeping_copy(self.path) as copy:
            self.save(text)
        return str(copy)

    def lock(self, *, wait: float, if_busy: str = "") -> None:
        """Hold the file against other programs until it is closed. Raises InUseError."""
        self._lock = Lock(self.path, wait=wait, if_busy=if_busy)

    def close(self) -> None:
        if self._lock:
            self._lock.release()
            self._lock = None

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
