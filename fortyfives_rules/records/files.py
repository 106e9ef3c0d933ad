"""Writing a file so that a crash or a full disk leaves the old one whole."""

import errno
import os
import stat
import sys
import time
from contextlib import suppress
from functools import lru_cache
from pathlib import Path

if sys.platform != "win32":
    import fcntl

_DRAFT = ".fortyfives-{}.tmp"
_HOUR = 3600


def replace_file(path: Path, text: str | bytes) -> None:
    path = Path(os.path.realpath(path))  # Replace what a link points at, not the link.
    if path.exists() and not path.is_file():
        raise OSError(errno.EINVAL, "it is not a regular file")
    _clear_drafts_once(path.parent)
    draft = path.with_name(_DRAFT.format(os.urandom(8).hex()))
    try:
        with draft.open("xb") as file:
            _hold(file.fileno())
            _copy_permissions(path, file.fileno())
            file.write(text.encode() if isinstance(text, str) else text)
            file.flush()
            os.fsync(file.fileno())
            if sys.platform == "win32":
                file.close()  # Windows renames no open file. Elsewhere it stays held to the end.
            draft.replace(path)
    except BaseException:
        with suppress(OSError):
            draft.unlink()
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
