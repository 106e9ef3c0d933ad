from pathlib import Path

import pytest

import fortyfives_rules as ff
from fortyfives_rules.tournament.final_scores import FinalScores

GAMES = sorted(path.stem for path in (Path(__file__).parents[2] / "rulesets").glob("*.toml"))


@pytest.mark.parametrize("game", GAMES)
def test_the_end_of_a_match_that_was_played_is_possible(game):
    rules = ff.load(game)
    finals = FinalScores(rules)
    for seed in range(4):
        match, bot = ff.Game(rules, seed=seed), ff.bot("standard", seed=seed)
        while match.outcome is None:
            match.apply(bot.choose(match.view(match.turn)))
        assert finals.can_end(match.scores, match.outcome.winner), match.scores


@pytest.mark.parametrize(
    ("game", "overrides", "scores", "is_possible"),
    [
        ("pei", {}, (120, -85), True),
        ("pei", {}, (120, 125), True),  # The bidder goes out first.
        ("pei", {"match.ties": ["highest"]}, (120, 125), False),
        ("pei", {}, (115, 45), False),
        ("pei", {}, (120, 47), False),
        ("pei", {}, (210, 45), False),
        ("pei", {"match.must_bid_to_win": True}, (210, 45), True),
        ("pei", {"match.must_bid_to_win": True}, (1200, 45), False),
        ("pei", {"match.target": 100}, (100, 45), True),
        ("pei", {"house_rules.luck.then.add": 1}, (127, 47), True),
        ("pei", {"series.first_to": 2}, (2, 1), True),
        ("pei", {"series.first_to": 2}, (3, 1), False),
        ("newfoundland-120s", {}, (40, -120), True),  # -120 loses.
        ("newfoundland-120s", {}, (40, -100), False),
        ("irish-25", {"table.players": 2}, (25, 20), True),
        ("irish-25", {"table.players": 2}, (25, -5), False),
        ("irish-25", {"table.players": 2}, (40, 10), False),  # It stops at the winning trick.
        ("pei-rec-hall", {}, (65, 40), True),  # Four hands, and no target.
        ("pei-rec-hall", {}, (40, 65), False),
        ("pei-rec-hall", {}, (650, 40), False),
        ("spoil-five", {"table.players": 3}, (9, -2, -7), True),
        ("spoil-five", {"table.players": 3}, (9, 2, -7), False),
        ("spoil-five", {"table.players": 3}, (9, -4, -7), False),
    ],
)
def test_which_scores_the_first_side_can_win_with(game, overrides, scores, is_possible):
    assert FinalScores(ff.load(game, overrides)).can_end(scores, 0) is is_possible
