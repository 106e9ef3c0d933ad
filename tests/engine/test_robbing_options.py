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
