"""One table on the server: its controller, with the threads, clock and file that it leaves out."""

import asyncio
import secrets
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import Executor
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from typing import Self, TypeVar

from pydantic import Field, model_validator

from ...config.writing import to_toml
from ...engine.actions import Action
from ...engine.game import Series
from ...errors import RecordError
from ...lessons.first_hand import TUTOR
from ...prompts import Job
from ...records.autosave import matches_folder
from ...records.reading import read_record
from ...records.seats import HUMAN, Seats
from ...records.stored import Flag, Number
from ...storage.files import folder_for, replace_file
from ...storage.store import FileStore, InUseError
from ...table.controller import TableController, TableOptions
from ...table.match import Autosave, LiveMatch
from ...table.match_files import file_of, resumed_match
from ...table.playback import PACES, FinishedMatch
from ...table.seating import Seating, playable_seats
from ..pages import RefusedError
from ..stored import ServerFile
from .timer import TurnTimer

_T = TypeVar("_T")
# Seconds. Then the match's file is let go of, so that `play --resume` can have it.
CLOSES_AFTER = 300
_GRACE = 5  # Seconds: long enough for a page to reload.
_STALE = -1


class TableRecord(Seating, ServerFile):
    """What is stored of a table besides its match."""

    match: str  # A file in the folder of matches, or else a whole path.
    game: str = ""
    pace: str = "normal"
    hints: Flag = False
    # Release 1.1 stored none of the rest.
    is_put_away: Flag = False
    timer: Number = 0  # Seconds for each move.
    last_match: str = ""  # The file of the one before, for its review.
    yet_to_read: list[Number] = Field(default_factory=list)  # The last hand's result, by seat.
    is_one_screen: Flag = False  # Its people share the browser that set it up.
    lesson: str = ""  # For a lesson's first hand, the address of the rest of the lesson.
    # Each match that has been played here, with its holders, for each browser's own record.
    played: dict[str, list[str]] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if self.pace not in PACES or self.timer < 0 or "\0" in self.match + self.last_match:
            raise RecordError("it is damaged")
        return self

    @property
    def match_path(self) -> Path:
        return matches_folder() / self.match


class Presence:
    """Which browsers have a table's page open."""

    def __init__(self) -> None:
        self._listening: Counter[str] = Counter()
        self._heard: dict[str, float] = {}
        self.last_visit = time.monotonic()

    @contextmanager
    def listening(self, browser: str) -> Iterator[None]:
        self._listening[browser] += 1
        try:
            yield
        finally:
            self._listening -= Counter([browser])
            self.hear(browser)

    def hear(self, browser: str) -> None:
        now = self.last_visit = time.monotonic()
        self._heard = {who: then for who, then in self._heard.items() if now - then < _GRACE}
        self._heard[browser] = now

    def keep_open(self) -> None:
        """Count a visit from a page that is open, but is not being looked at."""
        self.last_visit = time.monotonic()

    def is_here(self, browser: str) -> bool:
        lately = browser in self._heard and time.monotonic() - self._heard[browser] < _GRACE
        return lately or browser in self._listening

    def idle_for(self) -> float:
        return 0 if self._listening else time.monotonic() - self.last_visit


class ServedTable:
    """Keeps one match going: it waits out the pauses, and has the bots' jobs run.

    Jobs and saving are done on other threads, and hold up no other table. The match is opened when
    someone comes to the table, and closed when nobody has for a while.
    """

    def __init__(self, path: Path, record: TableRecord, threads: Executor) -> None:
        self.id, self.record, self.presence = path.stem, record, Presence()
        self.drawn: dict[object, tuple[str, str]] = {}  # Emptied by any change.
        self._path, self._threads, self._lock = path, threads, asyncio.Lock()
        self._controller: TableController | None = None
        self._written: object = None
        self._match_path: Path | None = None
        self._changed: asyncio.Future[None] | None = None
        self._going: asyncio.Task[None] | None = None
        self._asleep: asyncio.Future[None] | None = None
        self._is_shut = False

    @property
    def is_open(self) -> bool:
        return self._controller is not None

    @property
    def is_idle(self) -> bool:
        return not self.is_open or self.presence.idle_for() >= CLOSES_AFTER

    @property
    def away(self) -> frozenset[int]:
        holders, is_here = enumerate(self.record.holders), self.presence.is_here
        return frozenset(seat for seat, holder in holders if holder and not is_here(holder))

    def empty_seats(self, controller: TableController) -> list[int]:
        return controller.empty_seats(self.away, time.monotonic() - self._last_moved)

    def seat_shown(self, browser: str, controller: TableController) -> int | None:
        """The seat whose cards this browser may see now."""
        seat = self.record.seat_of(browser)
        return controller.seat_in_sight if self._is_passed_round(seat) else seat

    def seat_asked(self, browser: str, controller: TableController) -> int | None:
        """The seat that this browser answers for now."""
        seat = self.record.seat_of(browser)
        return controller.seat_to_ask if self._is_passed_round(seat) else seat

    def _is_passed_round(self, seat: int | None) -> bool:
        return seat is not None and self.record.is_one_screen

    def stamp(self, controller: TableController) -> str:
        """The match's version, marked so that one from before it was last opened can be told."""
        return f"{self.opening}-{controller.match.version}"

    def version_of(self, stamp: str, controller: TableController) -> int:
        return controller.match.version if stamp == self.stamp(controller) else _STALE

    def open(self, match: LiveMatch) -> TableController:
        record = self.record
        options = TableOptions(hints=record.hints, device="phone")
        options.tutor = TUTOR if record.lesson else None
        controller = TableController(match, options, None if record.is_one_screen else record)
        self._follow(match)
        record.game, record.is_put_away = match.game.rules.name, False
        if not record.is_waiting:
            controller.playback.show_result_again({*record.yet_to_read})
        if record.last_match and controller.playback.finished is None:
            controller.playback.finished = _finished(matches_folder() / record.last_match)
        self.opening, self.first_news = secrets.token_hex(4), len(match.news)
        self._controller, self._last_moved = controller, time.monotonic()
        self.timer = TurnTimer()
        self.save()
        return controller

    def save(self) -> None:
        record, controller = self.record, self._controller
        if controller:
            self._follow(controller.match)
            record.hints = controller.options.hints
            record.yet_to_read = sorted(controller.playback.yet_to_read)
            if controller.match.series.is_over:
                record.last_match = record.match
            if (file := file_of(controller.match)) and file.path is not self._match_path:
                path = self._match_path = file.path
                record.match = path.name if path.parent == matches_folder() else str(path)
            if record.has_begun and file and not record.is_one_screen:
                record.played[record.match] = [*record.holders]
        # A full disk is no reason not to play. The match tells of it, and this is tried again.
        with suppress(OSError):
            if (document := record.model_dump(exclude_none=True)) != self._written:
                with folder_for(self._path):
                    replace_file(self._path, to_toml(document))
                self._written = document

    def _follow(self, match: LiveMatch) -> None:
        """Keep a shared screen's seating up to date, which its controller does not do."""
        if (record := self.record).is_one_screen:
            record.names, record.played_by = [*match.seats.names], [*match.seats.played_by]
            record.holders = [record.set_by if it == HUMAN else "" for it in record.played_by]
            record.follow(match)

    def next_change(self) -> asyncio.Future[None]:
        self._changed = self._changed or asyncio.get_running_loop().create_future()
        return self._changed

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[TableController]:
        """Gives the controller, which nothing else uses until the block ends."""
        async with self._lock:
            if self._is_shut:
                raise RefusedError("this table has been put away", 404)
            controller = self._controller or await self.in_thread(self._reopen)
            if self._going is None or self._going.done():
                self._going = asyncio.create_task(self._keep_going())
            yield controller

    async def read(self, work: Callable[[TableController], _T]) -> _T:
        async with self.locked() as controller:
            return await self.in_thread(lambda: work(controller))

    async def change(self, act: Callable[[TableController], _T]) -> _T:
        """Change the table on another thread. Nobody is shown the change until it is saved."""
        done = await self._change(act)
        if self._asleep and not self._asleep.done():
            self._asleep.set_result(None)  # It redraws once, with the move's first event showing.
        else:
            self._redraw()
        return done

    def in_thread(self, work: Callable[[], _T]) -> asyncio.Future[_T]:
        return asyncio.get_running_loop().run_in_executor(self._threads, work)

    async def shut(self) -> None:
        """Close the match, and let nobody open it at this table again."""
        async with self._lock:
            self._is_shut = True
            if self._going:
                self._going.cancel()
            self._close()

    async def _change(self, act: Callable[[TableController], _T]) -> _T:
        def saved(controller: TableController) -> _T:
            version = controller.match.version
            done = act(controller)
            if controller.match.version != version:
                self._last_moved = time.monotonic()
            self.save()
            return done

        return await self.read(saved)

    async def _keep_going(self) -> None:
        while True:
            async with self._lock:
                if (controller := self._controller) is None or self.is_idle:
                    self._close()
                    return
                pause, job = self._show_to_a_pause(controller), controller.bot_job()
                self.timer.follow(controller.wait, self.record.timer)
                left = self.timer.left(controller.wait)
                self._redraw()
                if job is None and not pause:
                    self._asleep = asyncio.get_running_loop().create_future()
            if job:
                await self._bots_move(job, pause)
            elif pause:
                await asyncio.sleep(pause)
            elif self._asleep:
                seconds = CLOSES_AFTER - self.presence.idle_for() if left is None else left
                woken, _ = await asyncio.wait([self._asleep], timeout=seconds)
                self._asleep = None
                if left is not None and not woken:
                    await self._change(self._stand_in_if_late)

    def _stand_in_if_late(self, controller: TableController) -> None:
        if self.timer.left(controller.wait) == 0:
            controller.stand_in()

    def _show_to_a_pause(self, controller: TableController) -> float:
        while shown := controller.show_next():
            self._last_moved = time.monotonic()
            if pause := shown.pause * PACES[self.record.pace]:
                return pause
        return 0

    async def _bots_move(self, job: Job[Action], pause: float) -> None:
        # It thinks during the pause, so that the time it takes says little about its cards.
        action, _ = await asyncio.gather(self.in_thread(job.run), asyncio.sleep(pause))
        await self._change(lambda controller: controller.finish_bot_job(job, action))

    def _reopen(self) -> TableController:
        path = self.record.match_path
        try:
            if self.record.lesson:
                saved = read_record(path)
                match = lesson_match(saved.series, playable_seats(saved.seats), path)
            else:
                match = resumed_match(path, lambda it: playable_seats(it.seats))
        except InUseError:
            raise RefusedError("this match is being played in another window", 409) from None
        except RecordError:
            raise RefusedError("this table's saved match is gone, or is damaged", 404) from None
        return self.open(match)

    def _close(self) -> None:
        if self._controller:
            self._controller.match.close()
        self._controller = None
        self._redraw()

    def _redraw(self) -> None:
        self.drawn.clear()
        if self._changed:
            self._changed.set_result(None)
        self._changed = None


def lesson_match(series: Series, seats: Seats, path: Path) -> LiveMatch:
    """A lesson's first hand, saved so that it outlasts a restart, but not as a saved match."""
    store = FileStore(path)
    store.accept()
    match = LiveMatch(series, seats, Autosave(store))
    with suppress(OSError), folder_for(path):
        match.save()
    return match


def _finished(path: Path) -> FinishedMatch | None:
    """The match in this file, to review, unless it is unreadable or has been put back in play."""
    with suppress(RecordError):
        if (record := read_record(path)).series.is_over:
            return FinishedMatch(record.series, record.seats, _STALE)
    return None
