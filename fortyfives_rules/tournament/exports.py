"""Seating and standings for other programs: JSON, and CSV for a spreadsheet."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from .event import Event, Round, Table
from .standings import Line, Standings

# What a spreadsheet would take for a formula, or turn into a number, a date or a truth value.
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_TEXT = re.compile(
    rf"(?i)[=+\-@]|(?:true|false)$|(?=.*\d)(?:[\W\d]|(?<=\d)e|[ap]m|{_MONTH})++$"
)


def seating_json(event: Event, rounds: Iterable[Round]) -> dict[str, object]:
    return {
        "rounds": [
            {
                "number": each.number,
                "sitting_out": each.sitting_out,
                "tables": [_table_json(event, table) for table in each.tables],
            }
            for each in rounds
        ]
    }


def _table_json(event: Event, table: Table) -> dict[str, object]:
    dealer = event.first_dealer(table)
    return {
        "number": table.number,
        "sides": table.sides,
        "dealer": next((at for at, side in enumerate(table.sides) if dealer in side), None),
        "dealer_name": dealer,
        "result": table.result and table.result._asdict(),
    }


def _fields(line: Line) -> dict[str, object]:
    return line._asdict() | {"with_byes": round(float(line.with_byes), 4)}


def standings_json(standings: Standings) -> dict[str, object]:
    return {
        "standings": [*map(_fields, standings.lines)],
        "final": standings.is_final,
        "near_misses": standings.season.near_misses(),
    }


def as_text_cell(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.match(unicodedata.normalize("NFKC", name)) else name


def standings_csv(standings: Standings) -> str:
    # Without the mark, Excel reads accents as Windows-1252. The quotes keep a name in one cell.
    text = io.StringIO()
    text.write("\ufeff")
    writer = csv.DictWriter(text, Line._fields, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for line in standings.lines:
        marks = {"tied": "yes" * line.tied, "dropped": "yes" * line.dropped}
        writer.writerow(_fields(line) | marks | {"name": as_text_cell(line.name)})
    return text.getvalue()
