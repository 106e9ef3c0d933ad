"""What the end of a hand is worth to each side: roughly, its chance of winning the match."""

from collections.abc import Sequence
from math import exp, hypot, sqrt

from ..cards import Card
from ..engine.view import View
from ..rules.bidding import Contract
from ..rules.ruleset import Rules
from ..rules.scoring import PlayedHand
from ..terms import TRICKS

# Points keep a little worth of their own, so that a side far behind does not sink for ever
# just to put off losing, and one far ahead still plays its best.
POINTS_WORTH = 0.012  # For all the points of one hand.
SPREAD = 0.5  # How far one hand moves the gap between two sides, as a share of its points.
LAST_BID = 0.8  # Where a side must bid to win, that bid is as hard as this many hands' points.


def hand_points(rules: Rules) -> int:
    return max(TRICKS * rules.scoring.trick + rules.scoring.bonus, 1)


def worth(
    view: View,
    trick_winners: Sequence[int],
    best_trump_side: int | None,
    bidder: int | None,
    contract: Contract | None,
    best_trump: Card | None = None,
    trump: str | None = None,
    cannot_win: Sequence[int] = (),
) -> list[float]:
    """The worth to each side of this hand ending so, by the real scoring. All are by side."""
    rules = view.rules
    score = rules.score_played(
        PlayedHand(
            view.scores,
            trick_winners,
            best_trump_side,
            best_trump,
            trump,
            bidder,
            contract,
            view.sets,
            view.hand_number,
            cannot_win,
        )
    )
    assert score is not None
    if score.winner is None:
        chances = match_chances(rules, score.scores, view.hand_number)
    else:
        chances = [float(side == score.winner) for side in range(rules.sides)]
    gains = [after - before for after, before in zip(score.scores, view.scores, strict=True)]
    rate, usual = 2 * POINTS_WORTH / hand_points(rules), sum(gains) / len(gains)
    return [chance + rate * (gain - usual) for chance, gain in zip(chances, gains, strict=True)]


def match_chances(rules: Rules, scores: Sequence[int], hands_played: int) -> list[float]:
    """Each side's chance in an unfinished match. A lead counts for more as the end nears."""
    ending, points = rules.ending, hand_points(rules)
    if ending.hands is not None or ending.target is None:
        to_go = [float(-score) for score in scores]
        hands_left = max((ending.hands or 0) - hands_played, 1.0)
    else:
        last = points * (LAST_BID if ending.must_bid_to_win else 0.1)
        to_go = [hypot(max(ending.target - score, 0), last) for score in scores]
        hands_left = max(min(to_go) * len(scores) / points, 0.5)
    scale = points * SPREAD * sqrt(hands_left * 2 / len(scores))
    nearest = min(to_go)
    odds = [exp((nearest - each) / scale) for each in to_go]
    total = sum(odds)
    return [each / total for each in odds]
