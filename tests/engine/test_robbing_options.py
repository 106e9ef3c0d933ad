import pytest
from staging import offered, only, refuses, run, staged

import fortyfives_rules as ff

HANDS = ["KS 2D 3D 4D 6D", "2C 3C 4C 6C 7C", "AS 2H 3H 4H 6H", "8C 9C 10C JC QC"]
EARLY = {"robbing.when": "before-lead"}


def game_of(changes):
    return staged("irish-45", changes, HANDS, turned="3S")


def test_before_the_lead_everyone_is_asked_until_someone_robs():
    game = game_of(EARLY)
    assert (game.turn, game.view(0).phase, offered(game)) == (0, "rob", ["decline"])
    refuses(game, "rob 2D", "no right to rob")
    run(game, "decline,decline,rob 2H")
    assert (game.turn, game.view(0).phase) == (0, "play") and ff.Card("3S") in game.view(2).hand


def test_a_holder_who_declines_before_the_lead_pays_and_is_not_asked_again():
    game = game_of(EARLY)
    run(game, "decline,decline,decline,decline,KS,2C")
    assert offered(game) == ["play AS"]
    assert only(ff.events.TrickWon, run(game, "AS,8C"))[0].winner == 0


@pytest.mark.parametrize(
    ("when", "moves"),
    [("own-turn", "KS,2C,announce,AS,8C"), ("before-lead", "decline,decline,announce,KS,2C,AS,8C")],
)
@pytest.mark.parametrize("holder", ["may", "must"])
def test_announcing_the_ace_escapes_the_penalty(when, moves, holder):
    game = game_of({"robbing": {"when": when, "may_announce": True, "holder": holder}})
    followed = run(game, moves)
    assert only(ff.events.Announced, followed) == [ff.events.Announced(2, ff.Card("AS"))]
    assert only(ff.events.TrickWon, followed)[0].winner == 2 and game.view(0).turned


def test_a_holder_who_must_rob_cannot_decline_or_announce():
    game = game_of(EARLY | {"robbing.holder": "must"})
    run(game, "decline,decline")
    refuses(game, "decline", "must rob")
    refuses(game, "announce", "cannot be announced")


BOTH = {"robbing.penalty": ["lowest-trump", "cannot-win"], "robbing.may_announce": True}


@pytest.mark.parametrize(("moves", "pays"), [("2C", True), ("announce,2C", False)])
def test_both_penalties_are_paid_unless_the_ace_is_announced(moves, pays):
    game = staged("irish-45", BOTH, ["AS 2C 3C 4C 6C", "", "", ""], turned="7S")
    run(game, moves)
    view = game.view(0)
    assert (view.demoted, view.cannot_win) == ((ff.Card("AS"), (0,)) if pays else (None, ()))


def test_nobody_else_learns_of_the_penalties_until_the_ace_is_played():
    game = staged("irish-45", BOTH, HANDS, turned="3S")
    run(game, "2D,2C,2H")
    assert [game.view(seat).cannot_win for seat in range(4)] == [(), (), (2,), ()]
    run(game, "8C,KS,3C,AS")
    assert [game.view(seat).cannot_win for seat in range(4)] == [(2,)] * 4


@pytest.mark.parametrize("written", [["Cannot Win", "lowest_trump"], "cannot-win, lowest-trump"])
def test_the_penalties_may_be_listed_in_any_order(written):
    assert ff.load("irish-45", BOTH | {"robbing.penalty": written}) == ff.load("irish-45", BOTH)


def test_a_list_of_one_is_that_penalty_and_none_goes_with_no_other():
    assert ff.load("irish-45", {"robbing.penalty": ["lowest-trump"]}) == ff.load("irish-45")
    [found] = ff.validate("irish-45", {"robbing.penalty": ["cannot-win", "none"]})
    assert found.code == "penalty-and-none"
