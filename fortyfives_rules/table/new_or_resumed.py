import secrets
from collections.abc import Callable
from pathlib import Path

from ..engine.game import Game, Series, deals
from ..engine.pack import seeded_number
from ..errors import RecordError
from ..records.autosave import SaveFile, fresh_path, unfinished_matches
from ..records.reading import Record, read_record
from ..records.seats import Seats
from ..records.writing import RecordWriter
from ..storage.files import is_read_only
from ..storage.store import InUseError
from .room import Room


def secret_seed() -> int:
    """Too long to be worked out from one's own cards, and as long as TOML allows."""
    return secrets.randbits(63)


def new_room(game: Game, seats: Seats, save: Path | None = None) -> Room:
    return _saved_afresh(Series(game), seats, save)


def another_room(last: Room, seed: int | None = None) -> Room:
    """The same players and rules, in a file of its own. The deal moves left."""
    game = last.game
    dealer = game.rules.table.left_of[deals(game)[-1].dealer]
    seed = seeded_number(game.seed, "another match") if seed is None else seed
    return new_room(Game(game.rules, seed, dealer=dealer), last.seats)


def _saved_afresh(series: Series, seats: Seats, save: Path | None) -> Room:
    """A match with a person in it is saved even if no place is named."""
    room = Room(series, seats)
    if save or (seats.humans and not series.is_over):
        room.saving.keep_in(SaveFile(save or fresh_path(series.game.rules.name), new=True))
        room.save()
    return room


def resumed_room(
    path: Path | None, reseat: Callable[[Record], Seats], save: Path | None = None
) -> Room:
    """The match at `path`, or the latest. It goes on in a copy if saving over it would lose any."""
    file = _latest() if path is None else SaveFile(path, new=False)
    try:
        record = read_record(file.path)
        seats = reseat(record)
        may_save = _is_as_written(record, seats) and not is_read_only(file.path)
        if may_save and not record.series.is_over:
            room = Room(record.series, seats)
            room.saving.keep_in(file)
            if save:
                room.saving.move_to(save, room.series)
            room.save()
        else:
            file.close()
            room = _saved_afresh(record.series, seats, save)
            if seats.humans and room.saving.file and not room.saving.fault:
                file.pass_over()
    except BaseException:
        file.close()
        raise
    room.news.append("Carrying on from where the match was saved.")
    return room


def _is_as_written(record: Record, seats: Seats) -> bool:
    """Whether the file has no comment to lose, and nobody's seat."""
    everyone_sits = set(record.seats.humans) <= set(seats.humans)
    return everyone_sits and record.text == RecordWriter(record.seats).text(record.series)


def _latest() -> SaveFile:
    busy = False
    for path in unfinished_matches():
        try:
            return SaveFile(path, new=False)
        except InUseError:
            busy = True
    if busy:
        raise RecordError("every unfinished match is being played in another window")
    raise RecordError('there is no unfinished match to resume; "fortyfives play" begins one')
