"""Writing a file so that a crash or a full disk leaves the old one whole, and nothing else."""

import errno
import os
import stat
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import count, takewhile
from pathlib import Path

from ..config.reading.text import why_failed
from ..errors import RecordError

if sys.platform != "win32":
    import fcntl

_DRAFT = ".fortyfives-{}.tmp"
_HOUR = 3600
# Windows replaces no file that a virus scanner or an indexer has open. These are seconds.
_RETRY_AFTER = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8) if sys.platform == "win32" else ()


def real_path(path: Path) -> Path:
    """What a link points at, which is the file to write. The link itself stays."""
    return Path(os.path.realpath(path))


def replace_file(path: Path, text: str | bytes) -> None:
    """Write the file, whether or not it is there."""
    check_writable(path)
    _write(real_path(path), text, _replace)


def create_file(path: Path, text: str | bytes) -> None:
    """Write a new file. Raises FileExistsError if the name is taken."""
    _write(path, text, _rename_to_new)


@contextmanager
def keeping_copy(path: Path) -> Iterator[Path]:
    """Copy a file that is about to be replaced to NAME.bak, or NAME.2.bak and so on.

    If replacing it fails, the copy is taken away again.
    """
    check_writable(path)
    content = path.read_bytes()
    for number in count(1):
        copy = path.with_name(f"{path.name}.bak" if number == 1 else f"{path.name}.{number}.bak")
        with suppress(FileExistsError):
            _write(copy, content, _rename_to_new, permissions_of=path)
            break
    try:
        yield copy
    except (OSError, RecordError):
        copy.unlink()
        raise


def write_if_possible(path: Path, content: bytes) -> None:
    """Write a small file that the program can do without, such as a note of the latest pad."""
    with suppress(OSError), folder_for(path):
        replace_file(path, content)


def check_writable(path: Path) -> None:
    """Renaming over a file needs no leave to write it, so its permissions are looked at here."""
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "it is not a regular file")
    if is_read_only(path):
        raise PermissionError(errno.EACCES, "it is read-only")


def is_read_only(path: Path) -> bool:
    # The system lets root write anything, but a file that nobody may write is meant to stay.
    return path.exists() and not (os.access(path, os.W_OK) and path.stat().st_mode & 0o222)


@contextmanager
def folder_for(path: Path) -> Iterator[None]:
    """Make the folders that a file needs, and take them away again if writing it fails."""
    missing = missing_folders(path)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except BaseException:
        remove_if_empty(missing)
        raise


def missing_folders(path: Path) -> list[Path]:
    return list(takewhile(lambda folder: not os.path.lexists(folder), path.parents))


def remove_if_empty(folders: list[Path]) -> None:
    for folder in folders:
        with suppress(OSError):
            folder.rmdir()


@contextmanager
def saving(path: Path) -> Iterator[None]:
    """Turn the system's failure to write a file into an error that is fit to show."""
    try:
        yield
    except OSError as error:
        raise RecordError(f"{path} could not be saved: {why_failed(error)}") from error


def _write(
    path: Path,
    text: str | bytes,
    rename: Callable[[Path, Path], None],
    permissions_of: Path | None = None,
) -> None:
    _clear_drafts_once(path.parent)
    draft = path.parent / _DRAFT.format(os.urandom(8).hex())
    try:
        with draft.open("xb") as file:
            _hold(file.fileno())
            _copy_permissions(permissions_of or path, file.fileno())
            file.write(text.encode() if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
            if sys.platform == "win32":
                file.close()  # Windows renames no open file. Elsewhere it stays held to the end.
            rename(draft, path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
        raise


def _replace(draft: Path, path: Path) -> None:
    for seconds in _RETRY_AFTER:
        with suppress(PermissionError):
            draft.replace(path)
            return
        time.sleep(seconds)
    try:
        draft.replace(path)
    except PermissionError as error:
        if _RETRY_AFTER:  # Windows says only "access is denied".
            error.strerror = "another program may have it open, so close it there"
        raise


def _rename_to_new(draft: Path, path: Path) -> None:
    path.touch(exist_ok=False)  # Of two programs that want the name, one fails here.
    try:
        _replace(draft, path)
    except OSError:
        path.unlink()
        raise


def clear_drafts(folder: Path) -> None:
    """Remove the drafts of programs that were killed while saving."""
    with suppress(OSError):
        for draft in folder.glob(_DRAFT.format("[0-9a-f]" * 16)):
            with suppress(OSError):
                if _is_abandoned(draft):
                    draft.unlink()


# A folder may be large, and a match is saved after every move.
_clear_drafts_once = lru_cache(clear_drafts)


def _hold(draft: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # Where there are no locks, nothing is cleared either.
            fcntl.flock(draft, fcntl.LOCK_EX)


def _is_abandoned(draft: Path) -> bool:
    found = draft.lstat()
    if not stat.S_ISREG(found.st_mode):
        return False
    old = time.time() - found.st_mtime > _HOUR
    if sys.platform == "win32":
        return old  # And Windows removes no open file.
    with draft.open("rb") as file, suppress(BlockingIOError):
        fcntl.flock(file, fcntl.LOCK_SH | fcntl.LOCK_NB)
        return old or found.st_size > 0  # An empty one may be just about to be held.
    return False


def _copy_permissions(path: Path, draft: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):  # A new file has none, and nor do some disks.
            old = path.stat()
            # Apart, since anyone may keep a group of theirs but only root may keep an owner.
            for owner, group in ((-1, old.st_gid), (old.st_uid, -1)):
                with suppress(OSError):
                    os.fchown(draft, owner, group)
            os.fchmod(draft, stat.S_IMODE(old.st_mode))
