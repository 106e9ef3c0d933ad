"""Ordering a knockout's seeds so that those from one group meet as late as they can."""

from collections import Counter
from collections.abc import Sequence

from ..event import Entrant, Event
from .knockout import Game, Place, bracket

_Route = list[Game]  # The games that a line of the bracket leads through.


def keep_groups_apart(event: Event) -> None:
    """Reorder the entrants of a knockout that has not begun."""
    seeds = [each for each in event.entrants if each.is_in(1)]
    if len({each.group for each in seeds} - {None}) < 2:
        return
    routes = _routes(event)
    _spread_byes(seeds, routes)
    _swap_equal_seeds(seeds, routes)
    event.entrants = seeds + [each for each in event.entrants if not each.is_in(1)]


def _routes(event: Event) -> list[_Route]:
    """For each seed, best first."""
    found: dict[str | None, _Route] = {}

    def follow(place: Place, later: _Route) -> None:
        if place.game:
            for each in place.game.places:
                follow(each, [place.game, *later])
        else:
            found[place.name] = later

    follow(bracket(event).champion, [])
    return [found[name] for name in event.present(1)]


def _spread_byes(seeds: list[Entrant], routes: Sequence[_Route]) -> None:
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


def _swap_equal_seeds(seeds: list[Entrant], routes: Sequence[_Route]) -> None:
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
