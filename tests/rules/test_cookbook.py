"""Each recipe of docs/cookbook.md, in a position where it fires and one where it does not."""

import re
from pathlib import Path

import pytest

import fortyfives_rules as ff
from fortyfives_rules.english.reference import cookbook_page
from fortyfives_rules.english.rulebook import as_text

PAGE = (Path(__file__).parents[2] / "docs" / "cookbook.md").read_text(encoding="utf-8")
RECIPES = dict(re.findall(r"(?ms)^## ([^\n]+)\n.*?^```toml\n(.*?)^```", PAGE))
SWEEP, THREE = [0] * 5, [0, 0, 0, 1, 1]


@pytest.fixture
def recipe(tmp_path):
    def load(words):
        [text] = [text for heading, text in RECIPES.items() if words in heading]
        path = tmp_path / "ours.toml"
        path.write_text(text, encoding="utf-8")
        assert ff.validate(path) == []
        return ff.load(path)

    return load


def play(rules, scores, tricks, bid=None, **more):
    """Side 0 plays the best trump, and makes the bid if there is one."""
    hand = rules.score_hand(
        scores=scores, trick_winners=tricks, best_trump_side=0, bid=bid, bidder=bid and 0, **more
    )
    return list(hand.scores), hand.winner


def bids(rules, high=None, **more):
    return [str(bid) for bid in rules.legal_bids(high, **more)]


def test_the_page_is_current():
    assert cookbook_page() == PAGE, "run: make docs"


def test_every_recipe_has_a_test():
    proofs = [name for name in globals() if name.startswith("test_recipe_")]
    assert len(RECIPES) == PAGE.count("\n## ") == len(proofs)


def test_recipe_only_the_bidder_scores(recipe):
    rules = recipe("From 90")
    assert play(rules, [90, 90], THREE, 20) == ([110, 90], None)
    assert play(rules, [90, 85], THREE, 20) == ([110, 95], None)


def test_recipe_only_the_bidder_goes_out(recipe):
    rules = recipe("Once both")
    assert play(rules, [90, 110], THREE, 20) == ([110, 120], None)
    assert play(rules, [85, 110], THREE, 20) == ([105, 120], 1)
    assert play(rules, [100, 110], THREE, 20) == ([120, 120], 0)


def test_recipe_defenders_stop(recipe):
    rules = recipe("stop at 115")
    assert play(rules, [0, 110], THREE, 20) == ([20, 115], None)
    assert play(rules, [110, 100], THREE, 20) == ([130, 110], 0)


def test_recipe_no_bidding_in_the_hole(recipe):
    rules = recipe("below -30")
    assert bids(rules, scores=[-35, 0]) == []
    assert bids(rules, scores=[-30, 0]) == ["15", "20", "25", "30"]


def test_recipe_sixty_from_the_hole(recipe):
    rules = recipe("except from the hole")
    assert bids(rules, 30, scores=[0, -5]) == []
    assert bids(rules, 30, scores=[-5, 0]) == ["30 for 60"]


def test_recipe_no_late_bonus(recipe):
    rules = recipe("from 85")
    assert play(rules, [85, 0], THREE, 15) == ([100, 10], None)
    assert play(rules, [80, 0], THREE, 15) == ([100, 10], None)


@pytest.mark.parametrize(
    ("card", "points"), [("5S", 20), ("JS", 20), ("Joker", 20), ("AH", 20), ("AS", 15)]
)
def test_recipe_bonus_for_top_trumps(recipe, card, points):
    scores, _ = play(recipe("bonus only"), None, THREE, best_trump=card, trump="S")
    assert scores == [points, 10, 0, 0]


def test_recipe_third_set(recipe):
    rules = recipe("set 3 times")
    assert play(rules, [90, 0], THREE, 25, sets=[2, 0]) == ([65, 10], 1)
    assert play(rules, [90, 0], THREE, 25, sets=[1, 0]) == ([65, 10], None)


def test_recipe_sweep(recipe):
    rules = recipe("All five tricks win")
    assert play(rules, [0, 35], SWEEP) == ([30, 35], 0)
    assert play(rules, [0, 35], [0, 0, 0, 0, 1]) == ([25, 40], None)


def test_recipe_clean_sweep(recipe):
    rules = recipe("from nothing")
    assert rules.score_hand(trick_winners=SWEEP).counts_as == 2
    assert rules.score_hand(scores=[5, 0, 0, 0], trick_winners=SWEEP).counts_as == 1


def test_recipe_slam(recipe):
    rules = recipe("slam")
    assert play(rules, [0, 0], SWEEP, "slam") == ([120, 0], 0)
    assert play(rules, [0, 0], THREE, "slam") == ([-60, 10], None)
    assert play(rules, [0, 0], SWEEP, 30) == ([30, 0], None)


@pytest.mark.parametrize(("bid", "ways_to_discard"), [("30 no draw", 56), ("30", 218)])
def test_recipe_no_draw(recipe, bid, ways_to_discard):
    game = ff.Game(recipe("no draw"), seed=1)
    for move in (ff.Bid(bid), "pass", "pass", "pass", "trump S"):
        game.apply(move)
    # Of eight cards, keep exactly five; or any one to five.
    assert len(game.legal_actions()) == ways_to_discard
    game.apply(game.legal_actions()[0])
    assert game.view(0).phase == ("discard" if bid == "30" else "play")


def test_recipe_sixty_for_120(recipe):
    rules = recipe("60 for 120")
    assert bids(rules, "30 for 60") == ["60 for 120"]
    assert bids(rules, 30) == ["30 for 60"]
    assert play(rules, [0, 0], SWEEP, "60 for 120") == ([120, 0], 0)
    assert play(rules, [0, 0], THREE, "60 for 120") == ([-120, 10], None)


def test_recipe_three_pairs(recipe):
    game = ff.Game(recipe("Six players"), seed=1)
    assert [game.view(seat).side for seat in range(6)] == [0, 1, 2, 0, 1, 2]
    for move in ("bid 15", *["pass"] * 5, "trump S"):
        game.apply(move)
    game.apply(game.legal_actions()[0])
    hand = game.view(game.turn).hand
    with pytest.raises(ff.IllegalMoveError, match="keep at least 2"):
        game.apply(ff.Discard(hand[:4]))
    assert game.apply(ff.Discard(hand[:3]))[0].count == 3


def test_recipe_ordinary_order(recipe):
    rules, usual = recipe("Ordinary"), ff.load("nova-scotia")
    for trick in ("5S 6S", "2C 10C", "KD AD", "AH 2S"):
        assert (rules.trick_winner(trick, "S"), usual.trick_winner(trick, "S")) == (1, 0)
    assert rules.trick_winner("KD 2S", "S") == usual.trick_winner("KD 2S", "S") == 1


def test_recipe_thirty_one(recipe):
    rules = recipe("game of 31")
    assert play(rules, [0, 0], SWEEP) == ([31, 0], 0)
    assert play(rules, [0, 0], [0, 1, 1, 1, 1]) == ([11, 20], None)
    assert rules.score_hand(trick_winners=SWEEP, best_trump_side=None).scores == (25, 0)


def test_recipe_no_coasting(recipe):
    rules = recipe("must bid at least")
    assert bids(rules, scores=[100, 0]) == ["20", "25", "30"]
    assert bids(rules, scores=[95, 0]) == ["15", "20", "25", "30"]


def test_recipe_back_door(recipe):
    rules = recipe("at -120")
    assert play(rules, [-95, 0], THREE, 25) == ([-120, 10], 1)
    assert play(rules, [-90, 0], THREE, 25) == ([-115, 10], None)


def test_recipe_skunk(recipe):
    rules = recipe("Skunked")
    assert play(rules, [0, 0], SWEEP, 20) == ([30, -10], None)
    assert play(rules, [0, 0], [0, 0, 0, 0, 1], 20) == ([25, 5], None)


def test_recipe_sweep_bonus(recipe):
    rules = recipe("earn 10 more")
    assert play(rules, [0, 0], SWEEP, 20) == ([40, 0], None)
    assert play(rules, [0, 0], THREE, 20) == ([20, 10], None)


def test_recipe_bagged_dealer(recipe):
    game = ff.Game(recipe("bagged"), seed=1)
    assert bids(game.rules) == ["20", "25", "30"]
    for _ in range(3):
        game.apply("pass")
    assert [*game.legal_actions()] == [ff.Bid("15")]


def test_recipe_blind_bid(recipe):
    rules = recipe("blind")
    game = ff.Game(rules, seed=1)
    assert not game.view(game.turn).hand
    assert play(rules, [0, 0], SWEEP, "blind 30") == ([60, 0], None)
    assert play(rules, [0, 0], THREE, "blind 30") == ([-60, 10], None)


def test_recipe_thirty_doubles(recipe):
    rules = recipe("made bid of 30")
    assert play(rules, [0, 0], SWEEP, 30) == ([60, 0], None)
    assert play(rules, [0, 0], THREE, 30) == ([-30, 10], None)


def test_recipe_thirty_for_sixty(recipe):
    rules = recipe("over a bid of 30")
    assert (bids(rules, 25), bids(rules, 30)) == (["30"], ["30 for 60"])
    assert play(rules, [0, 0], THREE, "30 for 60") == ([-60, 10], None)


def test_recipe_called_partner(recipe, tmp_path):
    assert recipe("called partner").sides == 2
    five = ff.load(tmp_path / "ours.toml", {"table.players": 5})
    assert play(five, None, [0, 0, 2, 2, 1], 20, partner=2) == ([25, 5, 25, 0, 0], None)


def test_recipe_best_of_three(recipe):
    assert recipe("Best of 3").settings["series"]["first_to"] == 2


def sheet_of_a_custom(rules):
    assert rules.settings.keys() - ff.load().settings.keys() == {"customs"}
    return " ".join(as_text(rules).partition("(NOT ENFORCED)")[2].split())


def test_recipe_stakes(recipe):
    assert "a quarter a game" in sheet_of_a_custom(recipe("money"))


def test_recipe_misdeal(recipe):
    assert "same dealer deals again" in sheet_of_a_custom(recipe("misdeal"))


def test_recipe_false_renege(recipe):
    assert "Penalty: the side scores nothing" in sheet_of_a_custom(recipe("false renege"))


def test_recipe_table_talk(recipe):
    assert "may not talk" in sheet_of_a_custom(recipe("table talk"))
