"""Several people at one keyboard: what stays on the screen, or in the scrollback above it."""

import os

import pytest
from internals import in_symbols, in_words
from terminal import Terminal

import fortyfives_rules as ff

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")
TWO = [
    "play",
    "irish-25",
    "--players=2",
    "--humans=2",
    "--names=Mae,Pat",
    "--fast",
    "--save=m.toml",
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def hands_in_sight(table):
    """The seats with a card among all that was printed since the scrollback was last erased."""
    game = ff.load_match("m.toml")
    before, _, kept = table.raw.rpartition(b"\x1b[3J")
    assert not before or before.endswith(b"\x1b[2J")
    text = kept.decode()
    return {
        seat
        for seat in range(game.rules.players)
        for card in game.view(seat).hand
        if in_words(card) in text or in_symbols(card) in text
    }


@pytest.mark.parametrize(
    ("size", "flags"),
    [((24, 80), []), ((23, 80), []), ((24, 60), []), ((8, 45), []), ((24, 80), ["--plain"])],
)
def test_a_hand_is_erased_before_the_next_turn_and_on_quitting(size, flags):
    table = Terminal(*TWO, "--seed=4", *flags, size=size)
    hand_overs = 0
    while hand_overs < 4:
        if table.text.endswith("see your cards:"):
            assert hands_in_sight(table) == set(), table.text
            hand_overs += 1
            table.type("")
        else:
            game = ff.load_match("m.toml")
            assert hands_in_sight(table) == {game.turn}
            table.type(str(game.legal_actions()[0]))
    assert len(hands_in_sight(table)) == 1
    table.type("quit")
    assert hands_in_sight(table) == set() and "To carry on" in table.text


def test_each_match_of_a_series_begins_with_a_hand_over():
    # With two playing, whoever plays the last card often acts first in the next match.
    table = Terminal(*TWO, "--target=5", "--set=series.first_to=4", "--seed=1")
    matches = 0
    while not table.over:
        between = "next match" in table.text
        table.move()
        matches += between
        assert not between or ("Pass the keyboard" in table.text and "#1" not in table.text)
    assert matches >= 3


def test_a_terminal_that_cannot_erase_scrolls_the_hand_away():
    table = Terminal(*TWO, "--seed=4", TERM="dumb")
    table.type("")
    assert "Your hand" in table.text
    table.type("quit")
    assert "Your hand" not in table.text and b"\x1b" not in table.raw


def test_the_seed_is_not_told_to_people_who_play_against_each_other(run):
    assert "987654" not in run(*TWO, "--seed=987654").out
    assert "Seed 987654" in run("play", "--seed=987654").out
