from itertools import combinations
from random import Random

import pytest
from parties import (
    assert_all_placed,
    assert_sitting_out_is_fair,
    opponents,
    partners,
    party,
    play,
    seed_of,
)

from fortyfives_rules.tournament.schedules.matching import most_pairs
from fortyfives_rules.tournament.terms import TournamentError


@pytest.mark.parametrize("teams", range(2, 16))
def test_in_a_round_robin_everyone_meets_once(teams):
    event = party("round-robin", teams)
    assert list(opponents(event).values()) == [1] * (teams * (teams - 1) // 2)
    assert len(event.rounds) == (teams if teams % 2 else teams - 1)
    assert_all_placed(event)
    assert_sitting_out_is_fair(event)


@pytest.mark.parametrize(
    ("teams", "rounds", "table"),
    [(300, 25, (4, 2)), (13, 5, (4, 2)), (9, 4, (9, 3)), (20, 5, (9, 3)), (16, 5, (4, "none"))],
)
def test_a_shorter_round_robin_has_no_rematch(teams, rounds, table):
    event = party("round-robin", teams, rounds, table=table)
    assert len(event.rounds) == rounds and max(opponents(event).values()) == 1
    assert_all_placed(event)
    assert_sitting_out_is_fair(event)


@pytest.mark.parametrize("teams", [3, 4, 7, 10])
def test_at_tables_of_three_teams_everyone_still_meets(teams):
    event = party("round-robin", teams, table=(9, 3))
    assert len(opponents(event)) == teams * (teams - 1) // 2
    assert_sitting_out_is_fair(event)


@pytest.mark.parametrize(("teams", "rounds", "table"), [(6, 6, (4, 2)), (6, 2, (9, 3))])
def test_rounds_that_would_force_a_rematch_are_refused(teams, rounds, table):
    with pytest.raises(TournamentError, match="without a rematch"):
        party("round-robin", teams, rounds, table=table)


@pytest.mark.parametrize("players", [4, 5, 8, 12, 13, 16, 17, 20])
def test_a_full_rotation_is_perfect(players):
    event, pairs = party("rotation", players), players * (players - 1) // 2
    assert list(partners(event).values()) == [1] * pairs
    assert list(opponents(event).values()) == [2] * pairs
    assert_sitting_out_is_fair(event)


@pytest.mark.parametrize("players", [*range(16, 28), 41, 60, 599])
def test_a_short_rotation_repeats_no_partner_and_no_opponent_thrice(players):
    event = party("rotation", players, 8, seed=players)
    assert max(partners(event).values()) == 1 and max(opponents(event).values()) <= 2
    assert_all_placed(event)
    assert_sitting_out_is_fair(event)


@pytest.mark.parametrize(
    ("table", "sides"), [((9, 3), [3, 3, 3]), ((6, 2), [3, 3]), ((5, "none"), [1] * 5)]
)
def test_a_rotations_tables_come_from_the_rules(table, sides):
    event = party("rotation", 31, 3, table=table)
    assert all([*map(len, each.sides)] == sides for each in event.tables())
    assert_sitting_out_is_fair(event)


def test_the_seed_decides_the_seating():
    one, same, other = (party("rotation", 30, 4, seed=seed).rounds for seed in (1, 1, 2))
    assert one == same != other


@pytest.mark.parametrize(("teams", "table"), [(10, (4, 2)), (12, (9, 3))])
def test_winners_move_up_and_deal_and_losers_stay(teams, table):
    chance = Random(1)
    event = play(
        party("progressive", teams, 6, table=table), score=lambda _: chance.randrange(9999)
    )
    assert len(event.rounds) == 6
    for last, following in zip(event.rounds, event.rounds[1:], strict=False):
        for each in last.tables:
            assert following.table(each.number % len(last.tables) + 1).sides[0] == each.winners
            assert set(each.names) - set(each.winners) < set(following.table(each.number).names)


@pytest.mark.parametrize(("teams", "table"), [(3, (4, 2)), (9, (4, 2)), (11, (9, 3))])
def test_a_progressive_night_sits_people_out_in_turn(teams, table):
    event = play(party("progressive", teams, table=table))
    assert len(event.rounds) == 25
    assert_all_placed(event)
    assert_sitting_out_is_fair(event)


def test_a_knockout_keeps_the_best_seeds_apart():
    games = [
        sorted(sorted(map(seed_of, table.names)) for table in each.tables)
        for each in play(party("knockout", 8)).rounds
    ]
    assert games == [[[1, 8], [2, 7], [3, 6], [4, 5]], [[1, 4], [2, 3]], [[1, 2]]]


@pytest.mark.parametrize("sides", [2, 3, 4])
@pytest.mark.parametrize("teams", [4, 5, 6, 8, 11, 17, 26])
def test_a_knockout_has_full_tables_and_byes_for_the_best(teams, sides):
    event = play(party("knockout", teams, table=(2 * sides, sides)))
    assert all(len(table.sides) == sides for table in event.tables())
    byes = event.rounds[0].sitting_out
    assert [*map(seed_of, byes)] == [*range(1, len(byes) + 1)]
    all_byes = [name for each in event.rounds for name in each.sitting_out]
    assert len(all_byes) == len(set(all_byes))
    assert [table.winners for table in event.rounds[-1].tables] == [("E1",)]


def test_pairing_finds_as_many_games_as_trying_every_way():
    def most(games):
        if not games:
            return 0
        return max(most(games[1:]), 1 + most([g for g in games if not set(g) & set(games[0])]))

    chance = Random(45)
    for _ in range(200):
        games = [pair for pair in combinations("abcdefghij", 2) if chance.random() < 0.25]
        may_meet = {
            name: [b if a == name else a for a, b in games if name in (a, b)]
            for name in "abcdefghij"
        }
        mate = most_pairs(may_meet)
        assert all(mate[other] == name and other in may_meet[name] for name, other in mate.items())
        assert len(mate) == 2 * most(games)
