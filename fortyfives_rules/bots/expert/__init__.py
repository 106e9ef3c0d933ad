"""The `expert` bot: it tries each choice on many deals that fit all it has seen."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from ...engine.actions import Action, Bid, Play
from ...engine.pack import seeded_number
from ...engine.view import View, may_rob
from ...errors import BotError
from ..default_move import default_move, for_searching
from ..evaluation import Figures, Valued
from ..options import on_offer, without_options
from ..random_bot import choices, view_seed
from ..standard import Standard
from .bidding import bids_weighed, call, chances_of_making, try_calls
from .dominance import bettered
from .keeping import (
    call_a_partner,
    discard,
    name_trump,
    sensible_discards,
    try_discards,
    try_partners,
    try_trumps,
)
from .kernel.bits import Floats
from .options import TRIALS
from .payoff import Search, as_it_stands, decide, figures, worth
from .playing import cheapest_first, jink, play, rob, try_cards, try_jinking, try_robbing

SAMPLES = 400
# Deals that follow each other in a sample are alike, so noise is judged between batches of them.
BATCHES = 20
MOST_MOVES = 256  # A dealer who takes the stock has many thousands of ways to discard.


class Expert:
    """The bot. `samples` is how many deals each choice is first tried on; no clock is read."""

    def __init__(self, seed: int = 0, samples: int = SAMPLES) -> None:
        if samples < 1:
            raise BotError("the expert needs at least one sample")
        self.seed = seed
        self.samples = samples

    def choose(self, view: View) -> Action:
        if len(choices(view)) == 1 or default_move(view) or not _can_search(view):
            return Standard().choose(view)
        view, search = for_searching(view), Search(self.samples, view_seed(self.seed, view), worth)
        if not (offered := on_offer(view)):
            return _chooser(view)(view, search)
        usual = without_options(view)
        moves = [self.choose(usual), *offered] if usual.legal_actions() else offered
        return decide(view, moves, _tried, search)


def _can_search(view: View) -> bool:
    if view.phase == "bid":
        # Unseen cards give nothing to search, and playouts flatter a bidder who calls a card.
        return bool(view.hand) and not view.rules.partner
    return view.phase != "rob" or view.trump is not None  # A joker is taken before trump is known.


def _chooser(view: View) -> Callable[[View, Search], Action]:
    """The function that searches for this kind of move."""
    match view.phase:
        case "bid":
            return call
        case "call":
            return call_a_partner
        case "jink":
            return jink
        case "trump":
            return name_trump
        case "discard":
            return discard
        case _:
            return rob if may_rob(view) else play


def alternatives(view: View) -> list[Action]:
    """The moves to value: all that are legal, unless there are too many or some cannot be."""
    view = for_searching(view)
    legal = view.legal_actions()
    if view.phase == "discard" and len(legal) > MOST_MOVES:
        return [*sensible_discards(view)]
    if view.phase == "bid" and sum(type(each) is Bid for each in legal) > MOST_MOVES:
        return bids_weighed(view)
    if view.phase == "play":
        return [*(each for each in legal if type(each) is not Play), *cheapest_first(view)]
    return [*legal]


def valued(view: View, moves: Iterable[Action], samples: int, label: str) -> list[Valued]:
    """Each move's chance of the match, best first, on deals that the view and the label fix.

    A move that is plainly worse than another is never put above it.
    """
    betters = {move: bettered(view, move) for move in moves}
    search = Search(samples, seeded_number(view_seed(0, view), label), figures)
    tried = _tried(view, [*dict.fromkeys([*betters.values(), *betters])], search)
    found = {move: _summed(move, deals) for move, deals in tried.items()}
    for move, better in betters.items():
        if found[move].chance > (most := found[better]).chance:
            capped = found[move].figures._replace(chance=most.chance)
            found[move] = Valued(move, capped, most.batches)

    def merit(each: Valued) -> tuple[float, bool, float]:
        is_sound = betters.get(each.action, each.action) == each.action
        return each.chance, is_sound, each.figures.points

    return sorted(found.values(), key=merit, reverse=True)


def making(view: View, calls: Sequence[Action], samples: int) -> dict[Action, float]:
    """The chance of making each bid, if it is the one played."""
    search = Search(samples, seeded_number(view_seed(0, view), "making"), worth)
    return chances_of_making(view, calls, search)


def _summed(move: Action, deals: Floats) -> Valued:
    batches = deals[:, 0].reshape(BATCHES, -1).mean(axis=1)
    return Valued(move, Figures(*deals.mean(axis=0).round(9).tolist()), tuple(batches.tolist()))


def _tried(view: View, moves: Sequence[Action], search: Search) -> dict[Action, Floats]:
    """Each move's figures, by deal."""
    usual = [move for move in moves if type(move) not in TRIALS]
    tried = _usual_moves_tried(view, usual, search) if usual else {}
    return {it: tried[it] if it in tried else TRIALS[type(it)](view, it, search) for it in moves}


def _usual_moves_tried(view: View, moves: list[Any], search: Search) -> Mapping[Any, Floats]:
    match view.phase:
        case "bid":
            return try_calls(view, moves, search)
        case "trump":
            return try_trumps(view, moves, search)
        case "discard":
            return try_discards(view, moves, search)
        case "call":
            return try_partners(view, moves, search)
        case "jink":
            return try_jinking(view, moves, search)
        case "rob":
            return try_robbing(view, moves, search)
        case "play":
            return (try_robbing if may_rob(view) else try_cards)(view, moves, search)
        case _:  # With no search, each move is worth what the score alone says.
            return dict.fromkeys(moves, as_it_stands(view, search))
