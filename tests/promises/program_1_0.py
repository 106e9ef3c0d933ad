"""A program written against release 1.0. Later releases must run it unedited."""

import copy
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import fortyfives_rules as ff


def texts(items):
    return " ".join(map(str, items))


def raises(kind, call, *args, **keywords):
    try:
        call(*args, **keywords)
    except kind as error:
        assert isinstance(error, ff.FortyFivesError)
        return error
    raise AssertionError(f"{kind.__name__} was not raised")


card = ff.Card("ten of diamonds")
assert (str(card), card.rank, card.suit) == ("10D", "10", "D")
raises(ff.UnreadableError, ff.Card, "11X")

rules = ff.load("nova-scotia", overrides={"match.target": 120})
assert (rules.name, rules.players, rules.sides, len(rules.deck)) == ("Nova Scotia", 4, 2, 52)
assert rules.description and rules.settings["match"]["target"] == 120
assert ff.validate("pei") == []
(fault,) = raises(ff.RulesetError, ff.load, "pei", {"deal.kidie": 2}).diagnostics
assert isinstance(fault, ff.Diagnostic) and [fault] == ff.validate("pei", {"deal.kidie": 2})
assert (fault.severity, fault.key, fault.line, fault.column) == ("error", "deal.kidie", None, None)
assert fault.file and "kiddie" in fault.message

rules = ff.load()
assert isinstance(rules, ff.Rules) and rules == ff.load("Merrimack Valley")
assert texts(rules.trumps("S")[:4]) == "5S JS AH AS"
assert texts(rules.trumps("S", demoted="AS")[-1:]) == "AS"
assert texts(rules.off_suit("D", trump="S")[:2]) == "AD KD"
assert texts(rules.legal_plays("5S AS 8H", led="2S", trump="S")) == "5S AS"
assert rules.trick_winner("KC AH 2S QC", trump="S") == 1
assert texts(rules.legal_bids(high=15, scores=[100, 40], side=0, hand_number=1)) == "20 25 30"
(bid,) = rules.legal_bids(high=30)
assert isinstance(bid, ff.Contract)
terms = (bid.name, bid.needs, bid.if_made, bid.if_set, bid.only_over, bid.draw)
assert terms == ("30 for 60", 30, 60, 60, "30", True)
hand = rules.score_hand(
    scores=[100, 90],
    trick_winners=[0, 0, 1, 0, 1],
    best_trump_side=0,
    bidder=0,
    bid=20,
    best_trump="5S",
    trump="S",
    sets=[0, 0],
    hand_number=4,
    cannot_win=[],
)
assert isinstance(hand, ff.HandScore)
assert (hand.scores, hand.winner, hand.made) == ((120, 100), 0, True)
assert (hand.taken, hand.sets) == ((20, 10), (0, 0))
raises(ff.PositionError, rules.legal_plays, "5S 5S", trump="S")
raises(ff.BotError, ff.bot, "nobody")

actions = [ff.DealIn([3, 2]), ff.Bid(20), ff.Pass(), ff.Hold(), ff.NameTrump("spades")]
actions += [ff.Discard("2C"), ff.Rob("2C"), ff.Decline(), ff.Play("5H")]
assert all(isinstance(action, ff.Action) for action in actions)
assert texts(actions) == "deal 3 2 bid 20 pass hold trump S discard 2C rob 2C decline play 5H"
assert (actions[0].packets, actions[1].bid, actions[4].suit) == ((3, 2), "20", "S")
assert texts([*actions[5].cards, actions[6].discard, actions[8].card]) == "2C 2C 5H"


class First(ff.Bot):
    def choose(self, view):
        assert isinstance(view, ff.View) and view.turn == view.seat
        seen = (view.rules, view.side, view.phase, view.dealer, view.hand_number, view.scores)
        seen += (view.sets, view.hand, view.bidder, view.contract, view.trump, view.turned)
        seen += (view.demoted, view.leader, view.led, view.trick, view.tricks, view.events)
        assert len(seen) == 18
        return view.legal_actions()[0]


game = ff.Game(rules, seed=7, max_deals=1000)
assert (game.rules, game.seed, game.max_deals) == (rules, 7, 1000)
raises(ff.IllegalMoveError, game.apply, "bid 30 for 60")
assert issubclass(ff.AmbiguousMoveError, ff.FortyFivesError)
assert copy.deepcopy(game).legal_actions() == game.legal_actions()
players = [First(), *(ff.bot("standard", seed=seat) for seat in range(1, 4))]
while game.outcome is None:
    for event in game.apply(players[game.turn].choose(game.view(game.turn))):
        assert isinstance(event.seen_by(0), ff.events.Event)
assert isinstance(game.outcome, ff.Outcome) and game.scores[game.outcome.winner] >= 120

EVENTS = {
    "NewDeal": "hand_number dealer",
    "Cut": "seat",
    "Dealt": "packets hands",
    "Called": "seat call stuck",
    "Redeal": "",
    "AuctionWon": "seat contract",
    "Turned": "card",
    "TrumpSet": "suit",
    "Received": "seat source count cards",
    "Discarded": "seat count cards",
    "Reshuffled": "",
    "Robbed": "seat card",
    "Declined": "seat",
    "Played": "seat card demoted",
    "TrickWon": "leader cards winner",
    "HouseRuleFired": "rule side effect value",
    "HandScored": "score best_trump best_trump_seat",
    "MatchEnded": "winner",
}
for name, fields in EVENTS.items():
    assert getattr(ff.events, name).__match_args__[: len(fields.split())] == tuple(fields.split())
assert sum(isinstance(event, ff.events.HandScored) for event in game.events) == game.hands_played

with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "match.toml")
    raises(ff.RecordError, ff.load_match, path)
    ff.save_match(game, path, names=["Ann", "Bea", "Cal", "Dot"])
    assert ff.load_match(path).scores == game.scores

with ThreadPoolExecutor(2) as executor:
    shared = {"matches": 4, "seed": 1, "max_deals": 50, "executor": executor}
    assert ff.simulate(["nova-scotia"], bots="random", **shared)["rulesets"][0]["matches"] == 4
    assert (
        ff.duel(First, First, ruleset="nova-scotia", **shared)["net_points_per_hand"]["value"] == 0
    )
print("ok", ff.__version__)
