"""The best advice on offer: the expert's where it is installed, otherwise `standard`'s."""

from ..engine.view import View
from . import expert_installed, kernel_cache
from .advice import Advice
from .standard import Standard


def hint(view: View) -> Advice:
    if not expert_installed():
        return Standard().advise(view)
    from .expert import Expert

    return Expert().advise(view)


def needs_compiling() -> bool:
    """Whether the expert's first move would wait for its search to be compiled."""
    return expert_installed() and not kernel_cache.is_warm()


def warm_up() -> None:
    """Compile the expert's search, or load it from disk, so that no move has to wait for it."""
    if expert_installed():
        from .expert.kernel.warming import compile_all

        compile_all()
