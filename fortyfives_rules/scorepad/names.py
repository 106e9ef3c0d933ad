import re
import unicodedata
from collections.abc import Sequence

from ..errors import UnreadableError
from ..records.seats import Seats
from ..rules.ruleset import Rules
from ..words import quoted

_CURLY = str.maketrans("’‘", "''")
_AS_SUBJECTS = {"us": "we", "them": "they"}


def plain(text: str) -> str:
    """As names are compared. A phone types a curly apostrophe where a keyboard has none."""
    return " ".join(unicodedata.normalize("NFC", text).translate(_CURLY).casefold().split())


def _letters(text: str) -> str:
    return re.sub(r"['\u0300-\u036f]", "", unicodedata.normalize("NFD", text))


def usual_names(count: int) -> list[str]:
    return ["Us", "Them"] if count == 2 else [*"ABCDEFGHIJ"[:count]]


class Names:
    """One for each side, or one for each player, clockwise from the first."""

    def __init__(self, given: Sequence[str] | None, rules: Rules) -> None:
        if given is None:
            given = usual_names(rules.sides)
        if len(given) not in (rules.sides, rules.players):
            either = f", or for each of {rules.players} players" * (rules.sides < rules.players)
            raise UnreadableError(
                f"give a name for each of {rules.sides} sides{either}, not {len(given)}"
            )
        self.given = Seats.named(given, len(given)).names
        for name in self.given:
            if re.search(r"[,;]", name) or not re.search(r"[^\W\d_]", name):
                raise UnreadableError(f"a name needs a letter, and no comma, unlike {quoted(name)}")
        self._sides = rules.sides

    def side(self, side: int) -> str:
        return " & ".join(self.given[side :: self._sides])

    def seat(self, seat: int) -> str:
        return self.given[seat % len(self.given)]

    def spellings(self) -> dict[str, int]:
        """Each way to write a name in full, and its first seat."""
        sides = {plain(self.side(side)): side for side in range(self._sides)}
        spoken = {name.replace(" & ", " and "): side for name, side in sides.items()}
        whole = {plain(name): seat for seat, name in enumerate(self.given)}
        subjects = {word: whole[name] for name, word in _AS_SUBJECTS.items() if name in whole}
        return subjects | spoken | sides | whole

    def shortened(self, word: str) -> int | None:
        """The one name with a word that begins like this: murph, or Murphy's, for the Murphys."""
        short = _letters(word.removesuffix("'s"))
        seats = [
            seat
            for seat, name in enumerate(self.given)
            if any(part.startswith(short) for part in _letters(plain(name)).split())
        ]
        return seats[0] if len(seats) == 1 and len(short) > 1 else None
