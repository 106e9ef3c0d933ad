import copy

import pytest

import fortyfives_rules as ff


@pytest.mark.parametrize("seed", ["abc", 1.5, True])
def test_a_seed_that_could_not_be_saved_is_refused(seed):
    with pytest.raises(TypeError, match="whole number"):
        ff.Game(ff.load(), seed)


def test_a_game_needs_loaded_rules():
    with pytest.raises(TypeError, match=r"load\(\)"):
        ff.Game("pei")


def test_a_copy_shares_nothing():
    game = ff.Game(ff.load(), 1)
    before = game.events
    copy.copy(game).apply("pass")
    assert game.events == before


@pytest.mark.parametrize("level", ["random", "standard"])
def test_a_bot_asked_out_of_turn_says_so(level):
    game = ff.Game(ff.load(), 1)
    with pytest.raises(ff.BotError, match="not its turn"):
        ff.bot(level).choose(game.view((game.turn + 1) % 4))
