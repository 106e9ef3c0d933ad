"""The rows of a CSV file, or of a list that was typed or pasted."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence

from ...errors import RecordError
from ...words import quoted
from ..reports import as_text_cell
from .cells import is_detail
from .headings import Holds, heading_of, is_plain_heading
from .sheet import MOST_COLUMNS, Account, Question, Row, check_size, tidy_cell

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\0"
_ROWS_TO_JUDGE_BY = 30
_FILLED_LINE = re.compile(r'[^\s,;|"].*')
_BLANK_ROW = re.compile(r'(?m)^(?:[,;|\t ]|"")++$|^\|[-:| ]++$')
_REMARK = re.compile(r"\s*#(?: (?!of |[,;]).*)?")
# Between columns that are lined up by spaces.
_GAP = re.compile(r"(?<=[^\s,;|]) {3,}+(?=[^\s,;|])")
_RECIPIENT = re.compile(r'\s*+(?:(?i:to|cc|bcc): *)?"?([^<>"]*+)"? *(<[^<>@]++@[^<>]++>)[,;]?')


def text_rows(text: str, is_csv: bool, account: Account) -> list[Row]:
    check_size(rows=len(_FILLED_LINE.findall(text)))
    lines = []
    for number, line in enumerate(_BLANK_ROW.sub("", text).split("\n"), start=1):
        if line and _REMARK.fullmatch(line):
            account.leave_out("as a remark", number, line)
        elif line.strip():
            lines.append((number, line))
    check_size(rows=len(lines))
    if lines and (stated := re.fullmatch(r'(?i)"?sep=([^"\n])"?\W*', lines[0][1])):
        return _rows(lines[1:], stated[1], account)
    if recipients := _recipients(lines):
        check_size(rows=len(recipients))
        return recipients
    if not is_csv and 2 * sum(bool(_GAP.search(line)) for _, line in lines) > len(lines):
        lines = [(number, _GAP.sub("\t", line)) for number, line in lines]
    if separator := _separator(lines, is_csv):
        rows = _rows(lines, separator, account)
    elif is_csv or all(line.startswith('"') and line.endswith('"') for _, line in lines):
        rows = _rows(lines, _NO_SEPARATOR, account)
    else:
        rows = [Row(number, [_cell(line)]) for number, line in lines]
    if len(rows) == 1 and not any(map(_is_heading, rows[0].cells)):  # "Ann, Bea, Cal, Dot"
        across = rows[0].filled if separator else re.split(", *(?:and )?", rows[0].text)
        if len(across) > 3:
            check_size(rows=len(across))
            return [Row(rows[0].line, [cell]) for cell in across if cell]
    return rows


def _recipients(lines: Sequence[tuple[int, str]]) -> list[Row]:
    """A row for each person, if the whole text is the addresses of an email."""
    rows = []
    for number, line in lines:
        at = 0
        while found := _RECIPIENT.match(line, at):
            rows.append(Row(number, [_cell(f"{found[1]} {found[2]}")]))
            at = found.end()
        if line[at:].strip():
            return []
    return rows


def _is_heading(cell: str) -> bool:
    return heading_of(cell).holds not in (Holds.UNKNOWN, Holds.PERHAPS_PEOPLE)


def _separator(lines: Sequence[tuple[int, str]], is_csv: bool) -> str | None:
    top = [line[: 100 * MOST_COLUMNS] for _, line in lines[:_ROWS_TO_JUDGE_BY]]

    def fit(separator: str) -> tuple[int, float, bool]:
        rows = [next(csv.reader([line], delimiter=separator)) for line in top]
        rows = [row for row in rows if len(row) > 1]
        headings = [
            sum(_is_heading(cell) and not is_detail(cell.strip()) for cell in row) for row in rows
        ]
        # A stray comma is no sign of columns, even beside a word such as "Club".
        is_headed = (
            bool(top)
            and separator in top[0]
            and any(map(is_plain_heading, top[0].split(separator)))
        )
        most = max(headings, default=0) if is_headed or 2 * len(rows) > len(top) else 0
        widths = Counter(map(len, rows))
        share = (len(rows) if is_csv else max(widths.values(), default=0)) / max(1, len(top))
        return max([most, *(each for each in headings if each > 1)]), share, separator != ","

    best = max(_SEPARATORS, key=fit)
    headings, share, _ = fit(best)
    # In a plain list a comma is part of a name, as in "Murphy, Ann".
    if headings or (share > 0.5 and (is_csv or best != ",")):
        return best
    return "\t" if any("\t" in line.strip() for line in top) else None


def _rows(lines: Sequence[tuple[int, str]], separator: str, account: Account) -> list[Row]:
    records = [*_records(lines, separator)]
    check_size(cells=sum(len(cells) - cells.count("") for _, cells in records))
    rows = []
    for number, cells in records:
        # Two stray quotes make one cell of all the rows between them.
        parts = separator.join(cells).split("\n")
        if parts[1:] and cells[1:] and {it.count(separator) + 1 for it in parts} == {len(cells)}:
            text = (
                f"Do the quotes on line {number} hold other entrants, such as {quoted(parts[1])}?"
            )
            remedy = 'If so, take out the stray quotes ("). If not, put that cell on one line.'
            if account.ask(Question(text, ["No, it is one cell", "Yes, they are rows"], remedy)):
                for at, part in enumerate(parts):
                    rows.append(Row(number + at, [*map(_cell, part.split(separator))]))
                continue
        rows.append(Row(number, [*map(_cell, cells)]))
    rows = [row for row in rows if row.filled]
    if len(rows) == 1:  # Its cells may be the entrants.
        check_size(rows=len(rows[0].filled))
        return [rows[0]._replace(cells=rows[0].filled)]
    check_size(
        columns=max((len(it.cells) for it in rows if any(it.cells[MOST_COLUMNS:])), default=0)
    )
    return [row._replace(cells=row.cells[:MOST_COLUMNS]) for row in rows]


def _records(lines: Sequence[tuple[int, str]], separator: str) -> Iterator[tuple[int, list[str]]]:
    # In `"Big" Jim` the quotes are part of the name.
    sep = re.escape(separator)
    nickname = re.compile(rf'(?<![^{sep}])"([^"{sep}]++)"( ++[^"{sep}]++)(?![^{sep}])')
    texts = [nickname.sub(r'"""\1""\2"', line) + "\n" for _, line in lines]
    # One line more, so that a quote left open on the last line runs over too.
    texts.append("\n")
    reader = csv.reader(texts, delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for cells in reader:
            if len(record := texts[start : reader.line_num]) > 1:
                next(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            if cells:
                yield lines[start][0], cells
            start = reader.line_num
    except csv.Error:
        number, line = lines[start]
        if '"' not in line:
            raise RecordError(f"line {number} is too long") from None
        raise RecordError(
            f'line {number} has a stray quote ("), which runs it into the lines below; '
            "take the quote out, or close it"
        ) from None


def _cell(text: str) -> str:
    """Standings are exported with a mark before a name such as "=Ann", which is taken off."""
    text = tidy_cell(text) if text else ""
    return text[1:] if text.startswith("'") and as_text_cell(text[1:]) == text else text
