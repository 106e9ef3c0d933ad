"""What one seat can see."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from ..cards import Card
from ..rules.bidding import Contract
from ..rules.following import Following
from ..rules.ruleset import Rules
from .actions import Action, Rob
from .events import Event, TrickWon

PhaseName = Literal["deal", "bid", "trump", "discard", "rob", "play", "over"]


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    """A snapshot of the current deal from one seat. It holds no hidden card."""

    rules: Rules
    seat: int
    phase: PhaseName
    turn: int
    dealer: int
    hand_number: int
    scores: tuple[int, ...]  # By side, as the hand began.
    sets: tuple[int, ...]
    hand: tuple[Card, ...]
    bidder: int | None  # A seat. While the auction runs, whose bid stands.
    contract: Contract | None
    trump: str | None
    turned: Card | None  # Until it is robbed.
    demoted: Card | None  # An ace that this seat knows to be the lowest trump.
    leader: int | None
    trick: tuple[Card, ...]  # In play order, from the leader.
    tricks: tuple[TrickWon, ...]
    events: tuple[Event, ...] = field(repr=False)  # This deal's, as this seat saw them.
    _legal: Sequence[Action] = field(repr=False)

    @property
    def side(self) -> int:
        return self.seat % self.rules.sides

    @property
    def led(self) -> Card | None:
        return self.trick[0] if self.trick else None

    def legal_actions(self) -> Sequence[Action]:
        """What this seat may do. Empty when it is not this seat's turn."""
        return self._legal


def may_rob(view: View) -> bool:
    return view.phase in ("rob", "play") and any(type(a) is Rob for a in view.legal_actions())


def following(view: View) -> Following:
    """The tables that govern a card played from this view. Playing a card declines to rob."""
    assert view.trump is not None
    robbing, demoted = view.rules.robbing, view.demoted
    if robbing and robbing.penalty == "lowest-trump" and view.phase == "play" and may_rob(view):
        demoted = robbing.ace(view.trump)
    return view.rules.following(view.trump, demoted)
