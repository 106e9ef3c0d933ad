"""A bracket is a line of places, best seed first. A table's winner takes its best place."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import TypeVar

from ..event import Event, Round, Table

_Seed = TypeVar("_Seed")


@dataclass(eq=False)
class Place:
    """A line of the bracket: a seed, or whoever comes through a game."""

    name: str | None = None  # None while undecided, or if everyone who could fill it has left.
    game: "Game | None" = None
    is_runner_up: bool = False
    had_bye: bool = False


@dataclass(eq=False)
class Game:
    round: int
    number: int
    places: list[Place]
    table: Table | None = None  # None until its round is seated, and for a walkover.


@dataclass
class Bracket:
    champion: Place
    rounds: list[Round] = field(default_factory=list)
    length: int = 0


def rounds(event: Event) -> list[Round]:
    return bracket(event).rounds


def bracket(event: Event) -> Bracket:
    """A game with a result stays as it was played. All the others follow from the results."""
    played = {(r.number, t.number): t for r in event.rounds for t in r.tables if t.result}
    gone = {entrant.name for entrant in event.entrants if entrant.has_left}
    line = [Place(name) for name in event.present(1)]
    seated: list[Round] = []
    number = 0
    while len(line) > 1:
        number += 1
        byes, games, spare = _draw(line, number, event.rules.sides)
        for game in games:
            game.table = played.get((number, game.number))
        winners = [Place(game=game) for game in games]
        runners_up = [Place(is_runner_up=True) for _ in range(spare)]
        if not any(each.waiting for each in seated) or any(game.table for game in games):
            seated.append(_seat(number, byes, winners, gone))
            if not seated[-1].waiting:
                for place, name in zip(runners_up, _best_losers(seated[-1], gone), strict=False):
                    place.name = name
        line = [*byes, *winners, *runners_up]
    return Bracket(line[0] if line else Place(), seated, number)


def _draw(line: Sequence[Place], number: int, sides: int) -> tuple[list[Place], list[Game], int]:
    """The byes, the games, and how many losers go through, so that later rounds are full."""
    full = 1
    while full * sides < len(line):
        full *= sides
    count = max(1, min(ceil((len(line) - full) / (sides - 1)), len(line) // sides))
    byes = sorted(line, key=lambda place: place.had_bye)[: max(0, len(line) - count * sides)]
    for place in byes:
        place.had_bye = True
    playing = [place for place in line if place not in byes]
    # The first round is numbered from the bottom, so that a late arrival only adds a table.
    games = [
        Game(number, count - at if number == 1 else at + 1, group)
        for at, group in enumerate(evenly(playing, count))
    ]
    return byes, games, max(0, full - len(byes) - count)


def evenly(seeds: Sequence[_Seed], count: int) -> list[list[_Seed]]:
    """Dealt there and back, so that the best is with the worst."""
    groups: list[list[_Seed]] = [[] for _ in range(count)]
    for at, seed in enumerate(seeds):
        lap, step = divmod(at, count)
        groups[-1 - step if lap % 2 else step].append(seed)
    return groups


def _seat(number: int, byes: Sequence[Place], winners: Sequence[Place], gone: set[str]) -> Round:
    games = [(place, place.game) for place in winners if place.game]
    busy = gone | {name for _, game in games if game.table for name in game.table.names}
    sitting_out = [place.name for place in byes if place.name and place.name not in busy]
    for winner, game in games:
        names = [place.name for place in game.places if place.name and place.name not in busy]
        if game.table:
            (winner.name,) = game.table.winners
        elif len(names) > 1:
            game.table = Table(game.number, tuple((name,) for name in names))
        elif names:
            winner.name = names[0]
            sitting_out += names
    tables = [game.table for _, game in games if game.table]
    return Round(number, sorted(tables, key=lambda table: table.number), sitting_out)


def _best_losers(played: Round, gone: set[str]) -> Iterator[str]:
    scores = {
        name: table.result.scores[at] if table.result and table.result.scores else 0
        for table in played.tables
        for at, name in enumerate(table.names)
        if name not in table.winners and name not in gone
    }
    yield from sorted(scores, key=lambda name: -scores[name])
