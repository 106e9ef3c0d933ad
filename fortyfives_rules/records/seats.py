"""Who sits in each seat."""

from collections.abc import Sequence
from typing import NamedTuple

from ..errors import RecordError
from ..words import listed, printable, quoted

HUMAN = "human"
LONGEST_NAME = 40


class Seats(NamedTuple):
    names: tuple[str, ...]
    played_by: tuple[str, ...] = ()  # HUMAN or a bot's name for each seat; empty if not known.

    @classmethod
    def named(
        cls, names: Sequence[str] | None, players: int, played_by: Sequence[str] = ()
    ) -> "Seats":
        """Check the names, which records use to tell the seats apart."""
        if names is None:
            names = [f"Seat {seat}" for seat in range(players)]
        tidy = tuple(" ".join(printable(name).split()) for name in names)
        if len(tidy) != players or len(played_by) not in (0, players):
            count = len(tidy) if len(tidy) != players else len(played_by)
            raise RecordError(f"the rules seat {players} players, but {count} are named")
        for name in tidy:
            if not 0 < len(name) <= LONGEST_NAME:
                raise RecordError(
                    f"a name needs 1 to {LONGEST_NAME} letters, unlike {quoted(name)}"
                )
            if [each.casefold() for each in tidy].count(name.casefold()) > 1:
                raise RecordError(f"two players are called {quoted(name)}")
        return cls(tidy, tuple(played_by))

    @property
    def humans(self) -> list[int]:
        return [seat for seat, player in enumerate(self.played_by) if player == HUMAN]

    def find(self, who: str) -> int | None:
        """The seat with this name or, failing that, this number."""
        labels = [name.casefold() for name in self.names] + [*map(str, range(len(self.names)))]
        wanted = " ".join(who.split()).casefold()
        return labels.index(wanted) % len(self.names) if wanted in labels else None

    def seat(self, who: str) -> int:
        if (seat := self.find(who)) is None:
            raise RecordError(f"{quoted(who)} is not one of the players: {listed(self.names)}")
        return seat
