"""A list of one column, with its numbers or bullets and the rest of the email that it came in."""

import re
from collections.abc import Sequence

from . import cells
from .headings import is_heading_row
from .sheet import TAKE_OUT, Account, Row

_BARE_NUMBER = re.compile(r"#?(\d{1,3})(?: |$)")
_LONGEST_SIGNATURE = 3


def typed_list(rows: list[Row], account: Account) -> list[Row]:
    if all(row.text.startswith(">") for row in rows):  # Quoted in a reply.
        rows = [row._replace(cells=[text]) for row in rows if (text := row.text.lstrip("> "))]
    rows = _without_signature(rows, account)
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
            account.leave_out("as no name", row.line, row.text)
        else:
            kept.append(row)
            if not cells.is_no_name(row.text) and not marked[0] < row.line < marked[-1]:
                doubtful.append(row)
    remedy = f"To enter it, mark it as the others are. {TAKE_OUT}"
    return account.sift(kept, doubtful, "The others have numbers or bullets.", remedy)


def _without_signature(rows: list[Row], account: Account) -> list[Row]:
    end = next((at for at, row in enumerate(rows) if at and cells.is_sign_off(row.text)), None)
    if end is None:
        return rows
    below = rows[end + 1 :]
    if len(below) <= _LONGEST_SIGNATURE:
        for row in rows[end:]:
            account.leave_out("as the end of an email", row.line, row.text)
        return rows[:end]
    account.leave_out("as no name", rows[end].line, rows[end].text)
    remedy = f"To enter them, take out line {rows[end].line}. Otherwise take them out."
    return account.sift(rows[:end] + below, below, "They follow the end of an email.", remedy)


def _mark(rows: Sequence[Row]) -> re.Pattern[str] | None:
    if sum(bool(cells.LIST_MARK.match(row.text)) for row in rows) >= min(len(rows), 2):
        return cells.LIST_MARK
    # A bare number may be part of a name, as in "120 Club", unless the numbers count up from 1.
    numbered = [found for row in rows if (found := _BARE_NUMBER.match(row.text))]
    counts_up = [int(found[1]) for found in numbered] == [*range(1, len(numbered) + 1)]
    has_names = any(found.string[found.end() :] for found in numbered)
    return _BARE_NUMBER if counts_up and has_names and 2 * len(numbered) > len(rows) else None
