"""The same command, typed again after the window was closed."""

import os

import pytest
from internals import SaveFile, saved_matches
from terminal import Terminal

from fortyfives_rules.cli import carrying_on

PLAY = ["play", "--names", "Mary"]
SCORE = ["score", "--names", "Murphys,Kellys"]


@pytest.fixture
def left_off(run, monkeypatch):
    run(*PLAY, "--seed", 1, "--scores", "35,10", typing=["pass", "quit"])
    run(*SCORE, typing=["Kellys bid 20, took 25"])
    monkeypatch.setattr(carrying_on.output, "is_interactive", lambda: True)


@pytest.mark.parametrize("again", [PLAY, ["play"]])
def test_an_unfinished_match_is_offered(run, left_off, again):
    ran = run(*again, typing=["", "quit"])
    assert "unfinished: Mary and Cal 35; Bea and Dot 10" in ran.words
    assert "Carrying on" in ran.out and len(saved_matches()) == 1


def test_declining_begins_another_and_keeps_the_old(run, left_off):
    assert "Carrying on" not in run(*PLAY, typing=["no", "quit"]).out
    assert len(saved_matches()) == 2
    assert "unfinished" not in run(*PLAY).out  # Mary has made no move in the new one.


def test_an_unfinished_pad_is_offered(run, left_off):
    ran = run(*SCORE, typing=["yes", "Murphys bid 20, took 30"])
    assert "unfinished: Murphys 5; Kellys 25" in ran.words
    assert run("score", "--resume", "--json").json["scores"] == [35, 25]


@pytest.mark.parametrize(
    "other",
    [
        "play pei",
        "play --names Pat",
        "play --seed 2",
        "play --humans 2",
        "play --save a.toml",
        "score pei",
        "score --names A,B",
        "score --scores 5,5",
        "score --json",
    ],
)
def test_a_different_game_is_begun_without_a_question(run, left_off, other):
    ran = run(*other.split())
    assert ran.status == 0 and "unfinished" not in ran.words


def test_a_match_open_in_another_window_is_not_offered(run, left_off):
    file = SaveFile(saved_matches()[0], new=False)
    ran = run(*PLAY)
    file.close()
    assert ran.status == 0 and "unfinished" not in ran.out


@pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
def test_only_a_person_at_a_terminal_is_asked(run):
    run(*SCORE, typing=["Kellys bid 20, took 25"])
    assert "unfinished" not in run(*SCORE).out
    terminal = Terminal(*SCORE)
    assert "Carry on with it?" in terminal.text
    terminal.type("")
    assert "Hand 2" in terminal.text
    terminal.type("quit")
