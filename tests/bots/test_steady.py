import pytest
from bot_views import AS_DEALT, view_after

import fortyfives_rules as ff

FAIR, STRONG = "JS KS 9S 4D 3H", "5S JS AH AS KS"


def choice(level, *args, **kwargs):
    return str(ff.bot(level).choose(view_after(*args, **kwargs)))


def test_it_makes_most_of_its_contracts():
    (played,) = ff.simulate("merrimack-traditional", matches=60, bots="steady")["rulesets"]
    bids = [bid for bid in played["bids"].values() if bid["made"]["value"] is not None]
    assert sum(bid["taken"]["value"] * bid["made"]["value"] for bid in bids) > 0.77


def test_it_does_not_open_on_low_trumps():
    assert choice("steady", "", ["KS 9S 8S 4D 3H", "", "", ""]) == "pass"


def test_it_takes_the_bid_from_a_partner_only_with_a_sure_thing():
    assert choice("steady", "bid 15,pass", ["", "", FAIR, ""]) == "pass"
    assert choice("steady", "bid 15,pass", ["", "", STRONG, ""]).startswith("bid")


@pytest.mark.parametrize(("second", "follows"), [("KD", True), ("3D", False)])
def test_it_trumps_the_bidder_but_not_a_fellow_defender(second, follows):
    hands = ["QD KS QS 2S 3H", "KD 3D 6H 7H 8H", "4D 9H 10H 9C 8C", "5S JS AH 2D AS"]
    moves = f"bid 15,pass,pass,pass,trump S,QD,{second},4D"
    found = choice("steady", moves, hands, "merrimack-cutthroat", AS_DEALT)
    assert (found == "play 2D") is follows
