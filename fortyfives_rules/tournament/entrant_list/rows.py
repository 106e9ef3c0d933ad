"""Which rows are entrants, and which are titles, totals or people who are not playing."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from . import cells
from .headings import Holds, heading_of, is_heading_row, words_of
from .sheet import TAKE_OUT, Account, Row
from .table import Table

_ATTENDING = {"attending", "attend", "coming", "playing", "rsvp"}
_LONGEST_TITLE = 3  # In lines.
_SHIFTED = "It has more cells than the heading, so a comma may have cut the name short."
_ADD_HEADING = f"To enter it, put a heading such as Name above the first entrant. {TAKE_OUT}"


def entrant_rows(table: Table, columns: Sequence[int], account: Account) -> list[Row]:
    rows = _above_heading(table, columns, account)
    # Teams may really be called "Table 1" and "Table 2".
    has_sections = 2 * sum(cells.is_section(row.text) for row in table.rows) <= len(table.rows)
    heading = [*map(words_of, table.heading.filled)] if table.heading else None
    for row in table.rows:
        named = [row.cell(at) for at in columns if row.cell(at)]
        if [*map(words_of, row.filled)] == heading or (has_sections and cells.is_section(row.text)):
            account.leave_out("as a heading", row.line, row.text)
        elif _is_total(row, named, rows):
            account.leave_out("as a total", row.line, row.text)
        elif cells.is_waiting_list(row.text):
            rows.append(row)
        elif not named or (len(row.filled) == 1 and cells.is_label(row.text)):
            account.leave_out("as no name", row.line, row.text)
        else:
            rows.append(row)
    rows = _without_waiting_list(rows, account)
    for doubtful, doubt, remedy in _doubts(table, rows, columns):
        rows = account.sift(rows, doubtful, doubt, remedy)
    return _without_marks(rows, columns)


def _above_heading(table: Table, columns: Sequence[int], account: Account) -> list[Row]:
    """Any entrants above the heading, as when it was sorted along with them."""
    if not table.heading:
        return []
    doubtful: list[Row] = []
    for row in table.above:
        is_title = (
            cells.is_no_name(row.filled[0])
            or cells.may_be_title(row.filled[0])
            or cells.is_sentence(row.filled[0])
            or is_heading_row(row)
        )
        is_full = 2 * len(row.filled) > len(table.heading.filled)
        if not is_title and is_full and any(map(row.cell, columns)):
            doubtful.append(row)
    if 0 < len(doubtful) <= _LONGEST_TITLE:
        stands_apart = doubtful[-1].line + 1 < table.heading.line
        usual = median([*map(_words, table.rows)] or [0])
        if stands_apart or _words(table.above[0]) > max(2, usual) or doubtful[0] != table.above[0]:
            doubtful = []
    for row in table.above:
        if row not in doubtful:
            account.leave_out("as a title", row.line, row.text)
    doubt = f"The heading seems to be further down, on line {table.heading.line}."
    return account.sift(doubtful, doubtful, doubt, _ADD_HEADING)


def _is_total(row: Row, named: Sequence[str], above: Sequence[Row]) -> bool:
    # Beside a total there may be a name in another list.
    if any(map(cells.is_total, row.filled)) and all(
        cells.is_total(cell) or cells.is_detail(cell) for cell in named
    ):
        return True
    # A bare count of the names above, unless all go by numbers.
    is_count = named == [str(len(above))] and len(above) > 1
    return is_count and not any(each.text.isdecimal() for each in above)


def _without_waiting_list(rows: list[Row], account: Account) -> list[Row]:
    at = next((at for at, row in enumerate(rows) if cells.is_waiting_list(row.text)), None)
    if at is None:
        return rows
    label, below = rows[at], rows[at + 1 :]
    if label.text.isalpha() and not (at and below):  # A team may be called Spares.
        return rows
    account.leave_out("as a heading", label.line, label.text)
    remedy = f"To enter them, take out line {label.line}. Otherwise take them out too."
    return account.sift(rows[:at] + below, below, f'They are under "{label.text}".', remedy)


def _doubts(
    table: Table, rows: Sequence[Row], columns: Sequence[int]
) -> Iterator[tuple[Sequence[Row], str, str]]:
    """Rows that may not be entrants, with the reason for doubt and the way to settle it."""
    if table.heading:
        headings = [row for row in rows if row.filled[1:] and _is_other_heading(row, columns)]
        yield headings, "It looks like the heading of another list.", "Keep one list in the file."
        yield _shifted(table, rows, columns), _SHIFTED, "Put quotes round the whole name."
    else:
        yield _titles(rows), "It may be a title.", _ADD_HEADING
    sentences = [row for row in rows if not row.filled[1:] and cells.is_sentence(row.text)]
    yield sentences, "It may be a remark.", f"To enter it, give its words capitals. {TAKE_OUT}"
    totals = [row for row in rows[-1:] if words_of(row.filled[0])[:1] == ["total"]]
    totals = [row for row in totals if any(map(str.isdigit, row.text))]
    yield totals, "It may be a total.", f"To enter it, move it up the list. {TAKE_OUT}"
    attending = [at for at in table.filled_columns if _ATTENDING & {*words_of(table.title(at))}]
    withdrawn = [
        row
        for row in rows
        if any(map(cells.says_withdrawn, row.filled))
        or any(
            words_of(row.cell(at))[:1] in (["no"], ["n"]) for at in attending if at not in columns
        )
    ]
    remedy = f"To enter it, delete that word. {TAKE_OUT}"
    yield withdrawn, "It says they may not be playing.", remedy
    marked = [row for row in rows if row.hidden or row.struck_out.intersection(columns)]
    yield marked, "The row is hidden or struck out.", f"To enter it, show it plainly. {TAKE_OUT}"


def _is_other_heading(row: Row, columns: Sequence[int]) -> bool:
    """A cell such as "Member" or "Team 1" beside a name does not make a row a heading."""
    named = [row.cell(at) for at in columns if row.cell(at)]
    return is_heading_row(row) and all(
        heading_of(cell).holds is not Holds.UNKNOWN for cell in named
    )


def _shifted(table: Table, rows: Sequence[Row], columns: Sequence[int]) -> list[Row]:
    """Rows that a comma in a name has pushed past the last heading, as in "Roy, Ann,yes"."""
    width, beside = len(table.heading.cells) if table.heading else 0, max(columns, default=0) + 1
    if beside >= width or cells.holds_names(table.column(beside)):
        return []
    return [
        row
        for row in rows
        if len(row.cells) > width
        and cells.is_person(row.cell(beside))
        and not cells.is_detail(row.cell(beside))
    ]


def _titles(rows: Sequence[Row]) -> Sequence[Row]:
    """The first lines of a list with no heading, if they read as a title or stand apart."""
    if not rows or rows[0].filled[1:]:
        return []
    gaps = [at for at, (a, b) in enumerate(pairwise(rows), start=1) if b.line > a.line + 1]
    if gaps in ([1], [2]) and len(rows) > 4 and _words(rows[0]) > max(map(_words, rows[2:])):
        return rows[: gaps[0]]
    has_columns = len(rows) > 2 and all(row.filled[1:] for row in rows[1:])
    return rows[:1] if cells.may_be_title(rows[0].text) or has_columns else []


def _words(row: Row) -> int:
    return len(row.filled[0].split())


def _without_marks(rows: list[Row], columns: Sequence[int]) -> list[Row]:
    """Without the numbers or bullets of a column that has one before every name."""
    marked = {
        at for at in columns if all(cells.LIST_MARK.match(row.cell(at) or "•") for row in rows)
    }

    def unmarked(at: int, cell: str) -> str:
        found = cells.LIST_MARK.match(cell)
        return cell[found.end() :] if found and at in marked else cell

    return [row._replace(cells=[unmarked(*each) for each in enumerate(row.cells)]) for row in rows]
