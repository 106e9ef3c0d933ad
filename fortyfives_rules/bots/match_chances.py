"""What the end of a hand is worth to each side: roughly, its chance of winning the match."""

from collections.abc import Callable
from functools import lru_cache
from math import exp, hypot, sqrt
from typing import NamedTuple

from ..engine.view import View
from ..rules.positions import Standing
from ..rules.ruleset import Rules
from ..rules.scoring import PlayedHand
from ..terms import TRICKS
from .going_out import dealers_chance

# Points keep a little worth of their own, so that a side far behind does not sink for ever
# just to put off losing, and one far ahead still plays its best.
POINTS_WORTH = 0.012  # For all the points of one hand.
SPREAD = 0.5  # How far one hand moves the gap between two sides, as a share of its points.
LAST_BID = 0.8  # Where a side must bid to win, that bid is as hard as this many hands' points.
FARTHEST = 10**9  # House rules can multiply a score past what a float holds.


def bounded(points: int) -> int:
    return points if -FARTHEST < points < FARTHEST else FARTHEST if points > 0 else -FARTHEST


def hand_points(rules: Rules) -> int:
    if pool := rules.pool:
        return rules.players * (pool.ante + pool.after_spoil) + pool.dealer_pays
    return max(TRICKS * rules.scoring.trick + rules.scoring.bonus, 1)


class Result(NamedTuple):
    """The lists are by side. A worth is a chance with a little added for the points gained."""

    worths: list[float]
    chances: list[float]
    gains: list[int]
    made: bool | None
    winner: int | None


class MatchChances:
    """The match as a hand begins. Everything is by side."""

    def __init__(self, rules: Rules, standing: Standing, cannot_win: tuple[int, ...]) -> None:
        self.rules, self.standing, self._cannot_win = rules, standing, cannot_win
        self._results: dict[PlayedHand, Result] = {}

    def if_redealt(self) -> list[float]:
        return close_estimate(self.rules, self.standing)

    def result(self, hand: PlayedHand) -> Result:
        """What comes of the hand ending so, by the ruleset's own scoring, as `standard` sees it."""
        return self._result(hand, rough_estimate)

    def close_result(self, hand: PlayedHand) -> Result:
        """The same, as the expert sees it."""
        if (found := self._results.get(hand)) is None:
            found = self._results[hand] = self._result(hand, close_estimate)
        return found

    def _result(
        self, hand: PlayedHand, estimate: Callable[[Rules, Standing], list[float]]
    ) -> Result:
        rules, before = self.rules, self.standing
        hand = hand._replace(cannot_win=self._cannot_win) if self._cannot_win else hand
        after, score = rules.settling.settle(before, hand)
        if score.winner is None:
            chances = estimate(rules, after)
        else:
            chances = [float(side == score.winner) for side in range(rules.sides)]
        gains = [bounded(new - old) for new, old in zip(after.scores, before.scores, strict=True)]
        rate, usual = 2 * POINTS_WORTH / hand_points(rules), sum(gains) / len(gains)
        worths = [it + rate * (gain - usual) for it, gain in zip(chances, gains, strict=True)]
        return Result(worths, chances, gains, score.made, score.winner)

    def order_matters(self) -> bool:
        """Whether two sides could both reach the target or the pool, with the first winning."""
        ending, scoring = self.rules.ending, self.rules.scoring
        if self.rules.pool:
            return 2 * self.rules.pool.tricks_to_win <= TRICKS
        if ending.target is None or not (ending.mid_hand or "trick-order" in ending.ties):
            return False
        short = sorted(max(ending.target - score, 0) for score in self.standing.scores)
        early_bonus = scoring.bonus if scoring.bonus_at_once else 0
        return short[0] + short[1] <= TRICKS * scoring.trick + early_bonus


# One object serves a whole hand, so that what is worked out from it is remembered.
_remembered = lru_cache(maxsize=8)(MatchChances)


def match_chances(view: View) -> MatchChances:
    return _remembered(view.rules, view.standing, view.cannot_win)


def is_bidding_race(rules: Rules) -> bool:
    """Whether two sides play to a target, for as long as it takes, and must bid to go out."""
    ending = rules.ending
    return rules.sides == 2 and ending.must_bid_to_win and ending.hands is None


def close_estimate(rules: Rules, standing: Standing) -> list[float]:
    """From a table where there is one for such a match, and otherwise the rough estimate."""
    target = rules.ending.target
    if target is None or not is_bidding_race(rules):
        return rough_estimate(rules, standing)
    to_go = [bounded(target - score) / hand_points(rules) for score in standing.scores]
    dealers = rules.table.teams.side(standing.dealer)
    chance = dealers_chance(to_go[dealers], to_go[1 - dealers])
    return [1 - chance, chance] if dealers else [chance, 1 - chance]


def rough_estimate(rules: Rules, standing: Standing) -> list[float]:
    """Each side's chance in an unfinished match. A lead counts for more as the end nears."""
    ending, points = rules.ending, hand_points(rules)
    scores, hands_played = standing.scores, standing.hand_number - 1
    if ending.hands is not None or ending.target is None:
        best = max(scores)
        to_go = [float(bounded(best - score)) for score in scores]
        hands_left = max((ending.hands or 0) - hands_played, 1.0)
    else:
        last = points * (LAST_BID if ending.must_bid_to_win else 0.1)
        to_go = [hypot(bounded(max(ending.target - score, 0)), last) for score in scores]
        hands_left = max(min(to_go) * len(scores) / points, 0.5)
    scale = points * SPREAD * sqrt(hands_left * 2 / len(scores))
    nearest = min(to_go)
    odds = [exp((nearest - each) / scale) for each in to_go]
    total = sum(odds)
    return [each / total for each in odds]
