import csv
from fractions import Fraction

import pytest
from parties import (
    RankBy,
    Ranking,
    Round,
    SeatedTable,
    TableResult,
    add,
    enter,
    hand_in,
    party,
    play,
    qualifiers,
    rules,
    standings,
    standings_csv,
)


def league(*games):
    """Each game is a round of its own: two entrants' numbers, then their scores."""
    event = party("round-robin", 4, 3)
    event.rounds = []
    for number, (one, other, *scores) in enumerate(games, start=1):
        table = SeatedTable(1, ((f"E{one}",), (f"E{other}",)))
        table.result = table.outcome(scores)
        event.rounds.append(Round(number, [table], []))
    return event


def places(event, by="wins", breaks=None, share=False):
    ranking = Ranking(RankBy(by)).amended(None, breaks, share)
    return {line.name: line.place for line in standings([event], ranking).lines}


@pytest.mark.parametrize(
    ("by", "breaks", "expected"),
    [
        ("wins", None, [2, 1, 4, 3]),
        ("wins", ["head to head"], [1, 2, 3, 3]),
        ("wins", ["none"], [1, 1, 3, 3]),
        ("wins", ["difference"], [2, 1, 4, 3]),
        ("points", None, [2, 1, 4, 3]),
    ],
)
def test_tie_breaks(by, breaks, expected):
    event = league((1, 2, 120, 110), (2, 3, 120, -20), (4, 3, 50, 50))
    assert places(event, by, breaks) == dict(zip(["E1", "E2", "E3", "E4"], expected, strict=True))


def test_head_to_head_is_tried_again_within_a_smaller_tie():
    # Each of three beat one other. Points part E1, and of the two still level E3 beat E2.
    event = league((1, 3, 120, 60), (3, 2, 120, 60), (2, 1, 120, 110))
    assert places(event, breaks=["head-to-head", "points"]) == {"E1": 1, "E3": 2, "E2": 3, "E4": 4}


def test_head_to_head_is_tried_again_on_what_it_left_level():
    # E1 and E2 win two games each, E3 and E4 one each. E2 beat E1, and E4 beat E3.
    wins = [(2, 1), (1, 3), (1, 4), (2, 4), (3, 2), (4, 3)]
    event = league(*((one, other, 120, 60) for one, other in wins), (3, 4, 60, 60))
    assert {line.points for line in standings([event]).lines} == {300}
    assert places(event, "points", ["head-to-head"]) == {"E2": 1, "E1": 2, "E4": 3, "E3": 4}


@pytest.mark.parametrize("breaks", [None, ["none"]])
@pytest.mark.parametrize("scores", [(120, 15), (120, 115), (125, -60), None])
def test_a_win_with_no_scores_is_ranked_above_every_loss(scores, breaks):
    event = league((1, 2, 0, 0), (3, 4, 0, 0))
    event.rounds[0].tables[0].result = TableResult((), 1)
    event.rounds[1].tables[0].result = TableResult(scores or (), 0)
    assert places(event, "points", breaks) == {"E2": 1, "E3": 1, "E1": 3, "E4": 3}


def test_a_win_with_no_scores_does_not_lose_the_tie_break():
    event = league((1, 2, 0, 0), (3, 4, 120, 45))
    event.rounds[0].tables[0].result = TableResult((), 0)
    assert places(event) == {"E1": 1, "E3": 1, "E2": 3, "E4": 3}


def test_a_night_of_cards_counts_in_a_season_that_goes_by_points():
    cards = party("progressive", 4, 2)
    for entrant, wins in zip(cards.entrants, [0, 2, 1, 1], strict=True):
        hand_in(cards, entrant, wins)
    found = standings([league((1, 2, 120, 40), (3, 4, 120, 40)), cards], Ranking(RankBy.POINTS))
    worth = {line.name: line.with_byes for line in found.lines}
    assert worth == {"E1": 120 + 2 * 40, "E2": 40 + 2 * 120, "E3": 120 + 160, "E4": 40 + 160}


def test_a_win_over_better_opponents_breaks_a_tie():
    event = league((1, 2, 25, 0), (2, 4, 25, 0), (3, 4, 25, 0))
    # E1 met someone who won half their games; E2, one of each; E3, only E4, who won none.
    assert places(event, breaks=["opponents"]) == {"E1": 1, "E2": 1, "E3": 3, "E4": 4}


@pytest.mark.parametrize(("share", "expected"), [(True, [1, 1, 2, 3, 4]), (False, [1, 1, 3, 4, 5])])
def test_level_couples_share_a_place_as_in_cape_breton(share, expected):
    event = party("progressive", 5, ranking=Ranking(RankBy.WINS, share_places=share))
    for entrant, wins in zip(event.entrants, [18, 18, 16, 9, 3], strict=True):
        hand_in(event, entrant, wins)
    lines = standings([event]).lines
    assert [line.place for line in lines] == expected
    assert [line.prize for line in lines] == [place if place <= 3 else None for place in expected]
    assert [line.tied for line in lines] == [True, True, False, False, False]


def test_a_bye_neither_helps_nor_hurts():
    event = play(party("round-robin", 5, 2), score=lambda _: 0)
    for each in event.rounds:
        for table in each.tables:
            enter(event, each.number, table, [100, 100])
    assert set(places(event, "points").values()) == {1}

    event = party("progressive", 3, 4)
    for entrant, card in zip(event.entrants, [(2, 4), (1, 2), (2, 3)], strict=True):
        hand_in(event, entrant, *card)
    assert places(event) == {"E3": 1, "E1": 2, "E2": 2}
    assert standings([event]).lines[0].with_byes == Fraction(8, 3)


def test_a_first_round_bye_stands_between_the_winners_and_the_losers():
    event = play(party("round-robin", 5), 1)
    assert places(event)[event.rounds[0].sitting_out[0]] == 3


def test_rounds_missed_by_arriving_late_earn_nothing():
    event = play(party("progressive", 5, 6), 5)
    add(event, "E0")
    late = next(line for line in standings([play(event)]).lines if line.name == "E0")
    assert (late.wins, late.with_byes) == (1, 1)


def test_a_knockout_is_ranked_by_how_far_each_got():
    assert [line.name for line in standings([play(party("knockout", 5))]).lines][:2] == ["E1", "E2"]
    assert places(play(party("knockout", 6)), breaks=["none"]) == {
        f"E{seed}": place for seed, place in enumerate([1, 2, 3, 3, 5, 5], start=1)
    }


def test_a_season_adds_up_its_nights():
    nights = [play(party("round-robin", 4)), play(party("round-robin", 6))]
    wins = [(line.name, line.wins) for line in standings(nights).lines]
    assert wins == [("E1", 3 + 5), ("E2", 2 + 4), ("E3", 1 + 3), ("E4", 2), ("E5", 1), ("E6", 0)]


def test_individuals_go_into_a_play_off_best_with_worst():
    night = play(party("round-robin", 6, table=(2, "none")))
    seeds, _ = qualifiers([night], 4, rules())
    assert [each.name for each in seeds] == ["E1 & E4", "E2 & E3"]


@pytest.mark.parametrize("name", ["=1+1", "+A", "-A", "@SUM(A1)", "＝A1", "007", "1-2", "May 5"])
def test_a_name_that_a_spreadsheet_would_work_out_stays_text(name):
    found = standings([party("round-robin", 2)])
    found.lines[0] = found.lines[0]._replace(name=name)
    rows = csv.DictReader(standings_csv(found).removeprefix("\ufeff").splitlines())
    assert [row["name"] for row in rows] == [f"'{name}", "E2"]
