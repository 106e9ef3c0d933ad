"""A list's file as rows of cells: a CSV file, a list that was typed or pasted, or a workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from ...config.reading.text import INVISIBLE, KIB, read_bytes, tidied
from ...errors import RecordError
from ...words import listed, quoted
from .. import names
from ..reports import as_text_cell
from ..terms import MOST_PEOPLE
from .cells import ListRow, is_detail
from .dialogue import Dialogue
from .headings import Sheet, find_heading, heading_of, is_plain_heading

_MOST_ROWS = 5 * MOST_PEOPLE
_MOST_COLUMNS = 200
_MOST_CELLS = 100 * MOST_PEOPLE
_MOST_TEXT = KIB * KIB
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers", ".gsheet")

_SEPARATORS = ",;\t|"
_NO_SEPARATOR = "\0"
_ROWS_TO_JUDGE_BY = 30
_FILLED_LINE = re.compile(r'[^\s,;|"].*')
_BLANK_ROW = re.compile(r'(?m)^(?:[,;|\t ]|"")++$|^\|[-:| ]++$')
_REMARK = re.compile(r"\s*#(?: (?!of |[,;]).*)?")
# Between columns that are lined up by spaces.
_GAP = re.compile(r"(?<=[^\s,;|]) {3,}+(?=[^\s,;|])")
_RECIPIENT = re.compile(r'\s*+(?:(?i:to|cc|bcc): *)?"?([^<>"]*+)"? *(<[^<>@]++@[^<>]++>)[,;]?')

_MOST_WORKBOOK = 8 * KIB * KIB
_SAVE_AS = "use Save As or Export in the spreadsheet, and choose Excel (.xlsx) or CSV"
_MOST_UNPACKED = 4 * KIB * KIB  # Pictures aside.
_MOST_MERGED = 100_000
_PICTURE = re.compile(r"xl/media/[^/]+\.(?:png|jpe?g|gif|bmp|tiff?|emf|wmf)")
# openpyxl makes an object for every cell of these ranges.
_RANGE = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref=[\"']([^\"']*)")


def read_rows(path: Path, has_columns: bool, dialogue: Dialogue) -> tuple[list[ListRow], bool]:
    """The rows, and whether they come from a spreadsheet."""
    suffix = path.suffix.lower()
    if suffix in _OTHER_WORKBOOKS:
        raise RecordError(f"a workbook saved as {suffix} cannot be read; {_SAVE_AS}")
    data = read_bytes(path, _MOST_WORKBOOK + 1)
    if data.startswith(b"PK\x03\x04"):
        return _chosen_sheet(*_workbook_sheets(data), dialogue), True
    if data.startswith(b"\xd0\xcf\x11\xe0") and suffix != ".doc":
        raise RecordError(f"it has a password, or is an old kind of workbook; {_SAVE_AS}")
    is_csv = has_columns or suffix in (".csv", ".tsv", ".xlsx")
    rows = _text_rows(text := tidied(data, _MOST_TEXT), is_csv, dialogue)
    return rows, is_csv or "\t" in text


def _chosen_sheet(
    sheets: dict[str, list[ListRow]], hidden: list[str], dialogue: Dialogue
) -> list[ListRow]:
    if not sheets:
        return []
    titles = [*sheets]
    headed = [title for title in titles if find_heading(sheets[title]) is not None]
    likely = [title for title in titles if title in headed or _has_names(sheets[title])] or titles
    title = likely[0]
    if len(likely) > 1 and headed != [title]:
        text = f"Which sheet has the entrants: {listed(map(quoted, likely), 'or')}?"
        title = likely[dialogue.choose(text, likely, "Save that sheet by itself, as CSV.")]
    if others := [each for each in titles + hidden if each != title]:
        dialogue.notes.append(
            f"The sheet read is {quoted(title)}. Ignored: {listed(map(quoted, others))}."
        )
    return sheets[title]


def _has_names(rows: list[ListRow]) -> bool:
    sheet = Sheet(rows)
    return len(rows) > 3 and any(map(sheet.looks_like_names, sheet.filled_columns))


def _text_rows(text: str, is_csv: bool, dialogue: Dialogue) -> list[ListRow]:
    _check_size(rows=len(_FILLED_LINE.findall(text)))
    lines = []
    for number, line in enumerate(_BLANK_ROW.sub("", text).split("\n"), start=1):
        if line and _REMARK.fullmatch(line):
            dialogue.leave_out("as a remark", ListRow(number, [line]))
        elif line.strip():
            lines.append((number, line))
    _check_size(rows=len(lines))
    if lines and (stated := re.fullmatch(r'(?i)"?sep=([^"\n])"?\W*', lines[0][1])):
        return _csv_rows(lines[1:], stated[1], dialogue)
    if recipients := _recipients(lines):
        _check_size(rows=len(recipients))
        return recipients
    if not is_csv and 2 * sum(bool(_GAP.search(line)) for _, line in lines) > len(lines):
        lines = [(number, _GAP.sub("\t", line)) for number, line in lines]
    if separator := _separator(lines, is_csv):
        rows = _csv_rows(lines, separator, dialogue)
    elif is_csv or all(line.startswith('"') and line.endswith('"') for _, line in lines):
        rows = _csv_rows(lines, _NO_SEPARATOR, dialogue)
    else:
        rows = [ListRow(number, [_cell(line)]) for number, line in lines]
    # The whole list may be on one line: "Ann, Bea, Cal, Dot".
    if len(rows) == 1 and not any(heading_of(cell).is_known for cell in rows[0].cells):
        across = rows[0].filled if separator else re.split(", *(?:and )?", rows[0].text)
        if len(across) > 3:
            _check_size(rows=len(across))
            return [ListRow(rows[0].line, [cell]) for cell in across if cell]
    return rows


def _recipients(lines: Sequence[tuple[int, str]]) -> list[ListRow]:
    """A row for each person, if the whole text is the addresses of an email."""
    rows = []
    for number, line in lines:
        at = 0
        while found := _RECIPIENT.match(line, at):
            rows.append(ListRow(number, [_cell(f"{found[1]} {found[2]}")]))
            at = found.end()
        if line[at:].strip():
            return []
    return rows


def _separator(lines: Sequence[tuple[int, str]], is_csv: bool) -> str | None:
    """The sign between the columns, if there are any."""
    top = [line[: 100 * _MOST_COLUMNS] for _, line in lines[:_ROWS_TO_JUDGE_BY]]

    def fit(separator: str) -> tuple[int, float, bool]:
        """The headings that it parts, and then the share of lines. A comma loses a tie."""
        rows = [next(csv.reader([line], delimiter=separator)) for line in top]
        rows = [row for row in rows if len(row) > 1]
        headings = [
            sum(heading_of(cell).is_known and not is_detail(cell.strip()) for cell in row)
            for row in rows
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


def _csv_rows(
    lines: Sequence[tuple[int, str]], separator: str, dialogue: Dialogue
) -> list[ListRow]:
    records = [*_records(lines, separator)]
    _check_size(cells=sum(len(cells) - cells.count("") for _, cells in records))
    rows = []
    for number, cells in records:
        # Two stray quotes make one cell of all the rows between them.
        parts = separator.join(cells).split("\n")
        if parts[1:] and cells[1:] and {it.count(separator) + 1 for it in parts} == {len(cells)}:
            text = (
                f"Do the quotes on line {number} hold other entrants, such as {quoted(parts[1])}?"
            )
            remedy = 'If so, take out the stray quotes ("). If not, put that cell on one line.'
            if dialogue.choose(text, ["No, it is one cell", "Yes, they are rows"], remedy):
                for at, part in enumerate(parts):
                    rows.append(ListRow(number + at, [*map(_cell, part.split(separator))]))
                continue
        rows.append(ListRow(number, [*map(_cell, cells)]))
    rows = [row for row in rows if row.filled]
    if len(rows) == 1:  # Its cells may be the entrants.
        _check_size(rows=len(rows[0].filled))
        return [rows[0]._replace(cells=rows[0].filled)]
    _check_size(
        columns=max((len(it.cells) for it in rows if any(it.cells[_MOST_COLUMNS:])), default=0)
    )
    return [row._replace(cells=row.cells[:_MOST_COLUMNS]) for row in rows]


def _records(lines: Sequence[tuple[int, str]], separator: str) -> Iterator[tuple[int, list[str]]]:
    """The cells of each CSV record, with the line on which it begins."""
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
    """A cell's text, without the mark that exported standings have before a name like "=Ann"."""
    text = _tidy_cell(text) if text else ""
    return text[1:] if text.startswith("'") and as_text_cell(text[1:]) == text else text


def _workbook_sheets(data: bytes) -> tuple[dict[str, list[ListRow]], list[str]]:
    """The rows of each sheet that shows any, by its name; and the names of the hidden sheets."""
    import openpyxl  # It is slow to import.

    if len(data) > _MOST_WORKBOOK:
        raise RecordError(f"the workbook is too large: the limit is {_MOST_WORKBOOK // KIB**2} MiB")
    try:
        _check_parts(data)
        with warnings.catch_warnings(action="ignore"):  # About features that it does not keep.
            values = openpyxl.load_workbook(io.BytesIO(data), data_only=True, keep_links=False)
            formulas = openpyxl.load_workbook(io.BytesIO(data), keep_links=False)
        shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
        sheets = {sheet.title: _sheet_rows(sheet, formulas[sheet.title]) for sheet in shown}
    except RecordError:
        raise
    except Exception:  # A damaged file fails in zipfile, zlib, the XML parser or openpyxl.
        raise RecordError(f"it is damaged, or is not an .xlsx workbook; {_SAVE_AS}") from None
    hidden = [sheet.title for sheet in values.worksheets if sheet not in shown]
    return {title: rows for title, rows in sheets.items() if rows}, hidden


def _check_parts(data: bytes) -> None:
    from openpyxl.worksheet.cell_range import CellRange

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if "word/document.xml" in archive.namelist():
            raise RecordError("it is a Word document; copy the names into a plain text file")
        parts = [part for part in archive.infolist() if not _PICTURE.fullmatch(part.filename)]
        too_large = sum(part.file_size for part in parts) > _MOST_UNPACKED
        if not too_large:
            found = [each for part in parts for each in _RANGE.findall(archive.read(part))]
            sizes = [CellRange(each.decode()).size for each in found]
            too_large = sum(size["rows"] * size["columns"] for size in sizes) > _MOST_MERGED
    if too_large:
        raise RecordError("the workbook has too many cells; save the sheet of entrants as CSV")


def _sheet_rows(sheet: Any, formulas: Any) -> list[ListRow]:
    # The public iterators make every cell up to the furthest one that has a colour or a border.
    by_place = sheet._cells
    texts = {place: text for place, cell in by_place.items() if (text := _cell_text(cell.value))}
    uncalculated = {
        place: "=formula"
        for place, cell in formulas._cells.items()
        if cell.data_type == "f"
        and by_place[place].value is None
        and by_place[place].data_type == "n"
    }
    texts |= uncalculated
    for merged in sheet.merged_cells.ranges:
        # A team's name beside its players belongs to each row. A title is there only once.
        if merged.min_col == merged.max_col and (top := (merged.min_row, merged.min_col)) in texts:
            below = range(merged.min_row, min(merged.max_row, merged.min_row + _MOST_ROWS) + 1)
            texts |= {(line, merged.min_col): texts[top] for line in below}
    by_line: dict[int, list[int]] = {}
    for line, column in sorted(texts):
        by_line.setdefault(line, []).append(column)
    _check_size(
        rows=len(by_line), columns=max((at for _, at in texts), default=0), cells=len(texts)
    )
    rows = [
        ListRow(
            line,
            [texts.get((line, at + 1), "") for at in range(columns[-1])],
            line in sheet.row_dimensions and sheet.row_dimensions[line].hidden,
            frozenset(at - 1 for at in columns if by_place[line, at].font.strike),
            frozenset(at - 1 for at in columns if (line, at) in uncalculated),
        )
        for line, columns in by_line.items()
    ]
    # A row that holds nothing but the lower part of merged cells is no row of its own.
    return [
        row
        for row in rows
        if row.uncalculated
        or any(by_place[row.line, at].value is not None for at in by_line[row.line])
    ]


def _cell_text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else str(value).replace("_x000D_", "")
    return _tidy_cell(INVISIBLE.sub("", text))


def _tidy_cell(text: str) -> str:
    return "\n".join(filter(None, map(names.tidy, text.split("\n"))))


def _check_size(*, rows: int = 0, columns: int = 0, cells: int = 0) -> None:
    if rows > _MOST_ROWS or cells > _MOST_CELLS:
        raise RecordError(f"it is far too long: a tournament takes up to {MOST_PEOPLE} people")
    if columns > _MOST_COLUMNS:
        raise RecordError(f"it is far too wide: a list may have up to {_MOST_COLUMNS} columns")
