"""Settings written out load back to equal rules."""

import json
import tomllib

import pytest
import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st
from internals import bundled, standalone, to_json, to_toml, to_yaml
from random_rules import random_rules
from rules_files import own_folder, saved  # noqa: F401

import fortyfives_rules as ff

FORMATS = {
    "toml": (to_toml, tomllib.loads),
    "yaml": (to_yaml, yaml.safe_load),
    "json": (to_json, json.loads),
}
HOSTILE = [
    'a "b" \\ c',
    "x\n[match]\ntarget = 1",
    "\x1b[31m\x7f\x85\u2028\ufeff",
    "[/x] #1: *a &b !c",
    "“curly”",
    "a.b",
    "no",
    "~",
    "<<",
    "045",
    "010",
    "30",
    "a\u200bb\xadc",
    "😀\U000e0001\U0010ffff",
    "a,\u00a0b",
    "İǰß",
]


def loads_back(rules):
    table = standalone(rules.settings)
    for suffix, (write, read) in FORMATS.items():
        assert read(write(table)) == table
        again = ff.load(saved(write(table), f"out.{suffix}"))
        assert (again, again.name, again.description) == (rules, rules.name, rules.description)
    return again


@pytest.mark.parametrize("name", bundled())
def test_bundled_games(name):
    assert loads_back(ff.load(name)).settings == ff.load(name).settings


@settings(max_examples=50)
@given(seed=st.integers(0, 2**32))
def test_random_rulesets(seed):
    assert loads_back(random_rules(seed)).settings == random_rules(seed).settings


def with_examples(test):
    for text in HOSTILE:
        test = example(text)(test)
    return test


@with_examples
@settings(max_examples=40)
@given(st.text(min_size=1).filter(lambda text: text.strip() and len(text) < 30))
def test_hostile_labels_and_rule_names(text):
    overrides = {"name": text, "description": text, "aliases": [text]}
    overrides["house_rules"] = {text: {"then": {"add": 5}}}
    assert loads_back(ff.load(overrides=overrides)).name == text.strip()


def test_a_name_from_an_undecodable_command_line():
    rules = ff.load(overrides={"name": "a\udcff", "house_rules.a\udcff.then.add": 5})
    assert list(loads_back(rules).settings["house_rules"]) == ["a?"]


@pytest.mark.parametrize(
    "name", ['a "b" \\ c', "[/x] #1: *a", "“curly”", "a.b", "~", "<<", "😀", "a, b", "when"]
)
def test_hostile_bid_names(name):
    auction = {"bids": [15, name], "contracts": {name: {"needs": 20, "only_over": 15}}}
    rule = {"when": {"contract": name}, "then": {"add": 5}}
    again = loads_back(ff.load(overrides={"auction": auction, "house_rules.ours": rule}))
    assert [str(bid) for bid in again.legal_bids(15)] == [name]


@pytest.mark.parametrize("above", [True, False])
@pytest.mark.parametrize("suffix", ["toml", "yaml"])
def test_a_comment_stays_a_comment(suffix, above):
    rules, write = ff.load("irish-110"), FORMATS[suffix][0]
    text = write(standalone(rules.settings), lambda path: "why\nkiddie = 1\x85x", above=above)
    assert ff.load(saved(text, f"out.{suffix}")) == rules
