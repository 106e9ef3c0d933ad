"""How much of a match a table has been shown, and how long it waits so that people can follow."""

from copy import copy
from dataclasses import dataclass
from typing import NamedTuple

from ..cards import Style
from ..engine import events
from ..engine.game import Game, Series, deals
from ..records.seats import Seats
from .match import LiveMatch
from .sheets import HandResult, hand_result
from .viewer import Happening, Viewer

# How many times their usual length the pauses are.
PACES = {"slow": 2.0, "normal": 1.0, "quick": 0.5, "fast": 0.0}
BEFORE_FACES = 0.7  # Seconds at the normal pace, as are those below.
_READING_A_RESULT = 4.0  # Where nobody is seated to say when they have read it.
_AFTER_OWN_MOVE = 0.3
_USUAL_PAUSE = 1.0  # Long enough to read a line, for any event that is not listed below.
_PAUSES = {
    events.Dealt: 0.6,
    events.Called: 0.8,
    events.Redeal: 1.5,
    events.TrumpSet: 0.9,
    events.Shown: 2.0,
    events.Discarded: 0.4,
    events.PartnerCalled: 1.5,
    events.JinkDecided: 1.2,
    events.Played: 0.7,
    events.TrickWon: 1.6,
}
_NO_PAUSE = (
    events.NewDeal,
    events.Staked,
    events.Cut,
    events.Looked,
    events.AuctionWon,
    events.Turned,
    events.Received,
    events.Reshuffled,
    events.Declined,
    events.HandScored,
    events.MatchEnded,
)


class ShownEvent(NamedTuple):
    by_seat: dict[int | None, Happening]  # As each person saw it, and under None an onlooker.
    pause: float  # Seconds at the normal pace, to wait out before showing more.


@dataclass(frozen=True, eq=False)
class FinishedMatch:
    """A series as it stood when a match of it ended, which is all that may be reviewed."""

    series: Series
    seats: Seats
    version: int


class Playback:
    """Shows every seat each event together, and stops at a hand's result until it is read."""

    def __init__(self, match: LiveMatch, style: Style, *, reactions: bool) -> None:
        self._match, self._style, self._reactions = match, style, reactions
        self.finished: FinishedMatch | None = None
        self.deals_shown = 0  # A deal that is shown again from its start counts again.
        self.unread: set[int] = set()  # The seats that still have the result up.
        self.holds_trick = False  # While the last trick is left for everyone to see.
        self._result: HandResult | None = None
        self._is_between_hands = False
        self.catch_up()

    @property
    def is_behind(self) -> bool:
        return self.viewers[None].is_behind

    @property
    def is_over(self) -> bool:
        """Whether the match has been shown to its end."""
        return self._match.game.outcome is not None and not self.is_behind

    @property
    def yet_to_read(self) -> set[int]:
        """The seats that have not put the last hand's result away, or have yet to be shown it."""
        if self._match.game.outcome is None and self.viewers[None].has_a_result_to_come:
            return set(self._match.seats.humans)
        return self.unread

    def show_result_again(self, seats: set[int]) -> None:
        """Put the last hand's result back up, for those who had not read it when play stopped."""
        match, played = self._match, deals(self._match.game)
        scored = [place for place, deal in enumerate(played) if deal.score]
        if not scored or match.game.outcome or not (seats := seats & set(match.seats.humans)):
            return
        viewers = self._viewers(scored[-1])
        self._result, self.unread = hand_result(viewers[None]), seats
        if len(seats) == len(match.seats.humans) and not played[scored[-1] + 1].moves:
            self.viewers, self._is_between_hands = viewers, True

    def result_for(self, seat: int | None) -> HandResult | None:
        """The result that this seat has up in place of the table, if it has."""
        is_reading = self.is_over or self._is_between_hands or seat in self.unread
        return self._result if is_reading else None

    def read_result(self, seats: set[int], hand_number: str) -> None:
        """The first to finish reading starts the next hand, which waits for the rest in turn."""
        if self._result and hand_number == str(self._result.hand_number) and seats & self.unread:
            self.unread -= seats
            self._is_between_hands = False

    def show_next(self) -> ShownEvent | None:
        """Move every viewer on by one event, unless there is none or a result is being read."""
        self.holds_trick = False
        if self._is_between_hands or not self.is_behind:
            return None
        by_seat = {seat: seen for seat, it in self.viewers.items() if (seen := it.next())}
        match, kind = self._match, type(by_seat[None].event)
        if kind is events.NewDeal:
            self.deals_shown += 1
        if self.is_over:
            self._end_match()
            goes_on_unasked = not match.seats.humans and not match.series.is_over
            return ShownEvent(by_seat, _READING_A_RESULT if goes_on_unasked else 0)
        if kind is not events.HandScored:
            return ShownEvent(by_seat, self._pause_after(by_seat[None]))
        if match.game.outcome is not None:  # The end of the match follows at once.
            return ShownEvent(by_seat, 0)
        if not match.seats.humans:
            return ShownEvent(by_seat, _READING_A_RESULT)
        self._result, self.unread = hand_result(self.viewers[None]), set(match.seats.humans)
        self._is_between_hands = True
        return ShownEvent(by_seat, 0)

    def start_again(self) -> None:
        """Show the game that an undo or a new match has put in the place of the last."""
        self.unread.clear()
        self.deals_shown += 1
        self.catch_up()

    def catch_up(self) -> None:
        """Go straight to where the match stands, with no pauses."""
        match, humans = self._match, self._match.seats.humans
        self.viewers = self._viewers()
        self.unread &= set(humans)
        self._is_between_hands = self.holds_trick = False
        if match.game.outcome:
            self._end_match()
        elif self.finished is None and len(match.series.games) > 1:
            self._finish(match.series.games[:-1])

    def _viewers(self, deal: int = -1) -> dict[int | None, Viewer]:
        return {
            seat: Viewer(self._match, seat, self._style, reactions=self._reactions, deal=deal)
            for seat in (None, *self._match.seats.humans)
        }

    def _pause_after(self, happening: Happening) -> float:
        humans, event = self._match.seats.humans, happening.event
        if not self.is_behind and not self._match.bot_to_move():
            # A person takes their own time, but may not lead before the others have seen the trick.
            self.holds_trick = type(event) is events.TrickWon and len(humans) > 1
            if not self.holds_trick:
                return 0
        pause = 0 if isinstance(event, _NO_PAUSE) else _PAUSES.get(type(event), _USUAL_PAUSE)
        if humans == [getattr(event, "seat", None)]:  # The only person here made that move.
            pause = _AFTER_OWN_MOVE
        return pause + BEFORE_FACES if happening.moods else pause

    def _finish(self, games: list[Game]) -> None:
        series = copy(self._match.series)
        series.games = [*games]
        self.finished = FinishedMatch(series, self._match.seats, self._match.version)

    def _end_match(self) -> None:
        self._finish(self._match.series.games)
        self._result, self.unread = hand_result(self.viewers[None]), set()
