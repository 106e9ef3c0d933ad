"""The compiled rules of play, recast as the bit tables that the kernel reads."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile

import numpy as np

from ...cards import ALL_CARDS, Card
from ...rules.following import Following
from ..hand_strength import best_first, card_values, worth_keeping
from .kernel.bits import BEATS, DUTY_ROWS, OBLIGING, PEERS, Ints


class Tables:
    """One trump suit's cards as bits, and the table of play."""

    def __init__(self, following: Following) -> None:
        order = self.order = following.order
        self.following = following
        self.cards = best_first(order, list(order.power))[::-1]  # By bit.
        self.bit = {card: bit for bit, card in enumerate(self.cards)}
        self.trumps = self.mask(order.trumps)
        self.good = self.mask(card for card in self.cards if card in worth_keeping(order))
        # These two are by `Card.index`, as layouts of the hidden cards are.
        self.masks = np.array([1 << self.bit[c] if c in self.bit else 0 for c in ALL_CARDS])
        self.values = np.array([card_values(order).get(card, 0.0) for card in ALL_CARDS])

        most_duties = max(map(len, following.duties.values()))
        self.play = np.zeros((OBLIGING + DUTY_ROWS * most_duties, len(self.cards)), np.int64)
        for card, bit in self.bit.items():
            strengths = order.strengths(card)
            better = [each for each in self.cards if strengths[each] > strengths[card]]
            duties = [self.mask(cards) for _, *rows in following.duties[card] for cards in rows]
            self.play[OBLIGING : OBLIGING + len(duties), bit] = duties
            self.play[BEATS, bit] = self.mask(better)
            self.play[PEERS, bit] = self.mask(self._peers(card, better))

    def mask(self, cards: Iterable[Card]) -> int:
        return sum(1 << self.bit[card] for card in cards)

    def _peers(self, card: Card, better: list[Card]) -> Iterable[Card]:
        def rights(each: Card) -> tuple[object, ...]:
            following = self.following
            privileges = each in following.renege, each in following.trump_in
            return self.order.suit_of[each], *privileges, len(following.duties[each])

        return takewhile(lambda each: rights(each) == rights(card), better)


tables_for = lru_cache(maxsize=64)(Tables)

_ONE_CARD = 1 << np.arange(len(ALL_CARDS))


def best_card(hands: Ints) -> Ints:
    """The highest bit of each."""
    return _ONE_CARD.searchsorted(hands, "right") - 1
