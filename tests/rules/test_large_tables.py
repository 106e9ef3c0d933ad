"""At a large table a few hands stand for all that fit a report, and give the same answer."""

from random import Random

import pytest

import fortyfives_rules as ff
from fortyfives_rules.rules import reckoning
from fortyfives_rules.rules.possible_hands import MissingFact, PossibleHands, Reported

BID_TO_SCORE = {"when": {"role": "defender"}, "then": {"points": 0}}
TWISTS = [
    {},
    {"match.ties": ["trick-order"], "match.must_bid_to_win": False},
    {"match.hands": 1},
    *(
        {"house_rules.twist": {"when": {"role": "defender"} | when, "then": then}}
        for when in ({"tricks": 1}, {"tricks": {"at_least": 2}}, {"tricks": 0, "score": 115})
        for then in ({"outcome": "lose"}, {"outcome": "win"}, {"may_win": False}, {"add": 5})
    ),
]


def table(players, twist):
    changes = {"table.players": players, "deal.kiddie": 2, "house_rules.only": BID_TO_SCORE}
    return ff.load("merrimack-cutthroat", changes | twist)


def answer(rules, standing, said):
    found = reckoning.reckon(rules, standing, said)
    return found if isinstance(found, MissingFact) else (found.standing, found.score.winner)


@pytest.mark.parametrize("twist", TWISTS, ids=range(len(TWISTS)))
def test_the_answer_is_that_of_every_hand(twist, monkeypatch):
    rules, random = table(5, twist), Random(1)
    for made in (False, True) * 2:
        standing = rules.standing([random.choice([0, 60, 100, 115]) for _ in range(5)])
        said = Reported(random.randrange(5), rules.bidding.contract(random.choice([15, 25])), made)
        quick = answer(rules, standing, said)
        with monkeypatch.context() as patch:
            patch.setattr(reckoning, "_MANY_SIDES", 99)
            assert quick == answer(rules, standing, said)


def test_a_set_at_a_table_of_ten_is_scored_from_a_tenth_of_the_hands():
    rules = table(10, {})
    standing, said = rules.standing(), Reported(1, rules.bidding.contract(20), made=False)
    assert reckoning.reckon(rules, standing, said).standing.scores == (0, -20, *[0] * 8)
    every = PossibleHands(rules, standing, said).among([*range(10)])
    assert 10 * len([*reckoning.every_hand(rules, standing, said)]) < len([*every])
