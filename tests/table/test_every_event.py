"""The scene and the record need no code for most kinds of event. These tests name one that does."""

import json
from functools import cache
from typing import get_args

import pytest
from internals import deals
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules.table.scene import Scene

KINDS = pytest.mark.parametrize("kind", get_args(ff.events.AnyEvent), ids=lambda it: it.__name__)


def turns(rules, seed):
    game, player = ff.Game(rules, seed, max_deals=2), ff.bot("random", seed)
    while game.outcome is None:
        yield game
        game.apply(player.choose(game.view(game.turn)))


@cache
def matches():
    return [[*turns(random_rules(seed), seed)][-1] for seed in range(80)]


def match_with(kind):
    game = next((game for game in matches() if kind in map(type, game.events)), None)
    assert game, f"tests/random_rules.py never leads to {kind.__name__}"
    return game


@KINDS
def test_the_scene_keeps_up_with_the_view(kind):
    played = match_with(kind)
    for game in turns(played.rules, played.seed):
        view = game.view(game.turn)
        scene = Scene(game.rules, view.seat, deals(game)[-1].standing)
        for event in view.events:
            scene.take(event)
        assert set(scene.hand) == set(view.hand), "see Scene.take"
        for fact in ("trump", "turned", "called", "bidder", "pool", "teams"):
            assert getattr(scene, fact) == getattr(view, fact), "see Scene.take"


@KINDS
def test_a_saved_match_gives_the_same_events(kind):
    game = match_with(kind)
    assert ff.match_from_text(ff.match_to_text(game)).events == game.events


@KINDS
def test_an_event_is_told_and_can_be_sent_as_json(kind):
    game = match_with(kind)
    narrator = ff.Narrator(game.rules)
    told = [(event, narrator.tell(event)) for event in game.events]
    assert any(lines for event, lines in told if type(event) is kind)
    for table in (ff.to_json(event) for event in game.events if type(event) is kind):
        assert json.loads(json.dumps(table)) == table
