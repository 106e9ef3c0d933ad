"""A scorekeeper who watches the engine play, and answers truthfully, must reach its scores."""

import random
import re

import pytest
from internals import bundled, deals
from pad_taps import Client, names_for, played, tap_deal, was_thrown_in
from random_rules import random_rules

import fortyfives_rules as ff


def first_line(deal, name, in_points):
    hand, rules = deal.as_played(), deal.rules
    clauses = [f"{name(hand.bidder)} bid {hand.contract}"] if hand.contract else []
    for side in range(rules.sides):
        own = [it for it in deal.score.lines if it.side == side and it.kind in ("tricks", "bonus")]
        points, tricks = sum(line.points for line in own), hand.trick_winners.count(side)
        clauses.append(f"{name(side)} " + (f"{points} points" if in_points else f"{tricks} tricks"))
    clauses += ["no trump"] if hand.best_trump is None else []
    clauses += ["jinked"] if hand.jinked else []
    return ", ".join(clauses + [f"{name(side)} did not rob" for side in hand.cannot_win])


def answer(topic, hand, name):
    return {
        "partner": lambda: "no one" if hand.partner is None else name(hand.partner),
        "best-trump-side": lambda: name(hand.best_trump_side),
        "best-trump": lambda: str(hand.best_trump),
        "trump": lambda: {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}[hand.trump],
        "order": lambda: ", ".join(map(name, hand.trick_winners)),
        "trick": lambda: str(hand.best_trump_trick + 1),
    }[topic]()


def keep_score(rules, seed, names=None):
    rng, game = random.Random(seed), ff.Game(rules, seed=seed, max_deals=8)
    while game.outcome is None:
        game.apply(rng.choice(game.legal_actions()))
    names = names or [f"Team {seat}" for seat in range(rules.players)]
    client = Client(rules, names)
    pad = client.controller.pad
    client.type(f"dealer {pad.names.seat(deals(game)[0].dealer)}")
    for deal in deals(game):
        if was_thrown_in(deal):
            client.type("thrown in")
            continue
        if deal.score is None:
            if rules.bidding.all_pass != "redeal":
                client.type(f"dealer {pad.names.seat(deal.next_standing.dealer)}")
                continue
            client.type("all passed")
            continue
        client.type(first_line(deal, pad.names.side, not rules.pool and rng.random() < 0.5))
        for _ in range(6):
            if client.controller.unfinished_line:
                client.type(answer(client.topic, deal.as_played(), pad.names.side))
        # Where a name is a whole side's, it does not say which partner deals.
        assert client.sheet.standing._replace(dealer=0) == deal.next_standing._replace(dealer=0)
        assert (client.sheet.standing.dealer - deal.next_standing.dealer) % len(names) == 0
        assert client.controller.unfinished_line is None
    assert client.sheet.winner == game.outcome.winner
    assert client.reopened() == client.sheet


@pytest.mark.parametrize("name", sorted(bundled()))
def test_bundled_games(name):
    for seed in range(2):
        keep_score(ff.load(name), seed)


def test_random_rulesets():
    for seed in range(30):
        keep_score(random_rules(seed), seed)


@pytest.mark.parametrize("seed", range(12))
def test_taps_under_random_rules(seed):
    rules = random_rules(seed)
    watched, client = played(rules, seed, most_deals=4), Client(rules, names_for(rules))
    client.tap("more", "dealer", watched[0].dealer)
    for number, deal in enumerate(watched):
        tap_deal(client, deal, in_tricks=number % 3 == 2)
        assert client.sheet.standing == deal.next_standing
    assert client.reopened().standing == client.sheet.standing


NAMES = """Pat Jr.|Pat Sr.|Pat|Diamonds|The Hearts|Spades|120 Club|45s|5 of Hearts
Forty Fives|Ten|Jack|Nobody|Q|1|2|20
Four Aces|The Ace|Joker|No Trump|All Five|Set|Down East|Made It|Bid Whist|Stuck Up|Alone
Dealer Dan|Big Deals|Fix|Penalty|Team|Team 2|Smith, John|"Big" Jim|A.J.|Mary and Joe|Zoë|☘|王|Order
Best Trump|Penalty Box|Bonus|Trick|Spoilt|Jinks
Undo|St. Mary's|J.D.|Twenty One|The Twos|Bid|With|(Us)"""


@pytest.mark.parametrize("seed", range(60))
def test_any_names_that_people_have(seed):
    rules, rng = random_rules(seed), random.Random(seed)
    count = rng.choice([rules.sides, rules.sides, rules.players])
    keep_score(rules, seed, rng.sample(re.split(r"[|\n]", NAMES), count))
