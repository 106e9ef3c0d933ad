import pydantic
import pytest
from internals import Settings, merging, standalone, to_toml
from rules_files import own_folder, saved  # noqa: F401

import fortyfives_rules as ff


def test_the_rules_read_typed_values():
    model = ff.load("irish-110", {"play.renege": "5, j"}).model
    assert model.ranking.top_trumps == ("5", "J", "Joker", "AH")
    assert (model.play.renege, model.deal.packets, model.match.hands) == (("5", "J"), (3, 2), None)
    assert model.house_rules["thirty-doubles"].when.players.at_least == 3


def test_a_setting_that_does_not_apply_reads_as_absent():
    model = ff.load("nova-scotia").model
    assert (model.deal.kiddie, model.auction.bids, model.match.must_bid_to_win) == (0, (), False)
    assert "kiddie" not in model.plain()["deal"] and "auction" not in model.plain()


@pytest.mark.parametrize(
    "table",
    [
        {"deal": {"kiddie": 6}},
        {"deal": {"kidie": 2}},
        {"deal": {"cut": 1}},
        {"table": {"players": True}},
        {"match": {"ties": ["lowest"]}},
        {"house_rules": {"a": {"when": {"score": {"near": 5}}}}},
    ],
    ids=str,
)
def test_the_model_alone_refuses_what_is_not_a_setting(table):
    with pytest.raises(pydantic.ValidationError):
        Settings.model_validate(table)


def test_settings_cannot_be_changed():
    rules = ff.load()
    with pytest.raises(pydantic.ValidationError, match="frozen"):
        rules.model.deal.kiddie = 5
    rules.settings["deal"]["kiddie"] = 5
    assert rules.settings["deal"]["kiddie"] == 3


def test_a_stored_file_takes_the_default_of_a_setting_newer_than_it(monkeypatch):
    table = standalone(ff.load().settings)
    del table["deal"]["cut"]
    path = saved(to_toml(table))
    assert "lacks deal.cut" in ff.validate(path)[0].problem
    monkeypatch.setitem(merging._FORMAT_1, "deal", "packets kiddie")
    assert ff.load(path) == ff.load()
