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
FARTHEST = 10**9  # House rules can multiply a score past what a float holds.


def _bounded(points: int) -> int:
    return max(-FARTHEST, min(points, FARTHEST))


def hand_points(rules: Rules) -> int:
    return max(TRICKS * rules.scoring.trick + rules.scoring.bonus, 1)


class Stakes:
    """The state of the match as a hand begins. Everything is by side."""

    def __init__(
        self, rules: Rules, scores: Sequence[int], sets: Sequence[int], hand_number: int
    ) -> None:
        self.rules, self.scores, self.sets, self.hand_number = rules, scores, sets, hand_number

    def standing(self) -> list[float]:
        """The worth of this hand not being played."""
        return match_chances(self.rules, self.scores, self.hand_number - 1)

    def worth(
        self,
        trick_winners: Sequence[int],
        best_trump_side: int | None,
        bidder: int | None,
        contract: Contract | None,
        best_trump: Card | None = None,
        trump: str | None = None,
    ) -> list[float]:
        """The worth of the hand ending so, by the ruleset's own scoring."""
        rules = self.rules
        score = rules.score_played(
            PlayedHand(
                self.scores,
                trick_winners,
                best_trump_side,
                best_trump,
                trump,
                bidder,
                contract,
                self.sets,
                self.hand_number,
            )
        )
        assert score is not None
        if score.winner is None:
            chances = match_chances(rules, score.scores, self.hand_number)
        else:
            chances = [float(side == score.winner) for side in range(rules.sides)]
        gains = [_bounded(new - old) for new, old in zip(score.scores, self.scores, strict=True)]
        rate, usual = 2 * POINTS_WORTH / hand_points(rules), sum(gains) / len(gains)
        return [chance + rate * (gain - usual) for chance, gain in zip(chances, gains, strict=True)]

    def order_matters(self) -> bool:
        """Whether two sides could both reach the target on tricks, with the first there winning."""
        ending = self.rules.ending
        if ending.target is None or not (ending.mid_hand or "trick-order" in ending.ties):
            return False
        short = sorted(max(ending.target - score, 0) for score in self.scores)
        return short[0] + short[1] <= TRICKS * self.rules.scoring.trick


def stakes(view: View) -> Stakes:
    """One object for a whole hand, so that what is worked out from it can be remembered."""
    # Rules are slow to hash, and their scoring, which hashes by identity, stands for them.
    key = view.rules.scoring, view.scores, view.sets, view.hand_number
    if (found := _latest.get(key)) is None:
        _latest.clear()
        found = _latest[key] = Stakes(view.rules, *key[1:])
    return found


_latest: dict[object, Stakes] = {}


def match_chances(rules: Rules, scores: Sequence[int], hands_played: int) -> list[float]:
    """Each side's chance in an unfinished match. A lead counts for more as the end nears."""
    ending, points = rules.ending, hand_points(rules)
    if ending.hands is not None or ending.target is None:
        best = max(scores)
        to_go = [float(_bounded(best - score)) for score in scores]
        hands_left = max((ending.hands or 0) - hands_played, 1.0)
    else:
        last = points * (LAST_BID if ending.must_bid_to_win else 0.1)
        to_go = [hypot(_bounded(max(ending.target - score, 0)), last) for score in scores]
        hands_left = max(min(to_go) * len(scores) / points, 0.5)
    scale = points * SPREAD * sqrt(hands_left * 2 / len(scores))
    nearest = min(to_go)
    odds = [exp((nearest - each) / scale) for each in to_go]
    total = sum(odds)
    return [each / total for each in odds]
