from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from .event import CALLED_OFF, Event, Table
from .terms import Format


class Game(NamedTuple):
    """One game, as one entrant had it."""

    won: bool
    points: int | None
    difference: int | None  # Against the best of the other sides.
    opponents: tuple[str, ...]
    beaten_by: tuple[str, ...]


@dataclass
class Tally:
    games: list[Game] = field(default_factory=list)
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


def tallies(event: Event, averages: Averages) -> dict[str, Tally]:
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
        elif event.format is Format.ROUND_ROBIN and event.length is None and entrant.joins:
            # A late arrival makes up the games missed, while the others have extra byes.
            missed = sum(not entrant.is_in(n) for n in range(1, min(max(entrant.joins), begun + 1)))
            tally.byes += missed * (not entrant.has_left and event.is_over)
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


def _games(table: Table) -> Iterator[tuple[str, Game]]:
    if table.result is None or table.result == CALLED_OFF:
        return
    scores, winner = table.result
    for at, side in enumerate(table.sides):
        points = scores[at] if scores else None
        ahead = scores[at] - max(scores[:at] + scores[at + 1 :]) if scores else None
        opponents = tuple(name for name in table.names if name not in side)
        game = Game(at == winner, points, ahead, opponents, () if at == winner else table.winners)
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
