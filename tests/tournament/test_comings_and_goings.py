from copy import deepcopy
from random import Random

import pytest
from parties import (
    CALLED_OFF,
    TournamentError,
    add,
    assert_all_placed,
    assert_sitting_out_is_fair,
    drop,
    enter,
    event_text,
    opponents,
    partners,
    party,
    play,
    printout,
    read_event,
    record,
    seed_of,
    standings,
)


@pytest.mark.parametrize("count", [20, 21])
@pytest.mark.parametrize("form", ["round-robin", "progressive", "rotation"])
def test_an_arrival_and_a_departure_keep_the_rounds_played(form, count):
    event = play(party(form, count, 8), 2)
    add(event, "E99")
    played = deepcopy(play(event, 2).rounds[:4])
    drop(event, "E3")
    assert play(event).rounds[:4] == played and len(event.rounds) == 8
    assert any("E99" in table.names for table in event.rounds[2].tables)
    assert "E3" not in event.present(5)
    assert_all_placed(event)
    assert_sitting_out_is_fair(event)
    if form != "progressive":
        assert max((partners if form == "rotation" else opponents)(event).values()) == 1


@pytest.mark.parametrize("teams", [5, 8, 11])
def test_a_late_team_still_meets_everyone_once(teams):
    event = play(party("round-robin", teams), 2)
    add(event, "E99")
    assert list(opponents(event).values()) == [1] * (teams * (teams + 1) // 2)
    assert len(event.rounds) == 2 + teams


@pytest.mark.parametrize("teams", [6, 7, 12])
def test_after_a_drop_out_the_rest_all_meet_in_no_more_rounds(teams):
    event = play(party("round-robin", teams), 2)
    rounds = len(event.rounds)
    drop(event, "E1")
    met = [times for pair, times in opponents(event).items() if "E1" not in pair]
    assert met == [1] * ((teams - 1) * (teams - 2) // 2) and len(event.rounds) <= rounds


def under_way(form, count, rounds, number=1, table=(4, 2)):
    """A night with one result in from this round."""
    event = play(party(form, count, rounds, table=table), number - 1)
    first = event.round(number).tables[0]
    enter(event, number, first, range(len(first.sides)))
    return event


@pytest.mark.parametrize("is_told", [False, True])
@pytest.mark.parametrize("number", [1, 2, 4])
@pytest.mark.parametrize(
    ("form", "count", "table"),
    [
        ("round-robin", 7, (4, 2)),
        ("progressive", 7, (4, 2)),
        ("progressive", 8, (9, 3)),
        ("rotation", 11, (4, 2)),
    ],
)
def test_a_latecomer_plays_those_who_are_sitting_out(form, count, table, number, is_told):
    event = under_way(form, count, 4, number, table)
    before = deepcopy(event.round(number))
    add(event, "E99", number if is_told else None)
    *others, new = event.round(number).tables
    assert others == before.tables and new.number == len(others) + 1
    assert sorted(new.names) == sorted([*before.sitting_out, "E99"])
    assert_all_placed(play(event))
    assert len(event.rounds) == 4
    if form == "round-robin":
        assert max(opponents(event).values()) == 1


def test_a_latecomer_who_fills_the_bye_adds_no_round():
    event = under_way("round-robin", 7, None)
    add(event, "E99")
    assert list(opponents(event).values()) == [1] * 28 and len(event.rounds) == 7


def test_two_latecomers_may_play_each_other():
    event = under_way("round-robin", 6, 3)
    with pytest.raises(TournamentError, match="too few are free"):
        add(deepcopy(event), "E98", 1)
    add(event, "E98")
    add(event, "E99", 1)
    assert event.rounds[0].tables[-1].names == ["E98", "E99"]
    assert_all_placed(event)


def test_a_latecomer_is_not_given_someone_who_is_not_there():
    event = under_way("round-robin", 7, 3)
    drop(event, event.rounds[0].sitting_out[0])
    add(event, "E98", 2)
    add(event, "E99")
    assert len(event.rounds[0].tables) == 3


def test_a_latecomer_cannot_join_a_round_that_another_has_followed():
    with pytest.raises(TournamentError, match="can still change is round 3"):
        add(under_way("round-robin", 7, 4, 2), "E99", 1)


def test_someone_may_leave_and_come_back():
    event = play(party("progressive", 6, 5), 1)
    drop(event, "e2")
    add(play(event, 2), "E2")
    assert ["E2" in event.present(n) for n in range(1, 6)] == [True, False, False, True, True]
    assert_all_placed(play(event))


def test_a_game_left_unfinished_can_be_called_off():
    event = party("progressive", 4, 3)
    first, second = event.rounds[0].tables
    enter(event, 1, first, [25, 0])
    assert "still needs its result" in drop(event, second.names[0])[-1]
    record(event, 1, second, CALLED_OFF)
    byes = {line.name: line.byes for line in standings([event]).lines}
    assert [byes[name] for name in second.names] == [0, 1] and len(event.rounds) == 2


@pytest.mark.parametrize("form", ["progressive", "knockout"])
def test_a_correction_reseats_only_a_round_that_has_not_begun(form):
    event = play(party(form, 8), 1)
    table = event.rounds[0].tables[0]
    loser = max(table.names, key=seed_of)
    enter(event, 1, table, [25 * (name == loser) for name in table.names])
    moved_to = next(each for each in event.rounds[1].tables if loser in each.names)
    assert form == "knockout" or moved_to.number == 2
    played = deepcopy(play(event, 1).rounds[1])
    enter(event, 1, table, [25 * (name != loser) for name in table.names])
    assert event.rounds[1] == played


def test_a_late_team_in_a_knockout_plays_the_last_with_a_bye():
    event = party("knockout", 6)
    enter(event, 1, event.rounds[0].tables[0], [25, 0])
    before = deepcopy(event.rounds[0].tables)
    add(event, "E7")
    assert event.rounds[0].tables[:2] == before and event.rounds[0].tables[2].names == ["E2", "E7"]
    add(event, "E8", 1)
    with pytest.raises(TournamentError, match="no free place"):
        add(event, "E9")


def test_a_drop_out_from_a_knockout_is_a_walkover():
    event = play(party("knockout", 8), 1)
    drop(event, "E1")
    assert event.rounds[1].sitting_out == ["E4"]
    assert sorted(play(event).rounds[2].tables[0].names) == ["E2", "E4"]


@pytest.mark.parametrize("seed", range(24))
def test_no_run_of_changes_loses_a_result_or_spoils_the_file(seed, tmp_path):
    chance, file = Random(seed), tmp_path / "night.toml"
    form = ["round-robin", "progressive", "rotation", "knockout"][seed % 4]
    table = (6, 3) if seed % 3 == 0 and form != "round-robin" else (4, 2)
    length = None if form == "knockout" else 3
    event, results = party(form, chance.randint(6, 13), length, seed=seed, table=table), {}
    for step in range(25):
        file.write_text(event_text(event), encoding="utf-8")
        roll = chance.random()
        try:
            if roll < 0.1:
                add(event, f"E{chance.randint(1, 20)}")
            elif roll < 0.2:
                drop(event, chance.choice(event.entrants).name)
            elif games := [(r.number, t) for r in event.rounds for t in r.tables]:
                waiting = [game for game in games if not game[1].result]
                number, game = waiting[0] if waiting and roll < 0.8 else chance.choice(games)
                enter(event, number, game, chance.sample(range(-50, 50), len(game.sides)))
                results[number, game.number] = deepcopy(game)
        except TournamentError:
            event = read_event(file)
        assert {
            (r.number, t.number): t for r in event.rounds for t in r.tables if t.result
        } == results
        if step % 8 == 0:
            file.write_text(event_text(event), encoding="utf-8")
            assert read_event(file) == event
    assert printout(event).endswith("</html>\n")


def test_an_arrival_before_a_progressive_night_starts_moves_nobody():
    event = party("progressive", 8)
    printed = deepcopy(event.rounds[0].tables)
    add(event, "E9")
    waiting = event.rounds[0].sitting_out
    add(event, "E10")
    assert waiting == ["E9"] and event.rounds[0].tables[:4] == printed
