"""The standings: each entrant's games added up, and their places after any tie-breaks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby
from typing import NamedTuple

from .event import CALLED_OFF, Event, Ranking, SeatedTable
from .names import alphabetical
from .schedules.knockout import bracket
from .season import Season
from .terms import PRIZES, PartyFormat, RankBy, TieBreak

_Figures = dict[str, dict[str, list[Fraction | int]]]


class PlayedGame(NamedTuple):
    """One game, as one entrant had it."""

    won: bool
    points: int | None
    difference: int | None  # Against the best of the other sides.
    opponents: tuple[str, ...]
    beaten_by: tuple[str, ...]


@dataclass
class Tally:
    """One entrant's games, added up."""

    games: list[PlayedGame] = field(default_factory=list)
    played: int = 0
    wins: int = 0
    byes: int = 0
    unscored: int = 0  # Games of which only the winner is known.
    # Totals in which each bye is worth the entrant's own average game, and each unscored game
    # the average win or loss.
    worth: dict[str, Fraction] = field(default_factory=dict)


class Averages(NamedTuple):
    """The usual figures for a win and for a loss, as the games with scores show them."""

    winning: Fraction
    losing: Fraction
    won_by: Fraction
    lost_by: Fraction  # Below zero.

    @classmethod
    def of(cls, events: Sequence[Event]) -> "Averages":
        games = [
            sorted(table.result.scores, reverse=True)
            for event in events
            for table in event.tables()
            if table.result and len(set(table.result.scores)) > 1
        ]
        if not games:
            return cls(*map(Fraction, (events[0].rules.ending.target or 1, 0, 0, 0)))
        losses = [(score, best) for best, *rest in games for score in rest]
        return cls(
            winning=Fraction(sum(scores[0] for scores in games), len(games)),
            losing=Fraction(sum(score for score, _ in losses), len(losses)),
            won_by=Fraction(sum(scores[0] - scores[1] for scores in games), len(games)),
            lost_by=Fraction(sum(score - best for score, best in losses), len(losses)),
        )


class Line(NamedTuple):
    """One entrant's line of the standings. Its fields are those of the JSON and the CSV."""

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
    parted_by: _Figures  # By tie-break and name: the figure at each time that it told some apart.
    season: Season
    stand_ins: Averages | None  # What a game with no scores counted as, beside games with them.

    @property
    def counts_byes(self) -> bool:
        return not self.by_round_reached and any(line.byes for line in self.lines)


def standings(events: Sequence[Event], ranking: Ranking | None = None) -> Standings:
    """The standings of one event, or of several as a season."""
    ranking = ranking or events[0].ranking
    season, averages = Season(events), Averages.of(events)
    totals = _Totals(season, averages)
    is_knockout = len(events) == 1 and events[0].format is PartyFormat.KNOCKOUT
    everyone = sorted(totals.tallies, key=alphabetical)
    first = _round_reached(events[0]) if is_knockout else totals.measure(ranking.by, everyone)
    parted_by: _Figures = {}
    groups = [
        part
        for level in _parted(everyone, first)
        for part in _tie_broken(level, ranking.breaks, totals, parted_by)
    ]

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
                    prize=place if place <= PRIZES and tally.played else None,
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
    """These entrants in order, with any who are still level together.

    Each smaller tie starts again from the first tie-break, as head-to-head may now part it.
    """
    for tie_break in breaks if len(level) > 1 else ():
        worth = totals.measure(tie_break, level)
        if len(parts := _parted(level, worth)) > 1:
            for who in level:
                parted_by.setdefault(tie_break, {}).setdefault(who, []).append(worth[who])
            return [it for part in parts for it in _tie_broken(part, breaks, totals, parted_by)]
    return [level]


def _parted(level: list[str], worth: Mapping[str, Fraction | int]) -> list[list[str]]:
    """These entrants in groups of equal worth, the highest first."""
    ordered = sorted(level, key=lambda who: -worth[who])
    return [list(group) for _, group in groupby(ordered, key=worth.__getitem__)]


def _round_reached(event: Event) -> dict[str, int]:
    """A figure for each entrant, which is higher the further they got in a knockout."""
    reached = {entrant.name: 0 for entrant in event.entrants}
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
            for name, night in _tallies(event, averages).items():
                total = self.tallies[self._who[name]]
                total.games += night.games
                total.played += night.played
                total.wins += night.wins
                total.byes += night.byes
                total.unscored += night.unscored
                total.worth = {m: total.worth.get(m, 0) + it for m, it in night.worth.items()}
        self._shares = {who: Fraction(it.wins, it.played or 1) for who, it in self.tallies.items()}

    def measure(self, name: str, level: Sequence[str]) -> Mapping[str, Fraction | int]:
        """What each of these level entrants is worth by one measure."""
        if name == TieBreak.HEAD_TO_HEAD:
            return self._head_to_head(level)
        if name == TieBreak.OPPONENTS:
            return self._opponents(level)
        return {who: self.tallies[who].worth[name] for who in level}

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


def _tallies(event: Event, averages: Averages) -> dict[str, Tally]:
    found = {entrant.name: Tally() for entrant in event.entrants}
    for table in event.tables():
        for name, game in _games(table):
            found[name].games.append(game)
    byes, begun = _byes(event), event.last_begun
    points = [g.points for each in found.values() for g in each.games if g.points is not None]
    # Someone who has had only byes has no average yet, and is given the room's.
    sides = event.rules.sides
    unscored_mean = (averages.winning + averages.losing * (sides - 1)) / sides
    usual = {
        "wins": Fraction(1, sides),
        "points": Fraction(sum(points), len(points)) if points else unscored_mean,
        "difference": Fraction(0),
    }
    for entrant in event.entrants:
        tally = found[entrant.name]
        tally.played, tally.wins = len(tally.games), sum(game.won for game in tally.games)
        tally.byes = byes[entrant.name]
        if entrant.card:
            tally.wins, tally.played = entrant.card
            tally.byes = max(0, event.rounds_present(entrant) - tally.played)
        elif event.format is PartyFormat.ROUND_ROBIN and event.length is None and entrant.joins:
            # A late arrival makes up the games missed, while the others have extra byes.
            missed = sum(not entrant.is_in(n) for n in range(1, min(max(entrant.joins), begun + 1)))
            if event.is_over and not entrant.has_left:
                tally.byes += missed
        scored = [game for game in tally.games if game.points is not None]
        tally.unscored = max(0, tally.played - len(scored))
        won = min(tally.unscored, max(0, tally.wins - sum(game.won for game in scored)))
        lost = tally.unscored - won
        totals = {
            "wins": Fraction(tally.wins),
            "points": sum(game.points or 0 for game in scored)
            + (won * averages.winning + lost * averages.losing),
            "difference": sum(game.difference or 0 for game in scored)
            + (won * averages.won_by + lost * averages.lost_by),
        }
        for measure, total in totals.items():
            average = total / tally.played if tally.played else usual[measure]
            tally.worth[measure] = total + average * tally.byes
    return {each.name: found[each.name] for each in event.entrants if each.joins or each.card}


def _games(table: SeatedTable) -> Iterator[tuple[str, PlayedGame]]:
    if table.result is None or table.result == CALLED_OFF:
        return
    scores, winner = table.result
    for at, side in enumerate(table.sides):
        points = scores[at] if scores else None
        ahead = scores[at] - max(scores[:at] + scores[at + 1 :]) if scores else None
        opponents = tuple(name for name in table.names if name not in side)
        game = PlayedGame(
            at == winner, points, ahead, opponents, () if at == winner else table.winners
        )
        yield from ((name, game) for name in side)


def _byes(event: Event) -> Counter[str]:
    byes: Counter[str] = Counter()
    for each in event.rounds:
        if each.has_begun or not each.tables:
            byes.update(each.sitting_out)
        for table in each.tables:
            if table.result == CALLED_OFF:
                # Whoever left without finishing the game has missed it, which is no bye.
                stayed = event.present(each.number + 1)
                byes.update(name for name in table.names if name in stayed)
    return byes
