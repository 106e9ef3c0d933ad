"""The ace digging. Seat 0 has bid and named spades, and leads."""

from internals import LiveMatch, Series, cards_text, deals, named_seats
from staging import offered, only, refuses, run, staged

import fortyfives_rules as ff

DIGS = {"draw.ace_digs": True, "draw.who": "nobody", "deal.kiddie": 0}
HANDS = ["KD 2S 3S 4S 6S", "AS 2D 3C 4C 6C", "3D 4D 6D 7D 8D", "2H 3H 4H 6H 7H"]
Shown, PartnerShown = ff.events.Shown, ff.events.PartnerShown


def holders_turn(stock="9H 9C AH 5S", changes=DIGS, call=""):
    game = staged("merrimack-valley", changes, HANDS, turned=stock)
    run(game, f"bid 20,pass,pass,pass,trump S{call}")
    refuses(game, "dig KD", "no right to dig")
    run(game, "KD")
    return game


def test_the_holder_turns_cards_until_a_trump_comes_and_then_plays():
    game = holders_turn()
    assert offered(game) == ["play 2D", *(f"dig {it}" for it in HANDS[1].split()), "decline"]
    run(game, "dig 3C")
    [shown] = only(Shown, game.view(3).events)
    assert cards_text(shown.cards) == "9H 9C AH"
    assert only(ff.events.Discarded, game.view(3).events)[0].cards == ()
    assert (game.turn, offered(game)) == (1, ["play 2D", "play AH"])
    assert ff.match_from_text(ff.match_to_text(game)).events == game.events


def test_with_no_trump_in_the_stock_the_card_is_kept():
    game = holders_turn("")
    deal = deals(game)[-1]
    deal.stock = [card for card in deal.stock if card not in game.rules.trumps("S")]
    run(game, "dig 3C")
    assert cards_text(game.view(1).hand) == HANDS[1] and offered(game) == ["play 2D"]


def test_nobody_learns_of_an_ace_that_does_not_dig():
    match = LiveMatch(Series(holders_turn()), named_seats(["human"] * 4))
    before = match.version, match.game.view(2)
    match.apply(ff.Decline())
    assert (match.version, match.game.view(2)) == before
    assert offered(match.game) == ["play 2D"]


def test_playing_a_card_gives_up_the_chance():
    game = holders_turn()
    run(game, "2D,3D,2H,2S")
    refuses(game, "dig 3C", "no right to dig")


def test_the_called_card_is_kept_and_makes_no_partner_if_dug_up_after_the_lead():
    called = DIGS | {"table.teams": "called"}
    refuses(holders_turn(changes=called, call=",call 3C"), "dig 3C", "you must keep it")
    game = holders_turn("5S", called, ",call 5S")
    assert run(game, "dig 3C")[-1] == PartnerShown(None) and game.view(1).partner is None


def test_a_dealer_who_takes_the_stock_leaves_nothing_to_dig_in():
    changes = {"draw.ace_digs": True, "draw.dealer_takes_stock": True}
    [found] = ff.validate("merrimack-valley", changes, quick=True)
    assert "nothing to dig in" in found.problem
