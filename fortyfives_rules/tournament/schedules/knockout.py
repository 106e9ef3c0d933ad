"""A knockout's bracket, and the order of its seeds.

Each round is a line of slots, best seed first. A table's winner takes its best slot.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil
from typing import TypeVar

from ..event import Entrant, Event, Round, SeatedTable

_Seed = TypeVar("_Seed")


@dataclass(eq=False)
class Slot:
    """A place in the bracket: a seed, or whoever comes through a game."""

    name: str | None = None  # None while undecided, or if everyone who could fill it has left.
    game: "BracketGame | None" = None
    is_runner_up: bool = False
    had_bye: bool = False


@dataclass(eq=False)
class BracketGame:
    round: int
    number: int
    slots: list[Slot]
    table: SeatedTable | None = None  # None until its round is seated, and for a walkover.


@dataclass
class Bracket:
    champion: Slot
    rounds: list[Round]  # Those that can be seated so far.
    length: int


def bracket(event: Event) -> Bracket:
    """A game with a result stays as it was played. All the others follow from the results."""
    played = {(r.number, t.number): t for r in event.rounds for t in r.tables if t.result}
    gone = {entrant.name for entrant in event.entrants if entrant.has_left}
    line = [Slot(name) for name in event.present(1)]
    seated: list[Round] = []
    number = 0
    while len(line) > 1:
        number += 1
        byes, games, spare = _draw(line, number, event.rules.sides)
        for game in games:
            game.table = played.get((number, game.number))
        winners = [Slot(game=game) for game in games]
        runners_up = [Slot(is_runner_up=True) for _ in range(spare)]
        if not any(each.waiting for each in seated) or any(game.table for game in games):
            seated.append(_seat(number, byes, winners, gone))
            if not seated[-1].waiting:
                for slot, name in zip(runners_up, _best_losers(seated[-1], gone), strict=False):
                    slot.name = name
        line = [*byes, *winners, *runners_up]
    return Bracket(line[0] if line else Slot(), seated, number)


def _draw(
    line: Sequence[Slot], number: int, sides: int
) -> tuple[list[Slot], list[BracketGame], int]:
    """The byes, the games, and how many losers go through, so that later rounds are full."""
    full = 1
    while full * sides < len(line):
        full *= sides
    count = max(1, min(ceil((len(line) - full) / (sides - 1)), len(line) // sides))
    byes = sorted(line, key=lambda slot: slot.had_bye)[: max(0, len(line) - count * sides)]
    for slot in byes:
        slot.had_bye = True
    playing = [slot for slot in line if slot not in byes]
    # The first round is numbered from the bottom, so that a late arrival only adds a table.
    games = [
        BracketGame(number, count - at if number == 1 else at + 1, group)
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


def _seat(number: int, byes: Sequence[Slot], winners: Sequence[Slot], gone: set[str]) -> Round:
    games = [(slot, slot.game) for slot in winners if slot.game]
    busy = gone | {name for _, game in games if game.table for name in game.table.names}
    sitting_out = [slot.name for slot in byes if slot.name and slot.name not in busy]
    for winner, game in games:
        names = [slot.name for slot in game.slots if slot.name and slot.name not in busy]
        if game.table:
            (winner.name,) = game.table.winners
        elif len(names) > 1:
            game.table = SeatedTable(game.number, tuple((name,) for name in names))
        elif names:
            winner.name = names[0]
            sitting_out += names
    tables = [game.table for _, game in games if game.table]
    return Round(number, sorted(tables, key=lambda table: table.number), sitting_out)


def _best_losers(played: Round, gone: set[str]) -> list[str]:
    scores = {
        name: table.result.scores[at] if table.result and table.result.scores else 0
        for table in played.tables
        for at, name in enumerate(table.names)
        if name not in table.winners and name not in gone
    }
    return sorted(scores, key=lambda name: -scores[name])


def keep_groups_apart(event: Event) -> None:
    """Reorder the seeds before play begins, so that those from one group meet as late as can be."""
    seeds = [each for each in event.entrants if each.is_in(1)]
    if len({each.group for each in seeds} - {None}) < 2:
        return
    routes = _routes(event)
    _spread_byes(seeds, routes)
    _swap_equal_seeds(seeds, routes)
    event.entrants = seeds + [each for each in event.entrants if not each.is_in(1)]


def _routes(event: Event) -> list[list[BracketGame]]:
    """For each seed, best first, the games that its line of the bracket leads through."""
    found: dict[str | None, list[BracketGame]] = {}

    def follow(slot: Slot, later: list[BracketGame]) -> None:
        if slot.game:
            for each in slot.game.slots:
                follow(each, [slot.game, *later])
        else:
            found[slot.name] = later

    follow(bracket(event).champion, [])
    return [found[name] for name in event.present(1)]


def _spread_byes(seeds: list[Entrant], routes: Sequence[list[BracketGame]]) -> None:
    """A group with more in round 1 than there are tables takes a bye, but not a group winner's."""
    byes = sum(route[0].round > 1 for route in routes)
    tables = len({route[0] for route in routes[byes:]})
    for at in reversed(range(byes)):
        playing = Counter(each.group for each in seeds[byes:] if each.group)
        crowded = [each for each in seeds[byes:] if playing[each.group or 0] > tables]
        group = seeds[at].group
        is_group_winner = all(each.group != group for each in seeds[:at])
        if crowded and not is_group_winner and playing[group or 0] < tables:
            seeds.remove(crowded[0])
            seeds.insert(byes, crowded[0])
            seeds.insert(byes, seeds.pop(at))


def _swap_equal_seeds(seeds: list[Entrant], routes: Sequence[list[BracketGame]]) -> None:
    """Seeds change places only with the nearest who would, on form, go out in the same round."""
    favourites = {game: at for at in reversed(range(len(seeds))) for game in routes[at]}
    tiers = [
        (route[0].round, next((game.round for game in route if favourites[game] != at), None))
        for at, route in enumerate(routes)
    ]
    last = routes[0][-1].round
    # One meeting outweighs any number of them in later rounds.
    weights = {game: len(seeds) ** (2 * (last - game.round)) for game in favourites}
    bound_for = Counter(
        (game, each.group) for each, route in zip(seeds, routes, strict=True) for game in route
    )

    def move(group: int | None, source: int, target: int) -> int:
        """Gives the change in the weight of the meetings within the group."""
        change = 0
        for game in routes[source] if group else ():
            bound_for[game, group] -= 1
            change -= weights[game] * bound_for[game, group]
        for game in routes[target] if group else ():
            change += weights[game] * bound_for[game, group]
            bound_for[game, group] += 1
        return change

    def swap(one: int, other: int) -> int:
        change = move(seeds[one].group, one, other) + move(seeds[other].group, other, one)
        seeds[one], seeds[other] = seeds[other], seeds[one]
        return change

    pairs = [
        (at - gap, at)
        for gap in range(1, len(seeds))
        for at in reversed(range(gap, len(seeds)))
        if tiers[at - gap] == tiers[at]
    ]
    improving = True
    while improving:
        improving = False
        for one, other in pairs:
            if seeds[one].group == seeds[other].group:
                continue
            if swap(one, other) < 0:
                improving = True
            else:
                swap(one, other)
