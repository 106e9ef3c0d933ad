"""A partner called before the kiddie. Seat 0 bids and names spades, and seat 4 deals."""

from internals import Stack, StackedPack, from_pack, read_cards
from staging import finish_hand, only, refuses, run

import fortyfives_rules as ff

EARLY = {"partner.called": "before-kiddie"}
HANDS = ["JS AH AS KS QS", "2D 3D 4D 6D 7D", "2C 3C 4C 6C 7C", "2H 3H 4H 6H 7H", "8H 9H 8C 9C 8D"]


def called(card, changes=EARLY, kiddie="9S 9D 10D", drawn=""):
    rules = ff.load("nova-scotia-five", changes)
    draws = [(), read_cards(drawn), (), (), ()]
    stack = Stack([*map(read_cards, HANDS)], read_cards(kiddie), drawn=draws)
    game = from_pack(rules, StackedPack(1, {1: stack}), rules.standing(dealer=4), 2)
    run(game, "bid 20,pass,pass,pass,pass,trump S")
    assert (game.view(0).phase, len(game.view(0).hand)) == ("call", 5)
    run(game, f"call {card}")
    return game


def test_the_holder_may_not_discard_it():
    game = called("2D")
    run(game, "discard 9S 9D 10D")
    refuses(game, "discard 2D 3D", "was called, so you must keep it")
    assert len(game.legal_actions()) == 2**4


def test_whoever_draws_it_is_the_partner_and_only_they_know():
    game = called("5S", drawn="5S")
    run(game, "discard 9S 9D 10D,discard 2D,discard none,discard none,discard none")
    assert [game.view(seat).partner for seat in range(5)] == [None, 1, None, None, None]


def test_a_bidder_who_finds_it_in_the_kiddie_keeps_it_and_plays_alone():
    game = called("9D", EARLY | {"draw.keep_trumps": "bidder"})
    refuses(game, "discard 9S 9D 10D", "you must keep it")
    run(game, "discard 9S QS 10D" + ",discard none" * 4)
    assert game.view(0).partner is None
    finish_hand(game)
    assert only(ff.events.PartnerShown, game.events) == [ff.events.PartnerShown(None)]
    narrator = ff.Narrator(game.rules)
    told = [line for event in game.events for line in narrator.tell(event)]
    assert "That is the called card, so the bidder is alone." in told


def test_a_call_that_would_come_after_the_kiddie_is_named():
    found = ff.validate("nova-scotia-five", EARLY | {"auction.name_trump": "after-kiddie"})
    assert [each.code for each in found] == ["call-after-kiddie"]
