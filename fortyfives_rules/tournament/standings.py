from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from itertools import groupby
from typing import NamedTuple

from .event import Event, Ranking
from .names import alphabetical
from .schedules.knockout import bracket
from .season import Season
from .tally import Averages, Tally, tallies
from .terms import PRIZES, Format, RankBy, TieBreak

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


_Figures = dict[str, dict[str, list[Fraction | int]]]


class Standings(NamedTuple):
    lines: list[Line]
    ranking: Ranking
    by_round_reached: bool
    is_final: bool
    parted_by: _Figures  # By tie-break and name: the figure at each time that it told some apart.
    season: Season
    stand_ins: Averages | None  # What a game with no scores counted as, beside games with them.

    @property
    def counts_byes(self) -> bool:
        return not self.by_round_reached and any(line.byes for line in self.lines)


def standings(events: Sequence[Event], ranking: Ranking | None = None) -> Standings:
    """Several events make a season."""
    ranking = ranking or events[0].ranking
    season, averages = Season(events), Averages.of(events)
    totals = _Totals(season, averages)
    is_knockout = len(events) == 1 and events[0].format is Format.KNOCKOUT
    first = partial(_round_reached, events[0]) if is_knockout else totals.measure(ranking.by)
    everyone = sorted(totals.tallies, key=alphabetical)
    parted_by: _Figures = {}
    groups = [
        part
        for level in _parted(everyone, first(everyone))
        for part in _tie_broken(level, ranking.breaks, totals, parted_by)
    ]

    under_way = any(tally.played for tally in totals.tallies.values())
    lines: list[Line] = []
    for count, group in enumerate(groups, start=1):
        place = count if ranking.share_places else len(lines) + 1
        for who in group:
            tally = totals.tallies[who]
            lines.append(
                Line(
                    name=who,
                    place=place,
                    wins=tally.wins,
                    points=sum(game.points or 0 for game in tally.games),
                    difference=sum(game.difference or 0 for game in tally.games),
                    played=tally.played,
                    byes=tally.byes,
                    with_byes=tally.worth[ranking.by],
                    prize=place if place <= PRIZES and under_way and tally.played else None,
                    tied=len(group) > 1,
                    dropped=season.has_left[who],
                )
            )
    is_final = all(event.is_over for event in events)
    has_scores = any(line.points for line in lines)
    goes_by_points = ranking.by is RankBy.POINTS and not is_knockout
    scores_count = goes_by_points or (has_scores and {"points", "difference"} & parted_by.keys())
    stands_in = scores_count and any(tally.unscored for tally in totals.tallies.values())
    return Standings(
        lines, ranking, is_knockout, is_final, parted_by, season, averages if stands_in else None
    )


def _tie_broken(
    level: list[str], breaks: Sequence[TieBreak], totals: "_Totals", parted_by: _Figures
) -> list[list[str]]:
    """Each smaller tie starts again from the first tie-break, as head-to-head may now part it."""
    for tie_break in breaks if len(level) > 1 else ():
        worth = totals.measure(tie_break)(level)
        if len(parts := _parted(level, worth)) > 1:
            for who in level:
                parted_by.setdefault(tie_break, {}).setdefault(who, []).append(worth[who])
            return [it for part in parts for it in _tie_broken(part, breaks, totals, parted_by)]
    return [level]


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
            reached |= dict.fromkeys(group, 3 * each.number + step)
    if champion := bracket(event).champion.name:
        reached[champion] = 3 * len(event.rounds) + 3
    return reached


class _Totals:
    """Each entrant's nights added together, and the measures that places go by."""

    def __init__(self, season: Season, averages: Averages) -> None:
        self.tallies: dict[str, Tally] = defaultdict(Tally)
        self._who = season.who
        for event in season.events:
            for name, night in tallies(event, averages).items():
                total = self.tallies[self._who[name]]
                total.games += night.games
                total.played += night.played
                total.wins += night.wins
                total.byes += night.byes
                total.unscored += night.unscored
                total.worth = {m: total.worth.get(m, 0) + it for m, it in night.worth.items()}
        self._shares = {who: Fraction(it.wins, it.played or 1) for who, it in self.tallies.items()}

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
        worth = {}
        for who in level:
            met = [self._who[name] for game in self.tallies[who].games for name in game.opponents]
            worth[who] = Fraction(sum(self._shares.get(other, 0) for other in met), len(met) or 1)
        return worth
