import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from internals import keyboard

from fortyfives_rules.pad.pad_file import pads_folder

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
    assert Path("p.toml.bak").read_text(encoding=encoding) == TYPED
    assert "# Friday" in Path("p.toml").read_text(encoding="utf-8")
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
    assert (ran.status, ran.json["scores"]) == (1, [25, 5]) and "could not be saved" in ran.err
    assert scores(run(*carry_on(ran), "--json")) == [25, 5]


def carry_on(ran):
    """The arguments of the closing line, as a shell reads them."""
    words = shlex.split((ran.out + ran.err).split("To carry on: ")[1].splitlines()[0])
    return words[words.index("score") :]


@pytest.mark.parametrize("name", ["a.toml", "Pat's $5 night (" + "long " * 20 + ").toml", "./-a"])
def test_the_closing_line_opens_that_very_pad(run, monkeypatch, name):
    first = run("score", f"--save={name}", typing=["Us bid 20, took 25"])
    run("score", "--save", "b.toml", typing=["Them bid 20, took 30"])
    again = run("score", f"--resume={name}")
    monkeypatch.chdir("..")
    assert [scores(run(*carry_on(ran), "--json")) for ran in (first, again)] == [[25, 5]] * 2


SERIES = ["Us bid 20, took 25", "Them bid 20, took 30", "Them bid 25, took 30"]


def typed(lines, first_to=2):
    rules = f'{{ extends = "nova-scotia-125", series.first_to = {first_to} }}'
    Path("p.toml").write_text(f"rules = {rules}\nscores = [100, 0]\nhands = {json.dumps(lines)}")


@pytest.mark.parametrize(
    ("between", "first_to"),
    [([], 2), (["all passed"], 2), (["dealer Us"], 2), (["next match"], 2), ([], 1)],
)
def test_lines_in_a_file_score_as_they_do_at_the_prompt(run, between, first_to):
    lines = [SERIES[0], *between, *SERIES[1:]]
    typed(lines, first_to)
    options = f"-r nova-scotia-125 --set series.first_to={first_to} --scores 100,0 --json"
    ours = run("score", *options.split(), typing=lines)
    theirs = run("score", "--resume", "p.toml", "--json")
    assert theirs.json["scores"] == ([0, 60] if first_to == 2 else [125, 5])
    assert theirs.json | {"refused": []} == ours.json | {"refused": []}
    assert (theirs.status, len(theirs.json["refused"])) == (ours.status, len(ours.json["refused"]))
    assert ("Hands 2 to 3 are not counted" in theirs.words) == (first_to == 1)


def test_hands_added_to_a_saved_series_begin_its_next_match(run):
    typed([])
    run("score", "--resume", "p.toml", typing=SERIES[:1])
    edit("\n]\n", f'\n"{SERIES[1]}"]\n')
    assert scores(run("score", "--resume", "p.toml", "--json")) == [0, 30]


@pytest.mark.parametrize("as_in_1_1", [False, True])
def test_hands_left_over_by_a_correction_begin_no_match(run, as_in_1_1):
    typed(["Us bid 20, took 20", "all passed", *SERIES[1:]])
    run("score", "--resume", "p.toml", typing=[f"correct 1 {SERIES[0]}"])
    if as_in_1_1:
        edit("not counted: ", "")
        edit(", match won", "")
    assert scores(run("score", "--resume", "--json")) == [125, 5]
    restored = run("score", "--resume", "--json", typing=["correct 1 Us bid 20, took 20"])
    assert scores(restored) == [120, 70]


def test_a_penalty_on_a_line_of_its_own_goes_on_the_hand_before(run):
    rules = '[rules.customs.renege]\ntext = "No reneging."\npenalty = { points = 0 }'
    Path("p.toml").write_text(f'hands = ["Us bid 20, took 20", "Them penalty"]\n{rules}')
    assert scores(run("score", "--resume", "p.toml", "--json")) == [20, 0]


def edit(old, new):
    text = Path("p.toml").read_text(encoding="utf-8")
    assert old in text
    Path("p.toml").write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def sitting(run, monkeypatch):
    """Keep a pad after a first hand of 25 to 5. Each step is a line, or an edit to the file."""

    def sitting(*steps):
        left = ["Us bid 20, took 25", *steps]

        def read_line(prompt, err):
            while left and not isinstance(left[0], str):
                edit(*left.pop(0))
            if not left:
                raise EOFError
            return left.pop(0)

        with monkeypatch.context() as patch:
            patch.setattr(keyboard, "read_line", read_line)
            return run("score", "--save", "p.toml", "--json")

    return sitting


CORRECTION, BREAKING, MENDING = ("took 25", "took 30"), ("took 25", "tok 25"), ("tok 25", "took 30")


@pytest.mark.parametrize(
    "steps",
    [
        [CORRECTION, "Them bid 20, took 20"],
        ["Them bid 20, 3 tricks", CORRECTION, "Them"],
        [CORRECTION, ('"Them"', '"Kellys"'), "Kellys bid 20, took 20"],
        ["Them bid 20, 3 tricks", BREAKING, "Them", MENDING],
    ],
    ids=["between hands", "during a question", "with a new name", "broken for a while"],
)
def test_an_edit_to_an_open_pad_is_kept_along_with_the_next_hand(run, sitting, steps):
    assert scores(sitting(*steps)) == [40, 20] == scores(run("score", "--resume", "--json"))
    assert [path.name for path in Path().iterdir()] == ["p.toml"]


def test_a_hand_that_an_edit_takes_away_is_named(sitting):
    ran = sitting("Them bid 20, took 20", ('"Them bid 20, took 20",', ""), "sheet")
    assert scores(ran) == [25, 5] and "not in it: Them bid 20, took 20." in ran.words


def test_an_edit_that_cannot_be_joined_with_a_correction_is_kept_as_a_copy(run, sitting):
    ran = sitting("correct 1 Us bid 20, 3 tricks", CORRECTION, "Us")
    assert scores(ran) == [20, 10] and "p.toml.bak" in ran.err
    assert scores(run("score", "--resume", "p.toml.bak", "--json")) == [30, 0]


def test_an_edit_that_does_not_load_is_never_saved_over(sitting):
    ran = sitting(BREAKING, "Them bid 20, took 20", "undo")
    assert ran.status == 1 and ['"tok" is not' in it["reason"] for it in ran.json["refused"]] == [
        1,
        1,
    ]
    assert "tok 25" in Path("p.toml").read_text()


def test_a_hand_that_a_broken_file_cannot_take_is_saved_elsewhere(run, sitting):
    ran = sitting("Them bid 20, 3 tricks", BREAKING, "Them")
    assert ran.status == 1 and "tok 25" in Path("p.toml").read_text()
    assert scores(run(*carry_on(ran), "--json")) == [35, 25]


def test_comments_outlast_saves_and_corrections(sitting):
    comments = [("format = 1\nnames", "# Friday\nformat = 1\nnames"), ("25, 5", "25, 5  # Lucky")]
    sitting(*comments, "Them bid 20, took 20", "correct 1 Us bid 20, took 30", "Us bid 20, took 20")
    text = Path("p.toml").read_text()
    assert "# Friday\nformat" in text and '"Us bid 20, took 30",  # 30, 0  # Lucky\n' in text
    assert text.count("#") == 6 and not Path("p.toml.bak").exists()


def test_a_read_only_pad_can_be_read_and_not_written(run):
    Path("p.toml").write_text(TYPED, encoding="utf-8")
    Path("p.toml").chmod(0o444)
    assert scores(run("score", "--resume", "p.toml", "--json")) == [40, -15]
    ran = run("score", "--resume", "p.toml", typing=["Zoë bid 20, took 25"])
    assert ran.status == 1 and "p.toml could not be saved: it is read-only" in ran.words
    assert Path("p.toml").read_text(encoding="utf-8") == TYPED and len([*Path().iterdir()]) == 1


@pytest.mark.parametrize("left", [b"", bytes(40)])
def test_a_damaged_note_of_the_latest_pad_is_named(run, left):
    run("score", typing=["Us bid 20, took 25"])
    (pads_folder() / "latest.path").write_bytes(left)
    assert "damaged, so name the pad" in run("score", "--resume").words


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a file's name is always Unicode")
def test_a_pad_may_have_a_name_that_is_not_utf_8(run):
    run("score", "--save", os.fsdecode(b"caf\xe9.toml"), typing=["Us bid 20, took 25"])
    assert scores(run("score", "--resume", "--json")) == [25, 5]
