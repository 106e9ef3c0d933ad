from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import combinations, islice
from math import comb
from typing import overload

from ..cards import Card, cards_text
from .actions import Discard


class Discards(Sequence[Discard]):
    """Every legal discard: all that must go, with from `fewest` to `most` of the other `cards`.

    There can be a million, so each is made when asked for.
    """

    def __init__(
        self, cards: Iterable[Card], fewest: int, most: int, must_go: Iterable[Card] = ()
    ) -> None:
        self.cards, self.must_go = tuple(cards), tuple(must_go)
        self.sizes, self._counts, self._total = _ways(len(self.cards), fewest, most)

    @property
    def may_go(self) -> tuple[Card, ...]:
        return self.cards + self.must_go

    @property
    def fewest(self) -> int:
        return len(self.must_go) + self.sizes[0]

    @property
    def most(self) -> int:
        return len(self.must_go) + self.sizes[-1]

    def __len__(self) -> int:
        return self._total

    @overload
    def __getitem__(self, index: int) -> Discard: ...
    @overload
    def __getitem__(self, index: slice) -> list[Discard]: ...
    def __getitem__(self, index: int | slice) -> Discard | list[Discard]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        if not 0 <= index < self._total:
            index = range(self._total)[index]
        size = self.sizes.start
        for count in self._counts:
            if index < count:
                break
            index, size = index - count, size + 1
        choices = combinations(self.cards, size)
        return Discard(self.must_go + next(islice(choices, index, None)))

    def __iter__(self) -> Iterator[Discard]:
        for size in self.sizes:
            yield from (Discard(self.must_go + some) for some in combinations(self.cards, size))

    def __contains__(self, action: object) -> bool:
        if type(action) is not Discard:
            return False
        spare = [*self.cards, *self.must_go]
        for card in action.cards:
            if card not in spare:
                return False
            spare.remove(card)
        for card in self.must_go:
            if card in spare:
                return False
        return len(action.cards) - len(self.must_go) in self.sizes

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Discards):
            return vars(self) == vars(other)
        return isinstance(other, Sequence) and len(self) == len(other) and [*self] == [*other]

    def __hash__(self) -> int:
        return hash((self.cards, self.sizes))

    def __repr__(self) -> str:
        return f"<{len(self)} ways to discard from {cards_text(self.may_go)}>"


@cache
def _ways(held: int, fewest: int, most: int) -> tuple[range, list[int], int]:
    """The sizes of discard, how many there are of each size, and how many in all."""
    sizes = range(fewest, min(most, held) + 1)
    counts = [comb(held, size) for size in sizes]
    return sizes, counts, sum(counts)
