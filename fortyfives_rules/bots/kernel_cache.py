"""Finding the expert's compiled kernel on disk, without the wait of importing numba."""

import os
import pickle
import sys
from functools import cache
from hashlib import shake_128
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

_KERNEL = Path(__file__).parent / "expert" / "kernel"
_ENTRIES = ("sample", "fill_hands", "play_out", "solve")


@cache
def stamp() -> str:
    """Part of every cache file's name, which changes with numba or with any file of the kernel.

    numba itself watches only a function's own file, and would keep stale copies of its helpers.
    """
    numba = find_spec("numba")
    installed = Path(numba.origin).stat().st_mtime_ns if numba and numba.origin else 0
    sources = b"".join(path.read_bytes() for path in sorted(_KERNEL.glob("*.py")))
    return shake_128(sources + str(installed).encode()).hexdigest(5)


def is_warm() -> bool:
    ending = f"{stamp()}-*.py{sys.version_info.major}{sys.version_info.minor}*"
    patterns = [f"*.{name}_{ending}.{kind}" for name in _ENTRIES for kind in ("nbi", "nbc")]
    folders = _folders()
    return all(any(_is_whole(file) for it in folders for file in it.glob(p)) for p in patterns)


def _is_whole(file: Path) -> bool:
    try:
        return file.read_bytes().endswith(pickle.STOP)
    except OSError:
        return False


def _folders() -> list[Path]:
    """Where numba caches: where it is told to, or else by the source, or in the user's cache."""
    if told := os.environ.get("NUMBA_CACHE_DIR"):
        return [*Path(told).glob(f"{_KERNEL.name}_*")]
    beside = [_KERNEL / "__pycache__"] if os.access(_KERNEL, os.W_OK) else []
    return [*beside, *user_cache_path("numba", appauthor=False).glob(f"{_KERNEL.name}_*")]
