"""Tournaments to test, and the one place where these tests reach inside the package."""

from collections import Counter
from functools import cache
from itertools import combinations, product

import fortyfives_rules as ff
from fortyfives_rules.tournament.changes import add, drop, rename
from fortyfives_rules.tournament.event import (
    CALLED_OFF,
    Entrant,
    Ranking,
    Round,
    SeatedTable,
    TableResult,
)
from fortyfives_rules.tournament.pages import printout
from fortyfives_rules.tournament.reports import standings_csv
from fortyfives_rules.tournament.results import DeskHistory, ResultChange, hand_in, record
from fortyfives_rules.tournament.schedules import repeats
from fortyfives_rules.tournament.schedules.round_robin import most_pairs
from fortyfives_rules.tournament.season import Season
from fortyfives_rules.tournament.standings import standings
from fortyfives_rules.tournament.starting import qualifiers, start
from fortyfives_rules.tournament.stored import changing, event_text, read_event
from fortyfives_rules.tournament.terms import PartyFormat, RankBy, TournamentError

__all__ = [
    "CALLED_OFF",
    "DeskHistory",
    "Entrant",
    "PartyFormat",
    "RankBy",
    "Ranking",
    "ResultChange",
    "Round",
    "Season",
    "SeatedTable",
    "TableResult",
    "TournamentError",
    "add",
    "changing",
    "drop",
    "event_text",
    "hand_in",
    "most_pairs",
    "printout",
    "qualifiers",
    "read_event",
    "record",
    "rename",
    "repeats",
    "standings",
    "standings_csv",
    "start",
]


@cache
def rules(players=4, teams=2):
    return ff.load("irish-25", {"table.players": players, "table.teams": teams})


def party(form, count, rounds=None, *, seed=1, table=(4, 2), ranking=None, meetings=1):
    """Entrants are called E1, E2 and so on."""
    entrants = [Entrant(f"E{number}") for number in range(1, count + 1)]
    return start(
        "Night",
        PartyFormat(form),
        rules(*table),
        entrants,
        seed=seed,
        length=rounds,
        ranking=ranking,
        meetings=meetings,
    )


def seed_of(name):
    return int(name[1:])


def enter(event, number, table, scores):
    return record(event, number, table, table.outcome(scores))


def play(event, rounds=1000, score=lambda name: 100 - seed_of(name)):
    """Play some rounds. Unless told otherwise, the lower number always wins."""
    while rounds and (current := event.current):
        for number in [table.number for table in current.waiting]:
            table = event.round(current.number).table(number)
            enter(event, current.number, table, [score(side[0]) for side in table.sides])
        rounds -= 1
    return event


def partners(event):
    sides = (side for table in event.tables() for side in table.sides)
    return Counter(frozenset(pair) for side in sides for pair in combinations(side, 2))


def opponents(event):
    facing = (two for table in event.tables() for two in combinations(table.sides, 2))
    return Counter(frozenset(pair) for two in facing for pair in product(*two))


def assert_all_placed(event):
    for each in event.rounds:
        placed = [name for table in each.tables for name in table.names] + each.sitting_out
        assert sorted(placed) == sorted(event.present(each.number))
        assert all(len(table.names) == event.shape.table for table in each.tables)


def assert_sitting_out_is_fair(event):
    times = Counter()
    for each in event.rounds:
        assert len(each.sitting_out) < event.shape.table
        times.update(each.sitting_out)
        if any(times[name] == 2 for name in each.sitting_out):
            assert all(times[name] for name in event.present(each.number))
