"""`score_hand` gives the engine's score or asks for a fact. It never guesses."""

import random

import pytest
from internals import deals
from random_rules import random_rules

import fortyfives_rules as ff

HAND = {"trick_winners": [0, 0, 0, 1, 1], "bidder": 0, "bid": 20}


def paying_only_for(cards):
    rule = {"when": {"best_trump": cards}, "then": {"best_trump_bonus": 5}}
    return ff.load(overrides={"scoring.best_trump_bonus": 0, "house_rules.top": rule})


def asks_for(argument):
    return pytest.raises(ff.PositionError, match=f"give {argument}$")


def test_the_card_is_needed_where_a_rule_pays_by_it():
    rules = paying_only_for("5 J AH")
    with asks_for("best_trump"):
        rules.score_hand(**HAND, best_trump_side=0)
    assert rules.score_hand(**HAND, best_trump_side=0, best_trump="5S").scores == (20, 10)
    assert rules.score_hand(**HAND, best_trump_side=0, best_trump="K").scores == (-20, 10)


def test_a_bare_rank_is_of_no_suit_in_particular():
    rules, hand = paying_only_for("5S"), HAND | {"best_trump_side": 0, "best_trump": "5"}
    with asks_for("trump"):
        rules.score_hand(**hand)
    assert [rules.score_hand(**hand, trump=suit).made for suit in "SH"] == [True, False]


def test_a_best_trump_needs_the_side_that_played_it():
    with asks_for("best_trump_side"):
        ff.load().score_hand(**HAND, best_trump="5S")


def test_the_fives_trick_is_needed_where_it_decides_who_went_out():
    hand = {"trick_winners": [0, 1, 0, 1, 1], "best_trump_side": 0, "best_trump": "5"}
    with asks_for("best_trump_trick"):
        ff.load("irish-41").score_hand(**hand, scores=[30, 40, 0, 0])
    assert ff.load("irish-41").score_hand(**hand, scores=[16, 0, 0, 0]).scores == (31, 15, 0, 0)


@pytest.mark.parametrize("seed", range(60))
def test_whatever_is_left_out_the_score_is_the_engines_or_a_refusal(seed):
    rules, rng = random_rules(seed), random.Random(seed)
    game = ff.Game(rules, seed=seed, max_deals=6)
    while game.outcome is None:
        game.apply(rng.choice(game.legal_actions()))
    for deal in (deal for deal in deals(game) if deal.score):
        hand, standing = deal.as_played(), deal.standing
        known = {"scores": standing.scores, "sets": standing.sets, "cannot_win": hand.cannot_win}
        known |= {"hand_number": standing.hand_number, "trick_winners": hand.trick_winners}
        known |= {"bidder": hand.bidder, "bid": hand.contract}
        known |= {"dealer": standing.dealer, "partner": hand.partner}
        known |= {"best_trump_side": hand.best_trump_side}
        facts = {"best_trump": hand.best_trump, "trump": hand.trump}
        facts["best_trump_trick"] = hand.best_trump_trick
        right = deal.score.scores, deal.score.winner, deal.score.made
        score = rules.score_hand(**known, **facts)
        assert (score.scores, score.winner, score.made) == right
        for _ in range(4):
            some = dict(rng.sample(list(facts.items()), rng.randrange(len(facts))))
            try:
                score = rules.score_hand(**known, **some)
            except ff.PositionError as refusal:
                assert str(refusal).split(": give ")[1] in set(facts) - set(some)
            else:
                assert (score.scores, score.winner, score.made) == right


def test_that_no_trump_was_played_must_be_said():
    with pytest.raises(ff.PositionError, match="give best_trump_side"):
        ff.load().score_hand(tricks=[3, 2], bidder=0, bid=20)
    hand = ff.load().score_hand(tricks=[3, 2], bidder=0, bid=20, best_trump_side=None)
    assert hand.scores == (-20, 10)


def test_that_the_bidder_was_alone_must_be_said():
    rules = ff.load("nova-scotia-five")
    hand = {"tricks": [2, 0, 3, 0, 0], "best_trump_side": 0, "bidder": 0, "bid": 20}
    with pytest.raises(ff.PositionError, match="give partner"):
        rules.score_hand(**hand)
    assert [rules.score_hand(**hand, partner=it).made for it in (None, 2)] == [False, True]
