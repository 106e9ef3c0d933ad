import asyncio
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from ...errors import RecordError
from ...storage.store import InUseError
from ...table.new_or_resumed import resumed_room
from ...table.pace import PACES
from ...table.room import BotsTurn, Room
from ..pages import RefusedError
from .booking import WAITING, Booking
from .presence import Presence
from .seating import playable_seats
from .stage import Stage

_T = TypeVar("_T")
# Seconds. Then the match's file is let go of, so that `play --resume` can have it.
RESTS_AFTER = 300


class Table:
    """Keeps one match going: it shows events at the table's pace, and gives the bots their turns.

    Thinking and saving are done on other threads, and hold up no other table.
    """

    def __init__(self, booking: Booking, threads: Executor, room: Room | None = None) -> None:
        self.booking, self.presence = booking, Presence()
        self.drawn: dict[object, tuple[str, str]] = {}  # Emptied by any change.
        self._changed: asyncio.Future[None] | None = None
        self._threads, self._lock = threads, asyncio.Lock()
        self._stage = Stage(room) if room else None
        self._going: asyncio.Task[None] | None = None
        self._asleep: asyncio.Future[None] | None = None
        self._is_closed = False

    @property
    def is_awake(self) -> bool:
        return self._stage is not None

    def next_change(self) -> asyncio.Future[None]:
        self._changed = self._changed or asyncio.get_running_loop().create_future()
        return self._changed

    @asynccontextmanager
    async def still(self) -> AsyncIterator[Stage]:
        """Nothing moves while this is held."""
        async with self._lock:
            if self._is_closed:
                raise RefusedError("this table has been put away", 404)
            if self._stage is None:
                self._stage = await self._apart(self._reopened)
            if self._going is None or self._going.done():
                self._going = asyncio.create_task(self._keep_going())
            yield self._stage

    async def consult(self, work: Callable[[Stage], _T]) -> _T:
        async with self.still() as stage:
            return await self._apart(lambda: work(stage))

    async def change(self, act: Callable[[Stage], _T]) -> _T:
        """Nobody is shown the change until it is saved."""

        def saved(stage: Stage) -> _T:
            done = act(stage)
            self._follow(stage.room)
            return done

        done = await self.consult(saved)
        if self._asleep and not self._asleep.done():
            self._asleep.set_result(None)  # It redraws once, with the move's first event showing.
        else:
            self._redraw()
        return done

    async def close(self) -> None:
        async with self._lock:
            self._is_closed = True
            if self._going:
                self._going.cancel()
            self._rest()

    async def _keep_going(self) -> None:
        while True:
            async with self._lock:
                stage, pause, turn = self._stage, 0.0, None
                if stage is None or self.presence.idle_for() >= RESTS_AFTER:
                    self._rest()
                    return
                if self.booking.state != WAITING:
                    pause, turn = stage.show_more(PACES[self.booking.pace]), stage.bots_turn()
                self._redraw()
                if turn is None and not pause:
                    self._asleep = asyncio.get_running_loop().create_future()
            if turn:
                await self._bots_move(stage.room, turn, pause)
            elif pause:
                await asyncio.sleep(pause)
            elif self._asleep:
                await asyncio.wait([self._asleep], timeout=RESTS_AFTER)
                self._asleep = None

    async def _bots_move(self, room: Room, turn: BotsTurn, pause: float) -> None:
        # It thinks during the pause, so that the time it takes says little about its cards.
        action, _ = await asyncio.gather(self._apart(turn.think), asyncio.sleep(pause))

        def move(stage: Stage) -> None:
            if stage.room is room and not stage.open_undo:
                room.move_bot(turn, action)
                self._follow(room)

        await self.consult(move)

    def _reopened(self) -> Stage:
        try:
            room = resumed_room(self.booking.match, lambda record: playable_seats(record.seats))
        except InUseError:
            raise RefusedError("this match is being played in another window", 409) from None
        except RecordError:
            raise RefusedError("this table's saved match is gone, or is damaged", 404) from None
        self.booking.resume(room)
        self._follow(room)
        return Stage(room)

    def _follow(self, room: Room) -> None:
        with suppress(OSError):  # The room tells of a full disk, and this is tried at every move.
            self.booking.follow(room)

    def _rest(self) -> None:
        if self._stage:
            self._stage.room.close()
        self._stage = None
        self._redraw()

    def _redraw(self) -> None:
        self.drawn.clear()
        if self._changed:
            self._changed.set_result(None)
        self._changed = None

    async def _apart(self, work: Callable[[], _T]) -> _T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, work)
