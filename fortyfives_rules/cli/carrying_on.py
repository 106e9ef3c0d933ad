"""Offers to carry on an unfinished match or pad.

Someone who closed the window comes back with the same command, and not with `--resume`.
"""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from ..engine.game import moves
from ..english.narration import Narrator
from ..errors import FortyFivesError
from ..pad import remarks
from ..pad.pad_file import latest_pad, read_pad
from ..records.autosave import is_open, saved_matches
from ..records.reading import read_record
from ..rules.ruleset import Rules
from ..storage.store import FileStore
from . import asking, output

if TYPE_CHECKING:  # The score pad comes here too, and has no need to load the table.
    from .table.start import WhoPlays


def match_to_carry_on(rules: Rules, who: "WhoPlays") -> Path | None:
    """The latest match, if it is theirs, was left unfinished, and they want it."""
    if (
        not output.is_interactive()
        or not (path := next(iter(saved_matches()), None))
        or is_open(path)
    ):
        return None
    try:
        series, seats, _, _ = read_record(path)
    except FortyFivesError:
        return None
    game = series.game
    has_moved = any(seat in seats.humans for each in series.games for seat, _ in moves(each))
    if series.is_over or game.rules != rules or not has_moved or not who.could_be(seats):
        return None
    return path if _wanted("match", Narrator(rules, seats.names).scores(game.scores)) else None


def pad_to_carry_on(rules: Rules, names: list[str] | None) -> Path | None:
    if not output.is_interactive():
        return None
    try:
        pad, sheet, *_ = read_pad(FileStore(path := latest_pad()))
    except FortyFivesError:
        return None
    if sheet.series_winner is not None or not sheet.rows or pad.rules != rules or is_open(path):
        return None
    if names not in (None, [*pad.names.given]):
        return None
    return path if _wanted("score pad", remarks.scores(sheet, pad.names)) else None


def _wanted(what: str, scores: str) -> bool:
    asking.tell(f"Your last {what} is unfinished: {scores}.")
    try:
        return asking.confirm('Carry on with it? Type "no" for a new one.')
    except EOFError:
        output.say()
        raise typer.Exit from None
