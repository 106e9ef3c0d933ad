"""`evaluate` gives chances of the match, for every kind of move, from the view alone."""

import pytest
from bot_views import AS_DEALT, view_after
from internals import Style, hints

import fortyfives_rules as ff
from fortyfives_rules.english.moves import describe
from fortyfives_rules.table.table_prompts import worded_hint

pytest.importorskip("numba")

SPADES = "bid 15,pass,pass,pass,trump S"
TOP_FIVE = "5S JS AH AS KS"
OTHERS = ["", "", ""]


def chances(*args, **kwargs):
    view = view_after(*args, **kwargs)
    found = ff.evaluate(view)
    assert set(found) == set(view.legal_actions())
    assert [*found.values()] == sorted(found.values(), reverse=True)
    assert all(0 <= chance <= 1 for chance in found.values())
    return {str(move): chance for move, chance in found.items()}


def test_a_sure_win_is_one_and_a_sure_loss_nothing_with_no_allowance_for_points():
    hands, two = ["KS 4H 6H 7H 8H", "5S 4D 2D 7C 6C"], {"table.players": 2}
    found = chances("KS", hands, "irish-25", two, turned="3S", scores=(20, 20))
    assert found == {"play 5S": 1, "play 4D": 0, "play 2D": 0, "play 7C": 0, "play 6C": 0}


def test_cards_that_the_seat_cannot_see_change_nothing():
    mine = "JS KS 9S 4D 3H"
    one, another = [mine, "5S AH AS QS 2S", "", ""], [mine, "", "5S AH AS QS 2S", ""]
    assert chances(SPADES, one, overrides=AS_DEALT) == chances(SPADES, another, overrides=AS_DEALT)


def test_the_five_best_trumps_should_bid_the_most():
    assert next(iter(chances("bid 30", ["", TOP_FIVE, "", ""]))) == "bid 30 for 60"


def test_any_discard_that_throws_the_five_does_worse_than_keeping_it():
    found = chances(SPADES, ["5S JS 2D 3H 10C", *OTHERS], overrides={"deal.kiddie": 0})
    throwing = max(chance for move, chance in found.items() if "5S" in move)
    assert throwing < found["discard 3H 2D 10C"] - 0.02


def test_declining_to_rob_is_valued_with_its_penalty():
    # The five is sure of the trick that goes out, unless not robbing bars the side from winning.
    rules = {"table.players": 2, "robbing.holder": "may", "robbing.penalty": "cannot-win"}
    rules |= {"robbing.when": "before-lead"}
    found = chances("", ["AS 5S 2D 3D 4D", ""], "irish-25", rules, turned="3S", scores=(20, 20))
    assert found["rob 2D"] == 1 > found["decline"]


def test_robbing_and_playing_a_card_are_weighed_together():
    rules = {"robbing.holder": "may", "robbing.penalty": "lowest-trump"}
    found = chances("", ["AS 9C 2D 3D 4D", *OTHERS], "irish-25", rules, turned="5S")
    assert found["rob 2D"] > found["play 2D"]


def test_a_turned_joker_is_valued_before_trump_is_known():
    rules = {"ranking.top_trumps": "5 J Joker AH"}
    found = chances("", [*OTHERS, "AH 9C 2D 3D 4D"], "irish-25", rules, turned="Joker")
    assert found["rob 2D"] > found["rob AH"]


def test_a_jink_is_right_only_with_cards_that_cannot_lose():
    def after_three_tricks(hand):
        hands, moves = [hand, "2C 3C 4C 6C 7C"], "5S,2C,JS,3C,AH,4C"
        rules = {"table.players": 2, "robbing.holder": "no"}
        return chances(moves, hands, "spoil-five", rules, turned="3S")

    sure, hopeless = after_three_tricks(TOP_FIVE), after_three_tricks("5S JS AH 2D 2H")
    assert sure["jink"] > sure["stop"] == hopeless["stop"] > hopeless["jink"]


def test_a_blind_bid_is_valued_without_seeing_the_hand():
    found = chances("", [TOP_FIVE, *[""] * 5], "six-handed")
    assert found == chances("", ["2D 3H 10C 9S 4H", *[""] * 5], "six-handed")
    assert len(found) == 2 and next(iter(found)) == "look"


def test_calling_a_top_trump_beats_calling_rubbish():
    game = ff.Game(ff.load("nova-scotia-five"), seed=3)
    while (view := game.view(game.turn)).phase != "call":
        game.apply(ff.bot().choose(view))
    found, trumps = ff.evaluate(view), view.rules.trumps(view.trump)
    assert set(found) == set(view.legal_actions())
    assert next(iter(found)).card in trumps


def test_a_dealer_who_takes_the_stock_is_given_the_likely_discards():
    game = ff.Game(ff.load("merrimack-valley", {"draw.dealer_takes_stock": True}), seed=3)
    while len((view := game.view(game.turn)).hand) < 12:
        game.apply(ff.bot().choose(view))
    found = ff.evaluate(view)
    assert 0 < len(found) < 20 and all(move in view.legal_actions() for move in found)


def test_misuse_is_named():
    game = ff.Game(ff.load(), seed=1, dealer=3)
    with pytest.raises(ff.BotError, match="not its turn"):
        ff.evaluate(game.view(2))
    with pytest.raises(TypeError, match="takes a view"):
        ff.evaluate(game)


def test_a_hint_gives_the_same_figures_for_the_best_few_moves():
    view = view_after("bid 15,pass,pass,pass", ["JS KS 9S 4D 3H", *OTHERS])
    best_few = [(describe(move, Style.WORDS), it) for move, it in ff.evaluate(view).items()][:3]
    text = worded_hint(hints.hint(view), Style.WORDS).text
    assert text.startswith(f"Hint: {best_few[0][0]}.")
    assert text.endswith("; ".join(f"{move}, {chance:.0%}" for move, chance in best_few) + ".")
