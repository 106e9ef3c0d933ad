from pathlib import Path

import pytest
from internals import cards_text, rewound

import fortyfives_rules as ff

HANDS = ["5S JS AH AS KS", "2H 3H 4H 6H 7H", "2D 3D 4D 6D 7D", "2C 3C 4C 6C 7C"]


def play_out(game):
    player = ff.bot("standard")
    while game.outcome is None:
        game.apply(player.choose(game.view(game.turn)))
    return game


def test_a_hundred_to_ninety_and_my_bid():
    game = ff.Game(ff.load(), 1, scores=[100, 90], dealer=3, cards=HANDS)
    assert [cards_text(game.view(seat).hand) for seat in range(4)] == HANDS
    assert (game.turn, game.scores, game.view(0).scores) == (0, (100, 90), (100, 90))
    for move in ("bid 20", "pass", "pass", "pass", "trump S"):
        game.apply(move)
    play_out(game)
    assert (game.scores, game.outcome.winner, game.hands_played) == ((130, 90), 0, 1)
    assert rewound(game, 0).view(0).scores == (100, 90)


@pytest.mark.parametrize("name", ["merrimack-valley", "nova-scotia"])
def test_the_seed_fills_in_what_is_not_given_and_a_record_keeps_it_all(name):
    game = ff.Game(ff.load(name), 3, scores=[20, -5], dealer=1, cards=["5S JS", None, "", ["AH"]])
    hands = [game.view(seat).hand for seat in range(4)]
    assert len({card for hand in hands for card in hand}) == 20
    assert cards_text([*hands[0][:2], hands[3][0]]) == "5S JS AH"
    loaded = ff.match_from_text(ff.match_to_text(game, names=["A", "B", "C", "D"]))
    assert (loaded.scores, loaded.view(0).dealer) == ((20, -5), 1)
    assert play_out(loaded).events == play_out(game).events


@pytest.mark.parametrize(
    ("position", "why"),
    [
        ({"scores": [1, 2, 3]}, "each of 2 sides"),
        ({"scores": "12"}, "whole number"),
        ({"dealer": 4}, "no seat 4"),
        ({"cards": HANDS[:3]}, "each of 4 seats"),
        ({"cards": "5S J"}, "each of 4 seats"),
        ({"cards": ["5S", "5S", "", ""]}, "given twice"),
        ({"cards": ["Joker", "", "", ""]}, "no joker"),
        ({"cards": [HANDS[0] + " QS", "", "", ""]}, "given 6"),
    ],
)
def test_an_impossible_position_is_refused(position, why):
    with pytest.raises(ff.PositionError, match=why):
        ff.Game(ff.load(), 1, **position)


def test_a_typed_position_can_be_played_and_asked_about(run):
    Path("m.toml").write_text(
        'rules = "pei"\nnames = ["Ann", "Bea", "Cal", "Dot"]\nscores = [100, 90]\n'
        f'[[deals]]\ndealer = "Dot"\ncards.Ann = "{HANDS[0]}"\n'
    )
    ran = run("play", "--resume", "m.toml", typing=["score", "hint"])
    assert "Ann and Cal 100; Bea and Dot 90" in ran.out and "Hint: bid" in ran.out


def test_play_takes_scores(run):
    run("play", "--scores", "100,-90", "--save", "m.toml")
    assert ff.load_match("m.toml").scores == (100, -90)
    assert (
        run("play", "--scores", "100").status == run("play", "--resume", "--scores=1,2").status == 2
    )


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("", "empty"),
        ("rules = pei", "need quotes"),
        ('rules = "pei"\nscores = 5\n[[deals]]', "list"),
    ],
)
def test_text_that_is_no_record_is_refused(text, why):
    with pytest.raises(ff.RecordError, match=why):
        ff.match_from_text(text)
