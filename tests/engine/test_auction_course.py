"""Whose turn it is to bid, what they may say, and who wins the auction."""

import pytest
from staging import offered, only, refuses, run, staged

from fortyfives_rules import events


def auction(rounds="once", hold="no", **more):
    return staged("pei", {"auction": {"rounds": rounds, "dealer_hold": hold} | more})


ONCE, ROUND = "once", "until-passed"
# Each call is a seat and what it says: a bid, p for pass or h for hold. Seat 3 deals.
COURSES = [
    (ONCE, "no", "0:15 1:20 2:25 3:p", (2, "25")),
    (ONCE, "no", "0:15 1:p 2:p 3:20", (3, "20")),
    (ROUND, "no", "0:15 1:p 2:p 3:p", (0, "15")),
    (ROUND, "no", "0:15 1:20 2:p 3:p 0:25 1:p", (0, "25")),
    (ROUND, "no", "0:p 1:15 2:p 3:20 1:25 3:30 1:p", (3, "30")),
    (ROUND, "no", "0:p 1:p 2:p 3:15", (3, "15")),
    *[
        (rounds, *course)
        for rounds in (ONCE, ROUND)
        for course in [
            ("wins", "0:15 1:20 2:p 3:h", (3, "20")),
            ("duel", "0:15 1:20 2:p 3:h 1:p", (3, "20")),
            ("duel", "0:15 1:20 2:p 3:h 1:25 3:p", (1, "25")),
            ("duel", "0:15 1:20 2:p 3:h 1:25 3:h 1:30 3:h 1:p", (3, "30")),
            ("duel", "0:15 1:p 2:p 3:h 0:20 3:25 0:30 3:p", (0, "30")),
            ("reopens", "0:15 1:20 2:p 3:h 0:p 1:p", (3, "20")),
            ("reopens", "0:15 1:20 2:p 3:h 0:25 1:p 3:p", (0, "25")),
            ("reopens", "0:15 1:20 2:p 3:h 0:p 1:25 3:h 1:p", (3, "25")),
            ("reopens", "0:15 1:20 2:p 3:h 0:25 1:30 3:h 0:p 1:p", (3, "30")),
        ]
    ],
    (ONCE, "duel", "0:15 1:20 2:p 3:25", (3, "25")),
    (ROUND, "wins", "0:15 1:p 2:p 3:20 0:25 3:h", (3, "25")),
    (ROUND, "duel", "0:15 1:20 2:p 3:p 0:25 1:p", (0, "25")),
]


@pytest.mark.parametrize(("rounds", "hold", "calls", "result"), COURSES)
def test_course(rounds, hold, calls, result):
    game = auction(rounds, hold)
    for call in calls.split():
        seat, said = call.split(":")
        assert (game.view(0).phase, game.turn) == ("bid", int(seat))
        followed = game.apply({"p": "pass", "h": "hold"}.get(said, said))
    [won] = only(events.AuctionWon, followed)
    assert (won.seat, str(won.contract)) == result
    assert (game.view(0).phase, game.turn) == ("trump", result[0])


def test_only_the_dealer_holds_and_only_a_standing_bid():
    game = auction(hold="duel", all_pass="redeal")
    refuses(game, "hold", "only the dealer")
    run(game, "pass,pass,pass")
    refuses(game, "hold", "no bid to hold")
    game = auction()
    run(game, "15,pass,pass")
    refuses(game, "hold", "cannot hold in this game")
    refuses(game, "15", "must be higher")
    refuses(game, "17", "not a bid")


def test_thirty_for_sixty_goes_only_over_thirty_and_may_be_held():
    game = staged("merrimack-valley", {"auction.dealer_hold": "wins"})
    refuses(game, "30 for 60", "only over a bid of 30")
    run(game, "30,30 FOR 60,pass")
    assert offered(game) == ["pass", "hold"]


def test_a_stuck_dealer_may_bid_higher_but_not_pass():
    game = staged("merrimack-valley")
    run(game, "pass,pass,pass")
    assert offered(game) == ["bid 15", "bid 20", "bid 25", "bid 30"]
    refuses(game, "pass", "dealer must bid")
    assert game.apply("20")[0].stuck


def test_a_redeal_moves_the_deal_on_and_is_not_a_hand():
    game = auction(all_pass="redeal")
    followed = run(game, "pass,pass,pass,pass")
    assert only(events.Redeal, followed)
    assert only(events.NewDeal, followed) == [events.NewDeal(hand_number=1, dealer=0)]
    assert (game.hands_played, game.turn) == (0, 1)


def test_redeals_count_towards_the_limit():
    game = auction(all_pass="redeal")
    followed = run(game, ",".join(["pass"] * 4 * game.max_deals))
    assert (game.outcome.winner, followed[-1]) == (None, events.MatchEnded(None))
    assert game.legal_actions() == ()
    refuses(game, "pass", "match is over")


def second_hand(then):
    """Seat 0 deals hand 2, and its side, which was set on the first hand, is under the rule."""
    rule = {"when": {"score": {"below": 0}}, "then": then}
    overrides = {"house_rules.floor": rule, "auction.dealer_hold": "duel", "draw.who": "nobody"}
    hands = ["2C 3C 4C 6C 7C", "5S JS AH AS KS", "2D 3D 4D 6D 7D", "2H 3H 4H 6H 7H"]
    game = staged("pei", overrides | {"deal.kiddie": 0}, hands)
    run(game, "30,pass,pass,pass,trump S")
    while not game.hands_played:
        followed = game.apply(game.legal_actions()[0])
    assert [(each.rule, each.side) for each in only(events.HouseRuleFired, followed)] == [
        ("floor", 0)
    ]
    return game


def test_a_floor_binds_bids_and_holds():
    game = second_hand({"min_bid": 25})
    run(game, "15")
    assert offered(game) == ["pass", "bid 25", "bid 30"]
    refuses(game, "20", '"floor", your side must bid at least 25')
    run(game, "pass,pass")
    refuses(game, "hold", "must bid at least 25")
    run(game, "25,30")
    assert offered(game) == ["pass", "hold"]


def test_a_stuck_dealer_chooses_among_the_open_bids():
    game = second_hand({"min_bid": 25})
    run(game, "pass,pass,pass")
    assert offered(game) == ["bid 25", "bid 30"]


def test_a_stuck_dealer_with_no_open_bid_means_a_redeal():
    game = second_hand({"may_bid": False})
    assert only(events.Redeal, run(game, "pass,pass,pass"))


@pytest.mark.parametrize(("when", "held"), [("before-kiddie", 5), ("after-kiddie", 8)])
def test_when_the_bidder_sees_the_kiddie(when, held):
    game = auction(name_trump=when)
    run(game, "15,pass,pass,pass")
    assert len(game.view(0).hand) == held
    run(game, "trump hearts")
    assert len(game.view(0).hand) == 8
