"""Rules that narrow what may be bid, held or named. Seat 3 deals, and partners seat 1."""

import pytest
from internals import positions
from staging import offered, only, refuses, run, staged

import fortyfives_rules as ff

FROM_20 = {"auction.dealer_hold": "duel", "auction.hold_from": 20}
NOT_OVER = {"auction.over_partner": False}
FROM_THE_HOLE = {"house_rules.hole": {"when": {"score": {"at_least": 0}}, "then": {"max_bid": 30}}}


def after(calls, changes, name="merrimack-valley", **more):
    game = staged(name, changes, **more)
    run(game, calls)
    return game


def test_the_dealer_holds_only_from_the_bid_named():
    low = after("bid 15,pass,pass", FROM_20)
    assert offered(low) == ["pass", "bid 20", "bid 25", "bid 30"]
    refuses(low, "hold", "only a bid of 20 or higher")
    assert "hold" in offered(after("bid 20,pass,pass", FROM_20))


def test_nobody_outbids_or_holds_their_partner():
    game = after("bid 15,pass", NOT_OVER)
    assert offered(game) == ["pass"]
    refuses(game, "bid 20", "your partner has the bid")
    assert "bid 25" in offered(after("bid 15,bid 20", NOT_OVER))
    dealer = after("pass,bid 20,pass", NOT_OVER | {"auction.dealer_hold": "wins"})
    assert offered(dealer) == ["pass"]
    refuses(dealer, "hold", "your partner has the bid")


def test_a_stuck_dealer_still_bids():
    assert offered(after("pass,pass,pass", NOT_OVER))[0] == "bid 15"


def test_a_player_whose_partner_has_the_bid_is_not_kept_from_their_cards():
    game = after("look,bid 15,look,pass", NOT_OVER, "six-handed")
    assert offered(game) == ["pass"] and len(game.view(2).hand) == 5


def test_only_a_side_in_the_hole_may_go_over_thirty():
    game = after("bid 30", FROM_THE_HOLE)
    assert offered(game) == ["pass"]
    refuses(game, "bid 30 for 60", 'house rule "hole", your side may not bid above 30')
    game = after("bid 30", FROM_THE_HOLE, scores=[0, -5])
    assert offered(game) == ["pass", "bid 30 for 60"]
    assert only(ff.events.HouseRuleFired, game.events) == [
        ff.events.HouseRuleFired("hole", 0, "max_bid", 30)
    ]


def test_the_lowest_of_several_highest_bids_holds_and_binds_a_hold_too():
    rules = {
        f"house_rules.{name}": {"when": {"score": 10}, "then": {"max_bid": bid}}
        for name, bid in (("a", 25), ("b", 20), ("c", 30))
    }
    assert [*map(str, ff.load("pei", rules).legal_bids(scores=[10, 0]))] == ["15", "20"]
    game = after("bid 25,pass,pass", rules | {"auction.dealer_hold": "wins"}, scores=[0, 10])
    refuses(game, "hold", 'house rule "b"')


def test_the_pad_refuses_a_bid_over_the_limit_and_says_so_beforehand(run):
    rule = "house_rules.hole={when={score={at_least=0}},then={max_bid=25}}"
    ran = run("score", "--names", "Us,Them", "--set", rule, typing=["Us bid 30, took 30"])
    assert "Us may not bid above 25 (house rule" in ran.words
    assert "may not bid above 25 this hand" in ran.words


def test_the_bidder_names_a_suit_that_they_hold_by_its_printed_suit():
    changes = {"auction.must_hold_trump": True, "ranking.top_trumps": "5 J Joker AH"}
    hands = ["AH Joker 2S 3S 4S", "", "", ""]
    game = after("bid 15,pass,pass,pass", changes, hands=hands, kiddie="5D JD KD")
    assert offered(game) == ["trump S", "trump H"]
    refuses(game, "trump D", "you hold no diamonds")
    changes["auction.name_trump"] = "after-kiddie"
    game = after("bid 15,pass,pass,pass", changes, hands=hands, kiddie="5D JD KD")
    assert offered(game) == ["trump S", "trump H", "trump D"]


@pytest.mark.parametrize(
    ("changes", "code", "words"),
    [
        ({"auction.hold_from": 20}, "no-effect", "when the dealer may hold"),
        (FROM_20 | {"auction.hold_from": 15}, "no-effect", "the lowest bid anyway"),
        (FROM_20 | {"auction.hold_from": 22}, "hold-from-unknown-bid", "not one of the bids"),
        (NOT_OVER | {"table.teams": "none"}, "no-effect", "when there are partners"),
        (NOT_OVER | {"table.teams": "called"}, "no-effect", "known before the bidding"),
        ({"house_rules.x.then.max_bid": 22}, "rule-names-unknown-bid", "not one of the bids"),
        ({"house_rules.x.then.max_bid": "30 for 60"}, "changes-nothing", "anyway"),
        ({"house_rules.x.then": {"min_bid": 25, "max_bid": 20}}, "bid-limits-cross", "at most 20"),
    ],
)
def test_a_limit_that_cannot_work_is_named(changes, code, words):
    [found] = ff.validate("merrimack-valley", changes, quick=True)
    assert found.code == code and words in found.problem


@pytest.mark.parametrize("changes", [FROM_20, NOT_OVER, FROM_THE_HOLE], ids=str)
def test_diff_shows_an_auction_that_each_rule_changes(changes):
    holding = {"auction.dealer_hold": "duel"}
    games = ff.load("merrimack-valley", holding), ff.load("merrimack-valley", holding | changes)
    [(subject, before, now)] = positions(*games)
    assert "From the dealer's left" in subject and before != now
