"""Reading the list of entrants at a terminal."""

import os
from collections.abc import Sequence
from pathlib import Path

from ...rules.ruleset import Rules
from ...tournament.entrant_list import EntrantList, read_entrants
from ...tournament.terms import Format
from .. import keyboard
from .showing import tell


def listed_entrants(
    path: Path, form: Format, rules: Rules, columns: Sequence[str] = ()
) -> EntrantList:
    teams = form is not Format.ROTATION and rules.players > rules.sides
    return read_entrants(path, teams=teams, column=columns[-1] if columns else None)


def asked_entrants(form: Format, rules: Rules) -> EntrantList:
    while not (typed := keyboard.read_line("The file with the list of entrants: ").strip("\"'")):
        tell(["Name a spreadsheet saved as CSV, or a text file with one entrant on each line."])
    return listed_entrants(Path(os.path.expanduser(typed)), form, rules)  # noqa: PTH111
