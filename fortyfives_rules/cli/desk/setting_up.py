import secrets
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from ...config.schema.written_values import whole_number
from ...errors import FortyFivesError, UnreadableError
from ...rules.ruleset import Rules
from ...terms import DEFAULT_NAME
from ...tournament import saving, starting, telling
from ...tournament.event import Entrant, Event
from ...tournament.schedules import progressive
from ...tournament.terms import Format, RankBy
from ...words import fold, listed
from .. import asking, output
from ..options import load_rules
from .entrants import asked_entrants
from .showing import tell

_Answer = TypeVar("_Answer")
_FORMATS = {
    Format.PROGRESSIVE: "Progressive: winners move up a table",
    Format.ROUND_ROBIN: "Round robin: every team meets every other",
    Format.ROTATION: "Rotation: a new partner each round",
    Format.KNOCKOUT: "Knockout: losers are out",
}
_LEAGUE = "League: each pair of teams meets twice"
_USUAL_LENGTH = {
    Format.PROGRESSIVE: str(progressive.USUAL_LENGTH),
    Format.ROUND_ROBIN: "until all have met",
    Format.ROTATION: "until all have been partners, or fewer in a big room",
}


def fresh_seed() -> int:
    return secrets.randbelow(1_000_000)


def open_event(path: Path, event: Event, notes: list[str]) -> None:
    saving.create(path, event)
    first, last = event.entrants[0].name, event.entrants[-1].name
    tell([f"{path} is ready. {telling.summary(event)}."])
    tell([f"The list runs from {listed([first, last], 'to')}.", *notes, *starting.repeats(event)])


def interview(path: Path) -> bool:
    """Set up a night by question and answer. False if the organiser would rather not."""
    if not asking.confirm(f"There is no {path} yet. Start a new tournament?"):
        return False
    while True:
        try:
            open_event(path, *_asked(path))
        except FortyFivesError as error:
            output.report(error)
        else:
            return True


def _until_right(ask: Callable[[], _Answer]) -> _Answer:
    """A slip costs one answer, and not all those before it."""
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


def _asked(path: Path) -> tuple[Event, list[str]]:
    kinds = [*((form, 1) for form in _FORMATS), (Format.ROUND_ROBIN, 2)]
    form, meetings = kinds[asking.choose("What kind of night?", [*_FORMATS.values(), _LEAGUE])]
    rules = _until_right(_rules)
    entrants = _until_right(partial(asked_entrants, form, rules))
    length, ranking = None, starting.usual_ranking(form)
    if form is not Format.KNOCKOUT:
        length = asking.ask(
            f"How many rounds? The usual is {_USUAL_LENGTH[form]}.", "usual", _rounds
        )
        offered = list(RankBy).index(ranking.by)
        by = list(RankBy)[asking.choose("Rank by what?", [*RankBy], offered)]
        shares = asking.confirm("Do level entrants share a place, with no tie-break?", "no")
        ranking = ranking.amended(by, None, shares)
    event = starting.start(
        path.stem,
        form,
        rules,
        [*map(Entrant, entrants)],
        seed=fresh_seed(),
        length=length,
        ranking=ranking,
        meetings=meetings,
    )
    return event, []
