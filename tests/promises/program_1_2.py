"""A program written against release 1.2. Later releases must run it unedited."""

import warnings
from pathlib import Path

import fortyfives_rules as ff

SAMPLES = Path(__file__).parent / "release-1.2"

# Rules from a mapping, and from a link.
ours = ff.load({"name": "Ours", "extends": "pei", "deal": {"kiddie": 2}, "match.target": 150})
assert ours.settings["match"]["target"] == 150 and ff.load(ours.settings) == ours
assert [it.code for it in ff.validate({"deal.kidie": 2})] == ["unknown-setting"]
with warnings.catch_warnings(record=True) as given:
    warnings.simplefilter("always")
    ff.load("nova-scotia", {"deal.kiddie": 2})
assert [it.category for it in given] == [ff.RulesetWarning]
rules = ff.load((SAMPLES / "link.txt").read_text())
assert rules.name == "Friday Night"

# The jack may wait on a low lead, but not once the five is in the trick.
assert len(rules.legal_plays("JS 8H", led="2S", trump="S")) == 2
assert rules.legal_plays("JS 8H", led="2S", played="5S", trump="S") == (ff.Card("JS"),)
hand = rules.score_hand(scores=[50, -10], tricks=[5, 0], best_trump_side=0, bidder=0, bid=20)
assert (hand.scores, hand.winner, hand.counts_as) == ((80, -10), 0, 2)
assert ff.load().score_hand(tricks=[5, 0], best_trump_side=None, bidder=0, bid=30).made is False

# The new moves and events.
moves = ff.ThrowIn(), ff.GoOnKiddie(), ff.GoOnTop(), ff.Lead(), ff.PassLead(), ff.Dig("2C")
assert ", ".join(map(str, moves)) == "throw in, go on kiddie, go on top, lead, pass lead, dig 2C"
assert moves[-1].discard == ff.Card("2C")
fields = {ff.events.Shown: "seat source cards", ff.events.Chose: "seat move"}
game, player = ff.Game(rules, seed=1, max_deals=5), ff.bot("random")
while game.outcome is None:
    assert ff.to_json(game.view(game.turn))["kiddie"] == []
    game.apply(player.choose(game.view(game.turn)))
for kind, names in fields.items():
    event = next(it for it in game.events if isinstance(it, kind))
    assert all(hasattr(event, name) and name in ff.to_json(event) for name in names.split())

last = ff.load_match(SAMPLES / "saved-series.toml")
assert ([*last.names], last.outcome.counts_as) == (["Ann", "Bea", "Cal", "Dot"], 2)
print("ok")
