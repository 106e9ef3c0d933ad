"""One message for each mistake, at the right place, in a player's words.

In each text, `^` stands before the character that the message must point at.
"""

import pytest
from rules_files import only_diagnostic, own_folder, saved  # noqa: F401

import fortyfives_rules as ff

RULE = "[house_rules.ours]\n"
OURS = "[house_rules.^ours]\n"
MADE, SET = (f'role = "bidder", result = "{result}"' for result in ("made", "set"))
TURN_UP = 'extends = "nova-scotia"\n'

TOML_ERRORS = [
    # Keys
    ("[deal]\n^kidie = 2", 'did you mean "kiddie"?'),
    ("[^scorng]\ntrick = 5\nbest_trump_bonus = 10", 'did you mean "scoring"?'),
    ("[scoring]\n^kiddie = 2", "belongs under [deal]"),
    ("^kiddie = 2", "belongs under [deal]"),
    ('[deal]\nkiddie = 2\n^extends = "pei"', "at the top of the file"),
    ("^joker = true", 'top_trumps = "5 J Joker AH" under [ranking]'),
    ('[ranking]\noff_suit = { ^rde = "A" }', 'did you mean "red"?'),
    ("^deal = 3", "write [deal] as a heading"),
    ("[deal]\nkiddie = { ^size = 2 }", "takes one value"),
    ("[match]\ntarget = 100\n^target = 110", "first is on line 2"),
    ("[deal]\nkitty = 1\n^Kiddie = 2", "given twice"),
    ("[match]\ntarget = 100\n^[match]\nhands = false", "given twice"),
    # Values
    ("[deal]\nkiddie = ^true", "from 0 to 5"),
    ("[deal]\nkiddie = ^6", "from 0 to 5"),
    ("[table]\nplayers = ^11", "from 2 to 10"),
    ("[match]\ntarget = ^12.5", "whole number"),
    ("[match]\ntarget = ^1979-05-27", "whole number"),
    ('[match]\ntarget = "^1.000"', "whole number"),
    (f"[match]\ntarget = ^0x{'f' * 5000}", "so large a number"),
    ('[auction]\ndealer_hold = "^yes"', '"no", "wins", "duel" or "reopens"'),
    ('[auction]\ndealer_hold = "^dual"', 'did you mean "duel"?'),
    ("[play]\nrenege = ^true", '"top-trumps" or "none"'),
    ('[ranking]\ntop_trumps = "5 J ^AX"', "not a card"),
    ('extends = ^"nova scotai"', 'did you mean "nova-scotia"?'),
    ('extends = ^"gone.toml"', "no file"),
    ("future = 1\nformat = ^2", "upgrade fortyfives"),
    # Contradictions
    ('[ranking]\ntop_trumps = "5 J ^5"', "5 twice"),
    ('[ranking]\ntop_trumps = ^"J AH"', "5 is not ranked"),
    ('[ranking]\nred_trumps = ^"A K Q 10 9 8 7 6 4 3"', "2 is not ranked"),
    ('[ranking]\nred_trumps = "A K Q 10 9 8 7 6 4 3 2 ^KD"', "cannot rank KD"),
    ("[deal]\npackets = ^[3, 3]", "add up to 6"),
    ("[table]\nplayers = ^5", 'teams = "none"'),
    ("[table]\nteams = ^4", "cannot form 4"),
    ("[table]\nplayers = ^10", "too few cards"),
    ("[auction]\nbids = [15, ^35]", "no hand can make a bid of 35"),
    ("[scoring]\nbest_trump_bonus = ^0", "at most 25"),
    ("[auction.contracts.30]\nneeds = ^40", "needs = 30 or less"),
    ("[auction]\nbids = [20, ^15]", "lowest first"),
    ("[auction]\nbids = ^[]", "cannot be empty"),
    ('[auction]\nbids = ^[15, "30 for 60"]', 'only over "30"'),
    ('[auction]\nbids = [30, "^30 for 50"]', 'did you mean "30 for 60"?'),
    ('[auction]\nbids = [30, "^slam"]', "add needs"),
    ("[auction.contracts.20]\nonly_over = ^25", "not a lower bid"),
    ('[play]\nrenege = "5 ^KD"', "not a trump"),
    ('[match]\nchecked = ^"after-trick"', "a bid can move it"),
    ('extends = "irish-25"\n[scoring]\nback_to_zero = ^15', "Back to Zero can move it"),
    ('extends = ^"none"\n[deal]\nkiddie = 1', "lacks table.players"),
    # House rules
    (RULE + "when.tricks = ^5\nthen.min_bid = 20", "tricks is known only once"),
    (RULE + "when.new_score = ^5\nthen.add = 20", "add cannot depend on new_score"),
    (RULE + "then.min_bid = ^22", "not one of the bids"),
    (RULE + 'when.score = ^">100"\nthen.add = 5', "at_least"),
    (RULE + "when.score.^at_lest = 5\nthen.add = 5", 'did you mean "at_least"?'),
    (RULE + "^score = 100\nthen.add = 5", "under [house_rules.ours.when]"),
    (RULE + "then.^target = 5", "what can go here is min_bid"),
    ("[house_rules]\n^when.tricks = 5\nthen.add = 5", "has no name"),
    (f"[house_rules.^{'x' * 101}]\nthen.add = 5", "over 100 characters"),
    ("[auction]\n^blind = true", "under [auction.contracts.NAME]"),
    ("[auction]\n^misere = true", "a newer release may know it"),
    ("[match]\n^rounds = 3", "a newer release may know it"),
    ('[deal]\n^dealer = "Ann"', "a newer release may know it"),
    (RULE + "then.add = 5\n[house_rules.^Ours]\nwhen = { sets = 3 }", "given twice"),
    ('house_rules.big_win.then.add = 5\nhouse_rules.^"big win".when.sets = 3', "given twice"),
    (RULE + "then.add = 5\n^[House-Rules.ours]\nwhen.sets = 3", "given twice"),
    # In a list of several lines
    ("[auction]\nbids = [\n  15,\n  ^20\n  25,\n]", "comma is missing"),
    ("[auction]\nbids = [\n  15,\n  ^20 25,\n]", "comma is missing"),
    ("[auction]\nbids = [\n  15,\n  ^slam,\n]", 'write "slam"'),
    ("[auction]\nbids = [\n  30,\n  ^30 for 60,\n]", 'write "30 for 60"'),
    ("[auction]\nbids = [\n  15,\n  ^,\n]", "spare comma"),
    ('[auction]\nbids = [\n  15,\n  ^"slam,\n]', "never closed"),
    ("[auction]\nbids = [\n  15,\n  ^0,\n  20,\n]", "1 or more"),
    ("[auction]\nbids = [\n  15,\n  ^35,\n]", "no hand can make"),
    ("[deal]\npackets = [\n  5,\n  ^0,\n]", "adding up to five"),
    (RULE + "when = {\n  sets = 3,\n  role = ^bidder,\n}", 'write "bidder"'),
    (RULE + "when = {\n  sets = ^3\n  tricks = 0\n}", "comma is missing"),
    # What TOML forbids
    ('name = "x"\ndescription = ^"""Ours\nfor Fridays\n[deal]\nkiddie = 2', 'add """'),
    ('description = ^"""Ours"\nname = """x"""', 'add """'),
    ("description = ^'''Ours\nname = 'x'", "add '''"),
    ('name = "a^\x07"', "invisible control character"),
    ("name = ^“Ours”", "curly quotes"),
    ('name = ^"Ours', "never closed"),
    ("name = ^Murphy's game", 'write "Murphy\'s game"'),
    ("[deal]\ncut = ^yes", 'write "yes"'),
    ("[deal]\ncut = ^True", "write true"),
    ("[match]\ntarget = ^045", "write 45"),
    ("[match]\ntarget = ^1,000", "write 1000"),
    ("[match]\ntarget = ^120 points", "write 120"),
    ("[scoring]\n^back to zero = 75", "write back_to_zero"),
    ("^[house rules.ours]\nthen.add = 5", "write [house_rules.ours]"),
    ("^[deal\nkiddie = 2", "never closed"),
    ("[auction]\n^bids = [15, 20\nrounds = 'once'", "never closed"),
    ("[deal]\n^kiddie: 2", "equals sign"),
    ("^[[deal]]\nkiddie = 2", "single brackets"),
    ('extends = ^"C:\\games\\x.toml"', "backslash"),
]
YAML_ERRORS = [
    ("deal:\n  ^kidie: 2", 'did you mean "kiddie"?'),
    ("name: é♥😀\ndeal: {cut: on, ^kidie: 2}", 'did you mean "kiddie"?'),
    ("deal:\n^kiddie: 2", "belongs under deal:"),
    ("^joker: yes", 'top_trumps: "5 J Joker AH" under ranking:'),
    ("deal:\n^\tkiddie: 2", "tab"),
    ("^deal:\n  kiddie:2", "space after the colon"),
    ("deal:\n  kiddie: 2\n   cut^: yes", "line up"),
    ("deal:\n  kiddie: 2\n  ^kiddie: 3", "given twice"),
    ("deal:\n  kiddie: 2\n^deal:\n  cut: on", "given twice"),
    ("deal:\n  kiddie: ^yes", "from 0 to 5"),
    ("match:\n  target: ^1:20", "whole number"),
    ("match:\n  ^target:", "has no value"),
    ("name: ^“Ours”", "curly quotes"),
    ("name: Ours^: the best", "put it in quotes"),
    ("name: ^!!python/object/apply:os.getcwd []", "tags"),
    ("name: ^*ours", "alias"),
    ("name: a\n^---\nname: b", "second YAML document"),
    ("^- a\n- b", "no settings"),
    ("^Our rules\ndeal:\n  kiddie: 2", "make it a comment"),
    ("# Friday\n^Our rules\n=====\n\ndeal:\n  kiddie: 2", "make it a comment"),
    ("^Our rules\n---\ndeal:\n  kiddie: 2", "make it a comment"),
    ("deal:\n  ^kiddie 2\n  cut: on", "not a setting"),
    ("auction:\n  bids:\n    - 15\n    - ^0\n    - 20", "1 or more"),
    ('auction:\n  bids: [\n    15,\n    "a^"\n    "b"\n  ]', "comma is missing"),
    ("house_rules:\n  a b: {then: {add: 5}}\n  ^A-b: {when: {sets: 3}}", "given twice"),
    ("house_rules:\n  a:\n    then: {add: 5}\n    ^Then: {cap: 200}", "given twice"),
    ("[deal]\n^kiddie = 2", "takes a colon"),
]
WARNINGS = [
    ("[scoring]\n^back_to_zero = 120", "on the target"),
    ("[scoring]\n^back_to_zero = 77", "steps of 5"),
    ("[scoring]\n^back_to_zero = 500", "likely to reach"),
    (TURN_UP + "[scoring]\n^back_to_zero = -10", "never fall"),
    ("[table]\n^players = 6", "stock can run out"),
    ('[robbing]\n^holder = "must"', "only in turn-up games"),
    (TURN_UP + "[deal]\n^kiddie = 3", "only in auction games"),
    (TURN_UP + '[match]\n^ties = ["bidder", "highest"]', "no bidder"),
    ("[match]\nhands = 4\n^target = 50", "no effect"),
    ('[draw]\nwho = "nobody"\n^keep_at_least = 2', "no effect"),
    ('[deal]\nkiddie = 0\n[auction]\n^name_trump = "after-kiddie"', "no kiddie"),
    ("[auction.contracts.^slam]\nneeds = 30", "not in auction.bids"),
    ("[house_rules.^ours]\nenabled = false", "to turn off"),
    ("[house_rules.^ours]\nwhen.tricks = 6\nthen.add = 5", "never fire"),
    ("[house_rules.^ours]\nwhen.score = { above = 9, below = 3 }\nthen.add = 5", "never fire"),
    ('[house_rules.^ours]\nwhen.best_trump = "Joker"\nthen.add = 5', "no joker"),
    ("[house_rules.^ours]\nwhen.contract.below = 15\nthen.add = 5", "never fire"),
    (TURN_UP + "[house_rules.^ours]\nwhen.score = 45\nthen.points = 0", "never above 44"),
    (TURN_UP + RULE + 'when.^role = "bidder"\nthen.add = 5', "only in auction games"),
    (OURS + "when.score = 77\nthen.add = 1", "steps of 5"),
    (OURS + "when.new_score = { above = 100, below = 105 }\nthen.cap = 0", "steps of 5"),
    (OURS + "when = { hand_number = 2, sets = 3 }\nthen.add = 5", "never above 2"),
    (OURS + f"when = {{ {MADE}, tricks = 2, contract = 20 }}\nthen.add = 5", "with 2 tricks"),
    (OURS + f"when = {{ {SET}, tricks = 4, contract = 20 }}\nthen.add = 5", "with 4 tricks"),
    (OURS + 'when = { role = "defender", result = "made", tricks = 4 }\nthen.add = 5', "1 trick"),
    (OURS + "when.tricks = 0\nthen.best_trump_bonus = 10", "always takes a trick"),
    (OURS + "then.may_bid = false", "no side an opening bid"),
    (OURS + 'when.hand_number = 1\nthen.min_bid = "30 for 60"', "no side an opening bid"),
    (OURS + 'when = { role = "defender", tricks = 0 }\nthen.multiply = 2', "scores nothing anyway"),
    (OURS + "when.new_score.at_most = 100\nthen.cap = 115", "already keep"),
    (OURS + "when.new_score = 50\nthen.score_becomes = 50", "already 50"),
    (OURS + 'when.role = "defender"\nthen.may_win = false', "must bid to win"),
    (OURS + "when.new_score.below = 120\nthen.may_win = false", "short of the target"),
    (
        OURS + "when.score = 5\nthen.keep_at_least = 2\n[house_rules.b]\nthen.keep_at_least = 3",
        '"b"',
    ),
    # Matches that cannot end
    (OURS + "when.new_score.at_least = 120\nthen.score_becomes = 60", "no side can ever win"),
    (OURS + 'when.role = "bidder"\nthen.may_win = false', "no side can ever win"),
    (TURN_UP + OURS + "then.cap = 40", "no side can ever win"),
    (TURN_UP + "[match]\n^ties = []", "never ends once two sides"),
    (OURS + "when.score.at_least = 80\nthen.cap = 115", 'without the house rule "ours"'),
    ("[house_rules.^ours]\nwhen.tricks = 5", "changes nothing"),
    ("[house_rules.^ours]\nthen.multiply = 1", "changes nothing"),
    ("[house_rules.^ours]\nthen.min_bid = 15", "changes nothing"),
    ("match.hands = 4\n[house_rules.^ours]\nthen.may_win = false", "changes nothing"),
    (TURN_UP + 'match.hands = 4\n[robbing]\n^penalty = "cannot-win"', "no target"),
]
CASES = [
    *[("ours.toml", "error", *case) for case in TOML_ERRORS],
    *[("ours.yaml", "error", *case) for case in YAML_ERRORS],
    *[("ours.toml", "warning", *case) for case in WARNINGS],
    ("ours.yaml", "warning", "name: ^Our #1 game", "begins a comment"),
]


@pytest.mark.parametrize(("name", "severity", "marked", "words"), CASES, ids=lambda it: it[:40])
def test_one_message_in_the_right_place(name, severity, marked, words):
    text, before = marked.replace("^", ""), marked.partition("^")[0].split("\n")
    found = only_diagnostic(saved(text + "\n", name))
    assert words in found.message
    assert (found.severity, found.file) == (severity, name)
    assert (found.line, found.column) == (len(before), len(before[-1]) + 1)
    assert found.source == text.split("\n")[found.line - 1]


def test_the_layout_of_a_report():
    path = saved("\n" * 5 + "[deal]\nkidie = 2\n", "murphys.toml")
    assert str(only_diagnostic(path)) == (
        "error: deal.kidie is not a setting\n"
        "  --> murphys.toml:7:1\n"
        "   |\n"
        " 7 | kidie = 2\n"
        '   | ^^^^^ did you mean "kiddie"?'
    )


def test_all_faults_come_in_one_run_and_load_raises_the_same():
    path = saved(
        "name = Ours\n[table]\nplayers = 5\n[deal]\nkidie = 2\npackets = [4]\n"
        '[play]\nrenege = "KD"\n[robbing]\nholder = "must"\n'
    )
    found = ff.validate(path)
    assert [each.line for each in found] == [1, 3, 5, 6, 8, 10]
    with pytest.raises(ff.RulesetError) as error:
        ff.load(path)
    assert error.value.diagnostics == found


def test_a_fault_in_a_parent_points_into_the_parent():
    parent = saved("deal:\n  kidie: 2\n", "club/parent.yaml")
    found = only_diagnostic(saved('extends = "parent.yaml"', "club/child.toml"))
    assert (found.file, found.line, found.key) == (parent, 2, "deal.kidie")


def test_a_loop_shows_its_chain():
    saved('extends = "a.toml"', "b.toml")
    assert (
        "a.toml -> b.toml -> a.toml"
        in only_diagnostic(saved('extends = "b.toml"', "a.toml")).problem
    )


def test_a_fault_in_an_override_says_so():
    found = only_diagnostic("pei", {"deal.kidie": 2})
    assert (found.file, found.line) == ("overrides", None)


def test_a_misplaced_choice_of_game_brings_no_faults_from_the_defaults():
    assert only_diagnostic(saved('extends = "none"\n[deal]\nchosen_by = "turn-up"')).line == 3


def test_a_report_holds_nothing_that_a_terminal_would_obey():
    assert "\x1b" not in str(only_diagnostic(saved('"\\u001b[2J" = "\\u001b"')))
    assert "\x1b" not in str(only_diagnostic(saved("\x1b[2J = 1")))
