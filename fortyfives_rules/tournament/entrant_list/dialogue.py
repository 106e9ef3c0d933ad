"""What the organiser is asked while a list is read, and what they are told afterwards."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import NamedTuple

from ...errors import RecordError
from ...words import listed, quoted
from .cells import ListRow

_MOST_SHOWN = 10


class Ambiguity(NamedTuple):
    """A point on which a list can be read in more than one way."""

    text: str
    choices: list[str]
    remedy: str  # How to settle it where nobody can be asked.


Ask = Callable[[Ambiguity], int]


def refuse(question: Ambiguity) -> int:
    raise RecordError(f"{question.text} {question.remedy}")


class Dialogue:
    """Puts the reader's questions, and gathers its notes."""

    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self.notes: list[str] = []
        self._left_out: dict[str, list[tuple[int, str]]] = defaultdict(list)

    def choose(self, text: str, choices: list[str], remedy: str) -> int:
        return self._ask(Ambiguity(text, choices, remedy))

    def leave_out(self, why: str, row: ListRow, part: str = "") -> None:
        """Note that a row, or this part of it, is not entered."""
        self._left_out[why].append((row.line, part or row.text))

    def ask_about_rows(
        self, rows: list[ListRow], doubtful: Sequence[ListRow], doubt: str, remedy: str
    ) -> list[ListRow]:
        """These rows, without the doubtful ones unless the organiser wants them entered."""
        lines = {row.line for row in doubtful}
        if not (these := [row for row in rows if row.line in lines]):
            return rows
        them = "them" if len(these) > 1 else "it"
        text = f"Enter {on_lines([(row.line, row.text) for row in these])}? {doubt}"
        if self.choose(text, [f"Leave {them} out", f"Enter {them}"], remedy):
            return rows
        for row in these:
            self.leave_out("as you chose", row)
        return [row for row in rows if row.line not in lines]

    def told(self) -> list[str]:
        left_out = self._left_out.items()
        return self.notes + [f"Left out {why}: {on_lines(sorted(it))}." for why, it in left_out]


def on_lines(texts: Sequence[tuple[int, str]]) -> str:
    """Such as `"Ann" (line 1) and "Bea" (line 2)`. After the first few, only the lines."""
    shown = [f"{quoted(text)} (line {line})" for line, text in texts[:_MOST_SHOWN]]
    if rest := texts[_MOST_SHOWN:]:
        shown.append(f"{len(rest)} more, up to line {max(rest)[0]}")
    return listed(shown)
