"""Every fact, effect and stage of house rules."""

import pytest
from internals import FACTS

import fortyfives_rules as ff

# Side 0 makes its 20 with four tricks and the jack of trumps, for 65; side 1 finishes on 15.
HAND = {
    "scores": [40, 10], "bidder": 0, "bid": 20, "trick_winners": [0, 0, 0, 0, 1],
    "best_trump_side": 0, "best_trump": "JS", "trump": "S", "sets": [2, 0], "hand_number": 3,
}  # fmt: skip
SET = {"bid": 30}
BIDDER, DEFENDER = {"role": "bidder"}, {"role": "defender"}


def load(*rules, **overrides):
    named = {f"rule-{n}": {"when": when, "then": then} for n, (when, then) in enumerate(rules)}
    return ff.load("pei", {"house_rules": named} | overrides)


def score(*rules, **changes):
    return load(*rules).score_hand(**HAND | changes)


CONDITIONS = [
    ({"players": 4}, [0, 1]),
    ({"players": {"above": 4}}, []),
    ({"hand_number": 3}, [0, 1]),
    ({"hand_number": {"below": 3}}, []),
    ({"score": {"at_least": 40}}, [0]),
    ({"score": {"above": 40}}, []),
    ({"score": {"at_most": 10}}, [1]),
    ({"score": {"above": 5, "below": 40}}, [1]),
    ({"rival_score": 40}, [1]),
    (BIDDER, [0]),
    (DEFENDER, [1]),
    ({"contract": 20}, [0, 1]),
    ({"contract": {"above": 20}}, []),
    ({"contract": {"above": 15, "at_most": 25}}, [0, 1]),
    ({"tricks": 1}, [1]),
    ({"best_trump": "5 J"}, [0, 1]),
    ({"best_trump": "JS"}, [0, 1]),
    ({"best_trump": "5 JD AH"}, []),
    ({"result": "made"}, [0, 1]),
    ({"result": "set"}, []),
    ({"sets": 2}, [0]),
    ({"new_score": 65}, [0]),
    ({"role": "bidder", "tricks": 1}, []),
    ({}, [0, 1]),
]


def test_every_fact_is_tried():
    assert {fact for when, _ in CONDITIONS for fact in when} == set(FACTS)


@pytest.mark.parametrize(("when", "sides"), CONDITIONS, ids=str)
def test_facts(when, sides):
    hand = score((when, {"score_becomes": 1}))
    assert [side for side in (0, 1) if hand.scores[side] == 1] == sides
    assert [firing.side for firing in hand.firings] == sides


def test_sets_include_this_hand():
    assert score(({"sets": 3}, {"add": 1}), **SET).scores == (11, 15)


def test_the_rival_is_the_best_other_side():
    rules = load(({"rival_score": 50}, {"may_bid": False}), table={"teams": "none"})
    barred = [not rules.legal_bids(scores=[50, 20, 0, -5], side=side) for side in range(4)]
    assert barred == [False, True, True, True]


@pytest.mark.parametrize(
    ("then", "made", "failed"),
    [
        ({"best_trump_bonus": 15}, 75, 75),  # The larger bonus makes the 30.
        ({"points": 7}, 47, 47),
        ({"multiply": 2}, 90, -20),
        ({"add": 3}, 68, 13),
        ({"add": 1, "multiply": 3, "points": 10}, 71, 71),
        ({"cap": 50}, 50, 10),
        ({"cap": 20}, 40, 10),
        ({"score_becomes": 99, "cap": 50}, 99, 99),
    ],
    ids=str,
)
def test_scoring_effects(then, made, failed):
    assert score((BIDDER, then)).scores == (made, 15)
    assert score((BIDDER, then), **SET).scores == (failed, 15)


def test_rules_run_in_file_order_within_a_stage_and_stages_in_theirs():
    add, double, cap = (BIDDER, {"add": 5}), (BIDDER, {"multiply": 2}), (BIDDER, {"cap": 70})
    assert score(add, double).scores[0] == 100
    assert score(double, add).scores[0] == 95
    assert score(cap, double).scores[0] == 70


def test_a_rule_sees_the_results_of_those_before_it():
    first, second = ({"new_score": n} for n in (65, 1))
    assert score((first, {"score_becomes": 1}), (second, {"score_becomes": 2})).scores[0] == 2
    assert score((second, {"score_becomes": 2}), (first, {"score_becomes": 1})).scores[0] == 1


def test_back_to_zero_follows_the_rules_and_endings_see_its_result():
    rules = load(
        (BIDDER, {"cap": 50}), ({"new_score": 0}, {"outcome": "lose"}), scoring={"back_to_zero": 50}
    )
    hand = rules.score_hand(**HAND)
    assert (hand.scores, hand.winner) == ((0, 15), 1)


def test_a_bonus_rule_concerns_only_the_side_with_the_best_trump_and_the_last_one_wins():
    assert score((DEFENDER, {"best_trump_bonus": 20})).scores == (65, 15)
    assert score(({}, {"best_trump_bonus": 20}), ({}, {"best_trump_bonus": 0})).scores == (60, 15)


def test_a_rule_that_changes_nothing_has_not_fired():
    assert score((BIDDER, {"cap": 100}), (BIDDER, {"may_win": False})).firings == ()
    undone = ({}, {"best_trump_bonus": 20}), ({}, {"best_trump_bonus": 5})
    assert score(*undone).firings == ()


WIN, LOSE, BLOCK = {"outcome": "win"}, {"outcome": "lose"}, {"may_win": False}


@pytest.mark.parametrize(
    ("rules", "changes", "side"),
    [
        ([(DEFENDER, WIN)], {}, 1),
        ([(BIDDER, LOSE)], {}, 1),
        ([({}, WIN)], {}, 0),
        ([({}, LOSE)], {}, 0),
        ([({}, WIN)], {"scores": [40, 60]}, None),
        ([({}, LOSE)], {"scores": [40, 60]}, None),
        ([(BIDDER, WIN), (BIDDER, LOSE)], {}, 1),
        ([(DEFENDER, WIN)], {"scores": [115, 0]}, 1),
        ([(BIDDER, LOSE)], {"scores": [115, 0]}, 1),
        ([(BIDDER, WIN)], SET, 0),
        ([(BIDDER, WIN), (BIDDER, BLOCK)], {}, None),
        ([(BIDDER, BLOCK)], {"scores": [115, 0]}, None),
        ([(BIDDER, BLOCK)], {"scores": [115, 115]}, 1),
        ([(BIDDER, BLOCK), (DEFENDER, LOSE)], {}, 0),
    ],
)
def test_endings(rules, changes, side):
    assert score(*rules, **changes).winner == side


def test_must_bid_to_win_concerns_the_target_alone():
    assert load((DEFENDER, WIN), match={"must_bid_to_win": True}).score_hand(**HAND).winner == 1


def bids(rules, side, **more):
    return [str(bid) for bid in rules.legal_bids(scores=[40, 10], side=side, **more)]


def test_the_highest_minimum_bid_holds():
    rules = load(({"score": 40}, {"min_bid": 25}), ({}, {"min_bid": 20}))
    assert (bids(rules, 0), bids(rules, 1)) == (["25", "30"], ["20", "25", "30"])


def test_bidding_effects_are_ignored_when_nobody_could_open():
    rules = load(({"hand_number": 2}, {"may_bid": False}))
    assert bids(rules, 0, hand_number=2) == ["15", "20", "25", "30"]
    overcall_only = {"house_rules.high.then.min_bid": "30 for 60"}
    assert bids(ff.load(overrides=overcall_only), 0) == ["15", "20", "25", "30"]


def test_the_last_keep_rule_holds():
    rules = load(({}, {"keep_at_least": 4}), ({"contract": 30}, {"keep_at_least": 2}))
    kept = [
        rules.draw.keep(1, 0, rules.bidding.contract(b), rules.standing()).fewest for b in (25, 30)
    ]
    assert kept == [4, 2]
