"""`score_hand` gives the engine's score or asks for a fact. It never guesses."""

import random

import pytest
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules.engine.game import deals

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


@pytest.mark.parametrize("tricks", [{"trick_winners": [0] * 5}, {"tricks": [3, 2]}])
def test_leaving_out_the_best_trump_does_not_say_that_none_was_played(tricks):
    with asks_for("best_trump_side"):
        ff.load("nova-scotia").score_hand(**tricks)
    assert sum(ff.load("nova-scotia").score_hand(**tricks, best_trump_side=None).scores) == 25


def test_leaving_out_the_partner_does_not_say_that_the_bidder_was_alone():
    rules = ff.load("nova-scotia-five")
    with asks_for("partner"):
        rules.score_hand(**HAND, best_trump_side=0)
    assert rules.score_hand(**HAND, best_trump_side=0, partner=None).scores == (20, 10, 0, 0, 0)


def test_the_dealer_is_needed_where_a_dealer_pays():
    with asks_for("dealer"):
        ff.load("spoil-five").score_hand(trick_winners=[0, 0, 0])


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
        facts = {"dealer": standing.dealer, "best_trump_trick": hand.top_trump_trick}
        for fact in ("best_trump_side", "best_trump", "trump", "partner"):
            facts[fact] = getattr(hand, fact)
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
