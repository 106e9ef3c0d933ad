"""What is kept of a table besides its match: whose browser has which seat."""

import secrets
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path

from ...config.writing import to_toml
from ...errors import RecordError
from ...records.autosave import matches_folder
from ...records.fields import Fields
from ...records.seats import HUMAN, Seats
from ...room.pace import PACES
from ...room.room import Room
from ...storage.files import replace_file
from ..stored import FORMAT, read_stored

_KEYS = ("match", "game", "names", "played_by", "holders", "set_by", "pace", "hints", "state")
WAITING, PLAYING, OVER = _STATES = ("waiting", "playing", "over")


@dataclass
class Booking:
    path: Path
    match: Path
    set_by: str  # A browser, as are the holders.
    holders: list[str]  # By seat; empty where there is none.
    pace: str = "normal"
    hints: bool = False  # Among several people. One alone may always ask.
    state: str = WAITING
    # Copied from the match, so that listing the tables opens none.
    game: str = ""
    seats: Seats = field(default=Seats(()))
    _written: object = None

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat in self.seats.humans if not self.holders[seat]]

    def seat_of(self, browser: str) -> int | None:
        return self.holders.index(browser) if browser in self.holders else None

    def follow(self, room: Room) -> None:
        """Take in whatever has changed at the room, and save it."""
        self.game, self.seats = room.game.rules.name, room.seats
        self.match = room.saving.file.path if room.saving.file else self.match
        self.holders = [
            holder if player == HUMAN else ""
            for holder, player in zip(self.holders, room.seats.played_by, strict=True)
        ]
        if room.series.is_over:
            self.state = OVER
        elif self.state != PLAYING:
            self.state = WAITING if self.free_seats else PLAYING
        self._save()

    def _save(self) -> None:
        match = self.match.name if self.match.parent == matches_folder() else str(self.match)
        facts = vars(self) | self.seats._asdict() | {"match": match}
        kept = {"format": FORMAT} | {key: copy(facts[key]) for key in _KEYS}
        if kept != self._written:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self.path, to_toml(kept))
            self._written = kept


def fresh_booking_path(folder: Path) -> Path:
    return folder / f"{secrets.token_hex(6)}.toml"


def read_booking(path: Path) -> Booking:
    def read(fields: Fields) -> Booking:
        holders, played_by = fields.texts("holders"), fields.texts("played_by")
        seats = Seats.named(fields.texts("names"), len(holders), played_by)
        pace, state, hints = fields.text("pace"), fields.text("state"), fields.get("hints") is True
        match = matches_folder() / fields.text("match")
        if pace not in PACES or state not in _STATES or not played_by or "\0" in str(match):
            raise RecordError("it is damaged")
        set_by, game = fields.text("set_by"), fields.text("game")
        return Booking(path, match, set_by, holders, pace, hints, state, game, seats)

    return read_stored(path, _KEYS, read)
