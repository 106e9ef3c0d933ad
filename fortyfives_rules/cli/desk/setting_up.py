import secrets
from pathlib import Path

from ...config.schema.written_values import whole_number
from ...errors import FortyFivesError
from ...terms import DEFAULT_RULESET
from ...tournament import saving, starting, telling
from ...tournament.entrant_list import read_entrants
from ...tournament.event import Event
from ...tournament.terms import Format, RankBy, TournamentError
from ...words import listed
from .. import asking, keyboard, output
from ..options import load_rules
from .showing import tell

_FORMATS = {
    Format.PROGRESSIVE: "Progressive: winners move up a table",
    Format.ROUND_ROBIN: "Round robin: every team meets every other",
    Format.ROTATION: "Rotation: a new partner each round",
    Format.KNOCKOUT: "Knockout: losers are out",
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


def _asked(path: Path) -> tuple[Event, list[str]]:
    form = list(_FORMATS)[asking.choose("What kind of night?", list(_FORMATS.values()))]
    rules = load_rules(asking.ask("Which rules?", DEFAULT_RULESET, str), {}).rules
    while not (typed := keyboard.read_line("The file with the list of entrants: ").strip("\"'")):
        tell(["Put one entrant on each line of a text file, and type that file's name here."])
    entrants = read_entrants(Path(typed).expanduser(), teams=form is not Format.ROTATION)
    length, ranking = None, starting.usual_ranking(form)
    if form is not Format.KNOCKOUT:
        typed = asking.ask("How many rounds?", "usual", str)
        if typed != "usual" and (length := whole_number(typed)) is None:
            raise TournamentError("give the rounds as a number")
        offered = list(RankBy).index(ranking.by)
        by = list(RankBy)[asking.choose("Rank by what?", [*RankBy], offered)]
        shares = asking.confirm("Do level entrants share a place, with no tie-break?", "no")
        ranking = ranking.amended(by, None, shares)
    event = starting.start(
        path.stem, form, rules, entrants.names, seed=fresh_seed(), length=length, ranking=ranking
    )
    return event, entrants.notes
