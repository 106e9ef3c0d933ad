"""A kind of move that no bot has code for is still played legally."""

from dataclasses import dataclass, replace

import pytest
from bot_views import expert, turns
from internals import hints

import fortyfives_rules as ff
from fortyfives_rules.bots.advice import advice
from fortyfives_rules.bots.options import OPTIONS


@dataclass(frozen=True)
class Knock:
    times: int


@pytest.fixture(params=["standard", "steady", "expert"])
def player(request):
    return expert(seed=3) if request.param == "expert" else ff.bot(request.param)


def views():
    """Each turn of a hand, but for the discards, beside which nothing else can be offered."""
    for name in ("merrimack-valley", "irish-45"):
        for game in turns(ff.load(name), 1, ff.bot("standard"), deals=1):
            if (view := game.view(game.turn)).phase != "discard":
                yield view


def test_the_expert_can_try_every_option_that_standard_judges():
    expert()
    from fortyfives_rules.bots.expert.options import TRIALS

    assert TRIALS.keys() == OPTIONS.keys()


def test_a_new_decision_gets_its_first_move(player):
    view = replace(next(views()), phase="knock", _legal=(Knock(1), Knock(2)))
    assert advice(view, player.choose(view)) == (Knock(1), "it is the usual choice")
    assert hints.hint(view).action == Knock(1)
    assert [*ff.evaluate(view)] == [Knock(1), Knock(2)]


def test_a_new_move_is_made_if_it_is_listed_first_and_otherwise_passed_over(player):
    for view in views():
        legal = view.legal_actions()
        assert player.choose(replace(view, _legal=(Knock(1), *legal))) == Knock(1)
        assert player.choose(replace(view, _legal=(*legal, Knock(1)))) == player.choose(view)


def test_a_new_move_is_given_no_chance_beside_moves_that_were_searched():
    expert()
    view = next(views())
    offered = replace(view, _legal=(*view.legal_actions(), Knock(1)))
    assert ff.evaluate(offered) == ff.evaluate(view)
