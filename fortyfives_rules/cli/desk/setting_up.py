"""Setting a tournament up at a terminal: its list of entrants, and the questions of `run`."""

import os
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from ...config.schema.written_values import whole_number
from ...errors import FortyFivesError, UnreadableError
from ...rules.ruleset import Rules
from ...terms import DEFAULT_NAME
from ...tournament import reports, starting, stored
from ...tournament.entrant_list import Ambiguity, read_entrants, refuse
from ...tournament.event import Entrant, Event, Ranking, people_each
from ...tournament.schedules import progressive, repeats
from ...tournament.terms import PartyFormat, RankBy
from ...words import counted, fold, listed
from .. import asking, keyboard, output
from ..options import load_rules
from .showing import tell

_Answer = TypeVar("_Answer")
_FORMATS = {
    PartyFormat.PROGRESSIVE: "Progressive: winners move up a table",
    PartyFormat.ROUND_ROBIN: "Round robin: every team meets every other",
    PartyFormat.ROTATION: "Rotation: a new partner each round",
    PartyFormat.KNOCKOUT: "Knockout: losers are out",
}
_LEAGUE = "League: each pair of teams meets twice"
_USUAL_LENGTH = {
    PartyFormat.PROGRESSIVE: str(progressive.USUAL_LENGTH),
    PartyFormat.ROUND_ROBIN: "until all have met",
    PartyFormat.ROTATION: "until all have been partners, or fewer in a big room",
}


def open_event(path: Path, event: Event, notes: Sequence[str] = ()) -> None:
    stored.create(path, event)
    first, last = event.entrants[0].name, event.entrants[-1].name
    tell([f"{path} is ready. {reports.summary(event)}."])
    tell([f"The list runs from {listed([first, last], 'to')}.", *notes, *repeats(event)])


def interview(path: Path) -> bool:
    """Set up a night by question and answer. False if the organiser would rather not."""
    stored.check_new(path)
    if not asking.confirm(f"There is no {path} yet. Start a new tournament?"):
        return False
    _until_right(lambda: open_event(path, _asked(path)))
    return True


def _until_right(ask: Callable[[], _Answer]) -> _Answer:
    """Ask again after a mistake, so that it costs one answer and not all those before it."""
    while True:
        try:
            return ask()
        except FortyFivesError as error:
            output.report(error)


def _rules() -> Rules:
    return load_rules(asking.ask("Which rules?", DEFAULT_NAME, str), {}).rules


def _rounds(typed: str) -> int | None:
    if fold(typed) == "usual":
        return None
    if (length := whole_number(typed)) is None or length < 1:
        raise UnreadableError("give the rounds as a number")
    return length


def _asked(path: Path) -> Event:
    kinds = [*((form, 1) for form in _FORMATS), (PartyFormat.ROUND_ROBIN, 2)]
    form, meetings = kinds[asking.choose("What kind of night?", [*_FORMATS.values(), _LEAGUE])]
    rules = _until_right(_rules)
    entrants = _until_right(partial(_asked_entrants, form, rules))
    length, ranking = None, Ranking.usual(form)
    if form is not PartyFormat.KNOCKOUT:
        length = asking.ask(
            f"How many rounds? The usual is {_USUAL_LENGTH[form]}.", "usual", _rounds
        )
        offered = list(RankBy).index(ranking.by)
        by = list(RankBy)[asking.choose("Rank by what?", [*RankBy], offered)]
        shares = asking.confirm("Do level entrants share a place, with no tie-break?", "no")
        ranking = ranking.amended(by, None, shares)
    return starting.start(
        path.stem,
        form,
        rules,
        [*map(Entrant, entrants)],
        length=length,
        ranking=ranking,
        meetings=meetings,
    )


def listed_entrants(
    path: Path, form: PartyFormat, rules: Rules, columns: Sequence[str] = ()
) -> list[str]:
    """The names in a list, once they have been shown with how the list was read."""
    team_size = people_each(form, rules)
    # A script's lines are not answers to questions that it could not foresee.
    ask = _ask if output.is_interactive() else refuse
    names, notes = read_entrants(path, team_size=team_size, columns=columns, ask=ask)
    tell([f"{path} has {counted(len(names), 'team' if team_size > 1 else 'player')}:"])
    digits = len(str(len(names)))
    for number, name in enumerate(names, start=1):
        output.say(f"  {number:>{digits}}. {name}")
    tell(notes)
    return names


def _ask(question: Ambiguity) -> int:
    """Ask how to read the list. Enter alone stops, since either reading may be the wrong one."""
    choices = [*question.choices, "Stop, so that I can change the list"]
    try:
        answer = asking.choose(question.text, choices, len(question.choices))
    except EOFError:
        output.say()
        return refuse(question)
    return answer if answer < len(question.choices) else refuse(question)


def _asked_entrants(form: PartyFormat, rules: Rules) -> list[str]:
    while not (typed := keyboard.read_line("The file with the list of entrants: ").strip("\"'")):
        tell(["Name a spreadsheet (.xlsx or CSV), or a text file with one entrant on each line."])
    return listed_entrants(Path(os.path.expanduser(typed)), form, rules)  # noqa: PTH111
