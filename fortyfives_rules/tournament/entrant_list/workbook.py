"""The sheets of an .xlsx workbook, as rows."""

import io
import re
import warnings
import zipfile
from typing import Any

from ...config.reading.text import INVISIBLE, KIB
from ...errors import RecordError
from .sheet import MOST_ROWS, Row, check_size, tidy_cell

MOST_BYTES = 8 * KIB * KIB
SAVE_AS = "use Save As or Export in the spreadsheet, and choose Excel (.xlsx) or CSV"
_MOST_UNPACKED = 4 * KIB * KIB  # Pictures aside.
_MOST_MERGED = 100_000
_PICTURE = re.compile(r"xl/media/[^/]+\.(?:png|jpe?g|gif|bmp|tiff?|emf|wmf)")
# openpyxl makes an object for every cell of these ranges.
_RANGE = re.compile(rb"<(?:\w+:)?(?:mergeCell|hyperlink)\s[^<>]*?\bref=[\"']([^\"']*)")


def workbook_sheets(data: bytes) -> tuple[dict[str, list[Row]], list[str]]:
    """The rows of each sheet that shows any, by its name; and the names of the hidden sheets."""
    import openpyxl  # It is slow to import.

    if len(data) > MOST_BYTES:
        raise RecordError(f"the workbook is too large: the limit is {MOST_BYTES // KIB**2} MiB")
    try:
        _check_parts(data)
        with warnings.catch_warnings(action="ignore"):  # About features that it does not keep.
            values = openpyxl.load_workbook(io.BytesIO(data), data_only=True, keep_links=False)
            formulas = openpyxl.load_workbook(io.BytesIO(data), keep_links=False)
        shown = [sheet for sheet in values.worksheets if sheet.sheet_state == "visible"]
        sheets = {sheet.title: _rows(sheet, formulas[sheet.title]) for sheet in shown}
    except RecordError:
        raise
    except Exception:  # A damaged file fails in zipfile, zlib, the XML parser or openpyxl.
        raise RecordError(f"it is damaged, or is not an .xlsx workbook; {SAVE_AS}") from None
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


def _rows(sheet: Any, formulas: Any) -> list[Row]:
    # The public iterators make every cell up to the furthest one that has a colour or a border.
    cells = sheet._cells
    texts = {place: text for place, cell in cells.items() if (text := _text(cell.value))}
    uncalculated = {
        place: "=formula"
        for place, cell in formulas._cells.items()
        if cell.data_type == "f" and cells[place].value is None and cells[place].data_type == "n"
    }
    texts |= uncalculated
    for merged in sheet.merged_cells.ranges:
        # A team's name beside its players belongs to each row. A title is there only once.
        if merged.min_col == merged.max_col and (top := (merged.min_row, merged.min_col)) in texts:
            below = range(merged.min_row, min(merged.max_row, merged.min_row + MOST_ROWS) + 1)
            texts |= {(line, merged.min_col): texts[top] for line in below}
    by_line: dict[int, list[int]] = {}
    for line, column in sorted(texts):
        by_line.setdefault(line, []).append(column)
    check_size(rows=len(by_line), columns=max((at for _, at in texts), default=0), cells=len(texts))
    rows = [
        Row(
            line,
            [texts.get((line, at + 1), "") for at in range(columns[-1])],
            line in sheet.row_dimensions and sheet.row_dimensions[line].hidden,
            frozenset(at - 1 for at in columns if cells[line, at].font.strike),
            frozenset(at - 1 for at in columns if (line, at) in uncalculated),
        )
        for line, columns in by_line.items()
    ]
    # A row that holds nothing but the lower part of merged cells is no row of its own.
    return [
        row
        for row in rows
        if row.uncalculated
        or any(cells[row.line, at].value is not None for at in by_line[row.line])
    ]


def _text(value: object) -> str:
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    text = "" if value is None else str(value).replace("_x000D_", "")
    return tidy_cell(INVISIBLE.sub("", text))
