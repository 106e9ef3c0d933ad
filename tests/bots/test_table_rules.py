"""Every bot that thinks makes the plainly right choice under the less common rules."""

import pytest
from bot_views import expert, view_after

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
