"""Opening several nights at once, and telling how their names were matched."""

import os
from collections.abc import Sequence
from pathlib import Path

from ...tournament.event import Event
from ...tournament.reading import read_event
from ...tournament.season import Season, copies
from ...tournament.terms import TournamentError
from ...words import listed
from .. import output
from .showing import tell


def read_season(files: Sequence[Path]) -> list[Event]:
    if len({os.path.realpath(file) for file in files}) < len(files):
        raise TournamentError("a file is named twice, so its results would count twice")
    events = [*map(read_event, files)]
    for one, other in copies(events):
        entered = {at: _entries(events[at]) for at in (one, other)}
        spare = files[min(other, one, key=entered.__getitem__)]
        which = f"{spare}, which has fewer results" if len({*entered.values()}) > 1 else "either"
        raise TournamentError(
            f"{files[one]} and {files[other]} are copies of one night, which would count twice; "
            f"leave out {which}. If they really are two nights, give one of them an id of its "
            'own: a line such as id = "second night", under its title'
        )
    return events


def _entries(event: Event) -> int:
    cards = sum(bool(entrant.card) for entrant in event.entrants)
    return cards + sum(bool(table.result) for table in event.tables())


def show_matching(season: Season, files: Sequence[Path], *, err: bool = False) -> None:
    for spellings in season.respellings():
        tell([f"""Counted as one: {listed(f'"{name}"' for name in spellings)}."""], err=err)
    for one, other in season.near_misses():
        tell([f'Counted apart: "{one}" and "{other}". If they are one, mend the name:'], err=err)
        # The spelling that was used on fewer nights is taken for the slip.
        wrong, right = sorted((other, one), key=lambda who: len(season.nights[who]))
        for night in sorted(season.nights[wrong]):
            entrants = season.events[night].entrants
            spelt = next(each.name for each in entrants if season.who[each.name] == wrong)
            # A space, which rename ignores, keeps a name from being taken for an option.
            both = (f" {name}" if name.startswith("-") else name for name in (spelt, right))
            words = " ".join(map(output.as_typed, (files[night], *both)))
            output.say(f"  {output.program()} tournament rename {words}", err=err)
