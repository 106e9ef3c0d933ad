"""A pad as the text of its file, and back again."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..config.reading.source import Source
from ..config.reading.toml_reader import load_toml
from ..config.writing import standalone, to_toml, toml_value
from ..errors import RecordError
from ..records.fields import Fields
from ..records.stored import check_format, refusing, rules_in, within
from .keeper import MAX_ENTRIES, Keeper
from .pad import Pad
from .sheet import Mark, Sheet

FORMAT = 1
_KEYS = ("format", "names", "scores", "hands", "rules")
_BANNER = "# A Forty-Fives score pad, which the command `fortyfives score` opens with --resume.\n"
_OLD_BANNER = r"# A Forty-Fives score pad\. To carry on: fortyfives score --resume FILE"
_NOT_COUNTED = "not counted: "  # Before a line that follows the end of its match.
_WON = ", match won"
OUR_COMMENTS = rf"{_OLD_BANNER}|# -?[0-9]+(?:, -?[0-9]+)+(?:{_WON})?"


class SavedPad(NamedTuple):
    pad: Pad
    sheet: Sheet
    text: str
    is_typed: bool  # It names its rules, where a save spells them out.
    surplus: list[str]  # Lines that the prompt would refuse, since the last match was over.


def pad_text(pad: Pad, sheet: Sheet) -> str:
    heading: dict[str, object] = {"format": FORMAT, "names": pad.names.given}
    if any(scores := pad.blank.standing.scores):
        heading["scores"] = scores
    hands = "\n".join(["hands = [", *_lines(pad, sheet), "]\n"])
    return (
        _BANNER + to_toml(heading) + hands + to_toml(standalone(pad.rules.settings), at=("rules",))
    )


def _lines(pad: Pad, sheet: Sheet) -> Iterator[str]:
    scored = {row.place: row.score for row in sheet.rows if row.score}
    is_over = False
    for place, entry in enumerate(sheet.entries):
        is_over = is_over and entry is not Mark.NEXT_MATCH
        line = f"  {toml_value((_NOT_COUNTED if is_over else '') + pad.write(entry))},"
        if score := scored.get(place):
            is_over = score.winner is not None
            line += f"  {_note(score.scores)}{_WON if is_over else ''}"
        yield line


def _note(scores: tuple[int, ...]) -> str:
    return f"# {', '.join(map(str, scores))}"


def pad_from_text(text: str, path: Path) -> SavedPad:
    with refusing(str(path)):
        document = load_toml(Source(str(path), text))
    with within(str(path)):
        keys = check_format(document, FORMAT, "score pad")
        if "hands" not in keys or "rules" not in keys:
            raise RecordError("this is not a score pad: it needs rules, and a list of hands")
        fields = Fields(document, _KEYS)
        lines, written = fields.texts("hands"), fields.get("rules")
        _check_length(len(lines))
        pad = Pad(rules_in(written, path), fields.texts("names") or None, fields.numbers("scores"))
        is_typed = not (isinstance(written, dict) and written.get("extends") == "none")
        sheet, surplus = _scored(pad, lines, "" if is_typed else text)
        _check_length(len(sheet.entries))
    return SavedPad(pad, sheet, text, is_typed, surplus)


def _scored(pad: Pad, lines: list[str], saved_text: str) -> tuple[Sheet, list[str]]:
    keeper, surplus = Keeper(pad), []
    won_in_1_1 = False
    for number, line in enumerate(lines, start=1):
        before = keeper.sheet
        said = re.sub(rf"(?i)^\s*{_NOT_COUNTED}", "", line)
        is_set_aside = said != line or won_in_1_1
        with within(f"entry {number} of hands"):
            keeper.copy(said, begins_match=not is_set_aside)
        after = keeper.sheet
        if after.winner is None:
            won_in_1_1 = False
        elif before.winner is None or after.match != before.match:
            won_in_1_1 = _has_bare_note(saved_text, line, after)
        elif not is_set_aside and len(after.rows) > len(before.rows):
            surplus.append(line)
    return keeper.sheet, surplus


def _has_bare_note(text: str, line: str, sheet: Sheet) -> bool:
    """Whether release 1.1 saved this winning hand, as its note of the scores shows.

    It put no mark on the lines that a correction had left after the end of a match.
    """
    noted = rf"{re.escape(toml_value(line))}, *{_note(sheet.standing.scores)} *(?:#|$)"
    return bool(re.search(noted, text, re.MULTILINE))


def _check_length(lines: int) -> None:
    if lines > MAX_ENTRIES:
        raise RecordError(f"it has {lines} lines, and a pad holds {MAX_ENTRIES}")
