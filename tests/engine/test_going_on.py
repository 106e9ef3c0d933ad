"""Going on the kiddie, and on the top card. Seat 0 has bid 20."""

import pytest
from internals import cards_text, deals
from staging import offered, only, refuses, run, staged

import fortyfives_rules as ff

TOP, JOKER = {"auction.go_on": "top-card"}, {"ranking.top_trumps": "5 J Joker AH"}
HANDS = ["2S 3H 4D 6C 7C", "2D 3D 6D 7D 8D", "2C 3C 4C 8C 9C", "2H 4H 6H 7H 8H"]


def gone_on(changes=TOP, kiddie="9S 10S AH", turned=""):
    game = staged("merrimack-valley", changes, HANDS, turned, kiddie)
    run(game, "bid 20,pass,pass,pass")
    assert offered(game)[-1] == "go on kiddie"
    run(game, "go on kiddie")
    return game


def test_the_bidder_has_only_the_kiddie_and_names_a_suit_in_it():
    game = gone_on({"auction.go_on": "kiddie"})
    assert cards_text(game.view(0).hand) == "9S 10S AH"
    assert offered(game) == ["trump S", "trump H"]
    refuses(game, "trump D", "it has no diamonds")
    refuses(game, "go on top", "not a move now")
    told = [line for it in game.view(1).events[-3:] for line in ff.Narrator(game.rules).tell(it)]
    assert told == ["Seat 0 went on the kiddie.", "Seat 0 discarded 5.", "Seat 0 took the kiddie."]


def test_a_kiddie_of_only_the_joker_allows_any_suit():
    game = gone_on({"auction.go_on": "kiddie", "deal.kiddie": 1} | JOKER, "Joker")
    assert len(offered(game)) == 4


@pytest.mark.parametrize(("turned", "changes"), [("KD", TOP), ("Joker KD", TOP | JOKER)])
def test_the_top_card_is_shown_and_makes_trump_and_a_joker_is_kept(turned, changes):
    game = gone_on(changes, turned=turned)
    run(game, "go on top")
    assert (cards_text(game.view(0).hand), game.view(2).trump) == (turned, "D")
    [shown] = only(ff.events.Shown, game.view(2).events)
    assert cards_text(shown.cards) == turned
    assert f'turned = "{turned}"' in ff.match_to_text(game)


@pytest.mark.parametrize("draw", [{"who": "nobody"}, {"who": "defenders"}, {"keep_at_least": 5}])
@pytest.mark.parametrize("move", ["trump S", "go on top"])
def test_the_bidder_is_filled_to_five_whatever_the_draw(draw, move):
    game = gone_on(TOP | {"draw": draw})
    run(game, move)
    while game.view(0).phase == "discard":
        run(game, "discard none")
    assert [len(hand) for hand in deals(game)[-1].hands] == [5] * 4


def test_with_no_stock_the_top_card_comes_from_the_discards():
    changes = TOP | {"table.players": 10, "deal.kiddie": 2, "draw.who": "nobody"}
    game = ff.Game(ff.load("merrimack-valley", changes), 1, dealer=9)
    run(game, f"bid 20{',pass' * 9},go on kiddie,go on top")
    assert len(game.view(0).hand) == 5
    assert ff.match_from_text(ff.match_to_text(game)).events == game.events


@pytest.mark.parametrize(
    ("turned", "why"), [("", "turned does not give it"), ('turned = "2D"', "not in the stock")]
)
def test_a_record_must_give_the_card_that_was_turned(turned, why):
    game = gone_on(turned="KD")
    run(game, "go on top")
    with pytest.raises(ff.RecordError, match=why):
        ff.match_from_text(ff.match_to_text(game).replace('turned = "KD"', turned))


@pytest.mark.parametrize("lacking", [{"deal.kiddie": 0}, {"auction.name_trump": "after-kiddie"}])
def test_it_needs_a_kiddie_that_is_still_unseen(lacking):
    [found] = ff.validate("merrimack-valley", TOP | lacking, quick=True)
    assert (found.code, found.key) == ("no-effect", "auction.go_on")
