"""The best advice on offer: the expert's where it is installed, otherwise `standard`'s."""

from ..engine.view import View
from .advice import Advice
from .standard import Standard


def hint(view: View) -> Advice:
    return Standard().advise(view)


def needs_compiling() -> bool:
    """Whether the expert's first move would wait for its search to be compiled."""
    return False


def warm_up() -> None:
    """Compile the expert's search, or load it from disk."""
