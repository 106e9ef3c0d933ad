"""The duties that a lead sets. Spades are trump, and the 5, jack and ace of hearts may renege."""

import random

import pytest
from internals import cards_text, positions
from random_rules import random_rules

import fortyfives_rules as ff

FREE = {"play.follow_trump": False}
PLAYED, NEVER = {"play.renege_unless": "higher-played"}, {"play.renege_unless": "never"}
HEARTS, VOID = {"play.hearts_on_the_ace": True}, {"play.trump_when_void": True}
ALL = None


@pytest.mark.parametrize(
    ("changes", "trick", "hand", "may_play", "why"),
    [
        (FREE, "5S", "2S 3H", ALL, "any card may go on a trump lead"),
        (FREE, "KD", "2D 3H", "2D", "must follow suit"),
        ({}, "2S 5S", "JS 3H", ALL, "you may renege"),
        (PLAYED, "2S 5S", "JS 3H", "JS", "once a higher trump is in the trick"),
        (PLAYED, "5S", "JS 3H", "JS", "once a higher trump is in the trick"),
        (PLAYED, "2S AH", "JS 3H", ALL, "you may renege"),
        (PLAYED, "2S JS", "5S AH 3H", "5S AH", "the ace of hearts may not renege"),
        (PLAYED, "KD 5S", "JS 3H", ALL, "you have no diamonds"),
        (NEVER, "5S", "JS AH 3H", ALL, "from any trump lead"),
        (NEVER, "5S", "JS 2S 3H", "JS 2S", "the two of spades may not renege"),
        ({}, "AH", "3H 4D", ALL, "you have none"),
        (HEARTS, "AH", "3H KH 4D", "3H KH", "you must play a heart"),
        (HEARTS, "AH", "2S 3H 4D", "2S", "you must play a trump"),
        (HEARTS, "AH", "JS 3H 4D", ALL, "you may renege"),
        (HEARTS, "AH", "3C 4D", ALL, "nor any heart"),
        (HEARTS, "KS", "3H 4D", ALL, "you have none, so"),
        (HEARTS | PLAYED, "AH 5S", "JS 3H 4D", "JS", "once a higher trump"),
        (HEARTS | {"play.renege": "none"}, "AH", "JS 3H", "JS", "no card may renege"),
        (VOID, "KD", "2S 3H", "2S", "you have none, so you must trump"),
        (VOID, "KD", "2S JS 3H", "2S JS", "you must trump"),
        (VOID, "KD", "JS AH 3C", ALL, "may renege, and so need not trump"),
        (VOID, "KD", "2S 2D 3H", "2D", "must follow suit"),
        (VOID, "KD", "4C 3H", ALL, "you have no diamonds"),
        (VOID | FREE, "KD", "JS 3H", "JS", "you must trump"),
    ],
)
def test_what_may_be_played_and_why(run, changes, trick, hand, may_play, why):
    led, *played = trick.split()
    legal = ff.load("merrimack-valley", changes).legal_plays(hand, led, trump="S", played=played)
    assert cards_text(legal) == (may_play or hand)
    sets = [f"--set={key}={str(value).lower()}" for key, value in changes.items()]
    flags = "--hand", hand, "--led", led, "--played", " ".join(played), "--trump", "S", "--json"
    assert why in run("ask", "legal", *flags, *sets).json["cards"][-1]["reason"]


def test_the_ace_of_hearts_calls_for_no_more_than_trumps_when_hearts_are_trump():
    rules = ff.load("merrimack-valley", HEARTS)
    assert len(rules.legal_plays("5H 4D", "AH", trump="H")) == 2


def test_cards_played_need_a_lead():
    with pytest.raises(ff.PositionError, match="which card was led"):
        ff.load().legal_plays("2S 3H", trump="S", played="5S")


@pytest.mark.parametrize("seed", range(25))
def test_a_player_never_holds_what_their_card_shows_them_to_lack(seed):
    rules, rng = random_rules(seed), random.Random(seed)
    tables = rules.following("S")
    pool = [
        *tables.order.trumps[:5],
        *(it for suit in "HD" for it in rules.off_suit(suit, "S")[:3]),
    ]
    for _ in range(200):
        led, played, *hand = rng.sample(pool, 5)
        for card in tables.legal(hand, [led, played]):
            assert tables.shown_to_lack(card, [led, played]).isdisjoint(hand)


@pytest.mark.parametrize(
    ("changes", "idle", "why"),
    [
        (FREE | {"play.renege": "5"}, "play.renege", "a trump lead must be followed"),
        (FREE | HEARTS, "play.hearts_on_the_ace", "a trump lead must be followed"),
        (NEVER | {"play.renege": "none"}, "play.renege_unless", "no card may renege"),
        (PLAYED | {"table.players": 2, "table.teams": "none"}, "play.renege_unless", "two players"),
        (HEARTS | {"ranking.top_trumps": "5 J"}, "play.hearts_on_the_ace", "any other heart"),
        (VOID | {"play.follow_off_suit": False}, "play.trump_when_void", "must be followed"),
    ],
)
def test_a_duty_that_cannot_arise_is_named(changes, idle, why):
    [found] = ff.validate("merrimack-valley", changes, quick=True)
    assert (found.code, found.key) == ("no-effect", idle) and why in found.problem


def test_an_inherited_right_to_renege_lapses_in_silence():
    assert ff.validate("irish-45", FREE) == []
    assert "renege" not in ff.load("irish-45", FREE).settings["play"]


@pytest.mark.parametrize("changes", [FREE, PLAYED, NEVER, HEARTS, VOID], ids=str)
def test_diff_shows_a_hand_that_each_rule_changes(changes):
    [(subject, before, after)] = positions(ff.load(), ff.load("merrimack-valley", changes))
    assert "you hold" in subject and before != after
