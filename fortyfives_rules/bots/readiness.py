"""Whether the expert can play here, and whether its kernel has been compiled.

It is tried once a run, and nothing is printed. Looking for the kernel does not import numba.
"""

import os
import pickle
import sys
from functools import cache
from hashlib import shake_128
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from platformdirs import user_cache_path

from ..errors import BotError

# Wheels only, so that pip passes over a newer numba that it would have to build.
_FROM_WHEELS = "--only-binary :all: numba"
_KERNEL = Path(__file__).parent / "expert" / "kernel"
_ENTRIES = ("sample", "fill_hands", "play_out", "solve")


class Readiness(NamedTuple):
    fault: str | None = None  # Why the expert cannot play, and the fix.
    news: str | None = None  # What had to be mended so that it can.


def expert_installed() -> bool:
    return find_spec("numba") is not None


def expert_tried() -> bool:
    return ready_expert.cache_info().currsize > 0


@cache
def ready_expert() -> Readiness:
    """Compile the expert's search, or load it from disk, so that no move has to wait for it."""
    if not expert_installed():
        return Readiness(
            "the expert needs the numba package: in the fortyfives folder, run "
            f'pip install ".[expert]" (or just: pip install {_FROM_WHEELS}). There is none for '
            "Alpine Linux or a 32-bit system, and an Intel Mac needs Python 3.13 or earlier"
        )
    try:
        from .expert.kernel import compile_all

        rebuilt = compile_all()
    except Exception as error:  # A numba at odds with numpy or LLVM can raise anything.
        return Readiness(_fault(error))
    news = "The expert's cache was damaged, and has been rebuilt."
    return Readiness(news=news if rebuilt else None)


def require_expert() -> None:
    if fault := ready_expert().fault:
        raise BotError(fault)


def _fault(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno:
        fix = "set NUMBA_CACHE_DIR to a folder of your own with free space"
        return f"the expert cannot use its cache ({error}); {fix}"
    first_line = str(error).strip().partition("\n")[0].rstrip(".")
    return (
        f"the expert needs numba, which will not start ({type(error).__name__}: {first_line}); "
        f"to mend it, run: pip install --force-reinstall {_FROM_WHEELS}"
    )


@cache
def cache_stamp() -> str:
    """Part of every cache file's name, which changes with numba or with any file of the kernel.

    numba itself watches only a function's own file, and would keep stale helpers and weights.
    """
    numba = find_spec("numba")
    installed = Path(numba.origin).stat().st_mtime_ns if numba and numba.origin else 0
    files = sorted([*_KERNEL.glob("*.py"), *_KERNEL.glob("*.txt")])
    sources = b"".join(path.read_bytes() for path in files)
    return shake_128(sources + str(installed).encode()).hexdigest(5)


def is_compiled() -> bool:
    ending = f"{cache_stamp()}-*.py{sys.version_info.major}{sys.version_info.minor}*"
    patterns = [f"*.{name}_{ending}.{kind}" for name in _ENTRIES for kind in ("nbi", "nbc")]
    folders = _cache_folders()
    return all(any(_is_whole(file) for it in folders for file in it.glob(p)) for p in patterns)


def _is_whole(file: Path) -> bool:
    try:
        return file.read_bytes().endswith(pickle.STOP)
    except OSError:
        return False


def _cache_folders() -> list[Path]:
    """Where numba caches: where it is told to, or else by the source, or in the user's cache."""
    if told := os.environ.get("NUMBA_CACHE_DIR"):
        return [*Path(told).glob(f"{_KERNEL.name}_*")]
    beside = [_KERNEL / "__pycache__"] if os.access(_KERNEL, os.W_OK) else []
    return [*beside, *user_cache_path("numba", appauthor=False).glob(f"{_KERNEL.name}_*")]
