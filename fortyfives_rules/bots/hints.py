"""The best advice on offer: the expert's where it can play, otherwise `standard`'s."""

from typing import NamedTuple

from ..engine.actions import Action
from ..engine.view import View
from .advice import advice
from .default_move import default_move
from .evaluation import evaluate
from .readiness import expert_installed, expert_tried, is_compiled, ready_expert
from .standard import Standard

MOVES_SHOWN = 3


class Hint(NamedTuple):
    action: Action
    reason: str
    chances: dict[Action, float]  # Of the match, for the best few moves. Only the expert has any.


def hint(view: View) -> Hint:
    """The best move, with a reason. It never waits for the expert to compile: see `warm_up`."""
    if default_move(view) or not expert_tried() or ready_expert().fault:
        return Hint(*Standard().advise(view), {})
    best_few = [*evaluate(view).items()][:MOVES_SHOWN]
    return Hint(*advice(view, best_few[0][0]), dict(best_few))


def needs_compiling() -> bool:
    """Whether the expert's first move would wait for its search to be compiled."""
    return not expert_tried() and expert_installed() and not is_compiled()


def warm_up() -> str | None:
    """Get the expert ready, and return anything that the player should be told, once."""
    if expert_tried() or not expert_installed():
        return None
    fault, news = ready_expert()
    return f"Hints come from the standard bot, because {fault}" if fault else news
