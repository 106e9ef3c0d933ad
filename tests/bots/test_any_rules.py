"""Both bots play any ruleset, from their own seat's view alone."""

import random
import re

import pytest
from bot_views import expert, turns
from internals import bundled, deals
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules.bots.advice import advice

TABLES = [
    *((name, {}) for name in bundled()),
    *(("merrimack-cutthroat", {"table.players": count}) for count in (2, 3)),
    *(("irish-25", {"table.players": count}) for count in (2, 3, 5, 6, 7, 8, 9, 10)),
    *(("irish-110", {"table.players": count}) for count in (2, 3, 5, 6)),
    *(("irish-55", {"table.players": count}) for count in (2, 9)),
    ("nova-scotia-auction", {"table.players": 6}),
]


@pytest.fixture(params=["standard", "steady", "expert"])
def player(request):
    return expert(seed=3) if request.param == "expert" else ff.bot(request.param)


@pytest.mark.parametrize(("name", "overrides"), TABLES, ids=str)
def test_standard_finishes_every_bundled_game(name, overrides):
    rules = ff.load(name, overrides)
    for seed in range(2):
        *_, game = turns(rules, seed, ff.bot("standard"), deals=100)
        assert game.outcome.winner is not None


def test_every_choice_is_legal_and_has_a_reason_in_words(player):
    for seed in range(50):
        # Random moves reach positions that good players avoid, such as a declined ace.
        for game in turns(random_rules(seed), seed, ff.bot("random", seed)):
            view = game.view(game.turn)
            action, reason = advice(view, player.choose(view))
            assert action in game.legal_actions()
            assert reason[0].islower()
            assert not re.search(r"\b([2-9AKQJ]|10)[SHDC]\b", reason)


def test_any_legal_move_can_be_explained():
    for seed in range(20):
        for game in turns(random_rules(seed), seed, ff.bot("random", seed)):
            view = game.view(game.turn)
            assert all(advice(view, action).reason for action in view.legal_actions()[:12])


def test_rearranging_the_hidden_cards_never_changes_a_choice(player):
    rng = random.Random(1)
    games = [ff.load("merrimack-valley"), ff.load("irish-45"), *map(random_rules, range(100, 108))]
    for seed, rules in enumerate(games):
        for game in turns(rules, seed, ff.bot("standard")):
            deal, seat = deals(game)[-1], game.turn
            piles = [hand for hand in deal.hands if hand is not deal.hands[seat]]
            piles += [[] if game.view(seat).kiddie else deal.kiddie, deal.stock]
            chosen, before = player.choose(game.view(seat)), [list(pile) for pile in piles]
            hidden = [card for pile in piles for card in pile if card is not deal.demoted]
            rng.shuffle(hidden)
            for pile in piles:
                pile[:] = [card if card is deal.demoted else hidden.pop() for card in pile]
            assert player.choose(game.view(seat)) == chosen
            for pile, cards in zip(piles, before, strict=True):
                pile[:] = cards
