"""The host's saved matches, whether played here or in a terminal."""

from contextlib import suppress
from copy import deepcopy
from dataclasses import replace
from pathlib import Path

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response

from ...english.narration import Narrator
from ...errors import RecordError
from ...records.autosave import saved_matches
from ...records.reading import read_record
from ...table.new_or_resumed import resumed_room
from ...table.room import Room
from ..pages import RefusedError, day_of, page
from ..routing import Visit, see
from ..stored import id_of
from .booking import Booking, seed_of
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
        if booking := _earlier_booking(hall.bookings, match, room):
            if not booking.is_put_away:  # The match is a copy of one that has a table.
                booking = replace(deepcopy(booking), path=path, _written=None)
            booking.match = match
        else:
            holders = [visit.browser if humans == [n] else "" for n in range(len(room.seats.names))]
            booking = Booking(path, match, visit.browser, holders, has_begun=True)
        booking.resume(room)
        return booking, room

    return see(f"/table/{(await hall.set_up(book, match)).booking.id}")


def _earlier_booking(bookings: list[Booking], match: Path, room: Room) -> Booking | None:
    """That of the file; or failing that, of the same match before its file was moved or copied."""
    seed, names = seed_of(room), room.seats.names
    of_the_file = [it for it in bookings if it.match == match and it.seed in (None, seed)]
    of_the_match = [it for it in bookings if (it.seed, it.seats.names) == (seed, names)]
    return next(reversed(of_the_file or of_the_match), None)
