"""A program written against release 1.1. Later releases must run it unedited."""

import json
from concurrent.futures import ThreadPoolExecutor
from importlib.util import find_spec
from pathlib import Path

import fortyfives_rules as ff

SAMPLES = Path(__file__).parent / "release-1.1"

rules = ff.load()
assert ff.validate("pei", quick=True) == []
hand = rules.score_hand(scores=[100, 90], tricks=[3, 2], best_trump_side=1, bidder=0, bid=20)
assert (hand.scores, hand.winner, hand.pool) == ((80, 105), None, None)

# A position, its record as text, and its events as English and JSON.
names = ["Ann", "Bea", "Cal", "Dot"]
game = ff.Game(rules, seed=7, scores=[100, 90], dealer=3, cards=["5S JS AH AS KS", *[None] * 3])
view = game.view(0)
assert {*map(str, view.hand)} == {"5S", "JS", "AH", "AS", "KS"}
assert (view.turn, view.called, view.partner, view.pool) == (0, None, None, None)
assert ff.match_from_text(ff.match_to_text(game, names=names)).scores == (100, 90)
plain = json.loads(json.dumps(ff.to_json(view)))
assert plain["legal_actions"][0] == {"type": "pass", "text": "pass"}
assert (plain["phase"], plain["scores"], plain["discard"]) == ("bid", [100, 90], None)
assert ff.bot("steady").choose(view) in view.legal_actions()
if find_spec("numba"):
    chances = ff.evaluate(view)
    assert chances[ff.Bid(30)] > chances[ff.Pass()]
    assert [*chances.values()] == sorted(chances.values(), reverse=True)
narrator = ff.Narrator(rules, names=names)
(event,) = game.apply("bid 20")
assert "Ann" in narrator.tell(event.seen_by(1))[0]
assert ff.to_json(event)["call"] == {"type": "bid", "bid": "20", "text": "bid 20"}
while game.view(game.turn).phase != "discard":
    game.apply(game.legal_actions()[0])
assert {"cards", "fewest", "most", "must_go"} <= set(ff.to_json(game.view(game.turn))["discard"])

# The new moves and events.
moves = ff.Look(), ff.Call("5H"), ff.Announce(), ff.Jink(), ff.Stop()
assert [*map(str, moves)] == ["look", "call 5H", "announce", "jink", "stop"]
assert moves[1].card == ff.Card("5H")
fields = {
    ff.events.Staked: "paid pool",
    ff.events.Dealt: "packets hands unseen",
    ff.events.Looked: "seat chose cards",
    ff.events.Redeal: "same_dealer",
    ff.events.Announced: "seat card",
    ff.events.PartnerCalled: "seat card",
    ff.events.PartnerShown: "seat",
    ff.events.JinkDecided: "seat jinked",
}
unseen = set(fields)
for name in ("rules-called.toml", "rules-pool.yaml", "rules-stock.toml"):
    rules = ff.load(SAMPLES / name)
    for seed in range(60):
        game, player = ff.Game(rules, seed=seed, max_deals=4), ff.bot("random", seed=seed)
        while game.outcome is None:
            actions = game.legal_actions()
            passes = name == "rules-stock.toml" and ff.Pass() in actions
            game.apply(ff.Pass() if passes else player.choose(game.view(game.turn)))
        for event in game.events:
            unseen.discard(type(event))
            for field in fields.get(type(event), "").split():
                assert hasattr(event, field) and field in ff.to_json(event)
assert not unseen, unseen

called = ff.load(SAMPLES / "rules-called.toml")
assert any(bid.blind for bid in called.legal_bids(high=None))
five = ff.load("nova-scotia-five")
hand = five.score_hand(
    scores=[0] * 5, tricks=[3, 0, 2, 0, 0], best_trump_side=0, bidder=0, bid=20, partner=2
)
assert hand.scores == (30, 0, 30, 0, 0)
hand = ff.load(SAMPLES / "rules-pool.yaml").score_hand(
    scores=[0, 0, 0], trick_winners=[0, 1, 2, 0, 1], dealer=0
)
assert hand.pool == -sum(hand.scores) > 0
hand = ff.load(SAMPLES / "rules-at-once.toml", {"table.players": 2}).score_hand(
    scores=[15, 20], trick_winners=[0], best_trump_side=0, best_trump="5", best_trump_trick=0
)
assert hand.winner == 0


class First:
    def choose(self, view):
        return view.legal_actions()[0]


assert isinstance(ff.bot(First), First)
with ThreadPoolExecutor(1) as executor:
    assert ff.duel(First, "steady", matches=2, max_deals=2, executor=executor)["matches"] == 2
print("ok")
