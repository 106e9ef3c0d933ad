"""What a win counts as, and who deals after it."""

import pytest
from internals import Series, deals, play_match, positions, read_record

import fortyfives_rules as ff
from fortyfives_rules.tournament.final_scores import FinalScores

SWEEP = {"house_rules.sweep": {"when": {"tricks": 5, "score": 0}, "then": {"counts_as": 2}}}
EVERY_WIN = "house_rules.big={when={hand_number=1},then={counts_as=3}}"


def test_only_a_win_counts_for_more_and_the_highest_rule_holds():
    assert (
        ff.load("irish-45", SWEEP).score_hand(tricks=[5, 0, 0, 0], best_trump_side=0).counts_as == 1
    )
    more = {"house_rules.all": {"when": {"tricks": 5}, "then": {"counts_as": 3}}}
    for changes in (SWEEP | more, more | SWEEP):
        hand = ff.load("irish-25", changes).score_hand(tricks=[0, 5, 0, 0])
        assert (hand.winner, hand.counts_as) == (1, 3)


def test_a_series_counts_it_and_may_be_won_with_some_to_spare(run, tmp_path):
    one_hand = "--set", "match.hands=1", "--set", "series.first_to=2", "--set", EVERY_WIN
    ran = run("play", "pei", "--watch", "--seed", 1, "--save", "m.toml", *one_hand)
    assert "won 3 matches by it" in ran.words and "won the series" in ran.words
    series = read_record(tmp_path / "m.toml").series
    assert len(series.games) == 1 and sorted(series.wins) == [0, 3]


def test_the_pad_counts_it(run):
    rules = "irish-25", "--set", "house_rules.sweep={when={tricks=5,score=0},then={counts_as=2}}"
    names = "--players", 2, "--names", "Al,Bo", "--set", "series.first_to=3"
    ran = run("score", *rules, *names, typing=["Bo 25", "Al 20, Bo 5", "Al 5"])
    assert "Matches won, first to 3: Al 1; Bo 2." in ran.words


def test_a_card_party_takes_the_matches_won_but_not_any_number():
    scores = FinalScores(ff.load("irish-25", SWEEP | {"table.players": 2, "series.first_to": 2}))
    assert [scores.can_end((won, 1), 0) for won in (1, 2, 3, 4)] == [False, True, True, False]


def test_diff_shows_a_win_that_counts_double():
    [found] = positions(ff.load("irish-25"), ff.load("irish-25", SWEEP))
    assert found.second == found.first.replace("the match", "the match, which counts as 2")


@pytest.mark.parametrize(
    ("first", "line", "dealer"),
    [
        ("next", "Al bid 20, took 30", "Bo"),
        ("winners", "Al bid 20, took 30", "Cy"),
        ("winners", "Bo bid 20, took 30", "Bo"),
        ("losers", "Al bid 20, took 30", "Bo"),
        ("losers", "Bo bid 20, took 30", "Cy"),
    ],
)
def test_the_next_match_is_dealt_by_the_first_of_that_side_to_the_left(run, first, line, dealer):
    rules = (
        "pei",
        "--set",
        "match.target=30",
        "--set",
        "series.first_to=2",
        f"--set=series.first_dealer={first}",
    )
    ran = run("score", *rules, "--names", "Al,Bo,Cy,Di", typing=["dealer Al", line])
    assert f"{dealer} to deal the next match" in ran.words


@pytest.mark.parametrize("seed", range(6))
def test_of_several_sides_the_losers_have_the_lowest_score(seed):
    rules = ff.load("irish-25", {"series.first_to": 2, "series.first_dealer": "losers"})
    series = Series(game := play_match(rules, ["standard"] * 4, seed, 99))
    series.next_match()
    from_left = [(deals(game)[-1].dealer + step) % 4 for step in (1, 2, 3, 4)]
    assert series.game.view(0).dealer == min(from_left, key=game.scores.__getitem__)
