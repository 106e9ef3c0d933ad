"""What a club player does, from chosen hands. Both bots find a plainly right move."""

import pytest
from bot_views import AS_DEALT, view_after

import fortyfives_rules as ff
from fortyfives_rules.bots.advice import advice

SPADES = "bid 15,pass,pass,pass,trump S"
STRONG, FAIR, WEAK = "5S JS AH AS KS", "JS KS 9S 4D 3H", "2D 3H 10C 9S 4H"


@pytest.fixture(params=["standard", "expert"])
def choice(request):
    if request.param == "expert":
        pytest.importorskip("numba")
    return lambda *args, **kwargs: str(ff.bot(request.param).choose(view_after(*args, **kwargs)))


def test_does_not_overtake_a_partner_who_has_the_trick(choice):
    hands = ["QD KS QS 2S 3H", "KD 4H 6H 7H 8H", "3D 9H 10H 9C 8C", "5S 4S 2D 7C 6C"]
    assert choice(f"{SPADES},QD,KD,3D", hands, overrides=AS_DEALT) == "play 2D"


def test_takes_a_trick_with_the_cheapest_card_that_will(choice):
    hands = ["QD KS QS 2S 3H", "4D 4H 6H 7H 8H", "3D 9H 10H 9C 8C", "5S KD 2D 7C 6C"]
    assert choice(f"{SPADES},QD,4D,3D", hands, overrides=AS_DEALT) == "play KD"


def test_reneges_rather_than_waste_the_five_on_a_partners_trick(choice):
    hands = ["9S KS QS 2S 3H", "JS 4H 6H 7H 8H", "3S 9H 10H 9C 8C", "5S 4D 2D 7C 6C"]
    assert choice(f"{SPADES},9S,JS,3S", hands, overrides=AS_DEALT) != "play 5S"


def test_saves_the_jack_when_the_five_has_already_beaten_it(choice):
    hands = ["9S KS QS 2S 3H", "4S 4H 6H 7H 8H", "5S 9H 10H 9C 8C", "JS 4D 2D 7C 6C"]
    assert choice(f"{SPADES},9S,4S,5S", hands, overrides=AS_DEALT) != "play JS"


def test_does_not_renege_when_the_trick_wins_the_match(choice):
    hands = ["KS 4H 6H 7H 8H", "5S 4D 2D 7C 6C"]
    two = {"table.players": 2}
    assert choice("KS", hands, "irish-25", two, turned="3S", scores=(20, 20)) == "play 5S"


def test_the_holder_of_the_ace_robs_and_gives_up_the_worst_card(choice):
    hands = ["AS 5S KS QS 2D", "", "", ""]
    assert choice("", hands, "irish-25", turned="3S") == "rob 2D"


def test_the_dealer_robs_a_turned_ace(choice):
    assert choice("", ["", "", "", "5S JS KS QS 2D"], "irish-25", turned="AS") == "rob 2D"


def test_the_dealer_holds_with_a_good_hand_and_not_with_a_bad_one(choice):
    holding = {"auction.dealer_hold": "wins"}
    assert choice("bid 25,pass,pass", ["", "", "", STRONG], overrides=holding) == "hold"
    assert choice("bid 25,pass,pass", ["", "", "", WEAK], overrides=holding) == "pass"


def test_bids_a_strong_hand_and_passes_a_weak_one(choice):
    assert choice("bid 20", ["", STRONG, "", ""]).startswith("bid")
    assert choice("bid 20", ["", WEAK, "", ""]) == "pass"


def test_overbids_a_rival_who_is_about_to_go_out(choice):
    hands = ["", "", "", "JS KS 4D 3H 2D"]
    assert choice("bid 20,pass,pass", hands, scores=(115, 80)) == "bid 25"
    assert choice("bid 20,pass,pass", hands, scores=(0, 80)) == "pass"


def test_stays_out_when_a_house_rule_makes_a_set_fatal(choice):
    fatal = {
        "house_rules.one-strike.when": {"role": "bidder", "result": "set"},
        "house_rules.one-strike.then": {"outcome": "lose"},
    }
    assert choice("bid 15,pass,pass", ["", "", "", FAIR]) == "bid 20"
    assert choice("bid 15,pass,pass", ["", "", "", FAIR], overrides=fatal) == "pass"


def test_values_a_hand_by_the_ranking_in_force(choice):
    hands = ["5S JS 2D 3D 4H", "", "", ""]
    assert choice("bid 15,pass,pass,pass", hands) == "trump S"
    low = {
        "ranking.top_trumps": "2 3",
        "ranking.red_trumps": "A K Q J 10 9 8 7 6 5 4",
        "ranking.black_trumps": "A K Q J 10 9 8 7 6 5 4",
    }
    assert choice("bid 15,pass,pass,pass", hands, overrides=low) == "trump D"


def test_keeps_trumps_and_throws_rubbish(choice):
    hands = ["5S JS KS QS 2S", "AH 9S 2D 3H 10C", "", ""]
    moves = f"{SPADES},discard none"
    assert choice(moves, hands, overrides={"deal.kiddie": 0}) == "discard 3H 2D 10C"


def test_remembers_that_the_higher_cards_have_gone():
    hands = ["5S AH 3D 4D 3H", "JS 4H 6H 7H 8H", "3S 9H 10H 9C 8C", "9S KD 2D 7C 6C"]
    view = view_after(f"{SPADES},5S,JS,3S,9S", hands, overrides=AS_DEALT)
    action, reason = advice(view, ff.bot("standard").choose(view))
    assert str(action) == "play AH"
    assert "no trump still out can beat it" in reason


def test_a_bid_that_a_house_rule_puts_out_of_reach_is_not_made(choice):
    hands, only_thirty = ["", STRONG, "", ""], {"auction.bids": [25, 30]}
    # Set or not, nothing is lost, so only the test for a long shot can stop the bid.
    free = only_thirty | {"auction.contracts.30.if_set": 0}
    no_bonus = {"house_rules.late": {"when.score.at_least": 85, "then.best_trump_bonus": 0}}
    assert choice("bid 25", hands, overrides=free | no_bonus, scores=(0, 80)) == "bid 30"
    assert choice("bid 25", hands, overrides=free | no_bonus, scores=(0, 85)) == "pass"


FIVE = "bid 20,pass,pass,pass,pass,trump S"


def test_calls_for_the_best_trump_that_it_lacks(choice):
    hands = ["JS AH AS KS 2D", "", "", "", ""]
    assert choice(FIVE, hands, "nova-scotia-five", AS_DEALT) == "call 5S"


def test_the_called_partner_does_not_take_the_bidders_trick(choice):
    hands = [
        "KD AH AS JS 2H",
        "3D 9H 10H 9C 8C",
        "4D 4H 6H 7H 8H",
        "6D 2C 3C 4C 3H",
        "5S 4S 2D 7C 6C",
    ]
    late = AS_DEALT | {"play.first_lead": "dealers-left", "partner.play_by_trick": False}
    assert choice(f"{FIVE},call 5S,KD,3D,4D,6D", hands, "nova-scotia-five", late) == "play 2D"


def test_gangs_up_on_whoever_is_about_to_take_the_pool(choice):
    three = {"table.players": 3}
    # The leader has two tricks. The last to play must stop a third, unless the second has.
    hands = ["2H KC QC KD 4D", "KH 2C 4C 6C 7S", "3H 3C 7C 5S 3D"]
    moves = "2H,KH,3H,2C,3C,KC,QC,4C,7C,KD"
    assert choice(f"{moves},6C", hands, "spoil-five", three, "3S") == "play 5S"
    assert choice(f"{moves},7S", hands, "spoil-five", three, "3S") == "play 3D"


@pytest.mark.parametrize(("rest", "move"), [("AS KS", "jink"), ("2D 3H", "stop")])
def test_jinks_when_it_is_sure(choice, rest, move):
    hands = [f"5S JS AH {rest}", "2C 3C 4C 6C 7S", "2H 9S 4H 6H 7H"]
    changes = {"table.players": 3, "robbing.holder": "no"}
    assert choice("5S,7S,9S,JS,3C,2H,AH,4C,4H", hands, "spoil-five", changes, "3S") == move


def test_bids_blind_only_when_the_score_calls_for_it(choice):
    last_hand = {"match.hands": 1, "auction.contracts.30 for 60.needs": 25}
    assert choice("", [""] * 6, "six-handed") == "look"
    assert choice("", [""] * 6, "six-handed", last_hand, scores=(50, 0)) == "look"
    assert choice("", [""] * 6, "six-handed", last_hand, scores=(0, 50)) == "bid 30 for 60"


def test_plays_the_five_when_its_bonus_wins_at_once(choice):
    two = {"table": {"players": 2, "teams": "none"}}
    hands = ["5S KD 3D 4D 6D", ""]
    assert choice("", hands, "irish-41", two, "3S", scores=(30, 40)) == "play 5S"


def test_standard_opens_high_with_a_hand_that_it_must_not_lose():
    opening = str(ff.bot("standard").choose(view_after("", [STRONG, "", "", ""])))
    assert opening in ("bid 20", "bid 25")


def test_standard_bids_no_more_than_it_must_when_nobody_is_left_to_speak():
    view = view_after("pass,pass,pass", ["", "", "", STRONG])
    assert str(ff.bot("standard").choose(view)) == "bid 15"


def test_a_weak_hand_does_not_outbid_on_the_hope_of_a_called_partner(choice):
    assert choice("bid 20", ["", WEAK, "", "", ""], "nova-scotia-five") == "pass"
