"""The target, tie-breaks, ending in mid-hand and matches of a fixed length."""

import pytest

import fortyfives_rules as ff


def winner(name, overrides, scores, tricks, best=None, **more):
    hand = ff.load(name, overrides).score_hand(
        scores=scores, trick_winners=tricks, best_trump_side=best, **more
    )
    return hand.winner


@pytest.mark.parametrize(
    ("ties", "side"),
    [(["bidder"], 0), (["highest"], 1), (["trick-order"], 2), ([], None)],
)
def test_each_tie_break_picks_its_own_winner(ties, side):
    # They finish on 120, 125 and 120, and side 2 gets there on the first trick.
    overrides = {"table.players": 3, "table.teams": "none", "match.ties": ties}
    tricks = [2, 1, 1, 0, 0]
    assert winner("pei", overrides, [105, 115, 115], tricks, 0, bidder=0, bid=15) == side


@pytest.mark.parametrize(
    ("ties", "side"), [(["bidder", "highest"], None), (["bidder", "highest", "trick-order"], 2)]
)
def test_tie_breaks_are_tried_in_order_and_level_sides_play_on(ties, side):
    overrides = {"table.players": 3, "table.teams": "none", "match.ties": ties}
    assert winner("pei", overrides, [0, 115, 115], [2, 1, 0, 0, 0], 0, bidder=0, bid=15) == side


def test_in_trick_order_the_bonus_counts_after_the_fifth_trick():
    assert winner("nova-scotia", {}, [35, 25], [0, 1, 1, 1, 1], 0) == 1


def test_in_trick_order_a_side_already_past_the_target_is_first():
    assert winner("nova-scotia", {}, [40, 45], [0] * 5, 0) == 1


def test_a_side_does_not_go_out_on_a_hand_in_which_it_was_set():
    assert winner("pei", {}, [150, 0], [1] * 5, 1, bidder=0, bid=15) is None


def test_with_no_trump_played_a_bid_of_thirty_fails():
    hand = ff.load().score_hand(trick_winners=[0] * 5, best_trump_side=None, bidder=0, bid=30)
    assert (hand.scores, hand.made, hand.sets) == ((-30, 0), False, (1, 0))


def test_a_mid_hand_ending_stops_the_count_at_the_target():
    rules = ff.load("irish-25", {"table.players": 2, "scoring.best_trump_bonus": 5})
    hand = rules.score_hand(scores=[20, 15], trick_winners=[1, 0, 1, 1, 1], best_trump_side=1)
    assert (hand.scores, hand.winner) == ((25, 20), 0)
    assert rules.score_hand(scores=[20, 15], trick_winners=[1, 1]).winner == 1
    hand = rules.score_hand(scores=[0, 15], trick_winners=[1, 0, 0, 0, 0], best_trump_side=1)
    assert (hand.scores, hand.winner) == ((20, 25), 1)


def test_a_side_under_the_robbing_penalty_cannot_go_out():
    assert winner("nova-scotia", {}, [40, 40], [0, 1, 1, 1, 1], 1, cannot_win=[0]) == 1
    assert winner("nova-scotia", {}, [40, 0], [0] * 5, 0, cannot_win=[0]) is None


@pytest.mark.parametrize(
    ("number", "scores", "side"),
    [(3, [200, 0], None), (4, [0, 35], 1), (4, [0, 30], None), (5, [30, 30], 0)],
)
def test_a_fixed_length_match(number, scores, side):
    more = {"bidder": 0, "bid": 15, "hand_number": number}
    assert winner("pei-rec-hall", {}, scores, [0] * 5, 0, **more) == side
