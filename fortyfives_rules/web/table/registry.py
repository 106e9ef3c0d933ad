"""All of a server's tables: finding one, adding one, and putting one away."""

import asyncio
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ...errors import RecordError
from ...table.match import LiveMatch
from .. import limits
from ..pages import RefusedError
from ..stored import read_server_file
from .served_table import ServedTable, TableRecord


class NewTable(NamedTuple):
    record: TableRecord
    match: LiveMatch
    id: str = ""  # That of a table which was put away, to bring it back or to replace it.


class TableRegistry:
    """The tables, oldest first. Those of an earlier run are opened when someone comes back."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        # Enough that no job waits for a thread: a bot, a save and a review for each table, and a
        # hint for each connection. Threads are made only as they are needed.
        self._threads = ThreadPoolExecutor(3 * limits.TABLES + limits.CONNECTIONS)
        self._adding = asyncio.Lock()
        self.tables: dict[str, ServedTable] = {}
        self._put_away: dict[str, TableRecord] = {}  # Kept, so that reopening gives the seats back.
        for path in sorted(folder.glob("*.toml"), key=lambda path: path.lstat().st_mtime):
            with suppress(RecordError):  # Its match is still among the saved matches.
                record = read_server_file(path, TableRecord)
                if record.is_put_away:
                    self._put_away[path.stem] = record
                else:
                    self.tables[path.stem] = ServedTable(path, record, self._threads)

    @property
    def records(self) -> dict[str, TableRecord]:
        """By id, those of the tables that were put away, and then of the rest."""
        return self._put_away | {id: table.record for id, table in self.tables.items()}

    @property
    def in_play(self) -> list[ServedTable]:
        """The tables with a match to finish. A lesson's hand is no match."""
        tables = self.tables.values()
        return [it for it in tables if it.record.state != "over" and not it.record.lesson]

    def find(self, id: str) -> ServedTable:
        if id not in self.tables:
            raise RefusedError("there is no such table; it may have been put away", 404)
        return self.tables[id]

    async def add(self, make: Callable[[], NewTable], match: Path | None = None) -> ServedTable:
        """Add the table that `make` gives on another thread, unless `match` has one already."""

        def opened() -> ServedTable:
            new = make()
            path = self._folder / f"{new.id or secrets.token_hex(6)}.toml"
            table = ServedTable(path, new.record, self._threads)
            table.open(new.match)
            return table

        async with self._adding:
            for table in self.tables.values() if match else ():
                if table.record.match_path == match:
                    return table
            if len(self.tables) >= limits.TABLES:
                await self._remove(self._least_wanted())
            table = await asyncio.get_running_loop().run_in_executor(self._threads, opened)
            self._put_away.pop(table.id, None)
            self.tables[table.id] = table
        async with table.locked():  # Which sets it going.
            return table

    async def put_away(self, table: ServedTable) -> None:
        async with self._adding:
            if table in self.tables.values():
                await self._remove(table)

    async def close(self) -> None:
        for table in [*self.tables.values()]:
            await table.shut()
        self._threads.shutdown(wait=False, cancel_futures=True)

    async def _remove(self, table: ServedTable) -> None:
        del self.tables[table.id]
        await table.shut()
        table.record.is_put_away, self._put_away[table.id] = True, table.record
        table.save()  # If that fails, it is a table again after a restart.

    def _least_wanted(self) -> ServedTable:
        tables = sorted(self.tables.values(), key=lambda table: table.presence.last_visit)
        over = [it for it in tables if it.record.state == "over" and it.presence.idle_for()]
        unwanted = over or [it for it in tables if it.is_idle]
        if not unwanted:
            raise RefusedError(f"all {limits.TABLES} tables are in use; join one, or wait", 503)
        return unwanted[0]
