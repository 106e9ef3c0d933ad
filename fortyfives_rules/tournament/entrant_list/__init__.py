"""The entrants of a tournament, from a typed list, a CSV file or a workbook.

Every filled cell becomes a name, or the notes say that it was a heading or was left out.
"""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ...config.reading.text import KIB, read_bytes, tidied
from ...errors import RecordError
from ...records.stored import refusing, within
from ...words import listed, quoted
from . import workbook
from .columns import Block, name_columns
from .entries import entrant_names
from .headings import find_heading
from .rows import entrant_rows
from .sheet import Account, Ask, Question, Row, refuse
from .table import Table, find_table
from .text_file import text_rows
from .typed_list import typed_list

__all__ = ["EntrantList", "Question", "read_entrants", "refuse"]

_MOST_TEXT = KIB * KIB
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers", ".gsheet")


class EntrantList(NamedTuple):
    names: list[str]
    notes: list[str]


def read_entrants(
    path: Path, *, team_size: int = 1, columns: Sequence[str] = (), ask: Ask = refuse
) -> EntrantList:
    """`team_size` is the number of people in one entrant. `ask` chooses between two readings."""
    account = Account(ask)
    with refusing(str(path)), within(str(path)):
        rows, is_sheet = _read_rows(path, bool(columns), account)
        if not any(any(row.cells[1:]) for row in rows):
            rows = typed_list(rows, account)
        table = find_table(rows, columns, account)
        blocks = name_columns(table, columns, team_size > 1, is_sheet, account)
        if team_size == 1 and any(block.people for block in blocks):
            blocks = [Block(block.people) for block in blocks]
        used = sorted({column for block in blocks for column in block.columns})
        account.notes += _columns_read(table, used)
        found = entrant_names(entrant_rows(table, used, account), blocks, team_size, account)
        if not found:
            raise RecordError("it has no names; put one entrant on each line")
    return EntrantList(found, account.told())


def _read_rows(path: Path, has_columns: bool, account: Account) -> tuple[list[Row], bool]:
    """The rows, and whether they come from a spreadsheet."""
    suffix = path.suffix.lower()
    if suffix in _OTHER_WORKBOOKS:
        raise RecordError(f"a workbook saved as {suffix} cannot be read; {workbook.SAVE_AS}")
    data = read_bytes(path, workbook.MOST_BYTES + 1)
    if data.startswith(b"PK\x03\x04"):
        return _chosen_sheet(*workbook.workbook_sheets(data), account), True
    if data.startswith(b"\xd0\xcf\x11\xe0") and suffix != ".doc":
        raise RecordError(f"it has a password, or is an old kind of workbook; {workbook.SAVE_AS}")
    is_csv = has_columns or suffix in (".csv", ".tsv", ".xlsx")
    rows = text_rows(text := tidied(data, _MOST_TEXT), is_csv, account)
    return rows, is_csv or "\t" in text


def _chosen_sheet(sheets: dict[str, list[Row]], hidden: list[str], account: Account) -> list[Row]:
    if not sheets:
        return []
    titles = [*sheets]
    headed = [title for title in titles if find_heading(sheets[title]) is not None]
    likely = [title for title in titles if title in headed or _has_names(sheets[title])] or titles
    title = likely[0]
    if len(likely) > 1 and headed != [title]:
        text = f"Which sheet has the entrants: {listed(map(quoted, likely), 'or')}?"
        title = likely[account.ask(Question(text, likely, "Save that sheet by itself, as CSV."))]
    if others := [each for each in titles + hidden if each != title]:
        account.notes.append(
            f"The sheet read is {quoted(title)}. Ignored: {listed(map(quoted, others))}."
        )
    return sheets[title]


def _has_names(rows: list[Row]) -> bool:
    table = Table([], None, rows)
    return len(rows) > 3 and any(map(table.looks_like_names, table.filled_columns))


def _columns_read(table: Table, used: Sequence[int]) -> list[str]:
    ignored = [at for at in table.filled_columns if at not in used]
    notes = []
    if table.heading:
        notes.append(f"The names are under {table.labels(used)}, on line {table.heading.line}.")
    elif ignored or len(used) > 1:
        notes.append(f"There is no heading, and the names are from {table.labels(used)}.")
    if ignored:
        notes.append(f"Ignored: {table.labels(ignored)}. To read other columns, give --column.")
    return notes
