"""A pad's file: its text, reading it back, and where such files are kept."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ..config.schema.keys import standard
from ..config.writing import standalone, to_toml, toml_value
from ..errors import RecordError
from ..records.autosave import SaveFile, fresh_path, matches_folder
from ..records.stored import (
    Number,
    StoredTable,
    read_document,
    read_table,
    refusing,
    rules_in,
    within,
)
from ..storage.comments import carry_comments
from ..storage.files import create_file, folder_for, real_path, write_if_possible
from ..storage.store import FileStore, Store
from .pad import MAX_ENTRIES, Pad
from .sheet import Mark, Sheet

FORMAT = 1
_BANNER = "# A Forty-Fives score pad, which the command `fortyfives score` opens with --resume.\n"
_OLD_BANNER = r"# A Forty-Fives score pad\. To carry on: fortyfives score --resume FILE"
_NOT_COUNTED = "not counted: "  # Before a line that follows the end of its match.
_WON = ", match won"
_OUR_COMMENTS = rf"{_OLD_BANNER}|# -?[0-9]+(?:, -?[0-9]+)+(?:{_WON})?"


class _WrittenPad(StoredTable):
    format: Number = FORMAT
    title: str = ""
    names: list[str] = []
    scores: list[Number] | None = None
    sets: list[Number] | None = None
    hands: list[str]
    rules: Any


class SavedPad(NamedTuple):
    pad: Pad
    sheet: Sheet
    text: str
    is_typed: bool  # It names its rules, where a save spells them out.
    surplus: list[str]  # Lines that the prompt would refuse, since the last match was over.


def pad_text(pad: Pad, sheet: Sheet, earlier_text: str) -> str:
    """The text to save, with the comments that people put in the earlier one."""
    heading: dict[str, object] = {"format": FORMAT, "names": pad.names.given}
    if pad.title:
        heading["title"] = pad.title
    if any(scores := pad.blank.standing.scores):
        heading["scores"] = scores
    if any(sets := pad.blank.standing.sets):
        heading["sets"] = sets
    hands = "\n".join(["hands = [", *_lines(pad, sheet), "]\n"])
    rules = to_toml(standalone(pad.rules.model.spelt()), at=("rules",))
    return carry_comments(earlier_text, _BANNER + to_toml(heading) + hands + rules, _OUR_COMMENTS)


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


def read_pad(store: Store) -> SavedPad:
    with refusing(store.name):
        text = store.load()
    document = read_document(store.name, text, FORMAT, "score pad")
    with within(store.name):
        if not {"hands", "rules"} <= {*map(standard, document)}:
            raise RecordError("this is not a score pad: it needs rules, and a list of hands")
        found = read_table(_WrittenPad, document)
        _check_length(len(found.hands))
        rules = rules_in(found.rules, Path(store.name))
        pad = Pad(rules, found.names or None, found.scores, found.sets, found.title)
        is_typed = not (isinstance(found.rules, dict) and found.rules.get("extends") == "none")
        sheet, surplus = _scored(pad, found.hands, "" if is_typed else text)
        _check_length(len(sheet.entries))
    return SavedPad(pad, sheet, text, is_typed, surplus)


def _scored(pad: Pad, lines: list[str], saved_text: str) -> tuple[Sheet, list[str]]:
    sheet, surplus = pad.blank, []
    won_in_1_1 = False
    for number, line in enumerate(lines, start=1):
        before = sheet
        said = re.sub(rf"(?i)^\s*{_NOT_COUNTED}", "", line)
        is_set_aside = said != line or won_in_1_1
        with within(f"entry {number} of hands"):
            sheet = _with_line(pad, sheet, said, begins_match=not is_set_aside)
        if sheet.winner is None:
            won_in_1_1 = False
        elif before.winner is None or sheet.match != before.match:
            won_in_1_1 = _has_bare_note(saved_text, line, sheet)
        elif not is_set_aside and len(sheet.rows) > len(before.rows):
            surplus.append(line)
    return sheet, surplus


def _with_line(pad: Pad, sheet: Sheet, line: str, *, begins_match: bool) -> Sheet:
    """The sheet after a line of the file. It must need no question, and its bid is taken as played.

    Once a match of a series is won, the line begins the next if `begins_match` allows. Any other
    hand after the end of a match stays on the sheet, not counted.
    """
    if penalised := pad.read_penalty(line, sheet):
        row, said = penalised
        pad.check_legible(said)
        return pad.up_to(sheet, row.place).then_all((said, *sheet.entries[row.place + 1 :]))
    upcoming = sheet.upcoming() if begins_match and sheet.series_winner is None else sheet
    entry = pad.read(line, upcoming)
    sheet = (sheet if entry is Mark.NEXT_MATCH else upcoming).then(entry)
    pad.check_legible(entry)
    return sheet


def _has_bare_note(text: str, line: str, sheet: Sheet) -> bool:
    """Whether release 1.1 saved this winning hand, as its note of the scores shows.

    It put no mark on the lines that a correction had left after the end of a match.
    """
    noted = rf"{re.escape(toml_value(line))}, *{_note(sheet.standing.scores)} *(?:#|$)"
    return bool(re.search(noted, text, re.MULTILINE))


def _check_length(lines: int) -> None:
    if lines > MAX_ENTRIES:
        raise RecordError(f"it has {lines} lines, and a pad holds {MAX_ENTRIES}")


class PadFile(FileStore):
    """A pad's file. Saving it makes it the one that `--resume` carries on."""

    def save(self, text: str) -> None:
        super().save(text)
        _note_latest(self.path)


class LockedPadFile(PadFile, SaveFile):
    """A pad's file, held against other programs until it is closed."""


def pads_folder() -> Path:
    return matches_folder().with_name("pads")


def fresh_pad_path(pad: Pad) -> Path:
    return pads_folder() / fresh_path(pad.rules.name).name


def _latest() -> Path:
    return pads_folder() / "latest.path"


def latest_pad() -> Path:
    try:
        written = _latest().read_bytes()
    except OSError:
        raise RecordError("there is no score pad to carry on; begin one without --resume") from None
    if not written or b"\0" in written:  # As a power cut may leave it.
        raise RecordError(f"{_latest()} is damaged, so name the pad: --resume FILE")
    return Path(os.fsdecode(written))


def _note_latest(path: Path) -> None:
    write_if_possible(_latest(), os.fsencode(real_path(path)))


def save_elsewhere(pad: Pad, text: str) -> Path | None:
    """Save a pad under a new name among the others, if that much can be done."""
    path = fresh_pad_path(pad)
    try:
        with folder_for(path):
            create_file(path, text)
    except OSError:
        return None
    _note_latest(path)
    return path
