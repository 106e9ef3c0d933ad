"""What a player can do. `str()` of an action is its text in a saved match."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, islice
from math import comb
from operator import attrgetter
from typing import TypeAlias, overload

from ..cards import ALL_CARDS, Card, CardsLike, cards_text, read_cards, read_suit
from ..rules.bidding import Contract

_set = object.__setattr__
_in_deck_order = attrgetter("index")


@dataclass(frozen=True, slots=True, init=False)
class DealIn:
    """Deal in these packets, where the dealer chooses."""

    packets: tuple[int, ...]

    def __init__(self, packets: Iterable[int]) -> None:
        _set(self, "packets", tuple(packets))

    def __str__(self) -> str:
        return f"deal {' '.join(map(str, self.packets))}"


@dataclass(frozen=True, slots=True, init=False)
class Bid:
    bid: str

    def __init__(self, bid: int | str | Contract) -> None:
        _set(self, "bid", str(bid))

    def __str__(self) -> str:
        return f"bid {self.bid}"


@dataclass(frozen=True, slots=True)
class Pass:
    def __str__(self) -> str:
        return "pass"


@dataclass(frozen=True, slots=True)
class Hold:
    """As dealer, take the standing bid without raising it."""

    def __str__(self) -> str:
        return "hold"


@dataclass(frozen=True, slots=True, init=False)
class NameTrump:
    suit: str

    def __init__(self, suit: str) -> None:
        _set(self, "suit", read_suit(suit))

    def __str__(self) -> str:
        return f"trump {self.suit}"


@dataclass(frozen=True, slots=True, init=False)
class Discard:
    """Throw these cards away before the draw. Their order does not matter."""

    cards: tuple[Card, ...]

    def __init__(self, cards: CardsLike = ()) -> None:
        _set(self, "cards", tuple(sorted(read_cards(cards), key=_in_deck_order)))

    def __str__(self) -> str:
        return f"discard {cards_text(self.cards) or 'none'}"


@dataclass(frozen=True, slots=True, init=False)
class Rob:
    """Take the turned card in exchange for this one."""

    discard: Card

    def __init__(self, discard: Card | str) -> None:
        _set(self, "discard", Card(discard))

    def __str__(self) -> str:
        return f"rob {self.discard}"


@dataclass(frozen=True, slots=True)
class Decline:
    """As dealer, leave a turned ace where it is."""

    def __str__(self) -> str:
        return "decline"


@dataclass(frozen=True, slots=True, init=False)
class Play:
    card: Card

    def __init__(self, card: Card | str) -> None:
        _set(self, "card", Card(card))

    def __str__(self) -> str:
        return f"play {self.card}"


Action: TypeAlias = Play | Bid | Pass | Discard | NameTrump | Hold | DealIn | Rob | Decline

PLAYS = {card: Play(card) for card in ALL_CARDS}


class Discards(Sequence[Discard]):
    """Every legal discard from a hand. There can be very many, so each is made when asked for."""

    def __init__(self, cards: Iterable[Card], fewest: int, most: int) -> None:
        self.cards = tuple(cards)  # Those that may go.
        self.sizes = range(fewest, min(most, len(self.cards)) + 1)
        self._counts = _ways(len(self.cards), self.sizes)

    def __len__(self) -> int:
        return sum(self._counts)

    @overload
    def __getitem__(self, index: int) -> Discard: ...
    @overload
    def __getitem__(self, index: slice) -> list[Discard]: ...
    def __getitem__(self, index: int | slice) -> Discard | list[Discard]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        index, place = range(len(self))[index], 0
        while index >= self._counts[place]:
            index, place = index - self._counts[place], place + 1
        return Discard(next(islice(combinations(self.cards, self.sizes[place]), index, None)))

    def __iter__(self) -> Iterator[Discard]:
        return (Discard(cards) for size in self.sizes for cards in combinations(self.cards, size))

    def __contains__(self, action: object) -> bool:
        return (
            type(action) is Discard
            and len(action.cards) in self.sizes
            and len(set(action.cards).intersection(self.cards)) == len(action.cards)
        )

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Discards):
            return (self.cards, self.sizes) == (other.cards, other.sizes)
        return isinstance(other, Sequence) and len(self) == len(other) and [*self] == [*other]

    def __hash__(self) -> int:
        return hash((self.cards, self.sizes))

    def __repr__(self) -> str:
        return f"<{len(self)} ways to discard from {cards_text(self.cards)}>"


@cache
def _ways(held: int, sizes: range) -> list[int]:
    return [comb(held, size) for size in sizes]
