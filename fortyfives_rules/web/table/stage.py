"""How much of a room's match has been shown. Everyone at a table sees each event together."""

import secrets
import time
from copy import copy
from typing import NamedTuple

from ...cards import Card
from ...engine.events import HandScored, NewDeal, TrickWon
from ...engine.game import Series
from ...engine.view import View
from ...errors import IllegalMoveError
from ...records.seats import Seats
from ...table.consent import UndoRequest
from ...table.pace import BEFORE_FACES, pause_after
from ...table.room import BotsTurn, Room
from ...table.sheets import hand_notes, hand_sums
from ...table.viewer import Happening, Viewer


class Result(NamedTuple):
    """Of a hand, as an onlooker saw it."""

    hand_number: int
    sums: list[list[str]]
    notes: list[str]
    trick: dict[int, Card]
    trick_winner: int | None
    moods: dict[int, str]


class Finished(NamedTuple):
    series: Series
    seats: Seats


class Stage:
    def __init__(self, room: Room) -> None:
        self.finished: Finished | None = None  # The matches that may be reviewed.
        self.begin(room)

    def begin(self, room: Room) -> None:
        self.room = room
        self.undo: UndoRequest | None = None
        self.result: Result | None = None
        self.unread: set[int] = set()  # The seats that still have the result up.
        self.first_news = len(room.news)
        self._epoch = secrets.token_hex(4)
        self.deals_shown = 0
        self.catch_up()

    def catch_up(self) -> None:
        room = self.room
        self.viewers = {seat: Viewer(room, seat) for seat in (None, *room.seats.humans)}
        for viewer in self.viewers.values():
            viewer.catch_up()
        self.unread &= set(room.seats.humans)
        self.is_between_hands = self._holds_trick = False
        self.still_since = time.monotonic()
        if room.game.outcome:
            self._end_match()

    @property
    def stamp(self) -> str:
        """Changes with the game, and with a restart, so that a late tap can be told."""
        return f"{self._epoch}-{self.room.version}"

    def check(self, stamp: str) -> None:
        if stamp != self.stamp:
            raise IllegalMoveError("the game has moved on since that was chosen")

    @property
    def is_over(self) -> bool:
        return self.room.game.outcome is not None and not self.viewers[None].is_behind

    @property
    def open_undo(self) -> UndoRequest | None:
        return self.undo if self.undo and self.undo.is_open else None

    @property
    def turn(self) -> int | None:
        """Whose it is, once the table has been shown all that leads up to it."""
        waits = self.viewers[None].is_behind or self._holds_trick or self.open_undo
        return None if waits or self.room.game.outcome else self.room.game.turn

    def view_to_move(self, seat: int | None) -> View | None:
        if seat is None or seat != self.turn or seat in self.unread or self.room.bots_turn():
            return None
        return self.room.game.view(seat)

    def bots_turn(self) -> BotsTurn | None:
        return None if self.viewers[None].is_behind or self.open_undo else self.room.bots_turn()

    def read_result(self, seat: int) -> None:
        """The first to finish reading starts the next hand, which waits for the rest in turn."""
        if seat in self.unread:
            self.unread.remove(seat)
            self.is_between_hands = False

    def show_more(self, pace: float) -> float:
        """Show events up to the next pause, and return its length."""
        pause, self._holds_trick = 0.0, False
        while not pause and not self.is_between_hands and self.viewers[None].is_behind:
            pause = pace * self._show_one()
        self._holds_trick &= pause > 0
        return pause

    def _show_one(self) -> float:
        happening, *_ = [viewer.next() for viewer in self.viewers.values()]
        assert happening is not None
        self.still_since = time.monotonic()
        kind = type(happening.event)
        self.deals_shown += kind is NewDeal
        if self.is_over:
            self._end_match()
        elif kind is HandScored and self.room.game.outcome is None:
            self.result, self.unread = self._result(), set(self.room.seats.humans)
            self.is_between_hands = True
        elif kind is not HandScored:
            return self._pause_after(happening)
        return 0

    def _pause_after(self, happening: Happening) -> float:
        humans, event = self.room.seats.humans, happening.event
        if not self.viewers[None].is_behind and not self.room.bots_turn():
            # A person takes their own time, but may not lead before the others have seen the trick.
            self._holds_trick = type(event) is TrickWon and len(humans) > 1
            if not self._holds_trick:
                return 0
        alone = humans[0] if len(humans) == 1 else None
        return pause_after(event, alone) + BEFORE_FACES * bool(happening.moods)

    def _end_match(self) -> None:
        series = copy(self.room.series)
        series.games = [*series.games]
        self.result, self.finished = self._result(), Finished(series, self.room.seats)
        self.unread = set()

    def _result(self) -> Result:
        viewer = self.viewers[None]
        scene, names = viewer.scene, self.room.seats.names
        if scene.scored is None:  # The limit of deals came with a hand thrown in.
            return Result(scene.hand_number, [], viewer.happenings[-1].told, {}, None, {})
        sums, notes = hand_sums(scene, names), [*hand_notes(viewer)]
        return Result(
            scene.hand_number, sums, notes, scene.trick, scene.trick_winner, dict(scene.moods)
        )
