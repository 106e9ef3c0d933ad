import pytest
from staging import finish_hand, offered, only, refuses, run, staged

import fortyfives_rules as ff

AS_DEALT = {"deal.kiddie": 0, "draw.who": "nobody"}
HANDS = ["JS AH KS 3D 4D", "2S KD 2C 3C 4C", "5S 6D 7H 8H 9C", "6S 7D 7C 8C 9H", "7S 8D 9D 10D 2H"]
AUCTION = "bid 20,pass,pass,pass,pass,trump S"


def called(card="5S", **changes):
    game = staged("nova-scotia-five", AS_DEALT | changes, HANDS)
    run(game, f"{AUCTION},call {card}")
    return game


def test_the_bidder_calls_any_card_that_they_lack():
    game = staged("nova-scotia-five", AS_DEALT, HANDS)
    run(game, AUCTION)
    assert (game.turn, game.view(0).phase, len(offered(game))) == (0, "call", 47)
    refuses(game, "call JS", "you hold the jack")
    refuses(game, "call Joker", "no joker")


def test_only_the_holder_knows_until_the_card_falls_by_the_second_trick():
    game = called()
    assert [game.view(seat).partner for seat in range(5)] == [None, None, 2, None, None]
    run(game, "KD,6D,7D,8D,3D,2C")
    assert offered(game) == ["play 5S"]  # Though it holds a club.
    refuses(game, "9C", "must be played by trick 2")
    assert only(ff.events.PartnerShown, run(game, "5S")) == [ff.events.PartnerShown(2)]
    assert [game.view(seat).partner for seat in range(5)] == [2] * 5


def test_the_card_may_be_kept_where_no_trick_is_set():
    game = called(**{"partner.play_by_trick": False})
    run(game, "KD,6D,7D,8D,3D,2C")
    assert offered(game) == ["play 5S", "play 9C"]


def test_a_bidder_whose_card_nobody_holds_is_alone():
    game = called("QS")
    assert not only(ff.events.PartnerShown, run(game, "KD,6D,7D,8D,3D,2C,9C,7C,2H"))
    assert only(ff.events.PartnerShown, run(game, "4D")) == [ff.events.PartnerShown(None)]
    assert finish_hand(game).score.scores[0] == -20


def score(winners, bid=20, changes=None, **more):
    rules = ff.load("nova-scotia-five", changes)
    question = {"bidder": 0, "partner": 2, "best_trump_side": 2} | more
    return rules.score_hand(trick_winners=winners, bid=bid, **question)


@pytest.mark.parametrize(
    ("scores", "winners", "bid", "expected"),
    [
        ("with-bidder", [0, 0, 2, 1, 4], 20, (20, 5, 20, 0, 5)),
        ("with-bidder", [0, 0, 2, 1, 4], 25, (-25, 5, -25, 0, 5)),
        ("with-bidder", [0, 0, 2, 2, 2], 30, (60, 0, 60, 0, 0)),
        ("own-tricks", [0, 0, 2, 1, 4], 20, (20, 5, 10, 0, 5)),
        ("own-tricks", [0, 0, 2, 1, 4], 25, (-25, 5, 10, 0, 5)),
    ],
)
def test_their_tricks_and_bonus_count_together(scores, winners, bid, expected):
    hand = score(winners, bid, {"partner.scores": scores})
    assert hand.scores == expected and hand.sets == (int(bid == 25), 0, 0, 0, 0)


def test_going_out():
    made = [0, 0, 2, 1, 4]
    assert score(made, scores=[105, 0, 120, 0, 0]).winner == 0  # The bidder wins the tie.
    assert score(made, scores=[0, 0, 120, 0, 0]).winner == 2
    assert score(made, 20, {"match.must_bid_to_win": True}, scores=[0, 0, 120, 0, 0]).winner is None
    assert score(made, 25, scores=[0, 0, 150, 0, 0]).winner is None  # It shared a set.
    assert score(made, 25, {"partner.scores": "own-tricks"}, scores=[0, 0, 120, 0, 0]).winner == 2


def test_house_rules_tell_the_three_roles_apart():
    def adding(role):
        rule = {"house_rules.ours": {"when.role": role, "then.add": 1}}
        return [points % 5 for points in score([0, 0, 2, 1, 4], changes=rule).scores]

    assert adding("partner") == [0, 0, 1, 0, 0]
    assert adding("defender") == [0, 1, 0, 1, 1]
    assert adding(["bidder", "partner"]) == [1, 0, 1, 0, 0]


def test_a_partner_is_another_player_in_a_game_that_has_them():
    with pytest.raises(ff.PositionError, match="another player"):
        score([0] * 5, partner=0)
    with pytest.raises(ff.PositionError, match="another player"):
        ff.load().score_hand(trick_winners=[0] * 5, bidder=0, bid=20, partner=1)
