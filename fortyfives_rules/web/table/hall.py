import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from ...errors import RecordError
from ...table.room import Room
from .. import limits
from ..pages import RefusedError
from .booking import OVER, Booking, fresh_booking_path, read_booking
from .table import RESTS_AFTER, Table


class Hall:
    """The tables, oldest first. Those of an earlier run are opened when someone comes back."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # A table may be thinking and saving at once. Threads are made only as they are needed.
        self._threads = ThreadPoolExecutor(2 * limits.TABLES)
        self._setting_up = asyncio.Lock()
        self.tables: dict[str, Table] = {}
        self._put_away: dict[str, Booking] = {}  # Kept, so that reopening gives the seats back.
        for path in sorted(folder.glob("*.toml"), key=lambda path: path.lstat().st_mtime):
            with suppress(RecordError):  # Its match is still among the saved matches.
                booking = read_booking(path)
                if booking.is_put_away:
                    self._put_away[booking.id] = booking
                else:
                    self.tables[booking.id] = Table(booking, self._threads)

    @property
    def bookings(self) -> list[Booking]:
        """Those of the tables that were put away, and then of the rest."""
        return [*self._put_away.values(), *(table.booking for table in self.tables.values())]

    def find(self, id: str) -> Table:
        if id not in self.tables:
            raise RefusedError("there is no such table; it may have been put away", 404)
        return self.tables[id]

    async def set_up(
        self, book: Callable[[Path], tuple[Booking, Room]], match: Path | None = None
    ) -> Table:
        """`book` is given a place for a new booking, and a thread; unless `match` has a table."""

        def booked() -> tuple[Booking, Room]:
            booking, room = book(fresh_booking_path(self._folder))
            with suppress(OSError):  # A disk that is full is no reason not to play.
                booking.follow(room)
            return booking, room

        async with self._setting_up:
            for table in self.tables.values():
                if table.booking.match == match:
                    return table
            if len(self.tables) >= limits.TABLES:
                await self._close_table(self._least_wanted())
            booking, room = await asyncio.get_running_loop().run_in_executor(self._threads, booked)
            self._put_away.pop(booking.id, None)
            table = self.tables[booking.id] = Table(booking, self._threads, room)
        async with table.still():
            return table

    async def put_away(self, table: Table) -> None:
        async with self._setting_up:
            if table in self.tables.values():
                await self._close_table(table)

    async def _close_table(self, table: Table) -> None:
        booking = self.tables.pop(table.booking.id).booking
        await table.close()
        booking.is_put_away, self._put_away[booking.id] = True, booking
        with suppress(OSError):  # Then it is a table again after a restart.
            booking.save()

    async def close(self) -> None:
        for table in [*self.tables.values()]:
            await table.close()
        self._threads.shutdown(wait=False, cancel_futures=True)

    def _least_wanted(self) -> Table:
        tables = sorted(self.tables.values(), key=lambda table: table.presence.last_visit)
        over = [it for it in tables if it.booking.state == OVER and it.presence.idle_for()]
        left = [it for it in tables if not it.is_awake or it.presence.idle_for() >= RESTS_AFTER]
        if not over + left:
            raise RefusedError(f"all {limits.TABLES} tables are in use; join one, or wait", 503)
        return (over + left)[0]
