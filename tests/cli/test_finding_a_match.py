"""The commands that `play` prints on stopping, and what is shown of a match that is not named."""

import os
import shlex
import shutil
import subprocess
from importlib.util import find_spec
from pathlib import Path

import pytest
from internals import ALL_CARDS, deals, in_symbols, in_words
from test_playing import ann_to

import fortyfives_rules as ff

posix_only = pytest.mark.skipif(os.name != "posix", reason="reads the line as sh would")


def command_after(label, ran):
    """Its arguments."""
    words = shlex.split(ran.out.rpartition(label)[2].splitlines()[0])
    return words[3:] if words[0] == "python" else words[1:]


@posix_only
@pytest.mark.parametrize(
    "name", [None, "a.toml", "-a.toml", "card night/Zoë's game", "~/a", "b/../a"]
)
def test_the_line_to_carry_on_opens_that_match_later_and_elsewhere(run, monkeypatch, home, name):
    save = [f"--save={name}"] if name else []
    line = command_after("To carry on: ", run("play", "--names=Mary", *save))
    run("play", "--names=Pat")
    monkeypatch.chdir(home)
    again = run(*line)
    assert "Mary and Cal against" in again.out and command_after("To carry on: ", again) == line


@pytest.mark.skipif(os.name != "posix" or not shutil.which("bash"), reason="needs bash")
@pytest.mark.parametrize("name", ["$HOME `a` *.toml", 'it\'s "a"!', "two\nlines\t.toml"])
def test_a_shell_reads_the_file_in_the_line_as_it_was_named(run, name):
    typed = run("play", "--save", name).out.rpartition("--resume ")[2]
    read = subprocess.run(["bash", "-c", f"printf %s {typed}"], capture_output=True, check=True)
    assert Path(os.fsdecode(read.stdout)).samefile(name)


@posix_only
def test_the_line_to_carry_on_follows_a_match_that_was_moved(run):
    ran = run("play", "--save=a.toml", typing=["save b.toml", "quit"])
    assert Path(command_after("To carry on: ", ran)[-1]).samefile("b.toml")


@posix_only
def test_the_line_to_carry_on_names_ones_own_bot_again(run):
    bots = "human,fortyfives_rules.bots.steady:Steady,random,standard"
    line = command_after("To carry on: ", run("play", "--bots", bots, "--save=a.toml"))
    again = run(*line)
    assert "Carrying on" in again.out and command_after("To carry on: ", again) == line


@posix_only
def test_the_line_to_go_through_a_match_opens_it_after_another_is_played(run):
    line = command_after("To go through it: ", run(*ann_to("play 9D"), typing=["9d"]))
    run("play")
    assert "won the match" in run(*line).out


def cards_in(text):
    return {card for card in ALL_CARDS if in_words(card) in text or in_symbols(card) in text}


@pytest.mark.parametrize("flags", [[], ["--plain"], ["--json"]])
def test_a_bare_replay_shows_no_card_of_the_first_deal_while_it_is_in_play(run, flags):
    run("play", "--humans=2", "--seed=1", "--save=m.toml")
    ran = run("replay", *flags)
    assert ran.status == 0 and cards_in(ran.out) == set()


@posix_only
def test_a_bare_replay_shows_finished_deals_and_the_command_for_the_rest(run):
    run("play", "irish-25", "--seed=1", "--save=m.toml", typing=["#1", "#1", "#2", "#3"] * 3)
    game = ff.load_match("m.toml")
    assert game.hands_played and game.outcome is None
    bare = run("replay")
    named = run(*command_after("To see everyone's cards in it: ", bare))
    finished, heading, in_play = named.out.partition(f"\nHand {game.hands_played + 1}.")
    assert bare.out.startswith(f"{finished}\nThe match is unfinished") and heading not in bare.out
    assert {card for seat in range(4) for card in game.view(seat).hand} <= cards_in(in_play)


def test_a_bare_replay_shows_all_of_a_finished_match(run):
    run(*ann_to("play 9D"), typing=["9d"])
    assert run("replay").out == run("replay", "m.toml").out


@pytest.mark.skipif(not find_spec("numba"), reason="needs the expert extra")
@pytest.mark.parametrize("flags", [[], ["--json"], ["--format=html"]])
def test_a_review_shows_no_card_of_a_deal_in_play(run, flags):
    run(*ann_to("play 9D"))
    assert len(deals(ff.load_match("m.toml"))) == 1
    ran = run("review", "--all", *flags)
    assert ran.status == 0 and cards_in(ran.out) == set() and "play 5" not in ran.out
