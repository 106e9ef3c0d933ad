"""What is noted of each deal that a search tries. The first figure is the one played for."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ...engine.actions import Action
from ...rules.played_hand import PlayedHand
from ..evaluation import Figures
from ..match_chances import MatchChances, bounded, estimate
from .kernel.bits import Floats

# Of a side. No hand means that nobody bid.
Measure = Callable[[MatchChances, PlayedHand | None, int], tuple[float, ...]]
Move = TypeVar("Move", bound=Action)


class Effort(NamedTuple):
    samples: int
    luck: int
    measure: Measure


def worth(match: MatchChances, hand: PlayedHand | None, side: int) -> tuple[float]:
    return ((match.if_redealt() if hand is None else match.result(hand).worths)[side],)


def made(match: MatchChances, hand: PlayedHand | None, side: int) -> tuple[float]:
    return (float(hand is not None and bool(match.result(hand).made)),)


@lru_cache(maxsize=4096)
def figures(match: MatchChances, hand: PlayedHand | None, side: int) -> Figures:
    """Unlike a worth, the chance here has nothing added for points."""
    if hand is None:
        return Figures(match.if_redealt()[side])
    rules, before = match.rules, match.standing
    after, score = rules.settling.settle(before, hand)
    gains = [new - old for new, old in zip(after.scores, before.scores, strict=True)]
    gain = bounded(gains.pop(side))
    rivals_gain = bounded(sum(gains)) / len(gains)
    bidding = side in (hand.bidder, hand.partner)
    taker = rules.pool.fate(hand).taker if rules.pool else None
    ongoing = estimate(rules, after)[side] if score.winner is None else 0.0
    return Figures(
        chance=ongoing + (score.winner == side),
        wins=score.winner == side,
        loses=score.winner not in (None, side),
        makes=bidding and score.made is True,
        is_set=bidding and score.made is False,
        sets=not bidding and score.made is False,
        takes_pool=taker == side,
        loses_pool=taker not in (None, side),
        points=gain - rivals_gain,
    )


def best(tried: Mapping[Move, Floats]) -> Move:
    """Of moves that do equally well, the first."""
    return max(tried, key=lambda move: round(float(tried[move][:, 0].mean()), 9))
