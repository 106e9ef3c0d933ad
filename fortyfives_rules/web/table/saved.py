"""The host's saved matches, whether played here or in a terminal."""

from contextlib import suppress
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from ...english.narration import Narrator
from ...errors import RecordError
from ...records.autosave import saved_matches
from ...records.reading import read_record
from ...room.new_or_resumed import resumed_room
from ...room.room import Room
from ..pages import day_of, page
from ..refusals import RefusedError
from ..stored import id_of
from ..visit import Visit, see
from .booking import Booking
from .hall import Hall
from .seating import playable_seats

_ON_A_PAGE = 12
_OPEN = "open the saved matches"


def listing(visit: Visit) -> Response:
    visit.must_be_host(_OPEN)
    start, paths, matches = max(visit.number("from") or 0, 0), saved_matches(), []
    for path in paths[start : start + _ON_A_PAGE]:
        with suppress(RecordError, OSError):
            record, day = read_record(path), day_of(path.stat().st_mtime)
            rules, scores = record.game.rules, record.game.scores
            matches.append(
                {
                    "id": id_of(path),
                    "game": rules.name,
                    "day": day,
                    "scores": Narrator(rules, record.seats.names).scores(scores),
                    "is_over": record.series.is_over,
                }
            )
    older = start + _ON_A_PAGE if len(paths) > start + _ON_A_PAGE else None
    return page("table/saved.html", matches=matches, older=older)


async def reopen(hall: Hall, visit: Visit) -> Response:
    visit.must_be_host(_OPEN)
    paths = await run_in_threadpool(saved_matches)
    if (match := next((path for path in paths if id_of(path) == visit.text("id")), None)) is None:
        raise RefusedError("there is no such saved match", 404)

    def book(path: Path) -> tuple[Booking, Room]:
        room = resumed_room(match, lambda record: playable_seats(record.seats))
        humans = room.seats.humans
        if not humans and not room.series.is_over:
            room.close()
            raise RefusedError("nobody has a seat in that match: it was only being watched")
        holders = [visit.browser * (humans == [seat]) for seat in range(len(room.seats.names))]
        return Booking(path, match, visit.browser, holders), room

    table = next((it for it in hall.tables.values() if it.booking.match == match), None)
    return see(f"/table/{(table or await hall.set_up(book)).booking.id}")
