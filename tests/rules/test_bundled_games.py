"""Each bundled file against the rules of its game, written out apart from any `extends`."""

import pytest
from internals import bundled

import fortyfives_rules as ff
from fortyfives_rules.config.library import BUNDLED

COMMON = {
    "players": 4, "teams": 2, "top_trumps": "5 J AH", "off_suit": "classical", "packets": [3, 2],
    "cut": False, "trump_in": "any", "renege": "top-trumps", "trick": 5, "best_trump_bonus": 5,
    "back_to_zero": False, "target": 120, "checked": "after-hand", "hands": False,
    "follow_off_suit": True, "bonus_counted": "last", "first_to": 1,
    "trump_when_void": False, "follow_trump": True, "renege_unless": "higher-led",
    "hearts_on_the_ace": False, "first_dealer": "next", "throw_in": "never",
}  # fmt: skip
AUCTION = COMMON | {
    "chosen_by": "auction", "kiddie": 3, "bids": [15, 20, 25, 30], "rounds": "once",
    "dealer_hold": "no", "all_pass": "dealer-bids", "name_trump": "before-kiddie",
    "who": "everyone", "keep_at_least": 0, "order": "dealers-left", "first_lead": "bidders-left",
    "must_bid_to_win": False, "ties": ["bidder", "highest"],
    "reserve": 0, "stuck_bid": False, "keep_trumps": "nobody", "dealer_takes_stock": False,
    "must_hold_trump": False, "ace_digs": False,
}  # fmt: skip
TURN_UP = COMMON | {
    "chosen_by": "turn-up", "teams": "none", "holder": "may", "dealer": "may",
    "penalty": "lowest-trump", "ties": ["trick-order"],
    "when": "own-turn", "may_announce": False, "played_for": "points",
}  # fmt: skip
MERRIMACK = AUCTION | {
    "off_suit": "ace-high", "bids": [15, 20, 25, 30, "30 for 60"], "keep_at_least": 1,
    "contracts": {"30 for 60": {"needs": 30, "if_made": 60, "if_set": 60, "only_over": 30}},
    "order": "bidder-first", "first_lead": "bidder", "trump_in": "top-trumps",
    "must_bid_to_win": True,
}  # fmt: skip
PEI = AUCTION | {"rounds": "until-passed", "who": "defenders"}
REDEAL = {"all_pass": "redeal", "redeals_by_dealer": 0, "stuck_bid": None}
SIXTY = REDEAL | {"contracts": {"30": {"if_made": 60}}}
MUST_ROB = {"holder": "must", "dealer": "must", "penalty": "none"}
ALL = "all-tricks"
JOKER = {"top_trumps": "5 J AH Joker", "renege": "5"}
GAMES = {
    "merrimack-valley": MERRIMACK,
    "merrimack-classical": MERRIMACK | {"off_suit": "classical"},
    "merrimack-cutthroat": MERRIMACK | {"teams": "none"},
    "merrimack-traditional": AUCTION | {"keep_at_least": 1, "first_lead": "bidder"},
    "turn-up-120": TURN_UP | JOKER | {"best_trump_bonus": 10},
    "irish-45": TURN_UP | JOKER | {"target": 45},
    "nova-scotia": TURN_UP
    | {"teams": 2, "cut": True, "packets": "dealers-choice", "renege": "none", "target": 45},
    "irish-25": TURN_UP
    | {"penalty": "none", "best_trump_bonus": 0, "target": 25, "checked": "after-trick"},
    "nova-scotia-auction": AUCTION | SIXTY
    | {"kiddie": 0, "bids": [5, 10, 15, 20, 25, 30], "dealer_hold": "reopens"},
    "nova-scotia-125": AUCTION | SIXTY
    | {"bids": [20, 25, 30], "dealer_hold": "reopens", "rounds": "until-passed", "target": 125},
    "newfoundland-120s": AUCTION | SIXTY
    | {"bids": [20, 25, 30], "dealer_hold": "duel", "keep_at_least": 1, "must_bid_to_win": True},
    "pei": PEI,
    "pei-rec-hall": PEI
    | {"kiddie": 0, "dealer_hold": "duel", "who": "everyone", "hands": 4}
    | dict.fromkeys(["target", "checked", "ties", "must_bid_to_win"]),
    "pei-tignish": PEI | {"kiddie": 5, "bids": [20, 25, 30], "dealer_hold": "duel"},
    "irish-110": AUCTION | REDEAL
    | {"kiddie": 5, "dealer_hold": "duel", "teams": "none", "target": 110}
    | {"top_trumps": "5 J Joker AH", "name_trump": "after-kiddie"}
    | {"ties": ["bidder", "trick-order"]},
    "irish-55": AUCTION | REDEAL
    | {"players": 5, "teams": "none", "packets": "dealers-choice", "kiddie": 5, "target": 55}
    | {"bids": [10, 15, 20, 25, 60], "dealer_hold": "duel", "name_trump": "after-kiddie"}
    | {"contracts": {"60": {"needs": ALL, "if_made": 60, "if_set": 60}}, "ties": ["trick-order"]}
    | {"who": "nobody", "first_lead": "dealers-left", "bonus_counted": "with-its-trick"}
    | dict.fromkeys(["keep_at_least", "order", "dealer_takes_stock"]),
    "spoil-five": TURN_UP | MUST_ROB
    | {"players": 5, "played_for": "pool", "hands": 10, "ante": 2, "after_spoil": 1}
    | {"dealer_pays": 1, "cap": False, "tricks_to_win": 3, "jink": True}
    | dict.fromkeys(["trick", "best_trump_bonus", "bonus_counted", "back_to_zero"])
    | dict.fromkeys(["target", "checked", "ties"]),
    "irish-41": TURN_UP | MUST_ROB
    | {"players": 8, "teams": 4, "packets": [2, 3], "top_trumps": "5 J Joker AH", "first_to": 2}
    | {"best_trump_bonus": 6, "bonus_counted": "at-once", "target": 41, "checked": "after-trick"},
    "nova-scotia-five": AUCTION | SIXTY
    | {"bids": [20, 25, 30], "dealer_hold": "reopens", "rounds": "until-passed", "target": 125}
    | {"players": 5, "teams": "called", "play_by_trick": 2, "scores": "with-bidder"}
    | {"keep_at_least": 1, "called": "before-lead"},
    "six-handed": AUCTION
    | {"players": 6, "kiddie": 4, "reserve": 3, "who": "nobody", "first_lead": "bidder"}
    | dict.fromkeys(["keep_at_least", "order", "dealer_takes_stock"])
    | {"bids": [15, 20, 25, 30, "30 for 60", "slam"], "contracts": {
        "30 for 60": {"needs": ALL, "if_made": 60, "if_set": 30, "only_over": False, "blind": True},
        "slam": {"needs": ALL, "if_made": 120, "if_set": 60}}},
}  # fmt: skip


def test_every_bundled_game_is_described_here():
    assert set(bundled()) == set(GAMES)


@pytest.mark.parametrize("name", GAMES)
def test_settings(name):
    tables = ff.load(name).settings
    tables.pop("house_rules", None)
    found = {k: v for table in tables.values() if isinstance(table, dict) for k, v in table.items()}
    assert found.pop("red_trumps") == "A K Q 10 9 8 7 6 4 3 2"
    assert found.pop("black_trumps") == "A K Q 2 3 4 6 7 8 9 10"
    found["off_suit"] = "ace-high" if found["off_suit"]["red"][0] == "A" else "classical"
    if found.get("dealer_hold", "no") != "no":
        assert found.pop("hold_from") is False
    if found.get("kiddie"):
        assert found.pop("kiddie_face_up") == "never"
    if found.get("kiddie") and found["name_trump"] == "before-kiddie":
        assert found.pop("go_on") == "no"
    if "order" in found:
        assert found.pop("flip_fifth") is False
    if "bids" in found and type(found["teams"]) is int:
        assert found.pop("over_partner") is True
    assert found == {key: value for key, value in GAMES[name].items() if value is not None}


@pytest.mark.parametrize(
    "ruleset", [*GAMES, *sorted((BUNDLED / "examples").iterdir())], ids=lambda it: str(it)[-22:]
)
def test_bundled_files_get_no_diagnostics(ruleset):
    assert ff.validate(ruleset) == []


@pytest.mark.parametrize("name", ["canadian", "Canadian 45", "NOVA SCOTIA", "nova_scotia"])
def test_names_and_aliases(name):
    assert ff.load(name).name == "Nova Scotia"


def scored(name, scores, bid, tricks, **more):
    """Side 0 bids; whoever takes the first trick plays the best trump."""
    hand = ff.load(name, more.pop("overrides", None)).score_hand(
        scores=scores, bidder=0, bid=bid, trick_winners=tricks, best_trump_side=tricks[0], **more
    )
    return list(hand.scores), hand.winner


@pytest.mark.parametrize("name", ["nova-scotia-auction", "nova-scotia-125", "newfoundland-120s"])
def test_thirty_pays_sixty_and_costs_thirty(name):
    assert scored(name, [0, 0], 30, [0] * 5) == ([60, 0], None)
    assert scored(name, [0, 0], 30, [0, 0, 0, 0, 1]) == ([-30, 5], None)


def test_nova_scotia_125():
    assert scored("nova-scotia-125", [0, 100], 20, [1, 1, 0, 0, 0]) == ([-20, 115], None)
    assert scored("nova-scotia-125", [0, 95], 20, [0, 0, 0, 1, 1]) == ([20, 105], None)
    assert scored("nova-scotia-125", [-105, 0], 20, [1] * 5) == ([-125, 30], 1)
    assert scored("nova-scotia-125", [-100, 0], 20, [1] * 5) == ([-120, 30], None)


def test_newfoundland():
    assert scored("newfoundland-120s", [-100, 0], 20, [1] * 5) == ([-120, 30], 1)
    assert scored("newfoundland-120s", [-95, 100], 20, [1] * 5) == ([-115, 115], None)
    assert scored("newfoundland-120s", [100, 0], 20, [0, 0, 0, 1, 1]) == ([120, 10], 0)


def test_irish_110_doubles_a_made_thirty_with_three_or_more():
    two, three = {"table.players": 2}, {"table.players": 3}
    assert scored("irish-110", [0, 0], 30, [0] * 5, overrides=two)[0] == [30, 0]
    assert scored("irish-110", [0, 0, 0], 30, [0] * 5, overrides=three)[0] == [60, 0, 0]
    assert scored("irish-110", [0, 0, 0], 25, [0] * 5, overrides=three)[0] == [30, 0, 0]
    assert scored("irish-110", [0, 0, 0], 30, [1] * 5, overrides=three)[0] == [-30, 30, 0]


@pytest.mark.parametrize(("players", "fewest"), [(2, 0), (4, 0), (5, 1), (6, 2)])
def test_irish_110_keeps_more_cards_at_a_big_table(players, fewest):
    rules = ff.load("irish-110", {"table.players": players})
    contract = rules.bidding.contract(15)
    assert rules.draw.keep(1, 0, contract, rules.standing()).fewest == fewest
