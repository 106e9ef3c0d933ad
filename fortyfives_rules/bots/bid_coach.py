"""Advice on a call: the best suit, and each bid's chance of being made and of the match."""

from typing import NamedTuple

from ..engine.actions import Action, Pass
from ..engine.view import View
from .default_move import for_searching
from .evaluation import FIRST_SAMPLES
from .hand_strength import best_suit
from .sound_bids import LONG_SHOT, reluctance, should_not_bid
from .standard import Standard
from .standard.bidding import Bidder, contract_of


class BidOdds(NamedTuple):
    suit: str
    making: dict[Action, float]  # For each way of taking the bid, lowest first.


def is_coached(view: View) -> bool:
    """Whether this is a call on cards that the seat has seen."""
    return view.phase == "bid" and bool(view.hand)


def bid_odds(view: View, *, by_search: bool) -> BidOdds:
    """A search needs the expert, and is not made for a called partner, whom it overrates."""
    calls = [it for it in view.legal_actions() if contract_of(view, it)]
    if by_search and not view.rules.partner:
        from .expert import making

        found = making(view, calls, 4 * FIRST_SAMPLES)
    else:
        bidder = Bidder(view)
        found = {it: bidder.making(bid) for it in calls if (bid := contract_of(view, it))}
    return BidOdds(best_suit(view.rules, view.hand + view.kiddie), found)


def rough_chances(view: View) -> dict[Action, float]:
    """Each call's chance of the match, best first, as `standard` reckons it."""
    bidder, found = Bidder(view, "chances"), {}
    for call in for_searching(view).legal_actions():
        if contract := contract_of(view, call):
            found[call] = bidder.bidding(contract)
        elif type(call) is Pass:
            found[call] = bidder.passing()
    return dict(sorted(found.items(), key=lambda pair: -pair[1]))


def best_sound_move(view: View, odds: BidOdds, chances: dict[Action, float]) -> Action:
    """The best for the match, of those that the bots would make themselves."""
    may_bid = not should_not_bid(view)
    if view.rules.partner:  # The search overrates such a bid, so every level bids as `standard`.
        may_bid = Standard().choose(view) in odds.making

    def merit(move: Action) -> tuple[bool, float]:
        if (making := odds.making.get(move)) is None:
            return True, chances[move]
        return may_bid and making >= LONG_SHOT, chances[move] - reluctance(view.rules, making)

    return max(chances, key=merit)
