"""The bonus counted in the trick where the best trump fell, and pagat.com's example of it."""

import pytest
from internals import positions

import fortyfives_rules as ff

TO_110 = {"table.players": 2, "match.target": 110}
B_THEN_A = {"scores": [100, 100], "bidder": 0, "bid": 20, "trick_winners": [1, 0, 0, 0, 0]}


@pytest.mark.parametrize(
    ("counted", "winner"), [("with-its-trick", 1), ("at-once", 0), ("last", 0)]
)
def test_pagats_example(counted, winner):
    """Both are on 100 and A bids 20. B's jack takes the first trick, and A takes the rest."""
    rules = ff.load("irish-55", TO_110 | {"scoring.bonus_counted": counted})
    hand = rules.score_hand(**B_THEN_A, best_trump_side=1, best_trump="J")
    assert (hand.scores, hand.made, hand.winner) == ((120, 110), True, winner)


def test_pagats_example_with_the_cards_played():
    hands = ["2S AS KS QS AH", "JS 2D 3D 4D 6D"]
    game = ff.Game(ff.load("irish-55", TO_110), 3, scores=[100, 100], dealer=1, cards=hands)
    for move in ("bid 20", "pass", "trump S", f"keep {hands[0]}", "2S", "JS", "2D", "AH"):
        game.apply(move)
    while game.outcome is None:
        game.apply(game.legal_actions()[0])
    assert (game.scores, game.outcome.winner) == ((120, 110), 1)


def test_the_trick_is_asked_for_only_if_it_decides():
    rules = ff.load("irish-55", TO_110)
    hand = {"bidder": 0, "bid": 10, "trick_winners": [1, 0, 0, 1, 0], "best_trump_side": 1}
    assert rules.score_hand(scores=[0, 0], **hand).scores == (15, 15)
    with pytest.raises(ff.PositionError, match="give best_trump_trick"):
        rules.score_hand(scores=[100, 100], **hand)
    winners = [
        rules.score_hand(scores=[100, 100], best_trump_trick=n, **hand).winner for n in (0, 3)
    ]
    assert winners == [1, 0]


def test_the_pad_asks_for_the_order_and_then_the_trick(run):
    table = "irish-55", "--players", 2, "--names", "Al,Bo", "--scores", "45,45"
    ran = run("score", *table, typing=["Al bid 10, took 15, best trump Bo", "Bo Al Al Bo Al", "1"])
    assert "Which trick did the best trump take?" in ran.words and "Bo won the match" in ran.words


def test_it_cannot_be_had_with_an_ending_in_mid_hand():
    changes = {"scoring.bonus_counted": "with-its-trick", "scoring.best_trump_bonus": 5}
    assert [each.code for each in ff.validate("irish-25", changes)] == ["bonus-needs-whole-hand"]
    [found] = ff.validate("pei", changes, quick=True)
    assert "nor are ties settled trick by trick" in found.problem


def test_diff_shows_a_hand_that_it_decides():
    [found] = positions(ff.load("irish-55"), ff.load("irish-55", {"scoring.bonus_counted": "last"}))
    assert "wins the match" in found.first and found.first != found.second
