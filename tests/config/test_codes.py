"""Each diagnostic is a code and facts, which findings.toml puts into words."""

import ast
import json
import re
from functools import cache
from pathlib import Path

import pytest
from internals import diagnostics_page, facts_in, wordings
from rules_files import own_folder, saved  # noqa: F401

import fortyfives_rules as ff
from fortyfives_rules.analysis import bot_matches

PACKAGE = Path(ff.__file__).parent
MAKERS = ("Finding", "FileError", "_LoopError", "BadValueError")
# Facts that the caller of the function which makes the finding adds to it.
ADDED_LATER = {"never-fires": {"name"}, "changes-nothing": {"name"}}


@cache
def findings_made():
    return [*_findings_in_source()]


def _findings_in_source():
    """Each place in the source that makes a finding: where, its code, and its facts' values."""
    for path in PACKAGE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not isinstance(call, ast.Call):
                continue
            maker = ast.unparse(call.func).rpartition(".")[2]
            facts = {it.arg: getattr(it.value, "value", None) for it in call.keywords}
            where = f"{path.name}:{call.lineno}"
            if maker == "warn_idle":
                yield where, "no-effect", facts | {"key": None, "cause": None}
            elif maker in MAKERS and None not in facts:  # With **facts, it only passes one on.
                code = ast.literal_eval(call.args[0])
                later = {"key"} if maker == "BadValueError" else ADDED_LATER.get(code, ())
                yield where, code, facts | dict.fromkeys(later)


def facts_needed(template, wording, facts):
    """By the last alternative, which is used whatever the facts are."""
    needed = set(facts_in(template if isinstance(template, str) else template[-1])) - {"it"}
    for name in needed & wording.keys():
        cases, value = wording[name], facts.get(name)
        is_known = isinstance(value, str) and "other" not in cases
        for case in [cases[value]] if is_known else cases.values():
            needed |= facts_needed(case, wording, facts)
    return needed


def test_every_code_has_words_and_is_given_the_facts_for_them():
    made = findings_made()
    assert {code for _, code, _ in made} == wordings().keys()
    for where, code, facts in made:
        wording = wordings()[code]
        for part in ("problem", "fix"):
            assert facts_needed(wording[part], wording, facts) - facts.keys() == set(), where


def test_every_fact_given_is_put_into_words():
    """A misspelt fact would otherwise leave its alternative unused, in silence."""
    for where, code, facts in findings_made():
        worded = set(re.findall(r"\{(\w+)", str(wordings()[code])))
        assert facts.keys() - worded <= {"typed"}, where  # That one is for a form.


def test_the_manual_lists_every_code():
    assert all(re.fullmatch("[a-z]+(-[a-z]+)*", code) for code in wordings())
    page = (Path(__file__).parents[2] / "docs" / "diagnostics.md").read_text(encoding="utf-8")
    assert page == diagnostics_page(), "run: make docs"


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ("deal.kidie = 2", "unknown-setting"),
        ("deal.kiddie = 'lots'", "bad-value"),
        ("name = Ours", "unquoted-words"),
        ("extends = 'nowhere'", "no-such-ruleset"),
        ("table.players = 5", "uneven-teams"),
        ("[by_players.10]\ndeal.kiddie = 5", "too-few-cards"),
    ],
)
def test_a_program_is_given_the_code(run, written, code):
    path = saved(written)
    assert [each.code for each in ff.validate(path)] == [code]
    assert [each["code"] for each in json.loads(run("validate", path, "--json").out)] == [code]


def test_a_proof_at_another_number_of_players_is_not_repeated_by_trial_matches():
    path = saved("[by_players.2]\ntable.teams = 'none'\nhouse_rules.never.then.may_win = false")
    [warning] = ff.validate(path)
    assert (warning.code, warning.facts["with_players"]) == ("unwinnable", 2)
    assert warning.message.startswith("with 2 players, no side can ever win")


def test_a_proof_at_another_number_of_players_leaves_this_one_to_be_tried():
    path = saved(
        "house_rules.drain.then.add = -100\n"
        "[by_players.2]\ntable.teams = 'none'\nhouse_rules.never.then.may_win = false"
    )
    found = [(each.code, each.facts.get("with_players")) for each in ff.validate(path)]
    assert found == [("unwinnable", 2), ("seldom-ends", None)]


@pytest.mark.parametrize(
    ("name", "written", "fix"),
    [
        ("a.toml", "play_to = 150", "did you mean target = 150 under [match]?"),
        ("a.yaml", "play_to: 150", "did you mean target: 150 under match:?"),
        ("a.yaml", "deal:\n  name: Ours", "above any table and not indented"),
        # A name is the person's own, however much it looks like TOML or like a template.
        ("a.yaml", "auction:\n  bids: [15, 'a = {b} `c`']", '"a = {b} `c`"'),
    ],
)
def test_a_fix_is_in_the_files_own_syntax(name, written, fix):
    [error] = ff.validate(saved(written, name), quick=True)
    assert fix in error.message


# Nobody can win: a side gains at most 60 in a hand, and each loses 100.
DRAIN = {"house_rules": {"drain": {"then": {"add": -100}}}}
TEN = {"extends": "merrimack-cutthroat", "table.players": 10, "deal.kiddie": 2}


def trial_findings(rules):
    return [each for each in ff.validate(rules) if each.code in ("seldom-ends", "not-tried")]


def test_endless_rules_are_warned_of_even_if_too_slow_for_three_trial_matches():
    more = {f"r{n}": {"when": {"score": 1000 + 5 * n}, "then": {"add": 5}} for n in range(20)}
    [warning] = trial_findings(TEN | {"house_rules": DRAIN["house_rules"] | more})
    assert (warning.code, warning.facts["endless"]) == ("seldom-ends", warning.facts["played"])


def test_long_matches_at_one_number_of_players_leave_the_next_to_be_tried(monkeypatch):
    monkeypatch.setattr(bot_matches, "MOST_WORK", 1)  # One match uses it up.
    rules = {"extends": "merrimack-cutthroat", "by_players": {"2": DRAIN}}
    [warning] = trial_findings(rules)
    assert (warning.code, warning.facts["with_players"]) == ("seldom-ends", 2)


def test_numbers_of_players_that_go_untried_are_named(monkeypatch):
    monkeypatch.setattr(bot_matches, "MOST_WORK", 1)
    others = {count: {"match.target": 100} for count in ("2", "3")}
    found = trial_findings({"extends": "merrimack-cutthroat", "by_players": others} | DRAIN)
    assert [each.code for each in found] == ["seldom-ends", "not-tried"]
    assert "with 2 or 3 players" in found[1].message
