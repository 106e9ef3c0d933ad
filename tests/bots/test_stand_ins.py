import random

import pytest
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules.bots.match_chances import MatchChances
from fortyfives_rules.bots.standard.bidding import _hands, _stand_ins
from fortyfives_rules.config.library import bundled


@pytest.mark.parametrize("games", [map(ff.load, bundled()), map(random_rules, range(60))])
def test_a_hand_that_stands_in_for_another_ends_as_that_one_would(games):
    luck, replaced = random.Random(0), 0
    for rules in games:
        near = (rules.ending.target or 60) - 30
        for contract in rules.bidding.playable * 10 if rules.bidding else ():
            scores = [near + 5 * luck.randrange(-2, 8) for _ in range(rules.sides)]
            result = MatchChances(rules, rules.standing(scores), ()).result
            stand_ins, hands = _stand_ins(rules, contract, -1), _hands(rules, contract, -1)
            assert [*map(result, stand_ins)] == [*map(result, hands)]
            replaced += stand_ins != hands
    assert replaced
