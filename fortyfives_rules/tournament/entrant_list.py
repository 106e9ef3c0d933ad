"""The entrants, from a list with a name on each line or from a spreadsheet's CSV."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ..config.reading.text import KIB, read_text
from ..errors import RecordError
from ..records.stored import refusing, within
from ..words import counted, listed, quoted
from . import names
from .exports import as_text_cell
from .terms import MOST_PEOPLE

_SEPARATORS = ",;\t|"
_TITLE_ROWS = 10
_MOST_LINES = 5 * MOST_PEOPLE
_FILLED_LINE = re.compile(r'[^\s,;|"].*')
# A remark, or a spreadsheet's blank row. There may be any number of those.
_PASSED_OVER = re.compile(r"(?m)^(?:[^\S\n]*+#(?: .*)?|[,;|\t ]++)$")
_TEAM = re.compile(r"(team|couple|pair|équipe)s?( names?)?")
_PERSON = re.compile(r"((player|entrant|member|participant|full|your)s? ?)?(names?|nom)?")
_MEMBER = re.compile(
    r"(player|name|member|partner) ?(\d|[ab]|one|two|three)( name)?|partner( name)?"
)
_FIRST = re.compile(r"(first|given|fore|christian) ?(name)?|prénom")
_LAST = re.compile(r"(last|family|sur) ?(name)?|nom")
_OTHER = re.compile(
    r"((tele)?phone|tel|mobile|cell)( number| no)?|e ?mail( address)?|paid|fee|notes?|town|address"
    r"|club|number|no|id|date|timestamp|table|seed|amount"
)
_TOTAL = re.compile(r"(grand |sub ?)?totals?( \d+)?")
_LIST_MARK = re.compile(r"(\d+[.)]|[-*•])\s+")


class EntrantList(NamedTuple):
    names: list[str]
    notes: list[str]  # How the file was understood, where it might have been otherwise.


class _Row(NamedTuple):
    line: int
    cells: list[str]


class _Columns(NamedTuple):
    places: list[int]
    joiner: str = " "


def read_entrants(path: Path, *, teams: bool, column: str | None = None) -> EntrantList:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise RecordError(f"{path} is a workbook; in the spreadsheet, use Save As and choose CSV")
    with refusing(str(path)):
        text = read_text(path, KIB * KIB)
    with within(str(path)):
        if len(_FILLED_LINE.findall(text)) > _MOST_LINES:
            raise RecordError(f"it is far too long: a tournament takes up to {MOST_PEOPLE} people")
        rows = _rows(text, path.suffix.lower() in (".csv", ".tsv") or column is not None)
        rows, columns, notes = _layout(rows, teams, column)
        found: list[tuple[int, str]] = []
        for line, cells in rows:
            parts = [cells[at] for at in columns.places if at < len(cells) and cells[at]]
            first = _word(next(cell for cell in cells if cell))
            if not parts or (_TOTAL.fullmatch(first) and line == rows[-1].line):
                notes.append(f"Line {line} has no entrant's name, and is left out.")
            else:
                with within(f"line {line}"):
                    found.append((line, names.checked(columns.joiner.join(parts))))
        if not found:
            raise RecordError("it has no names; put one entrant on each line")
        if all(_LIST_MARK.match(name) for _, name in found):
            found = [(line, _LIST_MARK.sub("", name, count=1)) for line, name in found]
        _check_all_differ(found)
    return EntrantList([name for _, name in found], notes)


def _word(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)|['’]s\b", "", cell[:80].casefold())))


def _is_heading(cell: str) -> bool:
    word = _word(cell)
    kinds = (_TEAM, _PERSON, _FIRST, _LAST, _OTHER)
    return bool(word) and any(kind.fullmatch(word) for kind in kinds)


def _rows(text: str, is_sheet: bool) -> list[_Row]:
    lines = _PASSED_OVER.sub("", text).split("\n")
    if stated := re.fullmatch(r'(?i)"?sep=(.)"?\W*', lines[0]):
        return _split(["", *lines[1:]], stated[1])
    splits = {separator: _split(lines, separator) for separator in _SEPARATORS}

    def fit(separator: str) -> tuple[int, float, bool]:
        rows = splits[separator]
        headings = [
            sum(map(_is_heading, row.cells)) * (len(row.cells) > 1) for row in rows[:_TITLE_ROWS]
        ]
        widths = Counter(len(row.cells) for row in rows if len(row.cells) > 1)
        share = max(widths.values(), default=0) / max(1, len(rows))
        return max(headings, default=0), share, separator != ","

    best = max(_SEPARATORS, key=fit)
    headings, share, _ = fit(best)
    # In a plain list a comma is part of a name, as in "Murphy, Ann".
    if headings or (share > 0.5 and (is_sheet or best != ",")):
        return splits[best]
    if is_sheet or all(line.startswith('"') for line in lines if line.strip()):
        return _split(lines, "\0")
    return [_Row(at, [_cell(line)]) for at, line in enumerate(lines, start=1) if _cell(line)]


def _split(lines: Sequence[str], separator: str) -> list[_Row]:
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True)
    try:
        rows = [_Row(reader.line_num, [*map(_cell, cells)]) for cells in reader if any(cells)]
    except csv.Error:
        raise RecordError(f"line {reader.line_num} is too long, or has a stray quote") from None
    return [row for row in rows if any(row.cells)]


def _cell(text: str) -> str:
    text = names.tidy(text)
    return text[1:] if text.startswith("'") and as_text_cell(text[1:]) == text else text


def _layout(
    rows: list[_Row], teams: bool, column: str | None
) -> tuple[list[_Row], _Columns, list[str]]:
    """The rows below any heading, and the columns that make a name."""
    width = max((len(row.cells) for row in rows), default=1)
    wanted = int(column) - 1 if column and column.isdecimal() and len(column) < 5 else None
    headed = []
    for at, (_, cells) in enumerate(rows[:_TITLE_ROWS]):
        if column is not None and wanted is None:
            found = [n for n, cell in enumerate(cells) if _word(cell) == _word(column)]
            columns = _Columns(found[:1]) if found else None
        else:
            columns = _named_columns(cells, teams)
        if columns:
            headed.append((sum(map(bool, cells)) > 1, -at, columns))
    if headed:  # A title such as "Teams" may stand above the real heading.
        _, above, columns = max(headed)
        heading = rows[-above].cells
        columns = columns if wanted is None else _Columns([wanted])
        read = listed(quoted(heading[at]) for at in columns.places if at < len(heading))
        notes = [f"The names are from {read}. For another: tournament new --column."] * (width > 1)
        notes += [f"Left out above the heading: {counted(-above, 'line')}."] * (above < 0)
        return [row for row in rows[1 - above :] if row.cells != heading], columns, notes
    if column is not None and wanted is None:
        raise RecordError(f"no column has the heading {quoted(column)}")
    if width == 1:
        return rows, _Columns([0]), []
    if any(map(_is_heading, rows[0].cells)) or _stands_out(rows):
        there = listed(map(quoted, filter(None, rows[0].cells[:8])))
        if wanted is None:
            raise RecordError(
                f"which column has the names? It has {there}; see tournament new --column"
            )
        return rows[1:], _Columns([wanted]), [f"Left out as a heading: {there}."]
    if wanted is None:
        wanted = next((at for at in range(width) if _holds_names(rows, at)), 0)
    note = f"No heading was found, so the names are from column {wanted + 1}, from the top."
    return rows, _Columns([wanted]), [note]


def _named_columns(cells: Sequence[str], teams: bool) -> _Columns | None:
    def headed(kind: re.Pattern[str]) -> list[int]:
        return [at for at, cell in enumerate(cells) if _word(cell) and kind.fullmatch(_word(cell))]

    team, person, first, last = map(headed, (_TEAM, _PERSON, _FIRST, _LAST))
    members = headed(_MEMBER)
    if team and teams:
        return _Columns(team[:1])
    if first and last:
        return _Columns([first[0], last[0]])
    if teams and members and len(person[:1] + members) > 1:
        return _Columns(person[:1] + members, " & ")
    if person and last and person[0] != last[0]:
        return _Columns([person[0], last[0]])
    single = person or team or last or first
    return _Columns(single[:1]) if single else None


def _holds_names(rows: Sequence[_Row], at: int) -> bool:
    cells = [row.cells[at] for row in rows if at < len(row.cells)]
    return 2 * sum(any(map(str.isalpha, cell)) and "@" not in cell for cell in cells) > len(rows)


def _stands_out(rows: Sequence[_Row]) -> bool:
    """Whether the first row has words where all the others have numbers, as a heading would."""
    numeric = [
        {at for at, cell in enumerate(row.cells) if any(map(str.isdigit, cell))} for row in rows
    ]
    below = set.intersection(*numeric[1:]) if len(rows) > 1 else set()
    return any(at < len(rows[0].cells) and rows[0].cells[at] for at in below - numeric[0])


def _check_all_differ(found: Sequence[tuple[int, str]]) -> None:
    by_name: dict[str, list[tuple[int, str]]] = {}
    for line, name in found:
        by_name.setdefault(names.identity(name), []).append((line, name))
    twice = [
        f"{quoted(same[0][1])} is on lines {listed(line for line, _ in same[:5])}"
        for same in by_name.values()
        if len(same) > 1
    ]
    if twice:
        raise RecordError(
            f"the same name is there twice: {'; '.join(twice[:10])}. If they are two people, "
            f"{names.TELL_APART}; if not, take one out"
        )
