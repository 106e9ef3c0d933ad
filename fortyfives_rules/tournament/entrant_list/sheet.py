"""A list as rows of cells, and the account that the reader gives of them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ...errors import RecordError
from ...words import listed, quoted
from .. import names
from ..terms import MOST_PEOPLE

MOST_ROWS = 5 * MOST_PEOPLE
MOST_COLUMNS = 200
MOST_CELLS = 100 * MOST_PEOPLE
TAKE_OUT = "Otherwise take out the line."
_MOST_SHOWN = 10


class Row(NamedTuple):
    """A line that has something in it. A cell keeps its line breaks."""

    line: int
    cells: list[str]
    hidden: bool = False
    struck_out: frozenset[int] = frozenset()
    uncalculated: frozenset[int] = frozenset()  # Formulas that were saved with no value.

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)


class Question(NamedTuple):
    """A point on which a list can be read in more than one way."""

    text: str
    choices: list[str]
    remedy: str  # How to settle it where nobody can be asked.


Ask = Callable[[Question], int]


def refuse(question: Question) -> int:
    raise RecordError(f"{question.text} {question.remedy}")


@dataclass
class Account:
    """What the organiser is asked, and what they are told."""

    ask: Ask = refuse
    notes: list[str] = field(default_factory=list)
    _left_out: dict[str, list[tuple[int, str]]] = field(default_factory=dict)

    def leave_out(self, why: str, line: int, text: str) -> None:
        self._left_out.setdefault(why, []).append((line, text))

    def sift(self, rows: list[Row], doubtful: Sequence[Row], doubt: str, remedy: str) -> list[Row]:
        """These rows, without the doubtful ones unless the organiser wants them entered."""
        lines = {row.line for row in doubtful}
        if not (these := [(row.line, row.text) for row in rows if row.line in lines]):
            return rows
        them = "them" if len(these) > 1 else "it"
        choices = [f"Leave {them} out", f"Enter {them}"]
        if self.ask(Question(f"Enter {on_lines(these)}? {doubt}", choices, remedy)):
            return rows
        for line, text in these:
            self.leave_out("as you chose", line, text)
        return [row for row in rows if row.line not in lines]

    def told(self) -> list[str]:
        left_out = [
            f"Left out {why}: {on_lines(sorted(each))}." for why, each in self._left_out.items()
        ]
        return [*self.notes, *left_out]


def on_lines(texts: Sequence[tuple[int, str]]) -> str:
    """Such as `"Ann" (line 1) and "Bea" (line 2)`. After the first few, only the lines."""
    shown = [f"{quoted(text)} (line {line})" for line, text in texts[:_MOST_SHOWN]]
    if rest := texts[_MOST_SHOWN:]:
        shown.append(f"{len(rest)} more, up to line {max(rest)[0]}")
    return listed(shown)


def tidy_cell(text: str) -> str:
    return "\n".join(filter(None, map(names.tidy, text.split("\n"))))


def check_size(*, rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    if rows > MOST_ROWS or cells > MOST_CELLS:
        raise RecordError(f"it is far too long: a tournament takes up to {MOST_PEOPLE} people")
    if columns > MOST_COLUMNS:
        raise RecordError(f"it is far too wide: a list may have up to {MOST_COLUMNS} columns")
