import json

import pytest

import fortyfives_rules as ff


def test_counts_score_as_the_tricks_do():
    hand = ff.load().score_hand(
        scores=[100, 90], tricks=[3, 2], best_trump_side=1, bidder=0, bid=20
    )
    assert (hand.scores, hand.made) == ((80, 105), False)


def test_the_order_is_needed_only_when_it_decides():
    rules = ff.load("irish-25")
    assert rules.score_hand(tricks=[3, 2, 0, 0]).scores == (15, 10, 0, 0)
    close = {"scores": [20, 20, 0, 0], "tricks": [3, 2, 0, 0]}
    with pytest.raises(ff.PositionError, match="order of the tricks: give trick_winners"):
        rules.score_hand(**close)
    assert rules.score_hand(**close, trick_winners=[1, 0, 0, 1, 0]).winner == 1


@pytest.mark.parametrize("tricks", [[3, 3], [2, 2], [5], [6, -1], "32", [2.5, 2.5]])
def test_counts_that_no_hand_has(tricks):
    with pytest.raises(ff.PositionError):
        ff.load("nova-scotia").score_hand(tricks=tricks, best_trump_side=0)


def test_ask_score_takes_counts(run):
    ask = ["ask", "score", "--bidder", "A", "--bid", "20", "--json", "--tricks"]
    assert json.loads(run(*ask, "5,0").out)["scores"] == [30, 0]
    assert "add --best-trump-side" in run(*ask, "3,2").err
    assert json.loads(run(*ask, "3,2", "--best-trump-side", "A").out)["scores"] == [20, 10]
