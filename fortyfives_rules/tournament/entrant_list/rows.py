"""Which rows are entrants, and which are titles, totals or people who are not playing."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from . import cells
from .cells import ListRow
from .dialogue import Dialogue
from .headings import Holds, Sheet, heading_of, is_heading_row, words_of

_ATTENDING = {"attending", "attend", "coming", "playing", "rsvp"}
_LONGEST_TITLE = _LONGEST_NOTE = 3  # In lines.
_SHIFTED = "It has more cells than the heading, so a comma may have cut the name short."
_TAKE_OUT = "Otherwise take out the line."
_ADD_HEADING = f"To enter it, put a heading such as Name above the first entrant. {_TAKE_OUT}"
_BARE_NUMBER = re.compile(r"#?(\d{1,3})(?: |$)")
_LONGEST_SIGNATURE = 3


def entrant_rows(sheet: Sheet, columns: Sequence[int], dialogue: Dialogue) -> list[ListRow]:
    """The rows that have an entrant in these columns."""
    rows = _above_heading(sheet, columns, dialogue)
    # Teams may really be called "Table 1" and "Table 2".
    sections = [row for row in sheet.rows if cells.is_section(row.text)]
    has_sections = 2 * len(sections) <= len(sheet.rows)
    heading = [*map(words_of, sheet.heading.filled)] if sheet.heading else None
    total = 0  # The line of the last.
    for row in sheet.rows:
        named = row.under(columns)
        if [*map(words_of, row.filled)] == heading or (has_sections and cells.is_section(row.text)):
            dialogue.leave_out("as a heading", row)
        elif _is_total(row, named, rows):
            dialogue.leave_out("as a total", row)
            total = row.line
        elif cells.is_waiting_list(row.text):
            rows.append(row)
        elif not named or (len(row.filled) == 1 and cells.is_label(row.text)):
            dialogue.leave_out("as no name", row)
        else:
            rows.append(row)
    rows = _without_waiting_list(rows, dialogue)
    for doubtful, doubt, remedy in _doubts(sheet, rows, columns):
        rows = dialogue.ask_about_rows(rows, doubtful, doubt, remedy)
    if 0 < len(below := [row for row in rows if row.line > total]) <= _LONGEST_NOTE < len(rows):
        remedy = f"To enter it, move it above the total. {_TAKE_OUT}"
        rows = dialogue.ask_about_rows(rows, below, "It is below the total.", remedy)
    return _without_marks(rows, columns)


def _above_heading(sheet: Sheet, columns: Sequence[int], dialogue: Dialogue) -> list[ListRow]:
    """Any entrants above the heading, as when it was sorted along with them."""
    if not sheet.heading:
        return []
    doubtful: list[ListRow] = []
    for row in sheet.above:
        is_title = (
            cells.is_no_name(row.filled[0])
            or cells.may_be_title(row.filled[0])
            or cells.is_sentence(row.filled[0])
            or is_heading_row(row)
        )
        is_full = 2 * len(row.filled) > len(sheet.heading.filled)
        if not is_title and is_full and row.under(columns):
            doubtful.append(row)
    if 0 < len(doubtful) <= _LONGEST_TITLE:
        stands_apart = doubtful[-1].line + 1 < sheet.heading.line
        usual = median([*map(_words, sheet.rows)] or [0])
        if stands_apart or _words(sheet.above[0]) > max(2, usual) or doubtful[0] != sheet.above[0]:
            doubtful = []
    for row in sheet.above:
        if row not in doubtful:
            dialogue.leave_out("as a title", row)
    doubt = f"The heading seems to be further down, on line {sheet.heading.line}."
    return dialogue.ask_about_rows(doubtful, doubtful, doubt, _ADD_HEADING)


def _is_total(row: ListRow, named: Sequence[str], above: Sequence[ListRow]) -> bool:
    # Beside a total there may be a name in another list.
    if any(map(cells.is_total, row.filled)) and all(
        cells.is_total(cell) or cells.is_detail(cell) for cell in named
    ):
        return True
    # A bare count of the names above, unless all go by numbers.
    is_count = named == [str(len(above))] and len(above) > 1
    return is_count and not any(each.text.isdecimal() for each in above)


def _without_waiting_list(rows: list[ListRow], dialogue: Dialogue) -> list[ListRow]:
    at = next((at for at, row in enumerate(rows) if cells.is_waiting_list(row.text)), None)
    if at is None:
        return rows
    label, below = rows[at], rows[at + 1 :]
    if label.text.isalpha() and not (at and below):  # A team may be called Spares.
        return rows
    dialogue.leave_out("as a heading", label)
    remedy = f"To enter them, take out line {label.line}. Otherwise take them out too."
    return dialogue.ask_about_rows(
        rows[:at] + below, below, f'They are under "{label.text}".', remedy
    )


def _doubts(
    sheet: Sheet, rows: Sequence[ListRow], columns: Sequence[int]
) -> Iterator[tuple[Sequence[ListRow], str, str]]:
    """Rows that may not be entrants, with the reason for doubt and the way to settle it."""
    if sheet.heading:
        headings = [row for row in rows if row.filled[1:] and _is_other_heading(row, columns)]
        yield headings, "It looks like the heading of another list.", "Keep one list in the file."
        yield _shifted(sheet, rows, columns), _SHIFTED, "Put quotes round the whole name."
    else:
        yield _titles(rows), "It may be a title.", _ADD_HEADING
    sentences = [row for row in rows if not row.filled[1:] and cells.is_sentence(row.text)]
    yield sentences, "It may be a remark.", f"To enter it, give its words capitals. {_TAKE_OUT}"
    totals = [row for row in rows[-1:] if words_of(row.filled[0])[:1] == ["total"]]
    totals = [row for row in totals if any(map(str.isdigit, row.text))]
    yield totals, "It may be a total.", f"To enter it, move it up the list. {_TAKE_OUT}"
    others = [at for at in sheet.filled_columns if at not in columns]
    attending = [at for at in others if _ATTENDING & {*words_of(sheet.title(at))}]
    withdrawn = [
        row
        for row in rows
        if any(map(cells.says_withdrawn, row.filled))
        or any(words_of(cell)[:1] in (["no"], ["n"]) for cell in row.under(attending))
    ]
    remedy = f"To enter it, delete that word. {_TAKE_OUT}"
    yield withdrawn, "It says they may not be playing.", remedy
    marked = [row for row in rows if row.hidden or row.struck_out.intersection(columns)]
    yield marked, "The row is hidden or struck out.", f"To enter it, show it plainly. {_TAKE_OUT}"


def _is_other_heading(row: ListRow, columns: Sequence[int]) -> bool:
    """Whether a row is a heading. A cell such as "Member" beside a name does not make it one."""
    holds = [heading_of(cell).holds for cell in row.under(columns)]
    return is_heading_row(row) and Holds.UNKNOWN not in holds


def _shifted(sheet: Sheet, rows: Sequence[ListRow], columns: Sequence[int]) -> list[ListRow]:
    """Rows that a comma in a name has pushed past the last heading, as in "Roy, Ann,yes"."""
    width, beside = len(sheet.heading.cells) if sheet.heading else 0, max(columns, default=0) + 1
    if beside >= width or cells.holds_names(sheet.column(beside)):
        return []
    return [
        row
        for row in rows
        if len(row.cells) > width
        and cells.is_person(row.cell(beside))
        and not cells.is_detail(row.cell(beside))
    ]


def _titles(rows: Sequence[ListRow]) -> Sequence[ListRow]:
    """The first lines of a list with no heading, if they read as a title or stand apart."""
    if not rows or rows[0].filled[1:]:
        return []
    gaps = [at for at, (a, b) in enumerate(pairwise(rows), start=1) if b.line > a.line + 1]
    if gaps in ([1], [2]) and len(rows) > 4 and _words(rows[0]) > max(map(_words, rows[2:])):
        return rows[: gaps[0]]
    has_columns = len(rows) > 2 and all(row.filled[1:] for row in rows[1:])
    return rows[:1] if cells.may_be_title(rows[0].text) or has_columns else []


def _words(row: ListRow) -> int:
    return len(row.filled[0].split())


def _without_marks(rows: list[ListRow], columns: Sequence[int]) -> list[ListRow]:
    """Without the numbers or bullets of a column that has one before every name."""
    marked = {
        at for at in columns if all(cells.LIST_MARK.match(row.cell(at) or "•") for row in rows)
    }

    def unmarked(at: int, cell: str) -> str:
        found = cells.LIST_MARK.match(cell)
        return cell[found.end() :] if found and at in marked else cell

    return [row._replace(cells=[unmarked(*each) for each in enumerate(row.cells)]) for row in rows]


def typed_list(rows: list[ListRow], dialogue: Dialogue) -> list[ListRow]:
    """A list of one column, without its numbers or bullets, or the email that it came in."""
    if all(row.text.startswith(">") for row in rows):  # Quoted in a reply.
        rows = [row._replace(cells=[text]) for row in rows if (text := row.text.lstrip("> "))]
    rows = _without_signature(rows, dialogue)
    if not rows or not (mark := _mark(rows)):
        return rows
    marked = [row.line for row in rows if mark.match(row.text)]
    kept, doubtful = [], []
    for row in rows:
        is_above = row.line < marked[0]
        if found := mark.match(row.text):
            kept += [row._replace(cells=[text])] if (text := row.text[found.end() :]) else []
        elif cells.is_waiting_list(row.text) or (is_above and is_heading_row(row)):
            kept.append(row)
        elif cells.is_sentence(row.text) or (is_above and cells.may_be_title(row.text)):
            dialogue.leave_out("as no name", row)
        else:
            kept.append(row)
            if not cells.is_no_name(row.text) and not marked[0] < row.line < marked[-1]:
                doubtful.append(row)
    remedy = f"To enter it, mark it as the others are. {_TAKE_OUT}"
    return dialogue.ask_about_rows(kept, doubtful, "The others have numbers or bullets.", remedy)


def _without_signature(rows: list[ListRow], dialogue: Dialogue) -> list[ListRow]:
    end = next((at for at, row in enumerate(rows) if at and cells.is_sign_off(row.text)), None)
    if end is None:
        return rows
    below = rows[end + 1 :]
    if len(below) <= _LONGEST_SIGNATURE:
        for row in rows[end:]:
            dialogue.leave_out("as the end of an email", row)
        return rows[:end]
    dialogue.leave_out("as no name", rows[end])
    remedy = f"To enter them, take out line {rows[end].line}. Otherwise take them out."
    return dialogue.ask_about_rows(
        rows[:end] + below, below, "They follow the end of an email.", remedy
    )


def _mark(rows: Sequence[ListRow]) -> re.Pattern[str] | None:
    """The kind of number or bullet that the lines begin with, if they do."""
    if sum(bool(cells.LIST_MARK.match(row.text)) for row in rows) >= min(len(rows), 2):
        return cells.LIST_MARK
    # A bare number may be part of a name, as in "120 Club", unless the numbers count up from 1.
    numbered = [found for row in rows if (found := _BARE_NUMBER.match(row.text))]
    counts_up = [int(found[1]) for found in numbered] == [*range(1, len(numbered) + 1)]
    has_names = any(found.string[found.end() :] for found in numbered)
    return _BARE_NUMBER if counts_up and has_names and 2 * len(numbered) > len(rows) else None
