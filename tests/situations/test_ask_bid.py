"""`ask bid`: who is to speak, what they may say, and why not the rest."""

import random

import pytest
from internals import deals
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules.situations.kinds import Bids

NO_COASTING = "house_rules.x={ when = { score = { at_least = 100 } }, then = { min_bid = 20 } }"
BLIND = "auction.contracts.30.blind=true"


@pytest.mark.parametrize(
    ("bids", "flags", "side", "legal"),
    [
        ("", [], 0, ["pass", "15", "20", "25", "30"]),
        ("pass,15,pass", [], 1, ["pass", "20", "25", "30"]),
        (
            "Pass 15 pass",
            ["--set", "auction.dealer_hold=wins"],
            1,
            ["pass", "hold", "20", "25", "30"],
        ),
        ("pass,pass,pass", [], 1, ["15", "20", "25", "30"]),
        ("pass,pass,pass", ["--set", "auction.stuck_bid=10"], 1, ["10"]),
        ("30", [], 1, ["pass", "30 for 60"]),
        ("30,30 for 60", [], 0, ["pass"]),
        ("20,pass,pass,25", ["-r", "pei"], 0, ["pass", "30"]),
        ("", ["--scores", "100,0", "--set", NO_COASTING], 0, ["pass", "20", "25", "30"]),
        (
            "",
            ["--scores", "100,0", "--dealer", "A", "--set", NO_COASTING],
            1,
            ["pass", "15", "20", "25", "30"],
        ),
        ("look", ["--set", BLIND], 0, ["pass", "15", "20", "25"]),
        ("20,pass,pass,pass", [], None, []),
    ],
)
def test_who_may_say_what(run, bids, flags, side, legal):
    answer = run("ask", "bid", "--bids", bids, *flags, "--json").json
    assert (answer["side"], answer["legal"]) == (side, legal)


def test_each_call_that_is_barred_has_its_reason(run):
    ran = run("ask", "bid", "--bids", "pass", "--scores", "0,100", "--set", NO_COASTING)
    assert "Player 2 (B) may pass or bid 20, 25 or 30." in ran.words
    assert '15: no, by the house rule "x", your side must bid at least 20' in ran.words
    assert "hold: no, the dealer cannot hold in this game [auction.dealer_hold]" in ran.words


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--bids", "20,15"], 'call 2, "15", cannot be made: 20 has been bid'),
        (["--bids", "15,pass,pass,pass,20"], "already over"),
        (["--bids", "22"], "not a bid in this game"),
        (["--scores", "1"], "each of the 2 sides"),
        (["-r", "irish-45"], "no auction"),
    ],
)
def test_an_auction_that_cannot_be_is_refused(run, flags, words):
    ran = run("ask", "bid", *flags)
    assert ran.status == 2 and words in ran.words


@pytest.mark.parametrize("seed", range(40))
def test_it_agrees_with_the_engine_all_through_an_auction(seed):
    rules, rng, calls = random_rules(seed), random.Random(seed), []
    game = ff.Game(rules, seed)
    if game.view(0).phase == "deal":
        game.apply(game.legal_actions()[0])
    deal = deals(game)[0]
    while game.view(0).phase == "bid" and deals(game)[-1] is deal:
        answer = Bids(tuple(calls), dealer=deal.dealer).answer(rules)
        legal = {str(it).removeprefix("bid "): it for it in game.legal_actions()}
        legal.pop("throw in", None)  # That goes by the cards, and is no call.
        assert answer["seat"] == game.turn
        assert legal.keys() <= {*answer["legal"], "look"}
        assert "look" in legal or [*legal] == answer["legal"]
        calls.append(rng.choice([*legal]))
        game.apply(legal[calls[-1]])
