"""A person's rating against the bots, on Elo's scale.

It is the rating that makes all their results likeliest, so their order does not matter.
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

# From each bot's matches against `standard`: see docs/measurements.md.
BOT_RATINGS = {"random": 600, "steady": 1400, "standard": 1500, "expert": 1570}
_AT_FIRST, _SPREAD = 1400, 150  # What is supposed of a person before any match, and how firmly.
_SCALE = math.log(10) / 400


class RatedMatch(NamedTuple):
    is_won: bool
    partners: tuple[str, ...]  # Bots, by their levels.
    rivals: tuple[tuple[str, ...], ...]  # By side.


def rating(matches: Sequence[RatedMatch]) -> int | None:
    if not matches:
        return None
    low, high = 0, 4000
    while high - low > 1:
        middle = (low + high) // 2
        surprise = sum(_surprise(match, middle) for match in matches)
        is_too_low = _SCALE * surprise >= (middle - _AT_FIRST) / _SPREAD**2
        low, high = (middle, high) if is_too_low else (low, middle)
    return low


def _surprise(match: RatedMatch, own: int) -> float:
    """How much better the result was than expected, times the person's share of their side."""
    ours = [own, *(BOT_RATINGS[bot] for bot in match.partners)]
    sides = [ours, *([BOT_RATINGS[bot] for bot in side] for side in match.rivals)]
    strengths = [math.exp(_SCALE * sum(side) / len(side)) for side in sides]
    return (match.is_won - strengths[0] / sum(strengths)) / len(ours)
