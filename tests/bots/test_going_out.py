"""The chance of the match where two sides must bid to win."""

from itertools import pairwise

import pytest

import fortyfives_rules as ff
from fortyfives_rules.bots.match_chances import close_estimate, rough_estimate

RULES = ff.load("merrimack-valley")


def chance(ours, theirs, dealer=0, rules=RULES):
    return close_estimate(rules, rules.standing(dealer=dealer)._replace(scores=(ours, theirs)))[0]


@pytest.mark.parametrize("theirs", [-300, -45, 0, 85, 90, 120, 400])
def test_more_points_never_lower_the_chance(theirs):
    chances = [chance(ours, theirs) for ours in range(-300, 400, 5)]
    assert all(0 <= fewer <= more + 1e-12 <= 1 for fewer, more in pairwise(chances))
    assert chances[0] < chances[-1]


def test_coming_within_one_hand_of_the_target_counts_for_more_than_the_next_points():
    assert chance(95, 90) - chance(85, 90) > 2 * (chance(115, 90) - chance(105, 90))


def test_changing_sides_and_the_deal_changes_nothing():
    assert chance(100, 35, dealer=0) == pytest.approx(1 - chance(35, 100, dealer=1))


def test_only_the_distance_to_the_target_matters():
    assert chance(130, 65, rules=ff.load(overrides={"match.target": 150})) == chance(100, 35)


def test_a_game_that_can_be_won_defending_has_the_rough_estimate():
    rules = ff.load("merrimack-traditional")
    standing = rules.standing((100, 35))
    assert close_estimate(rules, standing) == rough_estimate(rules, standing)
