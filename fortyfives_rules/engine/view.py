"""What one seat can see."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ..cards import Card
from ..rules import Reason
from ..rules.bidding import Contract
from ..rules.following import Following
from ..rules.positions import Standing
from ..rules.ruleset import Rules
from ..rules.table import Teams
from .actions import Action, NameTrump, PhaseName, Play, Rob
from .events import AnyEvent, TrickWon


# Not frozen: that would cost `simulate` 7% of its speed, and each caller has a view of its own.
@dataclass(slots=True, kw_only=True, unsafe_hash=True)
class View:
    """A snapshot of the current deal from one seat. It holds no hidden card.

    `standing`, `teams` and `cannot_win` are private to the package.
    """

    rules: Rules
    seat: int
    phase: PhaseName
    turn: int
    standing: Standing  # As the hand began.
    teams: Teams  # As far as this seat knows.
    called: Card | None
    hand: tuple[Card, ...]
    bidder: int | None  # A seat. While the auction runs, whose bid stands.
    contract: Contract | None
    trump: str | None
    turned: Card | None  # Until it is robbed.
    kiddie: tuple[Card, ...]  # While it lies face up.
    demoted: Card | None  # An ace that this seat knows to be the lowest trump.
    cannot_win: tuple[int, ...]  # Sides that this seat knows to be barred for not robbing.
    leader: int | None
    trick: tuple[Card, ...]  # In play order, from the leader.
    tricks: tuple[TrickWon, ...]
    events: tuple[AnyEvent, ...] = field(repr=False)  # This deal's, as this seat saw them.
    _legal: Sequence[Action] = field(repr=False)

    @property
    def side(self) -> int:
        return self.teams.side(self.seat)

    @property
    def dealer(self) -> int:
        return self.standing.dealer

    @property
    def hand_number(self) -> int:
        return self.standing.hand_number

    @property
    def scores(self) -> tuple[int, ...]:
        return self.standing.scores

    @property
    def sets(self) -> tuple[int, ...]:
        return self.standing.sets

    @property
    def partner(self) -> int | None:
        """The holder of the called card, if this seat knows who that is."""
        return self.teams.partner

    @property
    def pool(self) -> int | None:
        """What it holds, this deal's stakes included."""
        return self.rules.pool.at_stake(self.standing) if self.rules.pool else None

    @property
    def led(self) -> Card | None:
        return self.trick[0] if self.trick else None

    def legal_actions(self) -> Sequence[Action]:
        """What this seat may do. Empty when it is not this seat's turn."""
        return self._legal


def may_rob(view: View) -> bool:
    return (
        view.turned is not None
        and view.phase in ("rob", "play")
        and any(type(a) is Rob for a in view.legal_actions())
    )


def following(view: View) -> Following:
    """The tables that govern a card played from this view. Playing a card declines to rob."""
    assert view.trump is not None
    robbing, demoted = view.rules.robbing, view.demoted
    if robbing and view.phase == "play" and may_rob(view):
        demoted = robbing.demoted_by_declining(view.trump)
    return view.rules.following(view.trump, demoted)


def player_at(view: View, place: int) -> int:
    """Who plays at this place in the trick in progress."""
    assert view.leader is not None
    return view.rules.table.seat_of(view.leader, place)


def why_called(
    rules: Rules, called: Card | None, hand: Sequence[Card], trick: int
) -> Reason | None:
    """Why this hand must play the called card to this trick, if it must."""
    if rules.partner and called and rules.partner.is_due(called, hand, trick):
        return rules.partner.why_due(called)
    return None


def why_card(view: View, card: Card) -> Reason:
    """Why this seat may, or may not, play this card of its hand."""
    due = why_called(view.rules, view.called, view.hand, len(view.tricks) + 1)
    return due or following(view).why(card, view.hand, view.trick)


def playable(view: View) -> list[Card]:
    cards = []
    for action in view.legal_actions():
        if type(action) is Play:
            cards.append(action.card)
    return cards


def nameable(view: View) -> list[str]:
    return [action.suit for action in view.legal_actions() if type(action) is NameTrump]
