"""Finding rulesets, merging them, and settings that lapse."""

import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from internals import (
    ANY_NAME,
    DEFAULT_CONTRACTS,
    FIXED,
    SETTINGS,
    Settings,
    example_of,
    library,
    resolve,
    standalone,
    to_toml,
)
from random_rules import random_overrides, random_rules
from rules_files import only_diagnostic, own_folder, saved  # noqa: F401

import fortyfives_rules as ff

SEEDS = st.integers(0, 2**32)


def play_out(rules, seed=0):
    game, rng = ff.Game(rules, seed, max_deals=6), random.Random(seed)
    while game.outcome is None:
        game.apply(rng.choice(game.legal_actions()))
    return game


def test_the_schemas_defaults_are_merrimack_valley():
    tables = ff.load().settings
    for entry in FIXED:
        if entry.path[0] not in ("robbing", "partner", "pool"):
            assert tables[entry.path[0]].get(entry.path[1], entry.lapsed) == entry.default
    assert list(tables["auction"]["contracts"].values()) == list(DEFAULT_CONTRACTS.values())


def test_every_example_in_the_schema_is_a_value_of_its_setting():
    for entry in SETTINGS.values():
        model = Settings.model_validate(example_of(entry))
        assert Settings.model_validate(model.plain()) == model


def test_random_rulesets_use_every_setting():
    keys = [key.split(".") for s in range(400) for key in random_overrides(random.Random(s))]
    named = {"house_rules": 1, "customs": 1, "auction": 2}
    for key in keys:
        if len(key) > 2:
            key[named[key[0]]] = ANY_NAME
    unused = set(SETTINGS) - {".".join(key) for key in keys}
    assert unused == {
        "format",
        "name",
        "description",
        "aliases",
        "extends",
        "house_rules.NAME.enabled",
        "customs.NAME.enabled",
    }


def test_a_file_builds_on_merrimack_valley_and_inherits_no_labels():
    rules = ff.load(saved("[deal]\nkiddie = 3", "Our Game.toml"))
    assert (rules, rules.name, rules.description) == (ff.load(), "Our Game", "")
    assert "aliases" not in ff.load(saved('extends = "nova-scotia"')).settings


def test_tables_merge_lists_replace_and_overrides_come_last():
    path = saved('[auction]\nbids = [30, "30 for 60"]\ncontracts."30 for 60".if_set = 30')
    low, high = ff.load(path, {"auction.contracts.30 for 60.if_made": 90}).bidding.contracts
    assert (low.name, high.needs, high.if_made, high.if_set) == ("30", 30, 90, 30)


def test_each_value_knows_where_it_came_from():
    origins = resolve(saved('extends = "pei"\n[deal]\nkiddie = 2'), {"match.target": 50}).origins
    assert str(origins["deal", "kiddie"]) == "ours.toml:3"
    assert str(origins["match", "target"]) == "--set"
    assert str(origins["auction", "rounds"]).startswith("rulesets/pei.toml:")


def test_house_rules_are_inherited_by_name_parents_first():
    path = saved(
        'extends = "irish-110"\n[house_rules]\nours.then.add = 5\n'
        "five-keep-one.enabled = false\nThirty_Doubles.then.multiply = 3\n"
    )
    rules = ff.load(path).settings["house_rules"]
    assert list(rules) == ["thirty-doubles", "six-keep-two", "ours"]
    assert (rules["thirty-doubles"]["when"]["contract"], rules["thirty-doubles"]["then"]) == (
        30,
        {"multiply": 3},
    )


def test_changing_a_rule_that_a_parent_turned_off_gets_a_warning():
    path = saved('extends = "nova-scotia-auction"\nhouse_rules.no-coasting.enabled = false')
    assert (
        "enabled = true" in only_diagnostic(path, {"house_rules.no-coasting.then.min_bid": 25}).fix
    )
    assert ff.load(path, {"house_rules.no-coasting.enabled": True}) == ff.load(
        "nova-scotia-auction"
    )


def test_inherited_cards_lapse_when_they_stop_being_trumps():
    path = saved(
        '[play]\nrenege = "5 AH"\ntrump_in = "AH"\n'
        '[ranking]\nred_trumps = "5 J AH A K Q 10 9 8 7 6 4 3 2"'
    )
    overrides = {"ranking.top_trumps": "5 J"}
    assert ff.validate(path, overrides) == []
    rules = ff.load(path, overrides)
    assert (rules.settings["play"]["renege"], rules.settings["play"]["trump_in"]) == ("5", "none")
    assert ff.Card("AH") not in rules.trumps("D")


def test_a_rule_for_another_size_of_table_gets_no_warning():
    assert ff.validate("pei", {"house_rules.big": {"when.players": 9, "then.add": 5}}) == []


def test_a_bonus_rule_counts_towards_what_a_hand_can_hold():
    overrides = {"scoring.best_trump_bonus": 0, "house_rules.x.then.best_trump_bonus": 5}
    assert ff.validate("pei", overrides) == []


def test_the_users_folder_is_searched_by_name_and_alias():
    folder = library.user_folder()
    saved('aliases = ["friday"]\n[deal]\nkiddie = 1', folder / "Kitchen Table.toml")
    assert ff.load("kitchen-table") == ff.load("Friday") == ff.load(overrides={"deal.kiddie": 1})


def test_rules_are_immutable_values():
    rules = ff.load("irish-110")
    rules.settings["deal"]["kiddie"] = 0
    with pytest.raises(AttributeError):
        rules.players = 3
    same = {rules, pickle.loads(pickle.dumps(rules)), ff.load("irish-110", {"name": "Ours"})}
    assert len(same) == 1
    assert rules != ff.load("irish-110", {"deal.kiddie": 0})


def other_game(ruleset):
    return {"trump.chosen_by": "turn-up" if ff.load(ruleset).bidding else "auction"}


@pytest.mark.parametrize("name", library.bundled())
def test_changing_how_trump_is_chosen_in_a_bundled_game(name):
    # Two things can truly follow: too small a stock for a draw, and a rule on sets with no bids.
    told = {each.key for each in ff.validate(name, other_game(name))}
    assert told <= {"table.players", "house_rules.out-the-back-door"}
    rules = ff.load(name, other_game(name))
    assert (rules.bidding is None) != (ff.load(name).bidding is None)
    assert play_out(rules).hands_played


@settings(max_examples=80)
@given(seed=SEEDS)
def test_changing_how_trump_is_chosen_in_any_game(seed):
    path = saved(to_toml(standalone(random_rules(seed).settings)))
    assert play_out(ff.load(path, other_game(path)), seed).outcome


@settings(max_examples=200)
@given(seeds=st.tuples(SEEDS, SEEDS), parent=st.sampled_from(list(library.bundled())))
def test_any_settings_that_validate_can_be_played(seeds, parent):
    # Pieces of two rulesets over a third contradict each other in all sorts of ways.
    rng = random.Random(seeds[0])
    pool = random_overrides(rng) | random_overrides(random.Random(seeds[1]))
    overrides = dict(rng.sample(list(pool.items()), rng.choice([2, 5, 10, len(pool)])))
    try:
        rules = ff.load(parent, overrides)
    except ff.RulesetError as error:
        assert "trial hand" not in str(error)
        assert "the default" not in [each.file for each in error.diagnostics]
    else:
        assert play_out(rules, seeds[0]).outcome
