"""Whether the expert can play here. It is tried once a run, and nothing is printed."""

from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

# Wheels only, so that pip passes over a newer numba that it would have to build.
_FROM_WHEELS = "--only-binary :all: numba"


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
        from .expert.kernel.warming import compile_all

        rebuilt = compile_all()
    except Exception as error:  # A numba at odds with numpy or LLVM can raise anything.
        return Readiness(_fault(error))
    news = "The expert's cache was damaged, and has been rebuilt."
    return Readiness(news=news if rebuilt else None)


def _fault(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno:
        fix = "set NUMBA_CACHE_DIR to a folder of your own with free space"
        return f"the expert cannot use its cache ({error}); {fix}"
    first_line = str(error).strip().partition("\n")[0].rstrip(".")
    return (
        f"the expert needs numba, which will not start ({type(error).__name__}: {first_line}); "
        f"to mend it, run: pip install --force-reinstall {_FROM_WHEELS}"
    )
