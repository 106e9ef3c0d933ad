"""What the bots do about a kind of move that they have no way to weigh.

A phase lists its usual move first. If the bots cannot weigh that move, they make it. Otherwise they
choose among the moves that they can weigh, and pass over the rest.
"""

from dataclasses import replace

from ..engine import actions
from ..engine.actions import Action, DealIn, Discards, PhaseName
from ..engine.view import View
from ..rules.table import USUAL_PACKETS
from .options import OPTIONS

# What `standard` has code to choose between, and the expert to search, besides the `OPTIONS`.
_WEIGHED: dict[PhaseName, tuple[type[Action], ...]] = {
    "bid": (actions.Pass, actions.Bid, actions.Hold, actions.Look),
    "trump": (actions.NameTrump,),
    "discard": (actions.Discard,),
    "call": (actions.Call,),
    "rob": (actions.Rob, actions.Decline, actions.Announce),
    "play": (actions.Play, actions.Rob, actions.Announce),
    "jink": (actions.Stop, actions.Jink),
}
_USUAL = {phase: frozenset(kinds) for phase, kinds in _WEIGHED.items()}


def can_weigh(view: View, move: Action) -> bool:
    return type(move) in OPTIONS or type(move) in _WEIGHED.get(view.phase, ())


def is_all_usual(view: View) -> bool:
    """Whether every move is one of its phase's own, as nearly always."""
    legal = view.legal_actions()
    return type(legal) is Discards or _USUAL.get(view.phase, frozenset()).issuperset(
        map(type, legal)
    )


def default_move(view: View) -> Action | None:
    """The move to make without thought, or None if the choice is one that the bots can weigh."""
    legal = view.legal_actions()
    if type(legal) is Discards or can_weigh(view, legal[0]):
        return None
    return DealIn(USUAL_PACKETS) if view.phase == "deal" else legal[0]


def for_searching(view: View) -> View:
    """The view with only the moves that can be weighed, if there are any."""
    legal = view.legal_actions()
    if type(legal) is Discards:
        return view
    weighed = tuple(move for move in legal if can_weigh(view, move))
    return replace(view, _legal=weighed) if 0 < len(weighed) < len(legal) else view
