from collections import Counter
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest
from parties import (
    TournamentError,
    add,
    assert_all_placed,
    assert_sitting_out_is_fair,
    drop,
    most_pairs,
    opponents,
    partners,
    party,
    play,
    seed_of,
)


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


@pytest.mark.parametrize("players", [4, 5, 8, 9, 12, 13, 16, 17, 20])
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


@pytest.mark.parametrize("meetings", [2, 3])
@pytest.mark.parametrize("teams", [2, 3, 4, 7, 10])
def test_with_more_meetings_all_meet_once_before_any_meet_again(teams, meetings):
    event, pairs = party("round-robin", teams, meetings=meetings), teams * (teams - 1) // 2
    once = teams if teams % 2 else teams - 1
    assert list(opponents(event).values()) == [meetings] * pairs
    assert len(event.rounds) == meetings * once
    assert_all_placed(event)
    del event.rounds[once:]
    assert list(opponents(event).values()) == [1] * pairs


@pytest.mark.parametrize("teams", [4, 5, 8])
def test_a_double_round_robin_stays_double_as_teams_come_and_go(teams):
    event = play(party("round-robin", teams, meetings=2), 2)
    add(event, "E99")
    drop(play(event, 2), "E1")
    met = [times for pair, times in opponents(event).items() if "E1" not in pair]
    assert met == [2] * (teams * (teams - 1) // 2)


def test_at_tables_of_three_teams_everyone_meets_twice_if_asked():
    met = opponents(party("round-robin", 7, table=(9, 3), meetings=2))
    assert len(met) == 21 and min(met.values()) >= 2


def test_a_double_round_robin_may_be_cut_short_but_not_drawn_out():
    assert sorted(opponents(party("round-robin", 4, 4, meetings=2)).values()) == [1] * 4 + [2] * 2
    with pytest.raises(TournamentError, match="at most 6 rounds"):
        party("round-robin", 4, 7, meetings=2)


def deals_beyond_a_fair_share(event):
    excess = Counter(event.first_dealer(table) for table in event.tables())
    for table in event.tables():
        excess.subtract(dict.fromkeys(table.names, Fraction(1, len(table.names))))
    return excess


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("form", "count", "rounds", "table"),
    [
        *(("round-robin", count, None, (4, 2)) for count in (3, 4, 7, 12)),
        ("round-robin", 40, 6, (4, 2)),
        ("round-robin", 9, 4, (9, 3)),
        *(("rotation", count, None, (4, 2)) for count in (5, 8, 9, 13)),
        ("rotation", 30, 8, (4, 2)),
        ("rotation", 14, 6, (6, 2)),
    ],
)
def test_the_first_deal_is_shared_to_within_one_game(form, count, rounds, table, seed):
    excess = deals_beyond_a_fair_share(party(form, count, rounds, table=table, seed=seed))
    assert max(map(abs, excess.values())) < 1


def test_the_first_deal_stays_fair_after_a_late_arrival():
    event = play(party("round-robin", 9), 2)
    add(event, "E99")
    assert max(map(abs, deals_beyond_a_fair_share(event).values())) < 1


def test_two_who_meet_twice_each_deal_first_once():
    event = party("round-robin", 6, meetings=2)
    deals = {(frozenset(table.names), event.first_dealer(table)) for table in event.tables()}
    assert len(deals) == 30


def test_in_a_knockout_the_first_deal_goes_to_whoever_has_had_it_less():
    event, had = party("knockout", 32), Counter()
    announced = [event.first_dealer(table) for table in event.rounds[0].tables]
    for table in play(event).tables():
        assert had[event.first_dealer(table)] == min(had[name] for name in table.names)
        had[event.first_dealer(table)] += 1
    assert [event.first_dealer(table) for table in event.rounds[0].tables] == announced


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
