"""Who is likely to hold which cards."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ...cards import ALL_CARDS, Card
from ...engine.view import View
from ...rules.following import Following
from ...terms import HAND_SIZE
from ..memory import Memory, likely_trumps

Cards = int  # A bit for each card, which is much quicker than a set.
_BITS = {card: 1 << card.index for card in ALL_CARDS}


def _bits(cards: Iterable[Card]) -> Cards:
    bits = 0
    for card in cards:
        bits |= _BITS[card]
    return bits


_lacking = lru_cache(maxsize=1024)(_bits)


class _Tables(NamedTuple):
    deck: Cards
    trumps: Cards
    above: dict[Card, Cards]  # For each card, the higher ones of its suit.
    # Of each lead's first duty, which alone can keep a player from taking the trick.
    allowed: dict[Card, Cards]
    obliging: dict[Card, Cards]


@lru_cache(maxsize=64)
def _tables(following: Following) -> _Tables:
    order = following.order
    suits = (order.trumps, *order.off_suits.values())
    return _Tables(
        deck=_bits(order.power),
        trumps=_bits(order.trumps),
        above={card: _bits(suit[:place]) for suit in suits for place, card in enumerate(suit)},
        allowed={led: _bits(first.allowed) for led, (first, *_) in following.duties.items()},
        obliging={led: _bits(first.obliging) for led, (first, *_) in following.duties.items()},
    )


class CardOdds:
    """Who is likely to hold what, going by the draw and by who has failed to follow."""

    def __init__(self, view: View, following: Following, memory: Memory) -> None:
        deck, trumps, self.above, self._allowed, self._obliging = _tables(following)
        self.unseen = deck & ~_bits(memory.seen)
        self.trumps_out = self.unseen & trumps
        self.trumps: list[float] = []  # How many each seat is likely to hold.
        # What each seat may hold, and its chance of lacking a given trump, and a given other card.
        self._seats: list[tuple[Cards, float, float]] = []
        out, trump_set = self.trumps_out.bit_count(), following.order.trump_set
        others = self.unseen.bit_count() - out
        for seat, played in enumerate(memory.played):
            held = likely_trumps(view.rules, seat == view.bidder, HAND_SIZE - memory.drew[seat])
            if seat in memory.robbed:
                held += 1.5
            if played:
                held -= len(trump_set.intersection(played))
            cards = HAND_SIZE - len(played)
            if held < 0.12 * cards:
                held = 0.12 * cards
            elif held > 0.9 * cards:
                held = 0.9 * cards
            if held > 0.8 * out:
                held = 0.8 * out
            trump, other = 1 - held / (out or 1), 1 - (cards - held) / (others or 1)
            possible = self.unseen
            if lacks := memory.lacks[seat]:
                possible &= ~_lacking(lacks)
                held *= (possible & trumps).bit_count() / (out or 1)
            self._seats.append((possible, trump, other if other > 0 else 0.0))
            self.trumps.append(held)

    def higher(self, card: Card) -> Cards:
        """The unseen cards of its suit that beat it."""
        return self.above[card] & self.unseen

    def holds_none(self, seat: int, cards: Cards) -> float:
        possible, trump, other = self._seats[seat]
        if not (cards := cards & possible):
            return 1.0
        trumps = (cards & self.trumps_out).bit_count()
        chance: float = trump**trumps * other ** (cards.bit_count() - trumps)
        return chance

    def can_play(self, seat: int, cards: Cards, led: Card) -> float:
        """The chance that a seat holds one of these unseen cards and may play it."""
        allowed = cards & self._allowed[led]
        unable = self.holds_none(seat, allowed)
        if allowed != cards:
            void = self.holds_none(seat, self._obliging[led])
            unable *= 1 - void * (1 - self.holds_none(seat, cards ^ allowed))
        return 1 - unable
