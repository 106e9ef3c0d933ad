import pytest
from staging import offered, only, run, staged

import fortyfives_rules as ff

THREE = {"table.players": 3}
HANDS = ["5S JS AH KS 2D", "2C 3C 4C 6C KD", "2H 3H 4H 6H 7H"]
THREE_TRICKS = "5S,2C,2H,JS,3C,3H,AH,4C,4H"


def game_of(changes=None, **more):
    return staged("spoil-five", THREE | (changes or {}), HANDS, turned="3S", **more)


def test_stakes_go_in_as_the_deal_begins():
    assert only(ff.events.Staked, game_of().events) == [ff.events.Staked((2, 2, 3), 7)]
    spoilt = game_of(scores=[-2, -2, -3])
    assert only(ff.events.Staked, spoilt.events) == [ff.events.Staked((1, 1, 2), 11)]
    assert game_of({"pool.cap": 7}, scores=[-2, -2, -3]).view(0).pool == 7
    assert game_of({"pool.cap": 8}, scores=[-2, -2, -3]).view(0).pool == 11


def test_three_straight_tricks_may_stop_and_take_the_pool():
    game = game_of()
    run(game, THREE_TRICKS)
    assert (game.turn, game.view(0).phase, offered(game)) == (0, "jink", ["stop", "jink"])
    run(game, "stop")
    assert (game.scores, game.hands_played, game.outcome) == ((5, -2, -3), 1, None)


def test_without_the_jink_the_hand_ends_there():
    game = game_of({"pool.jink": False})
    run(game, THREE_TRICKS)
    assert game.scores == (5, -2, -3)


def test_a_jink_that_loses_a_trick_spoils_the_hand():
    game = game_of()
    [scored] = only(ff.events.HandScored, run(game, f"{THREE_TRICKS},jink,2D,KD,6H"))
    assert (scored.score.scores, scored.score.pool) == ((-2, -2, -3), 7)


@pytest.mark.parametrize(
    ("changes", "question", "scores"),
    [
        ({}, {"trick_winners": [0, 0, 0]}, (8, -2, -2, -2, -2)),
        ({}, {"trick_winners": [0, 1, 0, 0]}, (8, -2, -2, -2, -2)),
        ({}, {"trick_winners": [0, 0, 1, 1, 2]}, (-3, -2, -2, -2, -2)),
        ({}, {"trick_winners": [1] * 5}, (-5, 17, -4, -4, -4)),
        ({}, {"trick_winners": [1, 1, 1, 1, 2]}, (-3, -2, -2, -2, -2)),
        ({}, {"trick_winners": [1, 1, 1], "dealer": 1}, (-2, 8, -2, -2, -2)),
        ({}, {"trick_winners": [1] * 5, "cannot_win": [1]}, (-3, -2, -2, -2, -2)),
        ({"pool.tricks_to_win": 2}, {"trick_winners": [0, 1, 1, 0, 0]}, (-3, 9, -2, -2, -2)),
        ({"table": {"players": 4, "teams": 2}}, {"trick_winners": [1] * 5}, (-9, 9)),
    ],
)
def test_what_a_hand_pays(changes, question, scores):
    assert ff.load("spoil-five", changes).score_hand(**question).scores == scores


def test_the_match_goes_on_until_the_pool_is_empty_and_one_side_leads():
    def winner(winners, scores, hand_number=10):
        rules = ff.load("spoil-five", THREE)
        return rules.score_hand(
            trick_winners=winners, scores=scores, hand_number=hand_number
        ).winner

    assert winner([1, 1, 1], [20, -10, -10]) == 0
    assert winner([1, 1, 1], [20, -10, -10], hand_number=9) is None
    assert winner([0, 0, 1, 1, 2], [20, -10, -10]) is None
    assert winner([1, 1, 1], [8, 0, -8], hand_number=12) is None  # Both are on 5.


def test_counters_cannot_come_from_nowhere():
    with pytest.raises(ff.PositionError, match="more counters"):
        ff.Game(ff.load("spoil-five"), scores=[5, 0, 0, 0, 0])


def test_whatever_moves_a_score_another_way_does_not_apply():
    changes = {"scoring.played_for": "pool", "house_rules.ours.then.add": 5}
    settings = ff.load("irish-41", changes).settings
    assert settings["scoring"] == {"played_for": "pool"} and settings["match"] == {"hands": 10}
    assert list(settings["house_rules"]) == ["five-tricks-win"]
