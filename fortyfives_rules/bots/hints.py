"""The best advice on offer: the expert's where it can play, otherwise `standard`'s."""

from typing import NamedTuple

from ..engine.actions import Action, Pass
from ..engine.view import View
from .advice import advice
from .bid_coach import BidOdds, best_sound_move, bid_odds, is_coached, rough_chances
from .default_move import default_move
from .evaluation import evaluate
from .readiness import expert_installed, expert_tried, is_compiled, ready_expert
from .standard import Standard

MOVES_SHOWN = 3
CALLS_SHOWN = 5


class Hint(NamedTuple):
    action: Action
    reason: str
    chances: dict[Action, float]  # Of the match, for the best few moves.
    odds: BidOdds | None = None


def hint(view: View) -> Hint:
    """The best move, with a reason. It never waits for the expert to compile: see `warm_up`."""
    if default_move(view) or not expert_tried() or ready_expert().fault:
        return rough_hint(view, Standard().choose(view))
    chances = evaluate(view)
    if not is_coached(view):
        return _hint(view, next(iter(chances)), chances, None)
    odds = bid_odds(view, by_search=True)
    return _hint(view, best_sound_move(view, odds, chances), chances, odds)


def rough_hint(view: View, move: Action) -> Hint:
    """For a move that was chosen with no search. Only a call has any figures."""
    if not is_coached(view):
        return _hint(view, move, {}, None)
    return _hint(view, move, rough_chances(view), bid_odds(view, by_search=False))


def _hint(view: View, move: Action, chances: dict[Action, float], odds: BidOdds | None) -> Hint:
    most = CALLS_SHOWN if odds else MOVES_SHOWN
    shown = [it for place, it in enumerate(chances) if place < most or it in (move, Pass())]
    reason = advice(view, move, odds.making if odds else None).reason
    return Hint(move, reason, {it: chances[it] for it in shown}, odds)


def needs_compiling() -> bool:
    """Whether the expert's first move would wait for its search to be compiled."""
    return not expert_tried() and expert_installed() and not is_compiled()


def warm_up() -> str | None:
    """Get the expert ready, and return anything that the player should be told, once."""
    if expert_tried() or not expert_installed():
        return None
    fault, news = ready_expert()
    return f"Hints come from the standard bot, because {fault}" if fault else news
