"""What happens in a match. Show a seat only `event.seen_by(seat)`.

Later releases may add kinds of event, so pass over any you do not know.
"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Self, TypeAlias

from ..cards import Card
from ..rules.bidding import Contract
from ..rules.settling import HandScore
from .actions import Action, Bid, Hold, Pass

__all__ = [
    "Announced",
    "AuctionWon",
    "Called",
    "Chose",
    "Cut",
    "Dealt",
    "Declined",
    "Discarded",
    "Event",
    "HandScored",
    "HouseRuleFired",
    "JinkDecided",
    "Looked",
    "MatchEnded",
    "NewDeal",
    "PartnerCalled",
    "PartnerShown",
    "Played",
    "Received",
    "Redeal",
    "Reshuffled",
    "Robbed",
    "Shown",
    "Staked",
    "TrickWon",
    "TrumpSet",
    "Turned",
]


class Event:
    __slots__ = ()

    def seen_by(self, seat: int | None) -> Self:
        """The event without the cards hidden from this seat. None is an onlooker."""
        return self


@dataclass(frozen=True, slots=True)
class NewDeal(Event):
    hand_number: int
    dealer: int


@dataclass(frozen=True, slots=True)
class Cut(Event):
    seat: int


@dataclass(frozen=True, slots=True)
class Dealt(Event):
    packets: tuple[int, ...]
    hands: tuple[tuple[Card, ...], ...]  # By seat; empty where hidden.
    unseen: tuple[int, ...] = ()  # Seats that may bid blind. Their cards come with `Looked`.

    def seen_by(self, seat: int | None) -> Self:
        shown = None if seat in self.unseen else seat
        hands = [hand if each == shown else () for each, hand in enumerate(self.hands)]
        return type(self)(self.packets, tuple(hands), self.unseen)


@dataclass(frozen=True, slots=True)
class Staked(Event):
    paid: tuple[int, ...]  # By seat.
    pool: int  # With these stakes in it.


@dataclass(frozen=True, slots=True)
class Looked(Event):
    """`chose` is false where no blind bid was left to give up."""

    seat: int
    chose: bool
    cards: tuple[Card, ...]  # Empty where hidden.

    def seen_by(self, seat: int | None) -> Self:
        return self if seat == self.seat else type(self)(self.seat, self.chose, ())


@dataclass(frozen=True, slots=True)
class Called(Event):
    """A bid, pass or hold. `stuck` marks a dealer who had to bid."""

    seat: int
    call: Bid | Pass | Hold
    stuck: bool


@dataclass(frozen=True, slots=True)
class Redeal(Event):
    """Nobody bid, or a hand was thrown in."""

    same_dealer: bool = False


@dataclass(frozen=True, slots=True)
class AuctionWon(Event):
    seat: int
    contract: Contract


@dataclass(frozen=True, slots=True)
class Turned(Event):
    card: Card


@dataclass(frozen=True, slots=True)
class TrumpSet(Event):
    suit: str


@dataclass(frozen=True, slots=True)
class Received(Event):
    """Cards from the `kiddie`, the `reserve`, the `draw`, the `stock`, its `top` or a `dig`."""

    seat: int
    source: str
    count: int
    cards: tuple[Card, ...]  # Empty where hidden.

    def seen_by(self, seat: int | None) -> "Received":
        return self if seat == self.seat else _received(self.seat, self.source, self.count, ())


@dataclass(frozen=True, slots=True)
class Discarded(Event):
    seat: int
    count: int
    cards: tuple[Card, ...]  # Empty where hidden.

    def seen_by(self, seat: int | None) -> "Discarded":
        return self if seat == self.seat else _discarded(self.seat, self.count, ())


# With their cards hidden, the same few serve every hand.
_received, _discarded = lru_cache(maxsize=256)(Received), lru_cache(maxsize=256)(Discarded)


@dataclass(frozen=True, slots=True)
class Shown(Event):
    """Cards that everyone sees.

    They are the `kiddie`, which is no seat's yet; or a seat's `fifth` card, thrown-in `hand`, card
    from the `top`, cards turned in a `dig`, or the whole `stock` if that found no trump.
    """

    seat: int | None
    source: str
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class Reshuffled(Event):
    """The stock ran out, so the discards were shuffled to continue the draw."""


@dataclass(frozen=True, slots=True)
class Robbed(Event):
    """The turned card was taken. The robber's `Discarded` follows."""

    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Declined(Event):
    """The dealer left a turned ace, or a player who was asked before the lead did not rob."""

    seat: int


@dataclass(frozen=True, slots=True)
class Announced(Event):
    """The ace's holder told the table of it, in place of robbing."""

    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class PartnerCalled(Event):
    seat: int  # The bidder.
    card: Card


@dataclass(frozen=True, slots=True)
class PartnerShown(Event):
    """The called card was played, or was due. With no `seat`, the bidder has no partner."""

    seat: int | None


@dataclass(frozen=True, slots=True)
class JinkDecided(Event):
    seat: int
    jinked: bool


@dataclass(frozen=True, slots=True)
class Chose(Event):
    """A move that the whole table is told of, and that has no event of its own."""

    seat: int
    move: Action


@dataclass(frozen=True, slots=True)
class Played(Event):
    """A card played. `demoted` marks an ace that is the lowest trump for not robbing."""

    seat: int
    card: Card
    demoted: bool


@dataclass(frozen=True, slots=True)
class TrickWon(Event):
    leader: int
    cards: tuple[Card, ...]  # In play order.
    winner: int  # A seat.


@dataclass(frozen=True, slots=True)
class HouseRuleFired(Event):
    """A house rule changed something for a side. `value` is the effect's, as written."""

    rule: str
    side: int
    effect: str
    value: bool | int | str


@dataclass(frozen=True, slots=True)
class HandScored(Event):
    score: HandScore
    best_trump: Card | None
    best_trump_seat: int | None


@dataclass(frozen=True, slots=True)
class MatchEnded(Event):
    winner: int | None  # A side; None when the match ran to its limit of deals.


# For the package's own use: a `match` on this that leaves a kind out fails mypy.
AnyEvent: TypeAlias = (
    NewDeal
    | Cut
    | Dealt
    | Called
    | Redeal
    | AuctionWon
    | Turned
    | TrumpSet
    | Received
    | Discarded
    | Reshuffled
    | Robbed
    | Declined
    | Played
    | TrickWon
    | HouseRuleFired
    | HandScored
    | MatchEnded
    | Staked
    | Looked
    | Announced
    | PartnerCalled
    | PartnerShown
    | JinkDecided
    | Shown
    | Chose
)
