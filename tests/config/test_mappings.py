from pathlib import Path
from types import MappingProxyType

import pytest
from internals import bundled
from random_rules import random_rules

import fortyfives_rules as ff


def test_keys_may_be_nested_or_dotted():
    expected = ff.load("pei", {"match.target": 150, "deal.kiddie": 2})
    given = {"extends": "pei", "match.target": 150, "Deal": {"kitty": "2"}}
    assert ff.load(given) == ff.load(MappingProxyType(given)) == expected


def test_an_empty_one_is_the_default_game():
    assert ff.load({}) == ff.load()
    assert (ff.load({}).name, ff.load({"Name": "Ours"}).name) == ("Unnamed rules", "Ours")


@pytest.mark.parametrize("parent", ["ours.toml", "ours"])
def test_extends_starts_from_the_working_folder(tmp_path, monkeypatch, parent):
    monkeypatch.chdir(tmp_path)
    Path("ours.toml").write_text("table.players = 6")
    assert ff.load({"extends": parent}).players == 6


def test_overrides_go_on_top_and_are_blamed_for_their_own_faults():
    assert ff.load({"table.players": 6}, {"table.players": 2, "table.teams": "none"}).players == 2
    with pytest.raises(ff.RulesetError) as refused:
        ff.load({"deal.kidie": 2}, {"match.target": "far"})
    found = [(each.file, each.code) for each in refused.value.diagnostics]
    assert found == [("Unnamed rules", "unknown-setting"), ("overrides", "bad-value")]
    with pytest.warns(ff.RulesetWarning, match="kiddie"):
        ff.load({"extends": "irish-25"}, {"deal.kiddie": 2})


@pytest.mark.parametrize(
    "given", [{1: 2}, {"": 1}, {"deal": object()}, {"extends": []}, {"extends": "nowhere"}], ids=len
)
def test_nonsense_is_refused(given):
    with pytest.raises(ff.RulesetError):
        ff.load(given)


def test_a_setting_that_has_no_effect_is_warned_of():
    with pytest.warns(ff.RulesetWarning, match="deal.kiddie has no effect"):
        ff.load({"extends": "nova-scotia", "deal": {"kiddie": 2}})


def test_a_games_settings_load_back():
    for rules in [*map(ff.load, bundled()), *map(random_rules, range(10))]:
        again = ff.load(rules.settings)
        assert again == rules and again.settings == rules.settings


def test_a_term_that_a_games_settings_lack_does_not_come_from_the_default_game():
    changed = ff.load().settings
    del changed["auction"]["contracts"]["30 for 60"]["only_over"]
    rules = ff.load(ff.load(changed).settings)
    assert "30 for 60" in map(str, rules.legal_bids(high=None))
