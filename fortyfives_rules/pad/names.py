"""The names on a pad, and the ways in which each may be typed."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence

from ..errors import UnreadableError
from ..records.seats import Seats
from ..rules.ruleset import Rules
from ..words import quoted

_CURLY = str.maketrans("’‘“”", "''\"\"")
_AS_SUBJECTS = {"us": "we", "them": "they"}


def plain(text: str) -> str:
    """As names are compared. A phone types a curly apostrophe where a keyboard has none."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_CURLY).casefold().split())


def _letters(text: str) -> str:
    bare = re.sub(r"['\".,\u0300-\u036f]", "", unicodedata.normalize("NFD", text))
    return plain(bare)


def usual_names(count: int) -> list[str]:
    return ["Us", "Them"] if count == 2 else [*"ABCDEFGHIJ"[:count]]


def side_names(given: Sequence[str], sides: int) -> list[str]:
    """Each side's name, from a name for each side or for each player."""
    return [" & ".join(given[side::sides]) for side in range(sides)]


class Names:
    """One for each side, or one for each player, clockwise from the first."""

    def __init__(self, given: Sequence[str] | None, rules: Rules) -> None:
        if given is None:
            given = usual_names(rules.sides)
        if len(given) not in (rules.sides, rules.players):
            has_teams = rules.sides < rules.players
            either = f", or for each of {rules.players} players" if has_teams else ""
            raise UnreadableError(
                f"give a name for each of {rules.sides} sides{either}, not {len(given)}"
            )
        self.given = Seats.named(given, len(given)).names
        self.sides = side_names(self.given, rules.sides)
        self._whole: dict[str, int] = {}
        for seat, name in (*enumerate(self.given), *enumerate(self.sides)):
            if self._whole.setdefault(plain(name), seat) != seat:
                raise UnreadableError(f"two players are called {quoted(name)}")

    def side(self, side: int) -> str:
        return self.sides[side]

    def seat(self, seat: int) -> str:
        return self.given[seat % len(self.given)]

    def spellings(self) -> dict[str, int]:
        """Each way to write a name in full, and its first seat. None could be two people's."""
        seats = defaultdict(set)
        for name, seat in self._whole.items():
            for spelling in filter(None, _looser(name)):
                seats[spelling].add(seat)
        return {it: min(whose) for it, whose in seats.items() if len(whose) == 1} | self._whole

    def shortened(self, word: str) -> int | None:
        """The one name with a word that begins like this: murph, or Murphy's, for the Murphys."""
        short = _letters(word.removesuffix("'s"))
        seats = [
            seat
            for seat, name in enumerate(self.given)
            if any(part.startswith(short) for part in _letters(plain(name)).split())
        ]
        return seats[0] if len(seats) == 1 and len(short) > 1 else None


def _looser(name: str) -> Iterator[str]:
    """The name without its accents or its punctuation, and with "and" for "&"."""
    yield _AS_SUBJECTS.get(name, name)
    for each in (name, name.replace(" & ", " and "), name.replace(" and ", " & ")):
        yield from (each, plain(re.sub(r'[".,]', "", each)), _letters(each))
