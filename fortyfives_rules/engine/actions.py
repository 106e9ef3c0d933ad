"""What a player can do. `str()` of an action is its text in a saved match."""

from collections.abc import Iterable
from dataclasses import dataclass
from operator import attrgetter
from typing import TypeAlias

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
    """Leave the turned card where it is."""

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
)

PLAYS = {card: Play(card) for card in ALL_CARDS}
