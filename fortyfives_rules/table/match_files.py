"""Beginning or resuming a match in a file, for the clients that have a disk."""

from collections.abc import Callable
from pathlib import Path

from ..engine.game import Game, Series
from ..errors import RecordError
from ..records.autosave import SaveFile, fresh_path, unfinished_matches
from ..records.reading import Record, read_record
from ..records.seats import Seats
from ..records.writing import FINISHED, RecordWriter
from ..storage.store import InUseError, Store
from .match import Autosave, LiveMatch


class MatchFile(SaveFile):
    def save(self, text: str) -> None:
        """Save, and sum a finished match up now, since reading a thousand later is slow."""
        super().save(text)
        if text.endswith(FINISHED):
            from ..analysis.summaries import keep_summary

            self.pass_over()
            keep_summary(self.listed_as)


def new_match(game: Game, seats: Seats, save: Path | None = None) -> LiveMatch:
    return _saved_afresh(Series(game), seats, save)


def resumed_match(
    path: Path | None, reseat: Callable[[Record], Seats], save: Path | None = None
) -> LiveMatch:
    """The match at `path`, or the latest. It goes on in a copy if saving over it would lose any."""
    file = _latest() if path is None else MatchFile(path, new=False)
    try:
        record = read_record(file.path)
        seats = reseat(record)
        if _is_as_written(record, seats) and not file.is_read_only and not record.series.is_over:
            match = LiveMatch(record.series, seats, _autosave())
            _keep_in(match, file)
            if save:
                move_match(match, save)
            match.save()
        else:
            file.close()
            match = _saved_afresh(record.series, seats, save)
            if seats.humans and match.saving.store and not match.saving.fault:
                file.pass_over()
    except BaseException:
        file.close()
        raise
    match.news.append("Carrying on from where the match was saved.")
    return match


def file_of(match: LiveMatch) -> SaveFile | None:
    store = match.saving.store
    return store if isinstance(store, SaveFile) else None


def move_match(match: LiveMatch, path: Path) -> None:
    """Save at a new path from now on. If that fails, raise and carry on as before."""
    old = file_of(match)
    if old and old.is_at(path):
        return
    new = MatchFile(path, new=True)
    match.saving.move_to(new, match.text())
    if old:
        old.supersede()
    _keep_in(match, new)


def _saved_afresh(series: Series, seats: Seats, save: Path | None) -> LiveMatch:
    """A match in a new file: at `save`, or with a person in it, among the saved matches."""
    match = LiveMatch(series, seats, _autosave())
    if save or (seats.humans and not series.is_over):
        _keep_in(match, MatchFile(save, new=True) if save else _fresh_file(series.game.rules.name))
        match.save()
    return match


def _keep_in(match: LiveMatch, file: SaveFile) -> None:
    match.saving.store = file
    if match.seats.humans:
        file.remember()


def _autosave() -> Autosave:
    def pass_over(edited: Store) -> None:
        assert isinstance(edited, SaveFile)
        edited.pass_over()

    return Autosave(new_store=_fresh_file, on_edited=pass_over)


def _fresh_file(ruleset_name: str) -> SaveFile:
    return MatchFile(fresh_path(ruleset_name), new=True)


def _is_as_written(record: Record, seats: Seats) -> bool:
    """Whether the file has no comment to lose, and nobody's seat."""
    everyone_sits = set(record.seats.humans) <= set(seats.humans)
    return everyone_sits and record.text == RecordWriter(record.seats).text(record.series)


def _latest() -> SaveFile:
    busy = False
    for path in unfinished_matches():
        try:
            return MatchFile(path, new=False)
        except InUseError:
            busy = True
    if busy:
        raise RecordError("every unfinished match is being played in another window")
    raise RecordError('there is no unfinished match to resume; "fortyfives play" begins one')
