"""Which bids a partner can trust. No level makes another freely, whatever it might gain."""

from functools import lru_cache

from ..cards import SUITS, Card
from ..engine.actions import Pass
from ..engine.view import View
from ..rules.bidding import Contract
from ..rules.ruleset import Rules
from ..rules.scoring import PlayedHand
from ..terms import TRICKS
from .match_chances import match_chances

TOP_TRUMPS, LONG_SUIT = 3, 3
LONG_SHOT, SOUND = 0.25, 0.7  # Chances of making a bid. No score justifies less than the first.
RELUCTANCE = 0.18  # Of the match, times the chance by which a bid falls short of being sound.


def should_not_bid(view: View) -> bool:
    """With nothing to bid on, a seat that may pass bids only as a sacrifice on the last hand."""
    may_pass = type(view.legal_actions()[0]) is Pass
    return may_pass and not (has_something_to_bid(view) or rivals_would_go_out(view))


def partner_has_the_bid(view: View) -> bool:
    return view.bidder is not None and view.teams.together(view.bidder, view.seat)


def rivals_would_go_out(view: View) -> bool:
    if view.bidder is None or view.contract is None or partner_has_the_bid(view):
        return False
    return goes_out_by_making(view, view.bidder, view.contract)


def has_something_to_bid(view: View) -> bool:
    """One of the three best trumps of some suit, or three trumps."""
    cards = view.hand + view.kiddie
    tops, suits = _trumps(view.rules)
    return not tops.isdisjoint(cards) or any(
        len(trumps.intersection(cards)) >= LONG_SUIT for trumps in suits
    )


@lru_cache(maxsize=16)
def _trumps(rules: Rules) -> tuple[frozenset[Card], list[frozenset[Card]]]:
    suits = [rules.following(suit).order.trumps for suit in SUITS]
    return frozenset(card for it in suits for card in it[:TOP_TRUMPS]), [*map(frozenset, suits)]


def goes_out_by_making(view: View, bidder: int, contract: Contract) -> bool:
    """Whether that seat's side would win the match by making this with nothing to spare."""
    scoring, side, needs = view.rules.scoring, view.teams.side(bidder), contract.needs
    enough = (n for n in range(1, TRICKS) if needs and n * scoring.trick + scoring.bonus >= needs)
    tricks, other = next(enough, TRICKS), (side + 1) % view.rules.sides
    hand = PlayedHand((side,) * tricks + (other,) * (TRICKS - tricks), side, side, contract)
    return match_chances(view).result(hand).winner == side


def reluctance(rules: Rules, making: float) -> float:
    """What a free bid must gain over passing.

    Where a side must bid to win, a poor bid can keep it from going out, hand after hand.
    """
    if making >= SOUND or not rules.ending.must_bid_to_win:
        return 0
    return RELUCTANCE * (SOUND - making) * 2 / rules.sides
