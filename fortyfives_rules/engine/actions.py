"""What a player can do. `str()` of an action is its text in a saved match."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, compress
from operator import attrgetter
from typing import TypeAlias, overload

from ..cards import ALL_CARDS, Card, CardsLike, cards_text, read_cards, read_suit
from ..rules.bidding import Contract

_new, _set = object.__new__, object.__setattr__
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


Action: TypeAlias = DealIn | Bid | Pass | Hold | NameTrump | Discard | Rob | Decline | Play

PLAYS = {card: Play(card) for card in ALL_CARDS}


class Discards(Sequence[Discard]):
    """Every legal discard from a hand. There can be hundreds, so each is made when asked for."""

    __slots__ = ("_choices", "_hand")

    def __init__(self, hand: Iterable[Card], fewest: int, most: int) -> None:
        self._hand = tuple(hand)
        self._choices = _choices(len(self._hand), fewest, most)

    def __len__(self) -> int:
        return len(self._choices)

    @overload
    def __getitem__(self, index: int) -> Discard: ...
    @overload
    def __getitem__(self, index: slice) -> list[Discard]: ...
    def __getitem__(self, index: int | slice) -> Discard | list[Discard]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        cards = sorted(compress(self._hand, self._choices[index]), key=_in_deck_order)
        discard = _new(Discard)  # The cards need no reading.
        _set(discard, "cards", tuple(cards))
        return discard

    def __iter__(self) -> Iterator[Discard]:
        return map(self.__getitem__, range(len(self)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __repr__(self) -> str:
        return f"<{len(self)} ways to discard from {cards_text(self._hand)}>"


@cache
def _choices(held: int, fewest: int, most: int) -> list[tuple[bool, ...]]:
    """For each way to discard, whether each card of the hand goes."""
    return [
        tuple(place in going for place in range(held))
        for size in range(fewest, most + 1)
        for going in combinations(range(held), size)
    ]
