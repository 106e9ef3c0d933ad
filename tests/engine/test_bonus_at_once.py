import pytest
from staging import run, staged

import fortyfives_rules as ff


def irish_41(winners, best="5", scores=(30, 40, 0, 0), **more):
    question = {"best_trump_side": 0, "best_trump": best, "trump": "S", "scores": scores}
    hand = ff.load("irish-41").score_hand(trick_winners=winners, **question | more)
    return hand.scores, hand.winner


def test_the_five_wins_with_its_trick_before_a_rival_can():
    assert irish_41([0]) == irish_41([0, 1, 1, 1, 1]) == ((41, 40, 0, 0), 0)


def test_any_other_best_trump_is_counted_last():
    assert irish_41([0, 1, 1, 1, 1], best="J") == ((35, 45, 0, 0), 1)


def test_the_five_counts_only_once_it_is_played():
    assert irish_41([0, 1, 0, 1, 1], best_trump_trick=2) == ((35, 45, 0, 0), 1)
    with pytest.raises(ff.PositionError, match="lost that one"):
        irish_41([0, 1, 0, 1, 1], best_trump_trick=1)


def test_a_first_bonus_is_six_and_later_ones_five():
    assert irish_41([0, 1, 1, 1, 1], scores=(10, 0, 0, 0))[0][0] == 21
    assert irish_41([0, 1, 1, 1, 1], scores=(11, 0, 0, 0))[0][0] == 21


def test_five_tricks_win_outright():
    assert irish_41([0] * 5, scores=(0, 35, 0, 0)) == ((31, 35, 0, 0), 0)


@pytest.mark.parametrize(("counted", "winner"), [("last", 1), ("at-once", 0)])
def test_it_decides_who_got_there_first(counted, winner):
    rules = ff.load("nova-scotia", {"scoring.bonus_counted": counted})
    question = {"best_trump_side": 0, "best_trump": "5S", "scores": [35, 40]}
    assert rules.score_hand(trick_winners=[0, 1, 1, 1, 1], **question).winner == winner


def test_the_engine_ends_the_match_on_that_trick():
    two = {"table": {"players": 2, "teams": "none"}}
    game = staged("irish-41", two, ["5S 2D 3D 4D 6D", "JS KS QS 2S 4S"], "3S", scores=[30, 40])
    run(game, "5S,2S")
    assert (game.scores, game.outcome.winner) == ((41, 40), 0)


def test_any_card_may_go_on_an_off_suit_lead_where_it_need_not_be_followed():
    rules = ff.load("pei", {"play.follow_off_suit": False})
    assert len(rules.legal_plays("2D 3C 4S", "KD", trump="S")) == 3
    assert rules.legal_plays("2D 3C 4S", "KS", trump="S") == (ff.Card("4S"),)
    assert "trump_in" not in rules.settings["play"]
