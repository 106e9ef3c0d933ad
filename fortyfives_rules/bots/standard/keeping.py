"""Which cards to keep, at the draw and when robbing."""

from collections.abc import Sequence

from ...cards import Card
from ...engine.actions import Discard, Rob
from ...engine.view import View
from ...rules.ranking import Order
from ...terms import HAND_SIZE
from .valuing import best_suit


def best_first(order: Order, hand: Sequence[Card]) -> list[Card]:
    """Trumps from the top, then the other cards by how few of their suit beat them."""

    def place(card: Card) -> tuple[int, int]:
        if order.is_trump(card):
            return -order.power[card], card.index
        return len(order.off_suits[card.suit]) - order.power[card], card.index

    return sorted(hand, key=place)


def discard(view: View) -> Discard:
    """Keep the trumps and the top card of any suit, and draw to the rest."""
    rules = view.rules
    assert rules.drawing and view.trump and view.contract and view.bidder is not None
    order = rules.following(view.trump).order
    keep = rules.drawing.keep(view.seat, view.bidder, view.contract, view.scores, view.hand_number)
    good = sum(order.is_trump(card) or card is order.off_suits[card.suit][0] for card in view.hand)
    return Discard(best_first(order, view.hand)[min(max(good, keep.fewest), HAND_SIZE) :])


def rob(view: View) -> Rob:
    """Always rob: the turned card is a trump, and it costs only the worst card held."""
    # A turned joker is taken before trump is known.
    order = view.rules.following(view.trump or best_suit(view.rules, view.hand)).order
    return Rob(best_first(order, view.hand)[-1])
