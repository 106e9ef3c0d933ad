"""What the end of a hand is worth to each side: roughly, its chance of winning the match."""

from bisect import bisect_right
from functools import lru_cache
from math import exp, hypot, sqrt, tanh
from pathlib import Path
from typing import NamedTuple

from ..engine.view import View
from ..rules.positions import Standing
from ..rules.ruleset import Rules
from ..rules.scoring import PlayedHand
from ..terms import TRICKS

# Points keep a little worth of their own, so that a side far behind does not sink for ever
# just to put off losing, and one far ahead still plays its best.
POINTS_WORTH = 0.012  # For all the points of one hand.
SPREAD = 0.5  # How far one hand moves the gap between two sides, as a share of its points.
LAST_BID = 0.8  # Where a side must bid to win, that bid is as hard as this many hands' points.
FARTHEST = 10**9  # House rules can multiply a score past what a float holds.

# No smooth curve fits a match in which two sides must bid to win. A side within one hand of the
# target can go out with any bid, so its rivals must outbid it on poor cards; and getting nearer
# still, or past it, adds little. So `fitting/match_table.py` writes a table, in hundredths of the
# log-odds for the side about to deal: a row for its steps to go, and a column for the other side's.
TABLE_FILE = Path(__file__).with_name("match_table.txt")
STEPS = 6  # In one hand's points.
TO_GO = (-18, -6, 0, 2, 4, 5, 6, 7, 8, 10, 12, 15, 18, 24, 33, 48)  # In steps.
FAR_STEP = 7  # What a step costs beyond the table.
_LOG_ODDS = [[*map(int, line.split())] for line in TABLE_FILE.read_text("ascii").splitlines()]


def bounded(points: int) -> int:
    return points if -FARTHEST < points < FARTHEST else FARTHEST if points > 0 else -FARTHEST


def hand_points(rules: Rules) -> int:
    if pool := rules.pool:
        return rules.players * (pool.ante + pool.after_spoil) + pool.dealer_pays
    return max(TRICKS * rules.scoring.trick + rules.scoring.bonus, 1)


class HandResult(NamedTuple):
    """What comes of a hand, by side. A worth is a chance, with a little added for points gained."""

    worths: list[float]
    chances: list[float]
    gains: list[int]
    made: bool | None
    winner: int | None


class MatchChances:
    """The match as a hand begins. Everything is by side."""

    def __init__(self, rules: Rules, standing: Standing, cannot_win: tuple[int, ...]) -> None:
        self.rules, self.standing, self._cannot_win = rules, standing, cannot_win
        self._results: dict[PlayedHand, HandResult] = {}

    def if_redealt(self) -> list[float]:
        return close_estimate(self.rules, self.standing)

    def result(self, hand: PlayedHand) -> HandResult:
        """What comes of the hand ending so, by the ruleset's own scoring."""
        if (found := self._results.get(hand)) is None:
            found = self._results[hand] = self._result(hand)
        return found

    def _result(self, hand: PlayedHand) -> HandResult:
        rules, before = self.rules, self.standing
        hand = hand._replace(cannot_win=self._cannot_win) if self._cannot_win else hand
        after, score = rules.settling.settle(before, hand)
        if score.winner is None:
            chances = close_estimate(rules, after)
        else:
            chances = [float(side == score.winner) for side in range(rules.sides)]
        gains = [bounded(new - old) for new, old in zip(after.scores, before.scores, strict=True)]
        rate, usual = 2 * POINTS_WORTH / hand_points(rules), sum(gains) / len(gains)
        worths = [it + rate * (gain - usual) for it, gain in zip(chances, gains, strict=True)]
        return HandResult(worths, chances, gains, score.made, score.winner)

    def order_matters(self) -> bool:
        """Whether two sides could both reach the target or the pool, with the first winning."""
        ending, scoring = self.rules.ending, self.rules.scoring
        if self.rules.pool:
            return 2 * self.rules.pool.tricks_to_win <= TRICKS
        if ending.target is None or not (ending.mid_hand or "trick-order" in ending.ties):
            return False
        short = sorted(max(ending.target - score, 0) for score in self.standing.scores)
        early_bonus = scoring.bonus if scoring.bonus_may_come_early else 0
        return short[0] + short[1] <= TRICKS * scoring.trick + early_bonus


# One object serves a whole hand, so that what is worked out from it is remembered.
_remembered = lru_cache(maxsize=8)(MatchChances)


def match_chances(view: View) -> MatchChances:
    return _remembered(view.rules, view.standing, view.cannot_win)


def is_bidding_race(rules: Rules) -> bool:
    """Whether two sides play to a target, for as long as it takes, and must bid to go out."""
    ending = rules.ending
    return rules.sides == 2 and ending.must_bid_to_win and ending.hands is None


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


def close_estimate(rules: Rules, standing: Standing) -> list[float]:
    """From a table where there is one for such a match, and otherwise the rough estimate."""
    target = rules.ending.target
    if target is None or not is_bidding_race(rules):
        return rough_estimate(rules, standing)
    to_go = [bounded(target - score) / hand_points(rules) for score in standing.scores]
    dealers = rules.table.teams.side(standing.dealer)
    chance = _dealers_chance(to_go[dealers], to_go[1 - dealers])
    return [1 - chance, chance] if dealers else [chance, 1 - chance]


def _dealers_chance(hands_to_go: float, others_to_go: float) -> float:
    """The table's chance. Distances to the target are in hands' points, and negative past it."""
    (row, down, far), (column, across, others_far) = map(_place, (hands_to_go, others_to_go))
    upper, lower = (
        line[column] + across * (line[column + 1] - line[column])
        for line in _LOG_ODDS[row : row + 2]
    )
    log_odds = (upper + down * (lower - upper) + FAR_STEP * (others_far - far)) / 100
    return (1 + tanh(log_odds / 2)) / 2


def _place(hands_to_go: float) -> tuple[int, float, float]:
    """The line before, the share of the way to the next, and any steps beyond the last."""
    steps = max(hands_to_go * STEPS, TO_GO[0])
    line = min(bisect_right(TO_GO, steps), len(TO_GO) - 1) - 1
    share = (steps - TO_GO[line]) / (TO_GO[line + 1] - TO_GO[line])
    return line, min(share, 1), max(steps - TO_GO[-1], 0)
