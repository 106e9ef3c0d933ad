"""Positions with one card that is sure to win the match, which playouts alone barely notice.

In each, the bidder needs a made 15 to go out, and has 10 from the five of trumps: a trick and the
bonus. The bidder plays last to the third trick, and trumping it makes 15 whatever is hidden. Any
other card loses this trick, and then the last two as well to the two higher trumps shown.
"""

import pytest
from bot_views import AS_DEALT, view_after

import fortyfives_rules as ff

pytest.importorskip("numba")


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("trump", "bidder", "rival", "played", "right"),
    [
        ("D", "5D 3C 9S 4D 2H", "8D AD 7H KD QD", "5D,8D,3C,AD,7H", "4D"),
        ("C", "5C AD 5H 9C 3D", "8C 3C 10S KC QC", "5C,8C,AD,3C,10S", "9C"),
        ("C", "5C AS 2C 8S 3H", "7C 3C 7S KC QC", "5C,7C,AS,3C,7S", "2C"),
    ],
)
def test_the_expert_trumps_in_to_go_out(trump, bidder, rival, played, right, seed):
    moves, two = f"bid 15,pass,trump {trump},{played}", AS_DEALT | {"table.players": 2}
    view = view_after(moves, [bidder, rival], "merrimack-cutthroat", two, scores=(105, 60))
    assert len(view.legal_actions()) > 1
    assert str(ff.bot("expert", seed).choose(view)) == f"play {right}"
