"""The sums behind the bots' moves, which no one move shows."""

import random
from itertools import pairwise

import pytest
from bot_views import AS_DEALT, view_after
from internals import MatchChances, Memory, PlayedHand, bundled, following, match_chances
from random_rules import random_rules

import fortyfives_rules as ff
from fortyfives_rules.bots.hand_strength import OUTCOMES
from fortyfives_rules.bots.match_chances import close_estimate, rough_estimate
from fortyfives_rules.bots.memory import partner_chances
from fortyfives_rules.bots.standard.endings import _hands, worths
from fortyfives_rules.bots.standard.playing import Trick, best_card
from fortyfives_rules.engine.view import playable, player_at

RULES = ff.load("merrimack-valley")
FIVE = "bid 20,pass,pass,pass,pass,trump S"


def chance(ours, theirs, dealer=0, rules=RULES):
    return close_estimate(rules, rules.standing(dealer=dealer)._replace(scores=(ours, theirs)))[0]


@pytest.mark.parametrize("theirs", [-300, -45, 0, 85, 90, 120, 400])
def test_more_points_never_lower_the_chance(theirs):
    chances = [chance(ours, theirs) for ours in range(-300, 400, 5)]
    assert all(0 <= fewer <= more + 1e-12 <= 1 for fewer, more in pairwise(chances))
    assert chances[0] < chances[-1]


def test_coming_within_one_hand_of_the_target_counts_for_more_than_the_next_points():
    assert chance(95, 90) - chance(85, 90) > 2 * (chance(115, 90) - chance(105, 90))


def test_changing_sides_and_the_deal_changes_nothing():
    assert chance(100, 35, dealer=0) == pytest.approx(1 - chance(35, 100, dealer=1))


def test_only_the_distance_to_the_target_matters():
    assert chance(130, 65, rules=ff.load(overrides={"match.target": 150})) == chance(100, 35)


def test_a_game_that_can_be_won_defending_has_the_rough_estimate():
    rules = ff.load("merrimack-traditional")
    standing = rules.standing((100, 35))
    assert close_estimate(rules, standing) == rough_estimate(rules, standing)


def can_take_a_rivals_trick_last(view):
    if view.phase != "play" or len(view.trick) != view.rules.players - 1:
        return False
    winner = following(view).order.winner
    is_rivals = view.teams.side(player_at(view, winner(view.trick))) != view.side
    return is_rivals and any(winner((*view.trick, c)) == len(view.trick) for c in playable(view))


@pytest.mark.parametrize("seed", range(20))
def test_the_last_to_play_wins_with_the_card_that_weighing_them_all_would_choose(seed):
    rules, player, compared = random_rules(seed), ff.bot("random"), 0
    for match in range(10):
        game = ff.Game(rules, match, max_deals=5)
        while game.outcome is None:
            view = game.view(game.turn)
            if can_take_a_rivals_trick_last(view):
                cards = playable(view)
                assert best_card(view, cards) is Trick(view, following(view)).best_card(cards)
                compared += 1
            game.apply(player.choose(view))
    assert compared


@pytest.mark.parametrize("games", [map(ff.load, bundled()), map(random_rules, range(60))])
def test_endings_that_are_remembered_by_their_scores_end_as_the_real_ones_would(games):
    rng = random.Random(0)
    for rules in games:
        near = (rules.ending.target or 60) - 30
        for contract in rules.bidding.playable * 10 if rules.bidding else ():
            scores = [near + 5 * rng.randrange(-2, 8) for _ in range(rules.sides)]
            match = MatchChances(rules, rules.standing(scores, dealer=rng.randrange(2)), ())
            real = [match.result(hand).worths[0] for hand in _hands(rules, contract, -1)]
            assert worths(match, 0, 0, contract) == pytest.approx(real)


@pytest.mark.parametrize("seed", range(12))
def test_remembered_endings_are_worth_what_the_real_standing_gives(seed):
    rules, rng = random_rules(seed), random.Random(seed)
    for contract in rules.bidding.playable if rules.bidding else ():
        scores, sets = ([rng.randrange(most) for _ in range(rules.sides)] for most in (60, 3))
        standing = rules.standing(scores, sets, rng.randint(1, 4), rng.randrange(rules.players))
        match, bidder = MatchChances(rules, standing, ()), rng.randrange(rules.sides)
        partner = (bidder - 1) % rules.sides if rules.partner else None
        taker = (bidder + 1) % rules.sides
        winners = tuple(bidder if partner is None or n % 3 != 1 else partner for n in range(5))
        swept = match.result(PlayedHand(winners, bidder, bidder, contract, partner=partner))
        place = OUTCOMES.index((5, True))
        for side in (bidder, taker):
            assert worths(match, side, bidder, contract)[place] == pytest.approx(swept.worths[side])


def test_a_side_that_did_not_rob_knows_that_it_cannot_go_out():
    barred = {"robbing.penalty": "cannot-win", "table.players": 2}
    hands = ["AS 5S KS QS 2D", "3D 4D 6D 7D 8D"]
    view = view_after("5S,3D", hands, "irish-45", barred, turned="3S", scores=(40, 0))
    assert match_chances(view).result(PlayedHand((0,) * 5, 0)).worths[0] < 1
    view = view_after("rob 2D,5S,3D", hands, "irish-45", barred, turned="3S", scores=(40, 0))
    assert match_chances(view).result(PlayedHand((0,) * 5, 0)).worths[0] > 1


def test_reckons_who_the_partner_may_be_without_knowing():
    hands = [
        "JS AH KS 3D 4D",
        "2S KD 2C 3C 4C",
        "6D 7H 8H 9C 10C",
        "5S 7D 7C 8C 9H",
        "7S 8D 9D 10D 2H",
    ]
    view = view_after(
        f"{FIVE},call 5S,KD,6D,7D,8D,3D,2C,9C,5S", hands, "nova-scotia-five", AS_DEALT
    )
    assert partner_chances(view, Memory(view)) == [0, 0, 0, 1, 0]
    view = view_after(f"{FIVE},call QS,KD,6D,7D,8D,3D,2C,9C", hands, "nova-scotia-five", AS_DEALT)
    assert partner_chances(view, Memory(view)) == [0, 0, 0, 0, 0.5]  # Two have passed it by.
