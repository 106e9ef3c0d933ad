"""What is kept of a table besides its match: whose browser has which seat."""

import secrets
from copy import copy
from dataclasses import dataclass, field
from pathlib import Path

from ...config.writing import to_toml
from ...engine.game import moves
from ...errors import RecordError
from ...records.autosave import matches_folder
from ...records.fields import Fields
from ...records.seats import HUMAN, Seats
from ...storage.files import replace_file
from ...table.pace import PACES
from ...table.room import Room
from ..stored import FORMAT, read_stored
from .notices import Notices, read_notices

_KEYS = (
    *("match", "game", "names", "played_by", "holders", "set_by", "pace", "hints", "state"),
    *("seed", "has_begun", "is_put_away", "notices", "seen"),  # Release 1.1 stored none of these.
)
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
    seed: int | None = None  # Tells the match from another, wherever its file has been moved.
    has_begun: bool = False  # Here or anywhere else. From then on a name belongs to its seat.
    is_put_away: bool = False
    notices: Notices = field(default_factory=Notices)
    # By browser, the seat whose cards it has been shown in this match. The earliest is first.
    seen: dict[str, int] = field(default_factory=dict)
    _written: object = None

    @property
    def id(self) -> str:
        return self.path.stem

    @property
    def free_seats(self) -> list[int]:
        return [seat for seat in self.seats.humans if not self.holders[seat]]

    def seat_of(self, browser: str) -> int | None:
        return self.holders.index(browser) if browser in self.holders else None

    def may_take(self, browser: str, seat: int) -> bool:
        """Nobody is shown two seats' cards in one match, whatever seats are given up or freed."""
        return self.seen.get(browser, seat) == seat

    def resume(self, room: Room) -> None:
        """Call this on opening the match. If its file holds another one now, nobody has a seat."""
        players = len(room.seats.names)
        if self.seed not in (None, seed_of(room)) or len(self.holders) != players:
            self.holders, self.seen, self.notices = [""] * players, {}, Notices()
            self.state, self.has_begun = WAITING, True
        self.seed, self.is_put_away = seed_of(room), False
        self.has_begun |= bool(moves(room.series.games[0]))

    def follow(self, room: Room) -> None:
        """Take in whatever has changed at the room, and save it."""
        if self.seed not in (None, seed_of(room)):  # Another match has been dealt at the table.
            self.seen, self.has_begun = {}, False
        self.game, self.seats, self.seed = room.game.rules.name, room.seats, seed_of(room)
        self.match = room.saving.file.path if room.saving.file else self.match
        self.holders = [
            holder if player == HUMAN else ""
            for holder, player in zip(self.holders, room.seats.played_by, strict=True)
        ]
        if room.series.is_over:
            self.state = OVER
        elif self.state != PLAYING:
            self.state = WAITING if self.free_seats else PLAYING
        if self.state != WAITING:
            self.has_begun = True
            self.seen |= {holder: seat for seat, holder in enumerate(self.holders) if holder}
        self.save()

    def save(self) -> None:
        match = self.match.name if self.match.parent == matches_folder() else str(self.match)
        notices = [notice._asdict() for notice in self.notices.kept]
        facts = vars(self) | self.seats._asdict() | {"match": match, "notices": notices}
        known = {key: copy(facts[key]) for key in _KEYS if facts[key] is not None}
        kept = {"format": FORMAT, **known}
        if kept != self._written:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            replace_file(self.path, to_toml(kept))
            self._written = kept


def seed_of(room: Room) -> int:
    return room.series.games[0].seed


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
        seen = fields.get("seen") or {}
        if not isinstance(seen, dict) or any(it not in range(len(holders)) for it in seen.values()):
            raise RecordError("it is damaged")
        return Booking(
            path,
            match,
            fields.text("set_by"),
            holders,
            pace,
            hints,
            state,
            game=fields.text("game"),
            seats=seats,
            seed=None if fields.get("seed") is None else fields.number("seed", 0),
            has_begun=fields.get("has_begun") is True,
            is_put_away=fields.get("is_put_away") is True,
            notices=read_notices(fields.get("notices") or []),
            seen={browser: int(seat) for browser, seat in seen.items()},
        )

    return read_stored(path, _KEYS, read)
