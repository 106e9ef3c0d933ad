"""Cards that the whole table sees: the kiddie, and the last of a draw of five."""

import pytest
from internals import read_cards
from staging import only, run, staged

import fortyfives_rules as ff

Shown = ff.events.Shown
HANDS = ["5S JS AS KS QS", "2D 3D 4D 6D 7D", "2C 3C 4C 6C 7C", "2H 3H 4H 6H 7H"]
KIDDIE = read_cards("9S 9D 9C")
WON = "bid 20,pass,pass,pass"


def game_of(changes):
    return staged("merrimack-valley", changes, HANDS, kiddie=KIDDIE)


@pytest.mark.parametrize(("when", "seen"), [("never", 0), ("when-taken", 1), ("from-the-deal", 3)])
def test_the_others_see_the_kiddie_from_when_the_rules_say(when, seen):
    game, sightings = game_of({"deal.kiddie_face_up": when}), []
    for moves in ("bid 20", "pass,pass,pass", "trump S"):
        run(game, moves)
        sightings.append(Shown(None, "kiddie", KIDDIE) in game.view(1).events)
    assert sightings == [False] * (3 - seen) + [True] * seen


def test_a_kiddie_is_in_the_view_until_it_is_taken_and_the_discards_stay_hidden():
    game = game_of({"deal.kiddie_face_up": "from-the-deal"})
    assert game.view(2).kiddie == KIDDIE and ff.to_json(game.view(2))["kiddie"] == [
        "9S",
        "9D",
        "9C",
    ]
    run(game, f"{WON},trump S,discard 9S 9D 9C")
    assert game.view(2).kiddie == ()
    assert only(ff.events.Discarded, game.view(2).events) == [ff.events.Discarded(0, 3, ())]


def test_only_a_draw_of_five_shows_its_last_card():
    game = game_of({"draw.flip_fifth": True, "draw.keep_at_least": 0})
    run(game, f"{WON},trump S,discard 9S 9D 9C,discard all,keep 2C,discard none")
    drawn = only(ff.events.Received, game.view(1).events)[1].cards
    assert only(Shown, game.view(3).events) == [Shown(1, "fifth", drawn[4:])]


@pytest.mark.parametrize(
    ("changes", "why"),
    [
        ({"draw.flip_fifth": True}, "nobody draws five"),
        ({"deal.kiddie_face_up": "when-taken", "deal.kiddie": 0}, "when there is a kiddie"),
    ],
)
def test_cards_that_can_never_be_shown_are_named(changes, why):
    [found] = ff.validate("merrimack-valley", changes, quick=True)
    assert why in found.problem
