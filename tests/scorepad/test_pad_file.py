import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from fortyfives_rules.scorepad.pad_file import pads_folder

TYPED = """# Friday
rules = "merrimack-valley"
names = ["Zoë", "O'Neill & Co"]
hands = ["Zoë bid 20, took 25", "O’Neill bid 20, took 15"]
"""


def scores(ran):
    assert ran.status == 0, ran.err
    return json.loads(ran.out)["scores"]


def test_a_killed_pad_has_every_line(run):
    command = [sys.executable, "-um", "fortyfives_rules", "score", "--save", "p.toml"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as pad:
        print("Us bid 20, took 25", file=pad.stdin, flush=True)
        next(line for line in pad.stdout if line.startswith("Hand 2"))
        assert "another window" in run("score", "--resume").err
        pad.kill()
    assert '"Us bid 20, took 25",  # 25, 5' in Path("p.toml").read_text()
    assert scores(run("score", "--resume", "--json", typing=["Them bid 15, took 15"])) == [40, 20]
    assert scores(run("score", "--resume", "p.toml", "--json", typing=["undo"])) == [25, 5]


def test_a_pad_outlives_its_rules_file(run):
    Path("ours.toml").write_text("scoring.best_trump_bonus = 10")
    run("score", "-r", "ours.toml", typing=["Us bid 20, took 25"])
    Path("ours.toml").unlink()
    assert scores(run("score", "--resume", "--json")) == [25, 10]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16"])
def test_a_typed_pad_is_read_and_its_remarks_are_kept(run, encoding):
    Path("p.toml").write_text(TYPED, encoding=encoding, newline="\r\n")
    assert scores(run("score", "--resume", "p.toml", "--json", typing=["undo"])) == [25, 5]
    assert Path("p.toml.bak").read_text(encoding="utf-8") == TYPED
    assert scores(run("score", "--resume", "p.toml", "--json")) == [25, 5]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (f"format = 2\n{TYPED}", "upgrade fortyfives"),
        (TYPED.replace("took 15", "took 17"), "entry 2 of hands: that side cannot have taken 17"),
        (TYPED.replace("took 15", "3 tricks"), "depends on who had the best trump"),
        (TYPED.replace("hands", "deals"), "not a score pad"),
        (TYPED.replace("hands = [", "hands = [" + '"again", ' * 2000), "a pad holds 2000"),
    ],
    ids=["newer", "impossible", "vague", "a match", "too long"],
)
def test_a_faulty_pad_is_refused_and_left_alone(run, text, words):
    Path("p.toml").write_text(text, encoding="utf-8")
    ran = run("score", "--resume", "p.toml", typing=["undo"])
    assert ran.status == 1 and words in ran.err
    assert Path("p.toml").read_text(encoding="utf-8") == text


def test_a_new_pad_never_takes_an_existing_file(run):
    Path("p.toml").write_text("mine")
    assert "already exists" in run("score", "--save", "p.toml").err
    assert "no score pad" in run("score", "--resume").err


def test_scoring_goes_on_when_saving_fails(run):
    Path("folder").write_text("a file")
    ran = run("score", "--save", "folder/p.toml", "--json", typing=["Us bid 20, took 25"])
    assert scores(ran) == [25, 5] and "could not be saved" in ran.err


@pytest.mark.parametrize("names", ["Dealer Dan,Bea", "Team,Team 2", "Ann,Big Deals", "Penalty,Bea"])
def test_names_whose_lines_could_not_be_read_back_are_refused_at_the_start(run, names):
    ran = run("score", "--names", names, "--save", "p.toml")
    assert ran.status == 2 and "use plainer names" in ran.words


def test_a_line_that_could_not_be_read_back_is_not_written_down(run):
    lines = ["Team 10 bid 20, took 25", "Team 10 bid 20, took 20, Team took 10"]
    ran = run("score", "--names", "Team,Team 10", "--json", typing=lines)
    assert scores(ran) == [5, 25] and "could be misread" in ran.out
    assert scores(run("score", "--resume", "--json")) == [5, 25]


@pytest.mark.parametrize("left", [b"", bytes(40)])
def test_a_damaged_note_of_the_latest_pad_is_named(run, left):
    run("score", typing=["Us bid 20, took 25"])
    (pads_folder() / "latest.path").write_bytes(left)
    assert "damaged, so name the pad" in run("score", "--resume").words


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always Unicode")
def test_a_pad_may_have_a_name_that_is_not_utf_8(run):
    run("score", "--save", os.fsdecode(b"caf\xe9.toml"), typing=["Us bid 20, took 25"])
    assert scores(run("score", "--resume", "--json")) == [25, 5]
