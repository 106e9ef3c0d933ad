"""However its sample falls, the expert makes no move that is plainly worse than another."""

import pytest
from bot_views import AS_DEALT, expert, view_after

import fortyfives_rules as ff

pytest.importorskip("numba")

from fortyfives_rules.bots.expert.dominance import bettered

WON = "bid 15,pass,pass,pass"
SPADES = f"{WON},trump S"
NO_KIDDIE = {"deal.kiddie": 0}
OTHERS = ["", "", ""]
LAST_TO_PLAY = ["9D KS QS 2S 3H", "4D 4H 6H 7H 8H", "3D 9H 10H 9C 8C"]


def choices(view):
    """So few samples are nearly all noise."""
    return {str(expert(seed, samples=3).choose(view)) for seed in range(25)}


def test_names_the_suit_that_is_better_card_for_card():
    # Black is low: the 3 of spades beats the 6 of clubs, and diamonds have the five alone.
    view = view_after(WON, ["5S 3S 5D 5C 6C", *OTHERS], overrides=NO_KIDDIE)
    assert choices(view) == {"trump S"}
    assert next(iter(ff.evaluate(view))) == ff.NameTrump("S")


def test_a_suit_that_leaves_an_ace_on_the_side_is_not_plainly_worse():
    view = view_after(WON, ["5S AS 5C 2C 9D", *OTHERS], overrides=NO_KIDDIE)
    assert bettered(view, ff.NameTrump("C")) == ff.NameTrump("C")


def test_keeps_the_higher_of_two_cards_of_a_suit():
    rules = {"draw.keep_at_least": 3, **NO_KIDDIE}
    view = view_after(SPADES, ["5S JS 9D 8D 2D", *OTHERS], overrides=rules)
    assert choices(view) == {"discard 8D 2D"}
    assert bettered(view, ff.Discard("5S 9D")) == ff.Discard("8D 2D")


def test_robs_with_the_lower_of_two_cards_of_a_suit():
    view = view_after("", ["AS 5S JS 8D 7D", *OTHERS], "irish-25", turned="3S")
    assert choices(view) == {"rob 7D"}


@pytest.mark.parametrize(
    ("hand", "never"),
    [("8D 7D 2C 7C 6C", "play 8D"), ("QD 10D 2C 7C 6C", "play QD")],
    ids=["loses either way", "wins either way"],
)
def test_does_not_spend_a_card_where_a_lower_one_would_do(hand, never):
    view = view_after(f"{SPADES},9D,4D,3D", [*LAST_TO_PLAY, hand], overrides=AS_DEALT)
    assert never not in choices(view)
    assert str(next(iter(ff.evaluate(view)))) != never


def test_a_higher_card_is_a_real_choice_while_others_have_yet_to_play():
    hands = [LAST_TO_PLAY[0], "QD 10D 2C 7C 6C", *LAST_TO_PLAY[1:]]
    view = view_after(f"{SPADES},9D", hands, overrides=AS_DEALT)
    assert bettered(view, ff.Play("QD")) == ff.Play("QD")


def test_a_high_card_may_be_thrown_where_a_house_rule_punishes_tricks():
    costly = {
        "house_rules.greedy.when": {"role": "defender", "tricks": 2},
        "house_rules.greedy.then": {"outcome": "lose"},
    }
    hands = [*LAST_TO_PLAY, "8D 7D 2C 7C 6C"]
    view = view_after(f"{SPADES},9D,4D,3D", hands, overrides=AS_DEALT | costly)
    assert bettered(view, ff.Play("8D")) == ff.Play("8D")
