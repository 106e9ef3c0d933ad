from pathlib import Path

from ..config.reading.text import why_failed
from ..engine.game import Series
from ..errors import RecordError
from ..records.autosave import SaveFile, fresh_path
from ..records.seats import Seats
from ..records.writing import RecordWriter
from ..storage.files import is_read_only


class Saving:
    """Where a room's match is kept, if anywhere. A failure is news, and never stops play."""

    def __init__(self, seats: Seats) -> None:
        self.file: SaveFile | None = None
        self.fault: str | None = None  # Why the last save failed, if it did.
        self._seats = seats
        self._writer = RecordWriter(seats)

    def reseat(self, seats: Seats) -> None:
        self._seats, self._writer = seats, RecordWriter(seats)

    def keep_in(self, file: SaveFile) -> None:
        self.close()
        self.file = file
        if self._seats.humans:
            file.remember()

    def save(self, series: Series) -> str | None:
        """Returns any news: that saving has just failed, or works again."""
        if self.file is None:
            return None
        failing = self.fault is not None
        try:
            if self.file.is_changed or is_read_only(self.file.path):
                return self._go_on_in_a_copy(self.file, series)
            self.file.save(self._writer.text(series))
        except (OSError, RecordError) as error:
            self.fault = why_failed(error)
            news = f"The match could not be saved: {self.fault}. Any earlier save is kept"
            return None if failing else f"{news}, and play goes on."
        self.fault = None
        return "Saving works again." if failing else None

    def move_to(self, path: Path, series: Series) -> None:
        """Save at a new path from now on. If that fails, raise and carry on as before."""
        if self.file and self.file.is_at(path):
            return
        file = self._saved_at(path, series)
        if self.file:
            self.file.supersede()
        self.keep_in(file)
        self.fault = None

    def _go_on_in_a_copy(self, edited: SaveFile, series: Series) -> str:
        copy = self._saved_at(fresh_path(series.game.rules.name), series)
        edited.pass_over()
        self.keep_in(copy)
        self.fault = None
        left = f"{edited.path} has been edited or made read-only, so it is left as it is."
        return f"{left} The match is now saved in {copy.path}"

    def _saved_at(self, path: Path, series: Series) -> SaveFile:
        file = SaveFile(path, new=True)
        try:
            file.save(self._writer.text(series))
        except (OSError, RecordError):
            file.close()
            raise
        return file

    def close(self) -> None:
        if self.file:
            self.file.close()
