"""A game in progress, with its players and its save file."""

from pathlib import Path

from ...config.reading.text import why_failed
from ...engine.game import Game
from ...records.autosave import InUseError, SaveFile
from ...records.seats import HUMAN, Seats
from ...records.writing import RecordWriter
from ...simulation.seating import seat_bot


class Match:
    def __init__(self, game: Game, seats: Seats) -> None:
        self.game = game
        self.seats = seats
        self.bots = {
            seat: seat_bot(name, game.seed, seat)
            for seat, name in enumerate(seats.played_by)
            if name != HUMAN
        }
        self.file: SaveFile | None = None
        self.fault: str | None = None  # Why the last save failed, if it did.
        self.notes: list[str] = []  # To tell the table as it sits down.
        self._writer = RecordWriter(seats)

    def keep_in(self, file: SaveFile) -> None:
        self.close()
        self.file = file
        if self.seats.humans:
            file.remember()

    def save(self) -> str | None:
        """Save, and return any news: that saving has just failed, or works again."""
        if self.file is None:
            return None
        failing = self.fault is not None
        try:
            self.file.write(self._writer.text(self.game))
        except (OSError, InUseError) as error:
            self.fault = why_failed(error)
            news = (
                f"The match could not be saved: {self.fault}. Any earlier save is kept, and play "
                'goes on. "save FILE" saves it somewhere else.'
            )
            return None if failing else news
        self.fault = None
        return "Saving works again." if failing else None

    def move_to(self, path: Path) -> None:
        """Save at a new path from now on. If that fails, raise and carry on as before."""
        if self.file and self.file.is_at(path):
            return
        file = SaveFile(path, new=True)
        try:
            file.write(self._writer.text(self.game))
        except OSError:
            file.close()
            raise
        if self.file:
            self.file.supersede()
        self.keep_in(file)
        self.fault = None

    def is_as_saved(self, text: str, seats: Seats) -> bool:
        """Whether saving over this record would lose nothing: no comment, and nobody's seat."""
        return set(seats.humans) <= set(self.seats.humans) and text == RecordWriter(seats).text(
            self.game
        )

    def close(self) -> None:
        if self.file:
            self.file.close()
