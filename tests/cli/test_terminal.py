"""The program on a pseudo-terminal of 80 by 24, with its screen read back."""

import os
import re
import signal
import time

import pytest
from internals import LiveMatch, Series, TableController, in_symbols, moves
from terminal import Terminal

import fortyfives_rules as ff
from fortyfives_rules.cli.table.screen import Screen
from fortyfives_rules.records.seats import Seats

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "options",
    [
        "--target 40",
        "-r nova-scotia",
        "-r spoil-five --set match.hands=2 --set robbing.when=before-lead",
        "-r irish-41 --target 15",
        "-r nova-scotia-five --target 30",
        "-r six-handed --set match.hands=2",
        "-r pei-rec-hall --set draw.dealer_takes_stock=true --players 2",
        "-r irish-25 --players 10 --target 10",
        "-r irish-110 --players 2 --target 30",
        "-r pei-tignish --players 9 --set match.hands=1 --names Bartholomew-the-Elder," + "长" * 9,
    ],
)
def test_a_whole_match_fits_the_screen(options):
    table = Terminal("play", *options.split(), "--seed", 3, "--fast", "--save", "m.toml")
    while not table.over:
        assert re.search(r"(Hand \d+|Extra hand).*\d$", table.screen.display[0].rstrip()), (
            table.text
        )
        table.move()
    assert table.child.exitstatus == 0 and "won the match" in table.text
    assert ff.load_match("m.toml").outcome.winner is not None


def test_notices_that_do_not_fit_wait_their_turn():
    options = "-r pei-tignish --players 9 --set match.hands=1 --seed 3 --fast"
    table, screens = Terminal("play", *options.split()), []
    while not table.over:
        screens.append(" ".join(table.text.split()))
        table.move()
    assert screens[0].startswith("PEI")
    for notice in ("New to the game?", "--bots steady", "These rules have 1 warning"):
        assert sum(notice in screen for screen in screens) == 1


@pytest.mark.parametrize("stop", ["kill", "interrupt", "end of input"])
def test_resume_returns_to_the_very_decision(stop):
    table = Terminal("play", "--seed", 8, "--fast")
    while "Trick 2 of 5" not in table.text:
        table.move()
    before = table.text.splitlines()
    time.sleep(0.3)  # readline misses a signal that comes between its prompt and its wait.
    {
        "kill": lambda: table.child.kill(signal.SIGKILL),
        "interrupt": table.child.sendintr,
        "end of input": table.child.sendeof,
    }[stop]()
    table.settle()
    assert table.child.exitstatus == {"kill": None, "interrupt": 130, "end of input": 0}[stop]
    resumed = Terminal("play", "--resume", "--fast")
    after = resumed.text.splitlines()
    assert after[:13] == before[:13] and after[-2:] == before[-2:]
    resumed.type("quit")


def test_nobody_sees_anothers_cards():
    table = Terminal("play", "--humans", 3, "--seed", 2, "--fast", "--save", "m.toml")
    hand_overs = 0
    while "Before" not in table.text:
        game = ff.load_match("m.toml")
        handing_over = "Pass the keyboard" in table.text
        hand_overs += handing_over
        for seat in range(4):
            shown = [in_symbols(card) in table.text for card in game.view(seat).hand]
            assert all(shown) if seat == game.turn and not handing_over else not any(shown)
        table.move()
    assert hand_overs >= 15
    table.type("quit")


def test_each_new_hand_begins_with_a_hand_over():
    # With two playing, whoever plays the last card often acts first in the next hand.
    table = Terminal(
        "play", "irish-25", "--players=2", "--humans=2", "--target=75", "--seed=1", "--fast"
    )
    sheets = 0
    while not table.over:
        at_a_sheet = "next hand" in table.text
        table.move()
        sheets += at_a_sheet
        assert not at_a_sheet or "Pass the keyboard" in table.text
    assert sheets >= 4


def test_the_up_arrow_does_not_show_what_another_player_typed():
    table = Terminal("play", "--humans", 4, "--seed", 1, "--fast")
    for line in ("", "why ace of hearts", "pass", "", "\x1b[A"):
        table.type(line)
    assert "Type your move" in table.text
    table.type("quit")


def test_quit_works_at_the_foot_of_a_page():
    table = Terminal("play", "--seed", 1, "--fast")
    table.type("help")
    table.type("quit")
    assert table.over and "To carry on" in table.text


@pytest.mark.parametrize(("flags", "environment"), [(["--plain"], {}), ([], {"ACCESSIBLE": "1"})])
def test_plain_only_ever_adds_lines_of_words(flags, environment):
    table = Terminal("play", "--watch", "--fast", "-r", "irish-45", *flags, **environment)
    assert b"won the match" in table.raw and table.raw.isascii() and b"\x1b" not in table.raw


def test_no_color_is_honoured():
    coloured = re.compile(rb"\x1b\[[0-9;]*3[0-8][0-9;]*m")
    for environment, expected in (({}, True), ({"NO_COLOR": "1"}, False)):
        table = Terminal(
            "play",
            "--seed",
            1,
            "--fast",
            "--humans",
            1,
            "--save",
            f"{expected}.toml",
            **environment,
        )
        assert bool(coloured.search(table.raw)) == expected
        table.type("quit")


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_a_terminal_without_symbols_gets_a_table_too(encoding):
    table = Terminal(
        "play", "--seed", 1, "--fast", "--names", "Łuk,[/x]", PYTHONIOENCODING=encoding
    )
    table.type("5♥ é")
    assert "+-----+" in table.text and "[/x]" in table.text and "?uk" in table.text
    table.type("quit")
    assert table.child.exitstatus == 0


def test_undo_at_the_score_sheet_goes_back_into_the_hand():
    table = Terminal("play", "-r", "nova-scotia", "--seed", 3, "--fast", "--save", "m.toml")
    while "Before" not in table.text:
        table.move()
    made = len(moves(ff.load_match("m.toml")))
    table.type("undo")
    assert "took back a move" in table.text and len(moves(ff.load_match("m.toml"))) < made
    assert len(ff.load_match("m.toml").view(0).hand) == 1
    table.type("quit")


def test_an_enter_pressed_early_does_not_pass_the_hand_over():
    table = Terminal("play", "--humans", 2, "--seed", 2, "--save", "m.toml")
    table.type("")
    table.type("pass\r")
    assert "Pass the keyboard" in table.text
    table.type("quit")
    assert table.over and len(moves(ff.load_match("m.toml"))) <= 4


@pytest.mark.parametrize("flags", [[], ["--plain"]])
def test_an_enter_pressed_early_does_not_take_the_suggested_discard(flags):
    table = Terminal("play", "--seed", 2, "--fast", "--save", "m.toml", *flags)
    table.type("pass\r")
    table.type("quit")
    game = ff.load_match("m.toml")
    assert (game.turn, game.view(0).phase) == (0, "discard")


@pytest.mark.parametrize("size", [(12, 50), (5, 80), (24, 40), (2, 80), (1, 80)])
def test_a_shrunken_window_gets_the_table_in_brief(size):
    table = Terminal("play", "--seed", 2, "--fast", "--save", "m.toml")
    time.sleep(0.3)  # readline misses a signal that comes between its prompt and its wait.
    table.screen.resize(*size)
    table.child.setwinsize(*size)
    table.settle()
    assert "─" not in table.text
    if size[0] > 4:
        assert all(in_symbols(card) in table.text for card in ff.load_match("m.toml").view(0).hand)
    for line in ("help", "q", "quit"):
        table.type(line)
    assert table.child.exitstatus == 0


def test_the_log_holds_only_whole_messages():
    table = Terminal("play", "--seed", 5, "--fast", "--target", 60, "--names", "Bartholomew-Senior")
    while not table.over:
        below_table = table.text.partition("╯")[2].strip()
        assert not below_table[:1].islower() or below_table.startswith("hint"), table.text
        table.move()


@pytest.mark.parametrize(
    ("command", "typed", "words"),
    [
        (["play", "--plain", "--fast", "--seed=2"], "core\x01s", "Scores, playing"),
        (["new", "ours.toml"], "ei\x1b[D\x1b[Dp", "What do you call"),
    ],
)
def test_a_line_can_be_edited(command, typed, words):
    pytest.importorskip("readline")
    table = Terminal(*command)
    table.type(typed)
    # With the cursor moved back to its start, a line still being edited looks like a new prompt.
    while words not in table.text and not table.over:
        table.settle()
    assert words in table.text
    table.child.close()


def test_a_legacy_windows_console_is_cleared_by_its_own_command(monkeypatch, capsys):
    commands = []
    monkeypatch.setattr("rich.console.detect_legacy_windows", lambda: True)
    monkeypatch.setattr("os.system", commands.append)
    seats = Seats(("Ann", "Bea", "Cal", "Dot"), ("human",) * 4)
    Screen(TableController(LiveMatch(Series(ff.Game(ff.load(), 1)), seats)), pace=0).conceal()
    assert set(commands) == {"cls"} and "\x1b[3J" not in capsys.readouterr().out
