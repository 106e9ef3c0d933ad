"""A scorekeeper who watches the engine play, and answers truthfully, must reach its scores."""

import random

import pytest
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules.config.library import bundled
from fortyfives_rules.engine.game import deals
from fortyfives_rules.scorepad.keeper import Keeper
from fortyfives_rules.scorepad.pad import Pad
from fortyfives_rules.scorepad.pad_file import pad_text, read_pad


def first_line(deal, name, in_points):
    hand, rules = deal.as_played(), deal.rules
    clauses = [f"{name(hand.bidder)} bid {hand.contract}"] if hand.contract else []
    for side in range(rules.sides):
        own = [it for it in deal.score.lines if it.side == side and it.kind in ("tricks", "bonus")]
        points, tricks = sum(line.points for line in own), hand.trick_winners.count(side)
        clauses.append(f"{name(side)} " + (f"{points} points" if in_points else f"{tricks} tricks"))
    clauses += ["no trump"] * (hand.best_trump is None) + ["jinked"] * hand.jinked
    return ", ".join(clauses + [f"{name(side)} did not rob" for side in hand.cannot_win])


def answer(topic, hand, name):
    return {
        "partner": lambda: "nobody" if hand.partner is None else name(hand.partner),
        "best-trump-side": lambda: name(hand.best_trump_side),
        "best-trump": lambda: str(hand.best_trump),
        "trump": lambda: {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}[hand.trump],
        "order": lambda: " ".join(map(name, hand.trick_winners)),
        "trick": lambda: str(hand.top_trump_trick + 1),
    }[topic]()


def keep_score(rules, seed, path):
    luck, game = random.Random(seed), ff.Game(rules, seed=seed, max_deals=8)
    while game.outcome is None:
        game.apply(luck.choice(game.legal_actions()))
    keeper = Keeper(pad := Pad(rules, [f"Team {seat}" for seat in range(rules.players)]))
    keeper.hear(f"dealer Team {deals(game)[0].dealer}")
    for deal in deals(game):
        if deal.score is None:
            if rules.bidding.all_pass != "redeal":
                keeper.hear(f"dealer Team {deal.next_standing.dealer}")
                continue
            keeper.hear("all passed")
            continue
        keeper.hear(first_line(deal, pad.names.side, not rules.pool and luck.random() < 0.5))
        for _ in range(6):
            if keeper.waiting:
                keeper.hear(answer(keeper.waiting.question.topic, deal.as_played(), pad.names.side))
        assert (keeper.sheet.standing, keeper.waiting) == (deal.next_standing, None)
    assert keeper.sheet.winner == game.outcome.winner
    path.write_text(pad_text(pad, keeper.sheet), encoding="utf-8")
    assert read_pad(path)[1] == keeper.sheet


@pytest.mark.parametrize("name", sorted(bundled()))
def test_bundled_games(name, tmp_path):
    for seed in range(2):
        keep_score(ff.load(name), seed, tmp_path / "pad.toml")


def test_random_rulesets(tmp_path):
    for seed in range(30):
        keep_score(random_rules(seed), seed, tmp_path / "pad.toml")
