"""A correction changes only what was corrected, and the pad tells only what it knows."""

import pytest
from pad_taps import Client

import fortyfives_rules as ff
from fortyfives_rules.pad import remarks

RENEGE = {"customs.renege": {"text": "A renege costs ten.", "penalty": {"add": -10}}}


@pytest.fixture
def penalised():
    client = Client(ff.load("merrimack-valley", RENEGE))
    assert client.type("Us bid 20, took 25, Them penalty renege").scores == [25, -5]
    return client


@pytest.mark.parametrize(
    ("line", "scores"),
    [
        ("correct Us bid 20, took 20", [20, 0]),
        ("correct Us bid 20, took 20, no penalty", [20, 10]),
        ("correct Us bid 20, took 20, Us penalty renege", [10, 10]),
    ],
)
def test_a_typed_correction_keeps_the_penalty_unless_it_speaks_of_one(penalised, line, scores):
    assert penalised.type(line).scores == scores


def test_a_tapped_correction_keeps_the_penalty_which_can_be_taken_off(penalised):
    assert penalised.tap("more", "correct", 1, 0, 20, 20).scores == [20, 0]
    assert penalised.tap("more", "no-penalty").scores == [20, 10]


@pytest.mark.parametrize(("more", "is_told"), [("", False), (", best trump B", True)])
def test_who_had_the_best_trump_is_not_guessed(more, is_told):
    """Both have had their first bonus, so either could have 15 from two tricks and the other."""
    client = Client(ff.load("irish-41")).type("A 16, C 15", "B 16, D 15", f"A 15, B 15{more}")
    assert client.scores == [31, 31, 15, 15]
    told = " ".join(remarks.about_last_hand(client.sheet, client.controller.pad.names))
    assert ("best trump" in told) == ("B got 5 for the best trump" in told) == is_told


def test_sets_are_counted_aloud_only_where_a_rule_counts_them(run):
    lines = ["Us bid 20, took 15", "Them bid 20, took 25", "Us bid 25, took 5"]
    three_sets = ["house_rules.out.when.sets=3", "house_rules.out.then.outcome=lose"]
    told = run("score", *(f"--set={it}" for it in three_sets), typing=lines).words
    assert [it.split(".")[0] for it in told.split("Sets so far: ")[1:]] == ["Us 1", "Us 2"]
    assert "Sets so far" not in run("score", typing=lines).words
