"""The worked positions of positions.toml."""

import tomllib
from pathlib import Path

import pytest
from internals import cards_text

import fortyfives_rules as ff

POSITIONS = tomllib.loads(Path(__file__).with_name("positions.toml").read_text(encoding="utf-8"))


def each(kind):
    return pytest.mark.parametrize("case", POSITIONS[kind], ids=lambda case: case["ruleset"])


def rules_of(case):
    overrides = case.get("set", {}) | {"house_rules": case.get("house_rules", {})}
    return ff.load(case["ruleset"], overrides)


@each("legal")
def test_legal_plays(case):
    legal = rules_of(case).legal_plays(case["hand"], led=case["led"], trump=case["trump"])
    assert cards_text(legal) == case["may_play"]


@each("trick")
def test_trick_winner(case):
    place = rules_of(case).trick_winner(case["cards"], trump=case["trump"])
    assert case["cards"].split()[place] == case["taken_by"]


@each("bids")
def test_legal_bids(case):
    bids = rules_of(case).legal_bids(case.get("high"), scores=case["scores"], side=case["side"])
    assert [str(bid) for bid in bids] == case["may_bid"]


@each("score")
def test_score(case):
    facts = ("scores", "trick_winners", "best_trump_side", "bidder", "bid", "sets")
    given = {"best_trump_side": None} | {fact: case[fact] for fact in facts if fact in case}
    hand = rules_of(case).score_hand(**given)
    assert (list(hand.scores), hand.winner) == (case["after"], case.get("winner"))
