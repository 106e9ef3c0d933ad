"""Your record: the page of a visitor's wins, bids, rating and badges."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from threading import Lock

from starlette.responses import Response
from starlette.routing import Route

from ..analysis.badges import BADGES
from ..analysis.career import Career, careers
from ..analysis.rating import BOT_RATINGS
from ..analysis.summaries import MatchSummary, summaries
from ..records.autosave import matches_folder, saved_matches
from ..table.seating import YOU, Person
from .pages import page
from .routing import Visit, get
from .site import Site


def routes(site: Site) -> list[Route]:
    reading = Lock()  # The first to ask has the matches read, for everyone.

    async def record(visit: Visit) -> Response:
        holders = {
            matches_folder() / match: [*holders]
            for table in site.tables.records.values()
            if not table.is_one_screen
            for match, holders in [(table.match, table.holders), *table.played.items()]
        }
        return await asyncio.to_thread(drawn, visit, holders)

    def drawn(visit: Visit, holders: dict[Path, list[str]]) -> Response:
        with reading:
            found, unread = summaries(saved_matches())
        people = _careers([*_own(found, holders, visit.visitor)])
        wanted = [it for it in people if it.name == visit.text("name")]
        return page(
            "record.html",
            people=people,
            person=next(iter(wanted or people), None) or Career(YOU),
            badges=BADGES,
            bots=BOT_RATINGS,
            unread=len(unread) if visit.is_host else 0,
        )

    return [get("/record", record)]


def _own(
    found: dict[Path, list[MatchSummary]], holders: dict[Path, list[str]], visitor: Person
) -> Iterator[MatchSummary]:
    """The matches, with only this browser's seats. Those played at one screen are the host's."""
    for path, matches in found.items():
        seats = [seat for seat, it in enumerate(holders.get(path, ())) if it == visitor.device]
        for match in matches:
            if path in holders:
                yield match._replace(people=[it for it in match.people if it.seat in seats])
            elif visitor.is_host:
                yield match


def _careers(matches: list[MatchSummary]) -> list[Career]:
    """Each person's record. If only one name has played here alone, "You" is that person too."""
    alone = {
        it.people[0].name.casefold(): it.people[0].name for it in matches if len(it.people) == 1
    }
    alone.pop(YOU.casefold(), None)
    name = next(iter(alone.values())) if len(alone) == 1 else YOU
    named = (
        match._replace(
            people=[it._replace(name=name) if it.name == YOU else it for it in match.people]
        )
        for match in matches
    )
    return sorted(careers(named), key=lambda it: -it.overall.matches)
