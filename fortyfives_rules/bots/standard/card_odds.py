"""Who is likely to hold what, going by the draw and by who has failed to follow."""

from functools import lru_cache

from ...cards import Card
from ...engine.view import View
from ...rules.following import Following
from ...rules.ranking import Order
from ...terms import HAND_SIZE
from ..memory import Memory, likely_trumps

Cards = frozenset[Card]


@lru_cache(maxsize=64)
def above(order: Order) -> dict[Card, Cards]:
    """For each card, the higher ones of its suit."""
    suits = (order.trumps, *order.off_suits.values())
    return {card: frozenset(suit[:place]) for suit in suits for place, card in enumerate(suit)}


@lru_cache(maxsize=64)
def _trumps(order: Order) -> Cards:
    return frozenset(order.trumps)


@lru_cache(maxsize=16384)
def _holding(left: float, cards: int, out: int, others: int) -> tuple[float, tuple[float, float]]:
    """A seat's likely trumps, and its chance of lacking a given trump, and a given other card."""
    trumps = min(max(left, 0.12 * cards), 0.9 * cards, 0.8 * out)
    return trumps, (1 - trumps / (out or 1), max(1 - (cards - trumps) / (others or 1), 0))


class CardOdds:
    def __init__(self, view: View, following: Following, memory: Memory) -> None:
        rules, trumps = view.rules, _trumps(following.order)
        self._following, self._lacks = following, memory.lacks
        self.unseen, self.trumps_out = memory.unseen, memory.unseen & trumps
        self.above = above(following.order)
        self.trumps: list[float] = []  # How many each seat is likely to hold.
        self._misses: list[tuple[float, float]] = []
        out, others = len(self.trumps_out), len(self.unseen) - len(self.trumps_out)
        for seat, played in enumerate(memory.played):
            began = likely_trumps(rules, seat == view.bidder, HAND_SIZE - memory.drew[seat])
            left = began + 1.5 * (seat in memory.robbed) - len(trumps.intersection(played))
            held, misses = _holding(left, HAND_SIZE - len(played), out, others)
            if memory.lacks[seat] and out:
                held *= len(self.trumps_out - memory.lacks[seat]) / out
            self.trumps.append(held)
            self._misses.append(misses)

    def holds_none(self, seat: int, cards: Cards) -> float:
        """Of these unseen cards."""
        if self._lacks[seat]:
            cards -= self._lacks[seat]
        trump, other = self._misses[seat]
        trumps = len(cards & self.trumps_out)
        chance: float = trump**trumps * other ** (len(cards) - trumps)
        return chance

    def can_play(self, seat: int, cards: Cards, led: Card) -> float:
        """The chance that a seat holds one of these unseen cards and may play it."""
        allowed = cards & self._following.allowed[led]
        unable = self.holds_none(seat, allowed)
        if len(allowed) < len(cards):
            void = self.holds_none(seat, self._following.obliging[led] & self.unseen)
            unable *= 1 - void * (1 - self.holds_none(seat, cards - allowed))
        return 1 - unable
