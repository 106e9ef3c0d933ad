"""One idea has one flag, on every command where it makes sense."""

import json
import re
from pathlib import Path

import pytest
import typer
from internals import app

import fortyfives_rules as ff

WATCH = ["play", "nova-scotia", "--watch", "--fast", "--seed", 1, "--target", 5]


@pytest.mark.parametrize(
    "command",
    [["show"], ["learn", "--seed", 1], ["score"], ["simulate", "--matches", 1, "--jobs", 1]],
)
def test_a_ruleset_is_named_with_or_without_its_flag(run, command):
    bare, flagged = run(*command, "nova-scotia"), run(*command, "-r", "nova-scotia")
    assert bare.status == 0 and "Nova Scotia" in bare.out and bare.out == flagged.out
    assert run(*command, "pei", "-r", "nova-scotia").status == 2


def test_players_seats_everyone_alone_where_the_teams_cannot_be_made(run):
    three, once = ["--players", 3], ["--matches", 1, "--jobs", 1, "--json"]
    assert "3 play, each alone" in run("show", *three).words
    lesson = run("learn", *three, "--set", "deal.kiddie=2").words
    assert "3 play, each alone" in lesson and "play --players 3 --set deal.kiddie=2" in lesson
    assert run("simulate", "nova-scotia", *three, *once).json["rulesets"][0]["sides"] == 3
    assert run("duel", "random", "random", "-r", "nova-scotia", *three, *once).json["sides"] == 3
    hand = ["--tricks", "2,2,1", "--best-trump-side", "C", "--json"]
    assert run("ask", "score", "-r", "nova-scotia", *three, *hand).json["scores"] == [10, 10, 10]
    Path("list.txt").write_text("Ann\nBea\nCal\n")
    run("tournament", "new", "n.toml", "--entrants", "list.txt", "--format", "knockout", *three)
    (table,) = run("tournament", "seating", "n.toml", "--json").json["rounds"][0]["tables"]
    assert len(table["sides"]) == 3


@pytest.mark.parametrize(
    ("name", "form"),
    [
        ("a.html", "html"),
        ("a.MD", "markdown"),
        ("a.yml", "yaml"),
        ("a.toml", "toml"),
        ("a", "text"),
    ],
)
def test_output_goes_by_the_end_of_its_name(run, name, form):
    assert f"Saved in {name}" in run("show", "pei", "-o", name).out
    assert Path(name).read_text(encoding="utf-8") == run("show", "pei", "--format", form).out


@pytest.mark.parametrize("name", ["ours.toml", "ours.toml.txt", "match"])
@pytest.mark.parametrize("command", ["show", "review"])
def test_output_never_replaces_what_may_be_rules_or_a_match(run, command, name):
    Path(name).write_text("# Ours")
    ran = run(command, "-o", name)
    assert ran.status == 2 and "already exists" in ran.err and Path(name).read_text() == "# Ours"


def test_output_replaces_a_page_and_says_why_it_cannot_write(run):
    Path("a.html").touch()
    assert run("show", "-o", "a.html").status == 0 and "<html" in Path("a.html").read_text("utf-8")
    assert "could not be saved" in run("show", "-o", "nowhere/a.html").err
    assert "makes no .pdf" in run("show", "-o", "a.pdf").err and not Path("a.pdf").exists()


def test_replay_opens_the_latest_match_even_if_it_was_only_watched(run):
    assert "no match has been saved" in run("replay").err
    run("play", "pei", typing=["quit"])
    assert run("replay", "--json").json["ruleset"] == "PEI"
    run(*WATCH, "--save", "m.toml")
    assert run("replay", "--json").json["scores"] == [*ff.load_match("m.toml").scores]
    assert "PEI" in run("play", "--resume").out
    assert run("replay", "--json").json["ruleset"] == "PEI"


def test_review_finds_a_watched_match_and_saves_its_page(run):
    pytest.importorskip("numba")
    assert f"fortyfives review {Path.cwd().resolve()}" in run(*WATCH, "--save", "m.toml").out
    assert run("review", "--seat", "Ann", "-o", "r.html").status == 0
    assert "<svg" in Path("r.html").read_text(encoding="utf-8")
    run("review", "--seat", "Ann", "-o", "r.json")
    assert json.loads(Path("r.json").read_text())["ruleset"] == "Nova Scotia"


@pytest.mark.parametrize("command", ["show", "replay", "score"])
def test_plain_does_for_one_run_what_the_environment_does(run, monkeypatch, command):
    run(*WATCH, "--save", "m.toml")
    plain, usual = run(command, "--plain").out, run(command).out
    monkeypatch.setenv("ACCESSIBLE", "1")
    assert usual != plain == run(command).out


def test_help_has_no_programmers_notation(run):
    commands = typer.main.get_command(app).commands
    for name, command in commands.items():
        for words in [[name, each] for each in getattr(command, "commands", ())] or [[name]]:
            text = run(*words, "--help").out
            assert "Usage:" in text and not re.search(r"<\w|x[<>]=|[{}]|\[\[|\[\]", text), text
