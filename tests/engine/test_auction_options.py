import pytest
from internals import cards_text
from staging import offered, only, refuses, run, staged

import fortyfives_rules as ff

BLIND = {
    "auction.bids": [15, 20, "blind", 25],
    "auction.contracts.blind": {"needs": 20, "blind": True},
}
HANDS = ["5S JS KS 2D 3D", "2S 3S 2C 3C 4C", "4S 6H 7H 8H 9H", "6C 7C 8C 9C 10C"]


@pytest.mark.parametrize(("bids", "stuck"), [([20, 25, 30], 15), ([15, 20, 25, 30], 20)])
def test_a_bagged_dealer_takes_exactly_the_stuck_bid(bids, stuck):
    raised = {"house_rules.up": {"when.hand_number": 1, "then.min_bid": 25}}
    game = staged("pei", {"auction.bids": bids, "auction.stuck_bid": stuck} | raised)
    refuses(game, "bid 15", "only for a dealer who is stuck|at least 25")
    run(game, "pass,pass,pass")
    assert offered(game) == [f"bid {stuck}"]
    refuses(game, "bid 30", f"exactly {stuck}")
    [won] = only(ff.events.AuctionWon, run(game, f"bid {stuck}"))
    assert (won.seat, won.contract.needs, won.contract.if_set) == (3, stuck, stuck)


@pytest.mark.parametrize(
    ("wanted", "fires"),
    [
        ({"below": 25}, True),
        ({"above": 15}, True),
        (20, True),
        (25, False),
        ({"at_most": 15}, False),
    ],
)
def test_a_house_rule_compares_a_stuck_bid_by_what_it_needs(wanted, fires):
    changes = {"auction.bids": [15, 25], "auction.stuck_bid": 20}
    rules = ff.load("pei", changes | {"house_rules.x": {"when.contract": wanted, "then.add": 1}})
    hand = rules.score_hand(trick_winners=[0] * 5, best_trump_side=None, bidder=0, bid=20)
    assert hand.scores[0] == 25 + fires


def test_the_same_dealer_deals_again_so_many_times_running():
    game = staged("pei", {"auction.all_pass": "redeal", "auction.redeals_by_dealer": 2})
    dealers = [
        only(ff.events.NewDeal, run(game, "pass,pass,pass,pass"))[0].dealer for _ in range(6)
    ]
    assert dealers == [3, 3, 0, 0, 0, 1] and game.hands_played == 0


def test_a_seat_bids_blind_or_looks_and_then_takes_its_turn():
    game = staged("merrimack-valley", BLIND, HANDS)
    assert offered(game) == ["look", "bid blind"]
    assert all(game.view(seat).hand == () for seat in range(4))
    refuses(game, "pass", "bid blind or look")
    refuses(game, "bid 15", "bid blind or look")
    run(game, "look")
    assert cards_text(game.view(0).hand) == HANDS[0] and game.view(1).hand == ()
    assert (game.turn, offered(game)) == (0, ["pass", "bid 15", "bid 20", "bid 25"])
    refuses(game, "bid blind", "you have seen your cards")


@pytest.mark.parametrize("moves", ["bid blind", "look,bid 25"])
def test_everyone_looks_unasked_once_no_blind_bid_is_open(moves):
    game = staged("merrimack-valley", BLIND, HANDS)
    run(game, moves)
    assert [cards_text(game.view(seat).hand) for seat in range(4)] == HANDS
    assert "look" not in offered(game)


def test_a_blind_bid_cannot_be_held():
    game = staged("merrimack-valley", BLIND | {"auction.dealer_hold": "wins"})
    run(game, "bid blind,pass,pass")
    refuses(game, "hold", "blind bid cannot be held")


def test_cards_stay_down_for_a_blind_bid_that_may_yet_come_open():
    game = staged("merrimack-valley", BLIND | {"auction.contracts.blind.only_over": 20})
    assert len(game.view(0).hand) == 5 and game.view(1).hand == ()
    run(game, "bid 20")
    assert offered(game) == ["look", "bid blind"]


def test_reserves_are_picked_up_once_trump_is_named_and_discarded_to_five():
    game = staged("six-handed")
    run(game, "look,bid 20" + ",look,pass" * 5)
    assert [len(game.view(seat).hand) for seat in range(6)] == [5] * 6
    run(game, "trump S")
    assert [len(game.view(seat).hand) for seat in range(6)] == [12] + [8] * 5
    for thrown in (7, 3, 3, 3, 3, 3):
        assert {len(action.cards) for action in game.legal_actions()} == {thrown}
        game.apply(game.legal_actions()[0])
    assert game.view(0).phase == "play"


def drawing(changes, kiddie="4D 6D 7D"):
    game = staged("merrimack-valley", changes, HANDS, kiddie=kiddie)
    run(game, "bid 15,pass,pass,pass,trump S")
    return game


def test_the_dealer_may_come_first_in_the_draw():
    game = drawing({"draw.order": "dealer-first"})
    followed = run(game, "keep 6C,keep 5S,keep 2S,keep 4S")
    assert [event.seat for event in only(ff.events.Received, followed)] == [3, 0, 1, 2]


@pytest.mark.parametrize(("who", "others_may"), [("bidder", True), ("everyone", False)])
def test_trumps_must_be_kept(who, others_may):
    game = drawing({"draw.keep_trumps": who})
    refuses(game, "keep 5S JS 2D", "only when you hold more than five")
    run(game, "keep 5S JS KS")
    assert (ff.Discard("2S") in game.legal_actions()) == others_may


def test_of_six_trumps_exactly_five_are_kept():
    game = drawing({"draw.keep_trumps": "bidder"}, kiddie="AH AS QS")
    assert len(offered(game)) == 6 and all("2D" in it and "3D" in it for it in offered(game))
    refuses(game, "keep 5S JS AH AS", "must then keep five")


def test_the_dealer_takes_the_stock_after_the_others_have_drawn():
    game = drawing({"draw.dealer_takes_stock": True})
    run(game, "keep 5S JS KS,keep 2S 3S,keep 4S")
    view = game.view(3)
    assert (game.turn, len(view.hand)) == (3, 5 + 29 - 9)
    assert len(game.legal_actions()) == 53130  # 25 choose 5.
    game.apply(ff.Discard(view.hand[5:]))
    assert game.view(3).phase == "play" and len(game.view(3).hand) == 5
