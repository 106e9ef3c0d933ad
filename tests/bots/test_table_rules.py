"""Every bot that thinks makes the plainly right choice under the less common rules."""

import pytest
from bot_views import AS_DEALT, expert, view_after
from internals import Stack, StackedPack, from_pack, read_cards

import fortyfives_rules as ff


@pytest.fixture(params=["standard", "steady", "expert"])
def player(request):
    return expert(samples=80) if request.param == "expert" else ff.bot(request.param)


def test_the_five_is_played_early_when_its_bonus_gets_there_first(player):
    """A low trump would take this trick too, but only the five brings 10 with it."""
    hands, to_110 = ["KD AS KS QS JS", "5S 2S 3C 4C 6C"], {"table.players": 2, "match.target": 110}
    moves = f"deal 3 2,bid 10,pass,trump S,keep {hands[0]},KD"
    view = view_after(moves, hands, "irish-55", to_110, scores=[105, 100])
    assert player.choose(view) == ff.Play("5S")


def test_a_kiddie_that_is_face_up_is_bid_on_and_named(player):
    rules = ff.load("merrimack-valley", {"deal.kiddie_face_up": "from-the-deal"})
    stack = Stack([read_cards("2S 3D 4C 7H 8C"), (), (), ()], read_cards("5D JD AH"))
    game = from_pack(rules, StackedPack(1, {1: stack}), rules.standing(dealer=3), 1)
    bid = player.choose(game.view(0))
    assert type(bid) is ff.Bid
    for move in (bid, "pass", "pass", "pass"):
        game.apply(move)
    assert player.choose(game.view(0)) == ff.NameTrump("D")


@pytest.mark.parametrize(("hand", "throws"), [("2D 3H 9C 10S 4D", True), ("5S 2S 3S 4S 6S", False)])
@pytest.mark.parametrize("game", ["merrimack-traditional", "irish-45"])
def test_a_hand_with_no_face_card_is_thrown_in_unless_it_is_strong(player, game, hand, throws):
    changes, turned = {"deal.throw_in": "no-face-cards"}, "9S" if game == "irish-45" else ""
    view = view_after("", [hand, "", "", ""], game, changes, turned)
    assert (player.choose(view) == ff.ThrowIn()) == throws


@pytest.mark.parametrize(("kiddie", "move"), [("10S 3D 9C", "go on top"), ("5S JS 3D", "trump S")])
def test_only_a_worthless_kiddie_is_given_up_for_the_top_card(player, kiddie, move):
    rules = ff.load("merrimack-valley", {"auction.go_on": "top-card"})
    stack = Stack([read_cards("5H JH 2H 7D 8C"), (), (), ()], read_cards(kiddie))
    game = from_pack(rules, StackedPack(1, {1: stack}), rules.standing(dealer=3), 1)
    for call in ("bid 15", "pass", "pass", "pass"):
        game.apply(call)
    assert player.choose(game.view(0)) == ff.NameTrump("H")
    game.apply("go on kiddie")
    assert str(player.choose(game.view(0))) == move


def test_an_early_call_is_for_the_best_trump_missing_and_its_holder_keeps_it(player):
    hands = ["JS AH AS KS QS", "2D 3D 4D 6D 7D", "", "", ""]
    early, won = {"partner.called": "before-kiddie"}, "bid 20,pass,pass,pass,pass,trump S"
    assert player.choose(view_after(won, hands, "nova-scotia-five", early)) == ff.Call("5S")
    view = view_after(f"{won},call 2D,keep {hands[0]}", hands, "nova-scotia-five", early)
    assert player.choose(view) == ff.Discard("3D 4D 6D 7D")


@pytest.mark.parametrize(("hand", "digs"), [("AS 5S KS QS 2D", True), ("AS 5S JS AH KS", False)])
def test_the_ace_digs_with_a_plain_card_but_not_with_a_top_trump(player, hand, digs):
    changes = AS_DEALT | {"draw.ace_digs": True}
    view = view_after("bid 25,pass,pass,pass,trump S", [hand, "", "", ""], overrides=changes)
    move = player.choose(view)
    assert move == ff.Dig("2D") if digs else type(move) is ff.Play
