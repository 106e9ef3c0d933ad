import pytest
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules.bots.standard.playing import Trick, best_card
from fortyfives_rules.engine.view import following, playable, player_at


def can_take_a_rivals_trick_last(view):
    if view.phase != "play" or len(view.trick) != view.rules.players - 1:
        return False
    winner = following(view).order.winner
    is_rivals = view.teams.side(player_at(view, winner(view.trick))) != view.side
    return is_rivals and any(winner((*view.trick, c)) == len(view.trick) for c in playable(view))


@pytest.mark.parametrize("seed", range(20))
def test_the_last_to_play_wins_with_the_card_that_weighing_them_all_would_choose(seed):
    rules, player, compared = random_rules(seed), ff.bot("random"), 0
    for match in range(10):
        game = ff.Game(rules, match, max_deals=5)
        while game.outcome is None:
            view = game.view(game.turn)
            if can_take_a_rivals_trick_last(view):
                cards = playable(view)
                assert best_card(view, cards) is Trick(view, following(view)).best_card(cards)
                compared += 1
            game.apply(player.choose(view))
    assert compared
