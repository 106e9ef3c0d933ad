from pathlib import Path

from ..config.reading.text import why_failed
from ..engine.series import Series
from ..records.autosave import InUseError, SaveFile
from ..records.seats import Seats
from ..records.writing import RecordWriter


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
            self.file.write(self._writer.text(series))
        except (OSError, InUseError) as error:
            self.fault = why_failed(error)
            news = f"The match could not be saved: {self.fault}. Any earlier save is kept"
            return None if failing else f"{news}, and play goes on."
        self.fault = None
        return "Saving works again." if failing else None

    def move_to(self, path: Path, series: Series) -> None:
        """Save at a new path from now on. If that fails, raise and carry on as before."""
        if self.file and self.file.is_at(path):
            return
        file = SaveFile(path, new=True)
        try:
            file.write(self._writer.text(series))
        except OSError:
            file.close()
            raise
        if self.file:
            self.file.supersede()
        self.keep_in(file)
        self.fault = None

    def close(self) -> None:
        if self.file:
            self.file.close()
