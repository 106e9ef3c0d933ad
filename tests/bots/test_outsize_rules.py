from dataclasses import replace

import pytest
from bot_views import expert, turns, view_after
from internals import MatchChances

import fortyfives_rules as ff

HUNDRED_BIDS = {
    "table.players": 9,
    "deal.kiddie": 0,
    "draw.who": "nobody",
    "scoring.trick": 20,
    "match.target": 500,
    "auction.bids": [*range(1, 101)],
}
MULTIPLIED = {f"house_rules.times-{each}.then": {"multiply": 100} for each in range(200)}
ENDINGS = [{}, {"match.hands": 3}]
HUGE = 100**200


@pytest.fixture(params=["standard", "expert"])
def player(request):
    return expert() if request.param == "expert" else ff.bot(request.param)


@pytest.mark.parametrize("rounds", ["once", "until-passed"])
def test_of_a_hundred_bids_the_expert_scores_at_most_eight_up_to_the_highest(rounds, monkeypatch):
    pytest.importorskip("numba")
    scored, result = set(), MatchChances._result

    def counting(self, hand):
        scored.add(int(hand.contract.name))
        return result(self, hand)

    monkeypatch.setattr(MatchChances, "_result", counting)
    hands = ["5S JS AH AS KS", *[""] * 8]  # Sure of every trick, so no bid is a long shot.
    view = view_after("", hands, "irish-110", HUNDRED_BIDS | {"auction.rounds": rounds})
    assert str(ff.bot("expert").choose(view)).startswith("bid")
    assert len(scored) <= 8
    assert max(scored) == 100


def test_the_expert_weighs_every_bid_of_a_bundled_game():
    pytest.importorskip("numba")
    from fortyfives_rules.bots.expert.reading_bids import spread
    from fortyfives_rules.config.library import bundled

    for bidding in filter(None, (ff.load(name).bidding for name in bundled())):
        assert spread(bidding.contracts) == list(bidding.contracts)


@pytest.mark.parametrize("ending", ENDINGS, ids=str)
@pytest.mark.parametrize("scores", [(0, 0), (-HUGE, HUGE), (-HUGE, -HUGE)], ids=range(3))
def test_points_too_many_for_a_float_still_get_legal_moves(player, ending, scores):
    for game in turns(ff.load(overrides=MULTIPLIED | ending), 1, ff.bot("random")):
        view = game.view(game.turn)
        view = replace(view, standing=view.standing._replace(scores=scores))
        assert player.choose(view) in view.legal_actions()


@pytest.mark.parametrize("ending", ENDINGS, ids=str)
def test_a_side_hopelessly_behind_has_no_chance_and_level_sides_an_even_one(ending):
    rules = ff.load(overrides=ending)
    assert MatchChances(rules, rules.standing((0, -HUGE)), ()).if_redealt() == [1, 0]
    assert MatchChances(rules, rules.standing((-HUGE, -HUGE)), ()).if_redealt() == [0.5, 0.5]
