"""Bids that a partner can trust, and the coach's account of them."""

import re

import pytest
from bot_views import expert, view_after
from internals import Style
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules.analysis.review import judge
from fortyfives_rules.bots import hints
from fortyfives_rules.bots.bid_coach import best_sound_move, bid_odds, is_coached
from fortyfives_rules.table.table_prompts import worded_hint

UNBEATABLE, FAIR, JUNK = "5S JS AH AS KS", "JS KS 4D 3H 2D", "AC KC AD KD AS"


@pytest.fixture(params=["steady", "standard", "expert"])
def player(request):
    return expert(samples=200) if request.param == "expert" else ff.bot(request.param)


@pytest.fixture(params=["with the expert", "without"])
def hint(request):
    if request.param == "without":
        return lambda view: hints.rough_hint(view, ff.bot("standard").choose(view))
    pytest.importorskip("numba")
    hints.warm_up()
    return hints.hint


@pytest.mark.parametrize("scores", [(0, 0), (60, 115), (115, 115), (115, 60)])
def test_nobody_opens_with_no_top_trump_and_no_three_of_a_suit(player, scores):
    assert player.choose(view_after("", [JUNK, "", "", ""], scores=scores)) == ff.Pass()


def test_such_a_hand_is_bid_only_to_stop_the_others_going_out(player):
    def call(scores):
        return player.choose(view_after("bid 15,pass,pass", ["", "", "", JUNK], scores=scores))

    assert call((105, 60)) == ff.Bid(20) and call((100, 60)) == ff.Pass()


def test_what_counts_as_a_top_trump_follows_the_ranking(player):
    aces = {"ranking.top_trumps": "A K", "auction.bids": [10, 20]}
    aces |= {f"ranking.{it}_trumps": "Q J 10 9 8 7 6 5 4 3 2" for it in ("red", "black")}
    view = view_after("pass,pass", ["", "", JUNK, ""], "merrimack-traditional", aces)
    assert type(player.choose(view)) is ff.Bid


def test_a_defender_draws_for_trumps_and_a_partner_keeps_a_winner():
    hands = ["5S JS KS QS 2S", "9S AD 2D 3H 10C", "8S AC 2H 4D 9C", ""]
    moves, bare = "bid 15,pass,pass,pass,trump S,discard none", {"deal.kiddie": 0}
    thrown = ff.bot("standard").choose(view_after(moves, hands, overrides=bare))
    assert thrown == ff.Discard("AD 2D 3H 10C")
    view = view_after(f"{moves},{thrown}", hands, overrides=bare)
    assert ff.bot("standard").choose(view) == ff.Discard("2H 4D 9C")


def test_a_hand_that_cannot_lose_a_trick_makes_every_bid(hint):
    odds = hint(view_after("", [UNBEATABLE, "", "", ""])).odds
    assert odds.suit == "S"
    assert odds.making == pytest.approx({ff.Bid(bid): 1 for bid in (15, 20, 25, 30)})


def test_a_hint_gives_the_suit_each_bids_chance_and_what_it_is_worth(hint):
    given = hint(view_after("bid 20,pass,pass", ["", "", "", FAIR], scores=(115, 80)))
    assert given.odds.making[ff.Bid(25)] > given.odds.making[ff.Bid(30)]
    assert re.fullmatch(
        r"Hint: bid 25\. They go out if they make their 20, so take the bid away from them\. "
        r"In spades, your best suit, you would make 25 about \d+% of the time and 30 about \d+%\. "
        r"Your chance of the match: bid 25, \d+%; bid 30, \d+%; pass, \d+%\.",
        worded_hint(given, Style.WORDS).text,
    )


@pytest.mark.parametrize(
    ("moves", "cards", "scores", "said"),
    [
        ("", JUNK, (0, 0), "you have nothing to bid on"),
        (
            "pass,pass,pass",
            FAIR,
            (0, 0),
            "must bid, and you have 2 trumps in spades, headed by the jack",
        ),
        ("bid 20,pass", FAIR, (0, 0), "your partner has the bid"),
        ("bid 25", FAIR, (0, 0), "you would be set at 30 more often than not"),
        ("pass", "5C AH 9C 2D 3D", (60, 105), "wins the match"),
    ],
)
def test_the_reason_is_the_one_that_a_player_would_give(hint, moves, cards, scores, said):
    hands = [cards if seat == len(re.findall("bid|pass", moves)) else "" for seat in range(4)]
    assert said in hint(view_after(moves, hands, scores=scores)).reason


@pytest.mark.parametrize("seed", range(25))
def test_any_auction_is_coached(hint, seed):
    game, bot = ff.Game(random_rules(seed), seed), ff.bot("random", seed)
    for _ in range(4):
        view = game.view(game.turn)
        if is_coached(view):
            given = hint(view)
            assert given.action in view.legal_actions() and worded_hint(given, Style.WORDS).text
            assert all(0 <= it <= 1 + 1e-9 for it in (given.chances | given.odds.making).values())
        game.apply(bot.choose(view))


def test_the_odds_allow_for_what_the_others_have_bid():
    def making(moves):
        view = view_after(moves, ["", "", FAIR, ""])
        return bid_odds(view, by_search=False).making[ff.Bid(25)]

    assert making("bid 20,pass") > making("pass,pass") > making("pass,bid 20")


def test_a_review_does_not_mark_a_pass_for_want_of_a_bid_on_nothing():
    pytest.importorskip("numba")
    decision = judge(view_after("", [JUNK, "", "", ""], scores=(115, 115)), ff.Pass())
    assert decision.best.action == ff.Pass() and not decision.mistake


@pytest.mark.parametrize(("game", "is_advised"), [("pei", True), ("nova-scotia", False)])
def test_a_bot_is_recommended_for_its_bids_only_where_there_are_bids(run, game, is_advised):
    assert ("--bots steady" in run("play", game, typing=["quit"]).words) == is_advised


def test_for_a_called_partner_no_bid_is_advised_that_the_bots_would_not_make(hint):
    rules, passed = ff.load("nova-scotia-five"), 0
    for seed in range(8):
        game = ff.Game(rules, seed)
        if ff.bot("standard").choose(view := game.view(game.turn)) == ff.Pass():
            passed += 1
            assert hint(view).action == ff.Pass()
    assert passed


def test_nor_is_one_advised_on_a_hand_that_the_bots_would_throw_in():
    rules, thrown = (
        ff.load({"extends": "nova-scotia-five", "deal": {"throw_in": "no-face-cards"}}),
        0,
    )
    for seed in range(200):
        game = ff.Game(rules, seed)
        if type(move := ff.bot("standard").choose(view := game.view(game.turn))) is ff.ThrowIn:
            thrown += 1
            odds = bid_odds(view, by_search=False)
            overrated = dict.fromkeys(odds.making, 0.9) | {move: 0.2, ff.Pass(): 0.1}
            assert best_sound_move(view, odds, overrated) == move
    assert thrown
