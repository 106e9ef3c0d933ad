from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby
from typing import NamedTuple

from .event import Event, Ranking
from .names import alphabetical, identity
from .schedules.knockout import bracket
from .tally import Tally, tallies
from .terms import PRIZES, Format, TieBreak

# What each of some level entrants is worth by one measure.
_Measure = Callable[[Sequence[str]], Mapping[str, Fraction | int]]


class Line(NamedTuple):
    name: str
    place: int
    wins: int
    points: int
    difference: int
    played: int
    byes: int
    with_byes: Fraction  # The wins or points that the place goes by.
    prize: int | None
    tied: bool
    dropped: bool


class Standings(NamedTuple):
    lines: list[Line]
    ranking: Ranking
    by_round_reached: bool
    is_final: bool
    parted_by: dict[str, dict[str, Fraction | int]]  # By tie-break: the figures that it told apart.

    @property
    def counts_byes(self) -> bool:
        return not self.by_round_reached and any(line.byes for line in self.lines)


def standings(events: Sequence[Event], ranking: Ranking | None = None) -> Standings:
    """Several events make a season, in which the same name is the same entrant."""
    ranking = ranking or events[0].ranking
    season = _Season(events)
    is_knockout = len(events) == 1 and events[0].format is Format.KNOCKOUT
    first = partial(_round_reached, events[0]) if is_knockout else season.measure(ranking.by)
    groups = [sorted(season.tallies, key=lambda who: alphabetical(season.names[who]))]
    groups = _parted(groups[0], first(groups[0]))
    parted_by: dict[str, dict[str, Fraction | int]] = {}
    for tie_break in ranking.breaks:
        level, groups = groups, []
        for group in level:
            worth = season.measure(tie_break)(group)
            groups += (parts := _parted(group, worth))
            if len(parts) > 1:
                figures = parted_by.setdefault(tie_break, {})
                figures |= {season.names[who]: worth[who] for who in group}

    dropped = {identity(each.name) for each in events[0].entrants if each.has_left}
    under_way = any(tally.played for tally in season.tallies.values())
    lines: list[Line] = []
    for count, group in enumerate(groups, start=1):
        place = count if ranking.share_places else len(lines) + 1
        for who in group:
            tally = season.tallies[who]
            lines.append(
                Line(
                    name=season.names[who],
                    place=place,
                    wins=tally.wins,
                    points=sum(game.points or 0 for game in tally.games),
                    difference=sum(game.difference or 0 for game in tally.games),
                    played=tally.played,
                    byes=tally.byes,
                    with_byes=tally.worth[ranking.by],
                    prize=place if place <= PRIZES and under_way and tally.played else None,
                    tied=len(group) > 1,
                    dropped=len(events) == 1 and who in dropped,
                )
            )
    is_final = all(event.is_over for event in events)
    return Standings(lines, ranking, is_knockout, is_final, parted_by)


def _parted(level: list[str], worth: Mapping[str, Fraction | int]) -> list[list[str]]:
    ordered = sorted(level, key=lambda who: -worth[who])
    return [list(group) for _, group in groupby(ordered, key=worth.__getitem__)]


def _round_reached(event: Event, level: Sequence[str]) -> dict[str, int]:
    reached = dict.fromkeys(level, 0)
    for each in event.rounds:
        seated = [name for table in each.tables for name in table.names]
        through = [name for table in each.tables for name in table.winners]
        # Still to play is further than beaten, and not as far as through.
        waiting = [name for table in each.waiting for name in table.names]
        for step, group in enumerate((seated, waiting, through + each.sitting_out)):
            reached |= dict.fromkeys(map(identity, group), 3 * each.number + step)
    if champion := bracket(event).champion.name:
        reached[identity(champion)] = 3 * len(event.rounds) + 3
    return reached


class _Season:
    def __init__(self, events: Sequence[Event]) -> None:
        self.names: dict[str, str] = {}
        self.tallies: dict[str, Tally] = defaultdict(Tally)
        self._who = {each.name: identity(each.name) for event in events for each in event.entrants}
        for event in events:
            for name, night in tallies(event).items():
                self.names.setdefault(self._who[name], name)
                total = self.tallies[self._who[name]]
                total.games += night.games
                total.played += night.played
                total.wins += night.wins
                total.byes += night.byes
                total.worth = {m: total.worth.get(m, 0) + it for m, it in night.worth.items()}

    def measure(self, name: str) -> _Measure:
        if name == TieBreak.HEAD_TO_HEAD:
            return self._head_to_head
        if name == TieBreak.OPPONENTS:
            return self._opponents
        return lambda level: {who: self.tallies[who].worth[name] for who in level}

    def _head_to_head(self, level: Sequence[str]) -> Counter[str]:
        """Wins less losses, among only those who are level."""
        net = Counter(dict.fromkeys(level, 0))
        for who in level:
            for game in self.tallies[who].games:
                for winner in (self._who[name] for name in game.beaten_by):
                    if winner in net:
                        net[winner] += 1
                        net[who] -= 1
        return net

    def _opponents(self, level: Sequence[str]) -> dict[str, Fraction]:
        """The share of their games that one's opponents won, on average."""
        shares = {who: Fraction(it.wins, it.played or 1) for who, it in self.tallies.items()}
        worth = {}
        for who in level:
            met = [self._who[name] for game in self.tallies[who].games for name in game.opponents]
            worth[who] = Fraction(sum(shares.get(other, 0) for other in met), len(met) or 1)
        return worth
