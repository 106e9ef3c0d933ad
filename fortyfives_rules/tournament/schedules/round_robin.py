"""Seating a round robin, in which each entrant meets each other."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from math import ceil
from random import Random

from ..event import Event, Round
from ..terms import TournamentError
from .fairness import SERIOUS, Costs, Meetings, Turns, mixed_rounds

_LONGEST_SEARCHED = 30  # Rounds, for everyone to meet at tables of three sides or more.
_EFFORT = 150_000  # Roughly, how many possible games all the attempts at pairing may look at.
_MOST_ATTEMPTS = 60


def rounds_to_meet(entrants: int, event: Event) -> float:
    """How many rounds have room for every meeting that this many entrants are due."""
    sides = event.rules.sides
    return event.meetings * entrants * (entrants - 1) / (entrants // sides * sides * (sides - 1))


def rounds_after(kept: Sequence[Round], event: Event, draw: Random) -> list[Round]:
    if event.rules.sides > 2:
        return _at_larger_tables(kept, event, draw)
    names = event.present(1)
    is_steady = all(each.joins in ([], [1]) and not each.leaves for each in event.entrants)
    if not kept and len(names) > 1 and is_steady:
        full = int(rounds_to_meet(len(names), event))
        draw.shuffle(names)
        return [*_circle(names, event, min(full, event.length or full, event.most_rounds))]
    work = len(event.entrants) ** 2 * (event.length or len(event.entrants) * event.meetings)
    attempts = [
        [*_repaired(kept, event, draw, event.rounds[len(kept) :] if attempt == 0 else [])]
        for attempt in range(max(1, min(_MOST_ATTEMPTS, _EFFORT // work)))
    ]
    return min(attempts, key=lambda rounds: _faults(kept, rounds, event))


def _circle(names: Sequence[str], event: Event, count: int) -> Iterator[Round]:
    """All but one move round a ring and play whoever is across it. The odd one plays the pivot."""
    ring, pivot = (names, []) if len(names) % 2 else (names[1:], [names[0]])
    for turn in range(count):
        turned = [*ring[turn % len(ring) :], *ring[: turn % len(ring)]]
        seats = [turned[at * way] for at in range(1, len(ring) // 2 + 1) for way in (1, -1)]
        if pivot:
            seats = [*pivot, turned[0]][:: 1 if turn % 2 else -1] + seats
        yield Round.seated(turn + 1, seats, [] if pivot else [turned[0]], event.shape)


def _repaired(
    kept: Sequence[Round], event: Event, draw: Random, planned: Sequence[Round]
) -> Iterator[Round]:
    """Rounds without a rematch after someone has come or gone, keeping planned games that fit."""
    everyone = [entrant.name for entrant in event.entrants]
    # The games that each has still to play against each other.
    due = {name: dict.fromkeys(everyone, event.meetings) | {name: 0} for name in everyone}
    for (one, other), times in Meetings.of(kept).opponents.items():
        due[one][other] = due[other][one] = max(0, event.meetings - times)

    def opponents_among(among: Sequence[str], name: str) -> list[str]:
        found = [other for other in among if due[name][other]]
        return sorted(found, key=due[name].__getitem__, reverse=True)

    turns = Turns(event, kept)
    games = {each.number: [table.names for table in each.tables] for each in planned}
    last_arrival = max(number for each in event.entrants for number in [1, *each.joins])
    for number in range(len(kept) + 1, (event.length or event.most_rounds) + 1):
        present = event.present(number)
        here = set(present)
        keeping = [(a, b) for a, b in games.get(number, []) if {a, b} <= here and due[a][b]]
        busy = {name for game in keeping for name in game}
        draw.shuffle(present)
        queue = turns.queue(sorted(present, key=busy.__contains__))
        if event.length is None:  # Those with the most games left decide how long it lasts.
            queue.sort(key=lambda name: sum(map(due[name].__getitem__, present)))
        playing = queue[len(queue) % 2 :][::-1]
        may_meet = {name: opponents_among(playing, name) for name in playing}
        mate = most_pairs(may_meet, [game for game in keeping if set(game) <= may_meet.keys()])
        if len(mate) < len(playing) < len(queue):
            may_meet = {name: opponents_among(queue, name) for name in queue[::-1]}
            mate = most_pairs(may_meet, mate.items())
        if not mate and number >= last_arrival:
            return
        seats = list(dict.fromkeys(name for game in mate.items() for name in game))
        for name, other in mate.items():
            due[name][other] -= 1
        sitting_out = [name for name in queue if name not in mate]
        turns.note(number, sitting_out)
        yield Round.seated(number, seats, sitting_out, event.shape)


def _faults(kept: Sequence[Round], rounds: Sequence[Round], event: Event) -> tuple[int, ...]:
    """Lowest for the most games, then the fewest rounds, then the fairest sitting out."""
    turns, out_of_turn = Turns(event, kept), 0
    for each in rounds:
        turns.note(each.number, each.sitting_out)
        times = [turns.times[name] for table in each.tables for name in table.names]
        fewest = min(times, default=0)
        out_of_turn += sum(turns.times[name] > fewest + 1 for name in each.sitting_out)
    games = sum(len(each.tables) for each in rounds)
    return (-games, len(rounds), out_of_turn)


def _at_larger_tables(kept: Sequence[Round], event: Event, draw: Random) -> list[Round]:
    due = event.meetings
    no_rematch = Costs(lambda _: 0, opponents=lambda times: SERIOUS * max(0, times + 1 - due))
    strangers_first = Costs(lambda _: 0, opponents=lambda times: int(times >= due))
    if event.length is not None:
        return mixed_rounds(kept, event, event.length - len(kept), no_rematch, draw)
    staying = [entrant.name for entrant in event.entrants if not entrant.has_left]
    if len(staying) < event.rules.sides:
        return []
    fewest = ceil(rounds_to_meet(len(staying), event))
    if fewest > _LONGEST_SEARCHED and not event.rounds:
        raise TournamentError(
            f"it would take {fewest} rounds or more for all {len(staying)} to meet; give --rounds"
        )
    rounds = [*kept, *mixed_rounds(kept, event, max(0, fewest - len(kept)), no_rematch, draw)]
    # Most numbers have no seating in which all meet exactly as often as is due, so some meet again.
    wanted = Counter(dict.fromkeys(map(frozenset, combinations(staying, 2)), due))
    while len(rounds) < event.most_rounds and wanted - Meetings.of(rounds).opponents:
        if not (another := mixed_rounds(rounds, event, 1, strangers_first, draw)):
            break
        rounds += another
    return rounds[len(kept) :]


def most_pairs(
    may_meet: Mapping[str, Sequence[str]], begun: Iterable[Sequence[str]] = ()
) -> dict[str, str]:
    """Each name's opponent, with as many paired as can be, by Edmonds's blossom method.

    Those earlier in `may_meet` are served first.
    """
    mate = {one: other for a, b in begun for one, other in ((a, b), (b, a))}
    for name, others in may_meet.items():
        if name not in mate and (free := next((o for o in others if o not in mate), None)):
            mate[name], mate[free] = free, name
    for name in may_meet:
        if name not in mate:
            _BlossomSearch(may_meet, mate, name).extend()
    return mate


class _BlossomSearch:
    """A tree of paths from one unpaired name, each alternately outside and inside the pairing."""

    def __init__(
        self, may_meet: Mapping[str, Sequence[str]], mate: dict[str, str], root: str
    ) -> None:
        self._may_meet, self._mate = may_meet, mate
        self._base = {name: name for name in may_meet}
        self._parent: dict[str, str] = {}
        self._outer, self._queue = {root}, deque([root])

    def extend(self) -> None:
        while self._queue:
            name = self._queue.popleft()
            for other in self._may_meet[name]:
                if self._base[name] == self._base[other] or self._mate.get(name) == other:
                    continue
                if other in self._outer:
                    self._shrink(name, other)
                elif other not in self._parent:
                    self._parent[other] = name
                    if other not in self._mate:
                        self._flip(other)
                        return
                    self._reach(self._mate[other])

    def _reach(self, name: str) -> None:
        if name not in self._outer:
            self._outer.add(name)
            self._queue.append(name)

    def _flip(self, end: str | None) -> None:
        while end is not None:
            before = self._parent[end]
            freed = self._mate.get(before)
            self._mate[end], self._mate[before] = before, end
            end = freed

    def _bases_above(self, name: str) -> list[str]:
        bases = [self._base[name]]
        while bases[-1] in self._mate:
            bases.append(self._base[self._parent[self._mate[bases[-1]]]])
        return bases

    def _shrink(self, one: str, other: str) -> None:
        """An odd cycle can be gone round either way, so from now on it counts as one name."""
        above = set(self._bases_above(one))
        stem = next(base for base in self._bases_above(other) if base in above)
        cycle = set()
        for name, child in ((one, other), (other, one)):
            while self._base[name] != stem:
                cycle |= {self._base[name], self._base[self._mate[name]]}
                self._parent[name], child = child, self._mate[name]
                name = self._parent[child]
        for name, base in self._base.items():
            if base in cycle:
                self._base[name] = stem
                self._reach(name)
