"""Reading the list of entrants at a terminal."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ...rules.ruleset import Rules
from ...tournament.entrant_list import Question, read_entrants, refuse
from ...tournament.terms import Format
from ...words import counted
from .. import asking, keyboard, output
from .showing import tell


def listed_entrants(
    path: Path, form: Format, rules: Rules, columns: Sequence[str] = ()
) -> list[str]:
    """The names in a list, once they have been shown with how the list was read."""
    team_size = 1 if form is Format.ROTATION else rules.players // rules.sides
    # A script's lines are not answers to questions that it could not foresee.
    ask = _ask if sys.stdin.isatty() and sys.stdout.isatty() else refuse
    names, notes = read_entrants(path, team_size=team_size, columns=columns, ask=ask)
    tell([f"{path} has {counted(len(names), 'team' if team_size > 1 else 'player')}:"])
    digits = len(str(len(names)))
    for number, name in enumerate(names, start=1):
        output.say(f"  {number:>{digits}}. {name}")
    tell(notes)
    return names


def _ask(question: Question) -> int:
    """Enter alone stops, since either reading may be the wrong one."""
    choices = [*question.choices, "Stop, so that I can change the list"]
    try:
        answer = asking.choose(question.text, choices, len(question.choices))
    except EOFError:
        output.say()
        return refuse(question)
    return answer if answer < len(question.choices) else refuse(question)


def asked_entrants(form: Format, rules: Rules) -> list[str]:
    while not (typed := keyboard.read_line("The file with the list of entrants: ").strip("\"'")):
        tell(["Name a spreadsheet (.xlsx or CSV), or a text file with one entrant on each line."])
    return listed_entrants(Path(os.path.expanduser(typed)), form, rules)  # noqa: PTH111
