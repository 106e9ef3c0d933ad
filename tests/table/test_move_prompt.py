"""Every decision that random rules reach is worded, and can be answered in both clients."""

import json
from dataclasses import asdict
from functools import cache
from typing import get_args

import pytest
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules.cli.table.menus import question, read_answer
from fortyfives_rules.english.moves import DECISIONS, wording
from fortyfives_rules.lessons.course import introductions
from fortyfives_rules.table.move_prompt import move_prompt
from fortyfives_rules.web.table.controls import controls, sent_move

NAMES = ["Ann", "Bea", "Cal", "Dot", "Eve", "Fay", "Gus", "Hal", "Ivy", "Joe"]
KINDS = pytest.mark.parametrize("kind", get_args(ff.Action), ids=lambda kind: kind.__name__)


@cache
def positions():
    """For each kind of action, a view and a move for each set of kinds that it is offered with."""
    found = {kind: {} for kind in get_args(ff.Action)}
    for seed in range(120):
        game, player = ff.Game(random_rules(seed), seed, max_deals=3), ff.bot("random", seed)
        while game.outcome is None:
            view = game.view(game.turn)
            moves = {type(move): move for move in view.legal_actions()[:60]}
            for kind, move in moves.items():
                found[kind].setdefault((view.phase, *moves), (view, move))
            game.apply(player.choose(view))
    return found


def offered(kind):
    assert positions()[kind], f"tests/random_rules.py never offers {kind.__name__}"
    return positions()[kind].values()


@KINDS
def test_a_move_can_be_typed_as_it_is_written(kind):
    for view, move in offered(kind):
        prompt = move_prompt(view, NAMES)
        assert read_answer(str(move), prompt) == move
        for option in prompt.options:  # Or as its button has it: "Go on the kiddie".
            assert str(read_answer(option.label, prompt)) == option.command


@KINDS
def test_a_move_can_be_made_with_the_browsers_controls(kind):
    for view, move in offered(kind):
        prompt = move_prompt(view, NAMES)
        drawn, cards = controls(prompt), wording(move).cards
        buttons = [button.command for button in (*drawn.buttons, *drawn.menu)]
        if cards is None:
            # Playing a card declines to dig, so that needs no button.
            assert str(move) in buttons or (view.phase, kind) == ("play", ff.Decline)
            continue
        assert set(cards) <= drawn.cards
        if drawn.ticks:
            assert str(move) in [sent_move(prompt, it, [*map(str, cards)]) for it in buttons]
        else:
            assert kind is ff.Play


@KINDS
def test_a_prompt_is_plain_data(kind):
    for view, _ in offered(kind):
        prompt = move_prompt(view, NAMES)
        assert json.loads(json.dumps(asdict(prompt)))["text"] == prompt.text != ""


@KINDS
def test_a_moves_decision_is_listed_and_has_a_lesson(kind):
    for view, move in offered(kind):
        decision = wording(move).decision
        assert decision in DECISIONS, "add it to DECISIONS in english/moves.py"
        assert all(introductions(view).values()), "its terms and topics explain nothing"


def test_the_terminal_numbers_the_bids_that_the_browser_has_buttons_for():
    prompt = move_prompt(ff.Game(ff.load(), 1, dealer=3).view(0), NAMES)
    assert [button.label for button in controls(prompt).buttons][:3] == ["Pass", "15", "20"]
    assert "or pass: pass (#1), 15 (#2), 20 (#3)" in question(prompt).text
    assert read_answer("#3", prompt) == ff.Bid(20)


def test_a_discard_is_suggested_but_a_bid_is_not():
    game = ff.Game(ff.load(), 1, dealer=3)
    assert move_prompt(game.view(0), NAMES).suggestion is None
    for move in ("bid 20", "pass", "pass", "pass", "trump S"):
        game.apply(move)
    view = game.view(game.turn)
    prompt = move_prompt(view, NAMES)
    assert (enter := read_answer("", prompt)) in view.legal_actions()
    assert tuple(controls(prompt).ticked) == enter.cards


@KINDS
def test_every_decision_explains_itself_in_a_line(kind):
    for view, _ in offered(kind):
        lines = move_prompt(view, NAMES).explained
        assert lines and all(line.endswith(".") and "None" not in line for line in lines)


def explained(rules):
    game = ff.Game(rules, seed=1)
    return move_prompt(game.view(game.turn), NAMES).explained


def test_a_bid_is_explained_by_this_tables_terms():
    changes = {"scoring.trick": 4, "scoring.best_trump_bonus": 10}
    assert explained(ff.load("merrimack-traditional", changes)) == (
        "A trick is 4, and the best trump 10. Take less than your bid, and you lose it.",
    )
    slam = {"needs": "all-tricks", "if_made": 75, "if_set": 45, "draw": False}
    changes = {"auction.bids": [15, 20, "slam"], "auction.contracts.slam": slam}
    assert explained(ff.load("merrimack-traditional", changes)) == (
        "Slam: take all 5 tricks to score 75, or else lose 45. Nobody draws.",
    )
