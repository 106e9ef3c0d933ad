"""Who has which seat: the names, the bots, and which device may see each seat's cards."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, NamedTuple, Self

from pydantic import Field, model_validator

from ..bots import LEVELS
from ..bots.readiness import ready_expert
from ..engine.game import moves
from ..errors import BotError, FortyFivesError, RecordError
from ..records.seats import HUMAN, Seats
from ..records.stored import Flag, Number, StoredTable
from ..words import fold, listed, quoted
from .match import LiveMatch

YOU = "You"
USUAL_BOT = "standard"
_BOT_NAMES = ("Ann", "Bea", "Cal", "Dot", "Eli", "Fay", "Gus", "Hal", "Ida", "Joe")
_MOST_NOTICES = 50


class NotAllowedError(FortyFivesError):
    """This person may not do that at this table."""


class NotNowError(FortyFivesError):
    """That cannot be done as the table stands."""


def named_seats(played_by: Sequence[str], given: Sequence[str] | Mapping[int, str] = ()) -> Seats:
    """Seats with the given names, and made-up ones for the rest.

    A list with one name for each person names the people. Any other goes round from seat 0.
    """
    players = len(played_by)
    humans = [seat for seat in range(players) if played_by[seat] == HUMAN]
    seats = humans if len(given) == len(humans) else range(len(given))
    names = dict(given if isinstance(given, Mapping) else zip(seats, given, strict=True))
    taken = {name.casefold() for name in names.values()}
    for seat in range(players):
        if seat not in names:
            wanted = [_BOT_NAMES[seat], *_BOT_NAMES]
            if seat in humans:
                wanted.insert(0, YOU if len(humans) == 1 else f"Player {humans.index(seat) + 1}")
            names[seat] = next(name for name in wanted if name.casefold() not in taken)
            taken.add(names[seat].casefold())
    return Seats.named([names[seat] for seat in sorted(names)], players, played_by)


def trusted(bot: str) -> str:
    """Refuses a saved match's bot if it is code to import, since anyone may have sent the file."""
    if fold(bot) not in LEVELS:
        text = f"this match was played with the bot {quoted(bot)}; name it again, or name another"
        raise BotError(text)
    return bot


def playable_seats(saved: Seats) -> Seats:
    """A saved match's seats, with the usual bot for any that is code or cannot run here."""

    def playable(player: str) -> str:
        can_run = fold(player) in LEVELS and not (fold(player) == "expert" and ready_expert().fault)
        return player if player == HUMAN or can_run else USUAL_BOT

    return Seats(saved.names, tuple(map(playable, saved.played_by or [HUMAN] * len(saved.names))))


def must_seat_a_person(played_by: Sequence[str]) -> None:
    if HUMAN not in played_by:
        raise FortyFivesError("a table needs at least one person")


class Person(NamedTuple):
    device: str  # Any id that tells one browser from another.
    is_host: bool = False


class SeatNotice(StoredTable):
    """Word that a seat changed hands, which each device is shown until it says OK."""

    number: Number
    text: str
    read_by: list[str]


class Seating(StoredTable):
    """Whose device has which seat, at a table where each person has a screen of their own.

    It copies what it needs from the match, so that a list of tables opens none of their matches.
    """

    set_by: str  # A device, as are the holders.
    holders: list[str]  # By seat; empty where there is none.
    names: list[str] = Field(default_factory=list)
    played_by: list[str] = Field(default_factory=list)
    state: Literal["waiting", "playing", "over"] = "waiting"
    # Release 1.1 stored none of the rest.
    seed: Number | None = None  # Tells the match from another, wherever its file has been moved.
    has_begun: Flag = False  # Here or anywhere else. From then on a name belongs to its seat.
    notices: list[SeatNotice] = Field(default_factory=list)  # Oldest first.
    # By device, the seat whose cards it has been shown in this match. The earliest is first.
    seen: dict[str, Number] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _has_one_of_each_for_a_seat(self) -> Self:
        seats = range(len(self.holders))
        if self.names or self.played_by:
            Seats.named(self.names, len(seats), self.played_by)
        if any(seat not in seats for seat in self.seen.values()):
            raise RecordError("seen names a seat that the table does not have")
        return self

    @property
    def seats(self) -> Seats:
        return Seats(tuple(self.names), tuple(self.played_by))

    @property
    def is_waiting(self) -> bool:
        """No card is shown until every seat has been taken."""
        return self.state == "waiting"

    @property
    def free_seats(self) -> list[int]:
        players = enumerate(self.played_by)
        return [seat for seat, player in players if player == HUMAN and not self.holders[seat]]

    def seat_of(self, device: str) -> int | None:
        return self.holders.index(device) if device in self.holders else None

    def has_part(self, device: str) -> bool:
        """Whether the device has a seat here, has had one, or set the table up."""
        return device in (*self.holders, *self.seen, self.set_by)

    def is_manager(self, person: Person) -> bool:
        return person.is_host or person.device == self.set_by

    def must_be_manager(self, person: Person) -> None:
        if not self.is_manager(person):
            raise NotAllowedError("only the host, or whoever set this table up, can do that")

    def open(self, match: LiveMatch) -> None:
        """Take up a match. If it is not the one that these seats were for, nobody has a seat."""
        players = len(match.seats.names)
        if self.seed not in (None, match.seed) or len(self.holders) != players:
            self.holders, self.seen, self.notices = [""] * players, {}, []
            self.state, self.has_begun = "waiting", True
        self.seed = match.seed
        self.has_begun |= bool(moves(match.series.games[0]))
        self.follow(match)

    def follow(self, match: LiveMatch) -> None:
        """Take in whatever has changed in the match."""
        if self.seed != match.seed:  # Another has been dealt at the table.
            self.seed, self.seen, self.has_begun = match.seed, {}, False
        self._set_seats(match.seats)
        if match.series.is_over:
            self.state = "over"
        elif self.state != "playing":
            self.state = "waiting" if self.free_seats else "playing"
        if not self.is_waiting:
            self.has_begun = True
            self.seen |= {holder: seat for seat, holder in enumerate(self.holders) if holder}

    def sit(self, person: Person, seat: int, name: str) -> str | None:
        """Take a free seat, or change the name at one's own. Returns any news for the table."""
        device, old_name, name = person.device, self.names[seat], name.strip()
        own, names = self.seat_of(device), [*self.names]
        if seat != own and seat not in self.free_seats:
            raise NotNowError("that seat is taken")
        # Nobody is shown two seats' cards in one match, whatever seats are given up or freed.
        if self.seen.get(device, seat) != seat:
            raise NotNowError("you have seen your own cards, so you cannot move to another seat")
        if fold(name) == fold(YOU) and len(self.seats.humans) > 1:
            raise FortyFivesError(f'the others could not tell who "{YOU}" is; give your name')
        if own is not None and not self.has_begun:
            names[own], names[seat] = names[seat], names[own]
        names[seat] = name or names[seat]
        news = self._rename_namesake(names, seat)
        self._set_seats(Seats.named(names, len(names), self.played_by))
        self.holders = ["" if holder == device else holder for holder in self.holders]
        self.holders[seat] = device
        if self.has_begun and seat != own:
            self._add_notice(self._sitting_in_words(person, seat, old_name), [device])
        elif self.has_begun and self.names[seat] != old_name:
            news.append(f"{old_name} is now called {self.names[seat]}.")
        return " ".join(news) if self.has_begun and news else None

    def move_seat(self, old: str, new: str) -> None:
        """Pass a seat, with any right to manage the table, from one device to another."""
        if (seat := self.seat_of(old)) is None:
            raise NotNowError("that seat has changed hands since the link was made")
        if new == old:
            raise NotNowError("this device has the seat already; open the link on the other one")
        if new in self.holders or self.seen.get(new, seat) != seat:
            raise NotNowError("this device has had another seat in this match")
        self.holders[seat] = new
        self.set_by = new if self.set_by == old else self.set_by
        self._add_notice(f"{self.names[seat]} moved to another device.", [new])

    def give_away(self, manager: Person, seats: Sequence[int], player: str) -> None:
        """Give seats to a bot, or with HUMAN to whichever devices take them next."""
        old, holders, begun = self.seats, [*self.holders], self.has_begun
        played_by = [player if seat in seats else it for seat, it in enumerate(old.played_by)]
        must_seat_a_person(played_by)
        # A name goes with its seat once it is on the score sheet, or if a person gave it.
        kept = {
            seat: name
            for seat, name in enumerate(old.names)
            if (begun or self._is_a_persons(seat) or seat not in (*seats, *self.free_seats))
            and (name != YOU or (played_by.count(HUMAN) == 1 and seat not in seats))
        }
        own = self.seat_of(manager.device)
        self._set_seats(named_seats(played_by, kept))
        names = self.names if begun else old.names
        who = self._role(manager) + ("" if own is None else f" ({names[own]})")
        now = "is free for a new phone" if player == HUMAN else "goes to the computer"
        for seat in seats:
            if holders[seat] or (begun and player != old.played_by[seat]):
                text = f"{who} gave away the seat of {names[seat]}: it {now}."
                self._add_notice(text, [manager.device])
            self.holders[seat] = ""

    def tell_of_undo(self, mover: int) -> None:
        """Tell anyone whose seat is with the computer, who was not asked and whose cards showed."""
        names, humans = self.names, self.seats.humans
        if absent := [names[seat] for seat in sorted({*self.seen.values()}) if seat not in humans]:
            text = (
                f"{names[mover]} took back a move while the computer played for {listed(absent)}."
            )
            if text not in [notice.text for notice in self.notices[-1:]]:
                self._add_notice(text, filter(None, self.holders))

    def unread(self, device: str) -> list[SeatNotice]:
        return [notice for notice in self.notices if device not in notice.read_by]

    def mark_read(self, device: str, up_to: int) -> None:
        for notice in self.unread(device):
            if notice.number <= up_to:
                notice.read_by.append(device)

    def _is_a_persons(self, seat: int) -> bool:
        """Whether the seat's name is somebody's own, though they may be absent."""
        name = self.names[seat]
        if name in _BOT_NAMES:
            return self.played_by[seat] == HUMAN or seat in self.seen.values()
        return not re.fullmatch(r"Player \d+", name)

    def _rename_namesake(self, names: list[str], seat: int) -> list[str]:
        """A bot gives up its name to a person who has it. Returns any news of that."""
        taken = [name.casefold() for name in names]
        for other, name in enumerate(names):
            is_same = other != seat and taken[other] == taken[seat]
            if is_same and name in _BOT_NAMES and not self._is_a_persons(other):
                names[other] = next(it for it in _BOT_NAMES if it.casefold() not in taken)
                return [f"The computer's {name} is now called {names[other]}."]
        return []

    def _set_seats(self, seats: Seats) -> None:
        if seats != self.seats:
            self.names, self.played_by = [*seats.names], [*seats.played_by]
            held = zip(self.holders, seats.played_by, strict=True)
            self.holders = [holder if player == HUMAN else "" for holder, player in held]

    def _add_notice(self, text: str, read_by: Iterable[str]) -> None:
        number = self.notices[-1].number + 1 if self.notices else 1
        notice = SeatNotice(number=number, text=text, read_by=[*read_by])
        self.notices = [*self.notices, notice][-_MOST_NOTICES:]

    def _sitting_in_words(self, person: Person, seat: int, old_name: str) -> str:
        renamed = "" if self.names[seat] == old_name else f", as {self.names[seat]}"
        first_holder = next((device for device, it in self.seen.items() if it == seat), None)
        if person.device == first_holder:
            return f"{old_name} is back in the same seat{renamed}."
        cards = "" if self.is_waiting else ", and can see its cards"
        return f"{self._role(person)} took the seat of {old_name}{renamed}{cards}."

    def _role(self, person: Person) -> str:
        """What the table calls a device. Its seat's name would not do: that may be another's."""
        if person.is_host:
            return "The host"
        return "Whoever set the table up" if person.device == self.set_by else "A new phone"
