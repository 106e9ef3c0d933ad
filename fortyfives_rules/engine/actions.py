"""What a player can do. `str()` of an action is its text in a saved match."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import combinations, islice
from math import comb
from operator import attrgetter
from typing import Literal, TypeAlias, overload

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
    """Leave the turned card where it is, or do not dig."""

    def __str__(self) -> str:
        return "decline"


@dataclass(frozen=True, slots=True, init=False)
class Play:
    card: Card

    def __init__(self, card: Card | str) -> None:
        _set(self, "card", Card(card))

    def __str__(self) -> str:
        return f"play {self.card}"


@dataclass(frozen=True, slots=True)
class Look:
    """Pick up one's cards, giving up any blind bid."""

    def __str__(self) -> str:
        return "look"


@dataclass(frozen=True, slots=True, init=False)
class Call:
    """As bidder, name the card whose holder is to be one's partner."""

    card: Card

    def __init__(self, card: Card | str) -> None:
        _set(self, "card", Card(card))

    def __str__(self) -> str:
        return f"call {self.card}"


@dataclass(frozen=True, slots=True)
class Announce:
    """Tell the table of the ace of trumps, in place of robbing."""

    def __str__(self) -> str:
        return "announce"


@dataclass(frozen=True, slots=True)
class Jink:
    """Go on for all five tricks."""

    def __str__(self) -> str:
        return "jink"


@dataclass(frozen=True, slots=True)
class Stop:
    """Take the pool, and do not jink."""

    def __str__(self) -> str:
        return "stop"


@dataclass(frozen=True, slots=True)
class Lead:
    """As bidder, choose to lead to the first trick."""

    def __str__(self) -> str:
        return "lead"


@dataclass(frozen=True, slots=True)
class PassLead:
    """As bidder, have the player on one's left lead to the first trick."""

    def __str__(self) -> str:
        return "pass lead"


@dataclass(frozen=True, slots=True)
class ThrowIn:
    """Show a hand with no face card, for a new deal."""

    def __str__(self) -> str:
        return "throw in"


@dataclass(frozen=True, slots=True)
class GoOnKiddie:
    """As bidder, throw away the hand, and name trump from the kiddie."""

    def __str__(self) -> str:
        return "go on kiddie"


@dataclass(frozen=True, slots=True)
class GoOnTop:
    """Throw away the kiddie too, and let the top card of the stock make trump."""

    def __str__(self) -> str:
        return "go on top"


@dataclass(frozen=True, slots=True, init=False)
class Dig:
    """Give up this card for the next trump in the stock."""

    discard: Card

    def __init__(self, discard: Card | str) -> None:
        _set(self, "discard", Card(discard))

    def __str__(self) -> str:
        return f"dig {self.discard}"


Action: TypeAlias = (
    Play
    | Bid
    | Pass
    | Discard
    | NameTrump
    | Hold
    | DealIn
    | Rob
    | Decline
    | Look
    | Call
    | Announce
    | Jink
    | Stop
    | Lead
    | PassLead
    | ThrowIn
    | GoOnKiddie
    | GoOnTop
    | Dig
)

# The kinds of decision, as `View.phase` names them.
PhaseName = Literal[
    "deal", "bid", "trump", "discard", "call", "lead", "rob", "play", "jink", "over"
]

PLAYS = {card: Play(card) for card in ALL_CARDS}


class Discards(Sequence[Discard]):
    """Every legal discard: all that must go, with from `fewest` to `most` of the other `cards`.

    There can be a million, so each is made when asked for.
    """

    def __init__(
        self, cards: Iterable[Card], fewest: int, most: int, must_go: Iterable[Card] = ()
    ) -> None:
        self.cards, self.must_go = tuple(cards), tuple(must_go)
        self.sizes, self._counts, self._total = _count_discards(len(self.cards), fewest, most)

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
def _count_discards(held: int, fewest: int, most: int) -> tuple[range, list[int], int]:
    """The sizes of discard, how many there are of each size, and how many in all."""
    sizes = range(fewest, min(most, held) + 1)
    counts = [comb(held, size) for size in sizes]
    return sizes, counts, sum(counts)
