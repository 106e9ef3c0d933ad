"""Who is likely to hold what, going by the draw and by who has failed to follow."""

from collections.abc import Sequence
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


class CardOdds:
    def __init__(self, view: View, following: Following, memory: Memory) -> None:
        rules, trumps = view.rules, following.order.trump_set
        self._following, self._lacks = following, memory.lacks
        self.unseen, self.trumps_out = memory.unseen, memory.unseen & trumps
        self.above = above(following.order)
        self.trumps: list[float] = []  # How many each seat is likely to hold.
        # Each seat's chance of lacking a given trump, and a given other card.
        self._misses: list[tuple[float, float]] = []
        out, others = len(self.trumps_out), len(self.unseen) - len(self.trumps_out)
        for seat, played in enumerate(memory.played):
            held = likely_trumps(rules, seat == view.bidder, HAND_SIZE - memory.drew[seat])
            if seat in memory.robbed:
                held += 1.5
            if played:
                held -= len(trumps.intersection(played))
            cards = HAND_SIZE - len(played)
            if held < 0.12 * cards:
                held = 0.12 * cards
            elif held > 0.9 * cards:
                held = 0.9 * cards
            if held > 0.8 * out:
                held = 0.8 * out
            other = 1 - (cards - held) / (others or 1)
            self._misses.append((1 - held / (out or 1), other if other > 0 else 0.0))
            if memory.lacks[seat] and out:
                held *= len(self.trumps_out - memory.lacks[seat]) / out
            self.trumps.append(held)

    def hold_none(self, seats: Sequence[int], cards: Cards) -> list[float]:
        """Each seat's chance of holding none of these unseen cards."""
        trumps_among, chances = cards & self.trumps_out, []
        for seat in seats:
            count, trumps = len(cards), len(trumps_among)
            if lacks := self._lacks[seat]:
                count, trumps = len(cards - lacks), len(trumps_among - lacks)
            trump, other = self._misses[seat]
            chances.append(trump**trumps * other ** (count - trumps))
        return chances

    def cannot_play(self, seats: Sequence[int], cards: Cards, led: Card) -> list[float]:
        """Each seat's chance of holding none of these unseen cards that it may play."""
        allowed = self._following.allowed[led]
        if cards <= allowed:
            return self.hold_none(seats, cards)
        chances = self.hold_none(seats, cards & allowed)
        voids = self.hold_none(seats, self._following.obliging[led] & self.unseen)
        for place, no_other in enumerate(self.hold_none(seats, cards - allowed)):
            chances[place] *= 1 - voids[place] * (1 - no_other)
        return chances
