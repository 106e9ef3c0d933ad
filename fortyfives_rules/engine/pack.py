"""Where the cards come from: a seeded shuffle, or a pack stacked to match a record."""

import struct
from collections.abc import Mapping, Sequence
from hashlib import shake_128
from itertools import islice
from operator import mod
from typing import NamedTuple

from ..cards import ALL_CARDS, RANKS, SUITS, Card
from ..rules.ruleset import Rules
from ..terms import HAND_SIZE

_USUAL = len(SUITS) * len(RANKS)
_KEYS = struct.Struct(f"<{len(ALL_CARDS)}I")


def seeded_number(*parts: object) -> int:
    """A 56-bit number that depends on these parts alone, on any machine and Python."""
    return int.from_bytes(shake_128(repr(parts).encode()).digest(7))


class Layout(NamedTuple):
    hands: list[list[Card]]
    kiddie: list[Card]
    reserves: list[list[Card]]
    stock: list[Card]  # Top card last.


class Pack:
    """The nth deal's order depends on the seed and n alone, whatever the rules or the play."""

    def __init__(self, seed: int) -> None:
        self.seed = seed

    def first_dealer(self, players: int) -> int:
        return seeded_number(self.seed, "dealer") % players

    def shuffled(self, cards: Sequence[Card], occasion: object) -> list[Card]:
        # Unlike `random.shuffle`, picking by a hash is the same in every Python.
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
        table, deck, dealt = rules.table, self.deck(rules, number), 0
        hands: list[list[Card]] = [[] for _ in range(table.players)]
        kiddie: list[Card] = []
        for turn, packet in enumerate(packets):
            for seat in table.from_left_of[dealer]:
                hands[seat] += deck[dealt : dealt + packet]
                dealt += packet
            if turn == 0:
                kiddie = deck[dealt : dealt + table.kiddie]
                dealt += table.kiddie
        reserves = []
        if table.reserve:
            for _ in hands:
                reserves.append(deck[dealt : dealt + table.reserve])
                dealt += table.reserve
        return Layout(hands, kiddie, reserves, deck[dealt:][::-1])

    def draw(self, stock: list[Card], count: int, number: int, seat: int) -> list[Card]:
        """Take up to `count` cards off the stock."""
        cards = stock[: -count - 1 : -1]
        del stock[: -count - 1 : -1]
        return cards

    def turn(self, stock: list[Card], number: int, already: int) -> Card:
        """Take a card off the stock to be turned face up, when so many have been `already`."""
        return stock.pop()


class Stack(NamedTuple):
    """The cards that one deal is known to give. Hands, draws and reserves are by seat."""

    hands: Sequence[Sequence[Card]]
    kiddie: Sequence[Card] = ()
    turned: Sequence[Card] = ()
    drawn: Sequence[Sequence[Card]] = ()
    reserves: Sequence[Sequence[Card]] = ()

    def dealt(self) -> list[Card]:
        piles = (*self.hands, self.kiddie, *self.reserves)
        return [card for pile in piles for card in pile]


class StackedPack(Pack):
    """Gives the known cards of each deal, and the seed's cards wherever those run out."""

    def __init__(self, seed: int, stacks: Mapping[int, Stack]) -> None:
        super().__init__(seed)
        self._stacks = stacks

    def lay_out(self, rules: Rules, number: int, dealer: int, packets: Sequence[int]) -> Layout:
        stack = self._stacks.get(number)
        if stack is None:
            return super().lay_out(rules, number, dealer, packets)
        dealt = set(stack.dealt())
        # A card can be dealt and turned too, if the discards are shuffled in between.
        turned = [card for card in dict.fromkeys(stack.turned) if card not in dealt]
        known = dealt.union(turned)
        rest = (card for card in self.deck(rules, number) if card not in known)
        hands = [[*hand, *islice(rest, HAND_SIZE - len(hand))] for hand in stack.hands]
        kiddie = [*stack.kiddie, *islice(rest, rules.table.kiddie - len(stack.kiddie))]
        given = (stack.reserves or [()] * rules.players) if rules.table.reserve else ()
        reserves = [[*each, *islice(rest, rules.table.reserve - len(each))] for each in given]
        return Layout(hands, kiddie, reserves, [*turned, *rest][::-1])

    def draw(self, stock: list[Card], count: int, number: int, seat: int) -> list[Card]:
        stack = self._stacks.get(number)
        _put_on_top(stock, stack.drawn[seat] if stack and stack.drawn else ())
        return super().draw(stock, count, number, seat)

    def turn(self, stock: list[Card], number: int, already: int) -> Card:
        stack = self._stacks.get(number)
        _put_on_top(stock, stack.turned[already : already + 1] if stack else ())
        return stock.pop()


def _put_on_top(stock: list[Card], cards: Sequence[Card]) -> None:
    for card in reversed(cards):
        if card in stock:
            stock.remove(card)
            stock.append(card)
