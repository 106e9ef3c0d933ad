"""Which file a name finds, and what a child's settings do to its parent's."""

import json
import subprocess
import sys
import warnings
from pathlib import Path

import jsonschema
import pytest
import tomli
from internals import library
from rules_files import only_diagnostic, own_folder, saved  # noqa: F401

import fortyfives_rules as ff


def own(content, name):
    return saved(content, library.user_folder() / name)


def target(ruleset):
    return ff.load(ruleset).settings["match"]["target"]


def test_a_name_finds_the_nearest_file_and_says_which(run):
    child = saved('extends = "pei"', "club/friday.toml")
    assert (target(child), run("validate", child, "--quick").err) == (120, "")
    mine = own("match.target = 65", "PEI.toml")
    assert target(child) == target("pei") == 65
    assert mine in run("show", "pei").err and "bundled:pei" in run("show", child).err
    saved("match: {target: 150}", "club/pei.yaml")
    assert (target(child), target("pei"), target("bundled:pei")) == (150, 65, 120)
    checked = run("validate", child, "--strict", "--json")
    assert (checked.status, checked.json) == (0, []) and "pei.yaml" in checked.err
    with pytest.warns(ff.RulesetWarning, match="pei.yaml"):
        ff.load(child)


def test_a_stored_file_that_names_its_rules_says_which_were_taken():
    saved("match.target = 65", "club/pei.toml")
    pad = saved('rules = "pei"\nhands = []\n', "club/pad.toml")
    command = [sys.executable, "-m", "fortyfives_rules", "score", "--resume", pad]
    ran = subprocess.run(command, input="", capture_output=True, text=True, check=True)
    assert ran.stderr.startswith("note: ") and "bundled:pei" in ran.stderr


def test_a_name_is_never_the_file_itself_nor_one_that_builds_on_it():
    own('extends = "pei"\nmatch.target = 65', "pei.toml")
    assert ff.load("pei") == ff.load("bundled:pei", {"match.target": 65})
    base = saved('extends = "irish-45"\nmatch.target = 55', "club/base.toml")
    child = saved('extends = "base.toml"\nmatch.target = 75', "club/irish-45.toml")
    assert ff.load(base) == ff.load("irish-45", {"match.target": 55})
    assert ff.load(child) == ff.load("irish-45", {"match.target": 75})
    assert "no ruleset called" in only_diagnostic(saved('extends = "ours"')).message


def test_bundled_games_and_the_default_build_only_on_bundled_games(run):
    before = [ff.load(), ff.load("pei"), ff.load(saved("deal.kiddie = 2"))]
    for name in ("merrimack-valley", "merrimack-traditional"):
        own('extends = "nova-scotia"', f"{name}.toml")
        saved('extends = "nova-scotia"', f"{name}.toml")
    assert [ff.load(), ff.load("pei"), ff.load("ours.toml")] == before
    assert run("show", "--format", "json").json["name"] == "Merrimack Valley"


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ('name = "Six Handed"', 65),
        ('aliases = ["six-handed"]', 65),
        ('name = "Six Handed"\nextends = "six-handed"', 120),
    ],
)
def test_a_title_is_not_displaced_by_a_game_that_is_bundled_later(text, wanted):
    own(f"{text}\nmatch.target = 65", "ours.toml")
    assert target("six-handed") == wanted


def test_a_name_passes_over_files_that_are_not_rules(run):
    child = saved('extends = "pei"')
    ff.save_match(ff.Game(ff.load("nova-scotia")), "pei.toml")
    run("show", "nova-scotia", "-o", "pei")
    assert ff.load(child) == ff.load("pei") == ff.load("bundled:pei")


def test_two_files_equally_near_are_not_chosen_between():
    for name in ("base.toml", "base.yaml"):
        saved("{}", name)
    assert "base.toml and base.yaml" in only_diagnostic(saved('extends = "base"')).message


@pytest.mark.parametrize("parent", ["base.toml", "base"])
def test_a_link_extends_what_is_beside_the_real_file(parent):
    saved("match.target = 200", "far/base.toml")
    saved("match.target = 65", "base.toml")
    Path("friday.toml").symlink_to(saved(f'extends = "{parent}"', "far/friday.toml"))
    assert target("friday.toml") == 200


@pytest.mark.parametrize(
    ("extends", "written", "wanted"),
    [("bundled:pei", "bundled:pei", 120), ("pei", "pei", 65), ("base", "base.toml", 150)],
)
def test_new_names_its_parent_so_that_the_same_file_is_found(run, extends, written, wanted):
    own("match.target = 65", "pei.toml")
    saved("match.target = 150", "club/base.toml")
    assert run("new", "club/ours.toml", "--extends", extends).status == 0
    assert tomli.loads(Path("club/ours.toml").read_text())["extends"] == written
    assert target("club/ours.toml") == wanted


def test_rules_that_would_not_load_are_never_written(run):
    parent = saved("match.target = 150", "parent.toml")
    child = saved('extends = "parent"', "child.toml")
    assert "build on parent.toml" in run("new", parent, "--extends", child, "--force").words
    assert "would not load" in run("show", "--format", "toml", "-o", "ours.yaml").words
    assert sorted(map(str, Path().iterdir())) == [child, parent] and target(child) == 150


def test_new_pins_what_is_set(run):
    saved("match.target = 150", "base.toml")
    run("new", "ours.toml", "--extends", "base.toml", "--set", "match.target=150")
    saved("match.target = 65", "base.toml")
    assert target("ours.toml") == 150


@pytest.mark.parametrize(
    "text",
    ["1.10", "1_000", "007", "true", "2026-01-01", "[1, 2]", "{a=1}", '"Big" Jim', "'a' # b"],
)
def test_set_takes_text_as_typed(run, text):
    keys = ("name", "description", "customs.ours.text", "by_players.6.customs.six.text")
    shown = run("show", "--format", "json", *(f"--set={key}={text}" for key in keys)).json
    custom, at_six = shown["customs"]["ours"], shown["by_players"]["6"]["customs"]["six"]
    assert {shown["name"], shown["description"], custom["text"], at_six["text"]} == {text}


def test_set_takes_aliases_as_typed_and_quotes_as_quotes(run):
    shown = run("show", "--format=json", "--set=aliases=[1.10, 1_0]", '--set=name="A b"').json
    assert (shown["aliases"], shown["name"]) == (["1.10", "1_0"], "A b")


PARENT = """
[house_rules.ours]
when = { score = { at_least = 50, below = 110 }, rival_score = { above = 0 } }
then = { min_bid = 20 }
"""
RIVAL = {"rival_score": {"above": 0}}
CONDITIONS = [
    ("score = { above = 20 }", RIVAL | {"score": {"above": 20, "below": 110}}),
    ("score = { at_most = 115 }", RIVAL | {"score": {"at_least": 50, "at_most": 115}}),
    ("score = 60", RIVAL | {"score": 60}),
    ('score = { below = "any" }', RIVAL | {"score": {"at_least": 50}}),
    ('score = { above = "any", at_most = "Any" }', RIVAL),
    ('score = "any"', RIVAL),
    ('rival_score = "ANY", role = "any"', {"score": {"at_least": 50, "below": 110}}),
]


@pytest.mark.parametrize(("child", "when"), CONDITIONS)
def test_a_childs_bound_replaces_the_parents_and_any_removes_it(run, child, when):
    saved(PARENT, "parent.toml")
    text = f'extends = "parent"\nhouse_rules.ours.when = {{ {child} }}'
    assert ff.load(saved(text)).settings["house_rules"]["ours"]["when"] == when
    jsonschema.validate(tomli.loads(text), run("schema").json)


@pytest.mark.parametrize(("child", "when"), CONDITIONS)
@pytest.mark.parametrize(("written_at", "played_at"), [(4, 6), (6, 4)])
def test_shown_settings_keep_each_counts_conditions(run, child, when, written_at, played_at):
    ours = saved(f"{PARENT}\n[by_players.6]\nhouse_rules.ours.when = {{ {child} }}")
    saved(run("show", ours, "--players", written_at, "--format", "toml").out, "copy.toml")
    seated = {"table.players": played_at}
    expected = when if played_at == 6 else tomli.loads(PARENT)["house_rules"]["ours"]["when"]
    assert ff.load("copy.toml", seated).settings["house_rules"]["ours"]["when"] == expected


@pytest.mark.parametrize(
    ("one", "other", "words"),
    [
        ('auction.name_trump = "after-kiddie"', "deal.kiddie = 0", "there is no kiddie"),
        ("deal.kiddie = 2", 'trump.chosen_by = "turn-up"', "deal.kiddie has no effect"),
        ("match.target = 150", "match.hands = 8", "match.target has no effect"),
        ("auction.contracts.25.if_set = 50", "auction.bids = [20, 30]", "not in auction.bids"),
        ("scoring.back_to_zero = 150", "match.target = 150", "on the target"),
    ],
)
def test_a_warning_is_given_whichever_file_its_cause_is_in(one, other, words):
    for parent, child in (("", f"{one}\n{other}"), (one, other), (other, one)):
        saved(f'extends = "pei"\n{parent}', "parent.toml")
        found = ff.validate(saved(f'extends = "parent"\n{child}'), quick=True)
        assert [words in each.message for each in found] == [True]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('extends = "irish-41"\ntrump.chosen_by = "auction"', "the stock can run out"),
        ('extends = "nova-scotia-125"\ntrump.chosen_by = "turn-up"', "can never fire"),
    ],
)
def test_a_warning_about_a_bundled_setting_is_given_when_a_file_brings_it_about(text, words):
    found = only_diagnostic(saved(text))
    assert (found.severity, found.file) == ("warning", "ours.toml") and words in found.message


def test_the_settings_of_a_file_that_stands_alone_lapse_quietly(run):
    run("show", "pei", "-o", "whole.toml")
    assert ff.validate(saved('extends = "whole"\ntrump.chosen_by = "turn-up"'), quick=True) == []


def test_an_override_that_cannot_apply_warns_in_python():
    with pytest.warns(ff.RulesetWarning, match=r"deal\.kiddie has no effect"):
        ff.load("nova-scotia", {"deal.kiddie": 2})
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        ff.load(saved("scoring.back_to_zero = 0"), {"deal.kiddie": 2})


@pytest.mark.parametrize(
    ("when", "words"),
    [
        ("sets = 1", "every later hand"),
        ("sets = { at_least = 2 }", "every later hand"),
        ('sets = 1, role = "bidder"', "later bids"),
        ('sets = 1, result = "set"', "another side is set"),
        ('sets = 1, role = "bidder", result = "set"', None),
        ('sets = 1, result = "made"', None),
        ("sets = 0", None),
    ],
)
def test_a_penalty_that_falls_on_later_hands_is_warned_of(when, words):
    ours = saved(f"[house_rules.ours]\nwhen = {{ {when} }}\nthen = {{ add = -10 }}")
    assert [words in it.message for it in ff.validate(ours, quick=True)] == (
        [True] if words else []
    )


def test_validate_passes_over_other_files_by_name_but_not_broken_rules(run):
    saved("deal.kiddie = 2")
    saved("Aces\nBowers\n", "teams.txt")
    run("tournament", "new", "night.toml", "--entrants", "teams.txt", "--format", "knockout")
    run("score", "--save", "pad.toml", typing=["Us bid 20, took 25"])
    ff.save_match(ff.Game(ff.load()), "match.toml")
    outputs = {
        "schema.json": ["schema"],
        "places.json": ["tournament", "standings", "night.toml", "--json"],
        "review.json": ["review", "match.toml", "--json"],
    }
    for name, command in outputs.items():
        saved(run(*command).out, name)
    saved('[project]\nname = "x"', "pyproject.toml")
    saved(json.dumps({"name": "x", "version": "1"}), "site/package.json")
    others = [*outputs, "night.toml", "pad.toml", "match.toml", "pyproject.toml", "package.json"]
    ran = run("validate", ".", "--quick")
    assert ran.status == 0 and len(ran.out.splitlines()) == 1
    assert [name for name in others if name not in ran.err] == []

    for broken in ("[dael]\nkidie = 2", "[rules]\nhands = 10", "extends = ", ""):
        saved(broken, "theirs.toml")
        assert run("validate", ".", "--quick").status == 1
    assert "this is a tournament" in run("validate", "night.toml").out
