from internals import PlayedHand

import fortyfives_rules as ff
from fortyfives_rules.rules.positions import Standing


def test_a_hand_leads_from_one_standing_to_the_next():
    rules = ff.load()
    hand = PlayedHand((0, 0, 1, 1, 1), 1, bidder=0, contract=rules.bidding.contract(20))
    after, score = rules.settling.settle(Standing((50, 10), (1, 0), 4, dealer=3), hand)
    assert after == Standing((30, 30), (2, 0), 5, dealer=0)
    assert (score.made, score.winner) == (False, None)


def test_a_redeal_moves_the_deal_and_nothing_else():
    before = Standing((50, 10), (1, 0), 4, dealer=1)
    assert ff.load("pei").settling.redeal(before) == before._replace(dealer=2)


def test_a_hand_is_over_early_only_where_the_rules_end_it():
    near = Standing((20, 0, 0, 0), (0,) * 4)
    mid_hand, played_out = ff.load("irish-25"), ff.load("irish-45", {"match.target": 25})
    assert not mid_hand.settling.hand_is_over(near, PlayedHand((1,)))
    assert mid_hand.settling.hand_is_over(near, PlayedHand((1, 0)))
    assert not played_out.settling.hand_is_over(near, PlayedHand((1, 0)))
    assert played_out.settling.hand_is_over(near, PlayedHand((1,) * 5))
