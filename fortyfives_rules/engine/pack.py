"""Where the cards come from: a seeded shuffle, or a pack stacked to match a record."""

import struct
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from hashlib import shake_128
from operator import itemgetter, mod
from typing import NamedTuple

from ..cards import ALL_CARDS, RANKS, SUITS, Card
from ..rules.ruleset import Rules

_USUAL = len(SUITS) * len(RANKS)
_KEYS = struct.Struct(f"<{len(ALL_CARDS)}I")


def seeded_number(*parts: object) -> int:
    """A 56-bit number that depends on these parts alone, on any machine and Python."""
    return int.from_bytes(shake_128(repr(parts).encode()).digest(7))


class Layout(NamedTuple):
    hands: list[list[Card]]
    kiddie: list[Card]
    stock: list[Card]  # Top card last.


@cache
def _shares(
    players: int, kiddie: int, dealer: int, packets: tuple[int, ...]
) -> tuple[list[Callable[[list[Card]], Sequence[Card]]], slice, slice]:
    """Which places in the deck go to each seat, to the kiddie and to the stock."""
    places: list[list[int]] = [[] for _ in range(players)]
    top = 0
    for turn, packet in enumerate(packets):
        for seat in range(dealer + 1, dealer + 1 + players):
            places[seat % players] += range(top, top + packet)
            top += packet
        if turn == 0:
            to_kiddie = slice(top, top + kiddie)
            top += kiddie
    return [itemgetter(*each) for each in places], to_kiddie, slice(None, top - 1, -1)


class Pack:
    """The nth deal's order depends on the seed and n alone, whatever the rules or the play."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def first_dealer(self, players: int) -> int:
        return seeded_number(self.seed, "dealer") % players

    def shuffled(self, cards: Sequence[Card], occasion: object) -> list[Card]:
        # Picking by a hash is quicker than `random.shuffle`, and is the same in every Python.
        keys = _KEYS.unpack(shake_128(f"{self.seed}/{occasion}".encode()).digest(_KEYS.size))
        left = list(cards)
        return [*map(left.pop, map(mod, keys, range(len(left), 0, -1)))]

    def deck(self, rules: Rules, number: int) -> list[Card]:
        deck = self.shuffled(rules.deck[:_USUAL], number)
        # A joker displaces one card, so that games with and without it share their deals.
        for extra in rules.deck[_USUAL:]:
            deck.append(extra)
            place = seeded_number(self.seed, number, extra.index) % len(deck)
            deck[place], deck[-1] = extra, deck[place]
        return deck

    def lay_out(self, rules: Rules, number: int, dealer: int, packets: Sequence[int]) -> Layout:
        deck = self.deck(rules, number)
        hands, kiddie, stock = _shares(rules.players, rules.table.kiddie, dealer, tuple(packets))
        return Layout([[*hand(deck)] for hand in hands], deck[kiddie], deck[stock])

    def draw(self, stock: list[Card], count: int, number: int, seat: int) -> list[Card]:
        """Take up to `count` cards off the stock."""
        cards = stock[: -count - 1 : -1]
        del stock[: -count - 1 : -1]
        return cards


class Stack(NamedTuple):
    """The cards that one deal is known to have given."""

    hands: Sequence[Sequence[Card]]
    kiddie: Sequence[Card]
    turned: Sequence[Card]
    drawn: Sequence[Sequence[Card]]


class StackedPack(Pack):
    """Gives the known cards of each deal, and the seed's cards wherever those run out."""

    def __init__(self, seed: int, dealer: int | None, stacks: Mapping[int, Stack]) -> None:
        super().__init__(seed)
        self._dealer = dealer
        self._stacks = stacks

    def first_dealer(self, players: int) -> int:
        return super().first_dealer(players) if self._dealer is None else self._dealer

    def lay_out(self, rules: Rules, number: int, dealer: int, packets: Sequence[int]) -> Layout:
        stack = self._stacks.get(number)
        if stack is None:
            return super().lay_out(rules, number, dealer, packets)
        known = {card for cards in (*stack.hands, stack.kiddie, stack.turned) for card in cards}
        rest = [card for card in self.deck(rules, number) if card not in known]
        stock = [*stack.turned, *rest][::-1]
        return Layout([list(hand) for hand in stack.hands], list(stack.kiddie), stock)

    def draw(self, stock: list[Card], count: int, number: int, seat: int) -> list[Card]:
        stack = self._stacks.get(number)
        for card in reversed(stack.drawn[seat] if stack else ()):
            if card in stock:
                stock.remove(card)
                stock.append(card)
        return super().draw(stock, count, number, seat)
