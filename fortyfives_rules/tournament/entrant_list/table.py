"""A list divided at its heading, and the columns that a heading or a number picks out."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ...errors import RecordError
from ...words import listed, quoted
from . import cells
from .headings import (
    NAME_PARTS,
    PEOPLE,
    Holds,
    find_heading,
    heading_of,
    is_heading_row,
    words_of,
)
from .sheet import Account, Question, Row


class Table(NamedTuple):
    above: list[Row]
    heading: Row | None
    rows: list[Row]

    def column(self, at: int) -> list[str]:
        return [row.cell(at) for row in self.rows]

    def title(self, at: int) -> str:
        return self.heading.cell(at) if self.heading else ""

    @property
    def filled_columns(self) -> list[int]:
        return sorted({at for row in self.rows for at, cell in enumerate(row.cells) if cell})

    def looks_like_names(self, at: int) -> bool:
        """A column with only a few cells filled is one of remarks, unless they are full names."""
        filled = [cell for cell in self.column(at) if cell]
        is_full = 2 * len(filled) > len(self.rows) or all(map(cells.is_full_name, filled))
        return is_full and cells.holds_names(filled)

    def label(self, at: int) -> str:
        """A column as the organiser would know it."""
        if title := self.title(at):
            twice = self.heading is not None and self.heading.cells.count(title) > 1
            return f"{quoted(title)} (column {at + 1})" if twice else quoted(title)
        return f"column {at + 1} ({quoted(next(filter(None, self.column(at)), ''), 20)})"

    def labels(self, columns: Sequence[int], last: str = "and") -> str:
        return listed(map(self.label, columns), last)


def find_table(rows: list[Row], wanted: Sequence[str], account: Account) -> Table:
    at = find_heading(rows)
    if at is None or any(not _is_place(each) and not _headed(rows[at], each) for each in wanted):
        named = (n for n, row in enumerate(rows) for each in wanted if _headed(row, each))
        at = next(named, at)
    if at is None:
        at = _unknown_heading(rows, account)
    if at is None:
        return Table([], None, rows)
    heading, below = rows[at], rows[at + 1 :]
    if below and is_heading_row(below[0]) and _has_name_parts(below[0], heading):
        heading, below = _joined(heading, below[0]), below[1:]
    return Table(rows[:at], heading, below)


def _is_place(wanted: str) -> bool:
    return bool(re.fullmatch(r"[0-9]{1,4}|[A-Za-z]", wanted))


def _headed(row: Row, wanted: str) -> list[int]:
    """The columns that have this heading, with or without its hint in brackets."""
    words = words_of(wanted)
    if _is_place(wanted) or not words:
        return []
    exact = [at for at, cell in enumerate(row.cells) if words_of(cell) == words]
    return exact or [
        at for at, cell in enumerate(row.cells) if words_of(cell.partition("(")[0]) == words
    ]


def _unknown_heading(rows: list[Row], account: Account) -> int | None:
    """A first row with words where the others have details is a heading, or may be one."""
    at = next((n for n, row in enumerate(rows) if len(row.filled) > 1), None)
    if at is None or not rows[at + 1 :]:
        return None
    top, below = rows[at], Table([], None, rows[at + 1 :])
    if any(cells.is_detail(cell) and any(map(str.isdigit, cell)) for cell in top.filled):
        return None
    standing_out = []
    for column, cell in enumerate(top.cells):
        values = [each.casefold() for each in below.column(column) if each]
        if not cell or not values or cell.casefold() in values:
            continue
        # "Table 1" over "Table 2" is no heading.
        is_known = [heading_of(each).holds is Holds.OTHER for each in (cell, values[0])]
        if is_known == [True, False] and not cells.is_detail(cell):
            return at
        if all(map(cells.is_detail, values)) and (cell == "Paid" or not cells.is_detail(cell)):
            standing_out.append(cell)
    over_full_names = not any(map(cells.is_full_name, top.filled)) and all(
        cells.is_full_name(cell) for row in below.rows for cell in row.filled
    )
    if not standing_out and not over_full_names:
        return None
    remedy = (
        "If it is, give --column with the heading of the names. If not, put a heading above it."
    )
    question = f"Is {quoted(top.text)} (line {top.line}) a heading?"
    return None if account.ask(Question(question, ["A heading", "An entrant"], remedy)) else at


def _has_name_parts(row: Row, above: Row) -> bool:
    has = [{heading_of(cell).holds for cell in each.filled} >= NAME_PARTS for each in (row, above)]
    return has == [True, False]


def _joined(upper: Row, lower: Row) -> Row:
    """One heading from two rows, as when "Player 1" stands over "First" and "Last"."""
    titles, over = [], ""
    for at in range(max(len(upper.cells), len(lower.cells))):
        is_part = heading_of(lower.cell(at)).holds in PEOPLE
        over = upper.cell(at) or (over if is_part else "")
        titles.append(lower.cell(at) if over == lower.cell(at) else f"{over} {lower.cell(at)}")
    return Row(lower.line, [title.strip() for title in titles])


def columns_called(table: Table, wanted: str) -> list[int]:
    filled = table.filled_columns
    if _is_place(wanted):
        lettered = [at for at in filled if table.title(at).casefold() == wanted.casefold()]
        place = int(wanted) - 1 if wanted.isdecimal() else ord(wanted.upper()) - ord("A")
        places = lettered if lettered and wanted.isalpha() else [place]
    else:
        places = _headed(table.heading, wanted) if table.heading else []
    if found := [at for at in places if at in filled]:
        return found
    fault = f"no column has the heading {quoted(wanted)}"
    if places:
        fault = f"there is nothing in column {wanted if _is_place(wanted) else quoted(wanted)}"
    raise RecordError(f"{fault}; the list has {table.labels(filled)}" if filled else fault)
