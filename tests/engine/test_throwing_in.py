"""A hand with no face card. Seat 3 deals."""

import pytest
from internals import deals
from staging import offered, only, refuses, run, staged

import fortyfives_rules as ff
from fortyfives_rules.table.scene import Scene

THROW = {"deal.throw_in": "no-face-cards"}
HANDS = ["AS 2S 3S 4S 6S", "10D 2D 3D 4D 5D", "KC 2C 3C 4C 6C", "2H 3H 4H 6H 7H"]


def test_it_is_offered_beside_the_bids_and_the_same_dealer_deals_the_same_hand_again():
    game = staged("merrimack-valley", THROW, HANDS)
    refuses(game, "throw in", "you hold the ace of spades")
    run(game, "bid 25")
    assert offered(game) == ["pass", "bid 30", "throw in"]
    shown, redeal, again, *_ = run(game, "throw in")
    assert (shown.seat, {*map(str, shown.cards)}) == (1, {*HANDS[1].split()})
    assert (redeal, again) == (ff.events.Redeal(True), ff.events.NewDeal(1, 3))


def test_the_chance_goes_with_the_first_turn():
    game = staged("pei", THROW, HANDS)
    run(game, "bid 15,bid 20,pass,pass,bid 25")
    refuses(game, "throw in", "only on your first turn")
    refuses(staged("pei", None, HANDS), "throw in", "no hand is thrown in at this table")


def test_a_joker_is_as_good_as_a_face_card():
    game = staged("irish-110", THROW, ["Joker 2S 3S 4S 6S", *HANDS[1:]])
    refuses(game, "throw in", "you hold the joker")


def test_cards_that_are_still_face_down_cannot_be_thrown_in_whatever_they_are():
    game = staged("six-handed", THROW, [HANDS[1], *[""] * 5])
    assert "throw in" not in offered(game)
    refuses(game, "throw in", "once you have seen it")
    run(game, "look")
    assert "throw in" in offered(game)


@pytest.mark.parametrize("when", ["own-turn", "before-lead"])
def test_without_an_auction_it_comes_with_whatever_is_first_asked(when):
    game = staged("irish-45", THROW | {"robbing.when": when}, HANDS, turned="9H")
    run(game, "2S" if when == "own-turn" else "decline")
    assert offered(game)[-1] == "throw in"
    run(game, "throw in")
    assert ff.match_from_text(ff.match_to_text(game)).events == game.events
    assert game.hands_played == 0 and len(deals(game)) == 2


def test_stakes_are_not_paid_twice():
    game = staged("spoil-five", THROW, [HANDS[1], *[""] * 4], turned="9H")
    scene = Scene(game.rules, 0, deals(game)[0].standing)
    run(game, "throw in")
    for event in game.events:
        scene.take(event.seen_by(0))
    assert [each.pool for each in only(ff.events.Staked, game.events)] == [11, 11]
    assert sum(scene.scores) == -11


def test_the_pad_keeps_the_dealer(run):
    table = "pei", "--names", "Al,Bo,Cy,Di", "--set", "deal.throw_in=no-face-cards"
    ran = run("score", *table, typing=["dealer Bo", "thrown in", "Al bid 20, took 20"])
    assert "Hand 2: Cy to deal" in ran.words
    assert "No player may throw a hand in" in run("score", "irish-110", typing=["thrown in"]).words
