"""What is noted of each deal that a search tries. The first figure is the one played for."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ...engine.actions import Action
from ...rules.scoring import PlayedHand
from ..evaluation import Figures
from ..match_chances import MatchChances
from .kernel.bits import Floats

# Of a side. No hand means that nobody bid.
Measure = Callable[[MatchChances, PlayedHand | None, int], tuple[float, ...]]
Move = TypeVar("Move", bound=Action)


class Effort(NamedTuple):
    samples: int
    luck: int
    measure: Measure


def worth(match: MatchChances, hand: PlayedHand | None, side: int) -> tuple[float]:
    return ((match.if_redealt() if hand is None else match.close_result(hand).worths)[side],)


def made(match: MatchChances, hand: PlayedHand | None, side: int) -> tuple[float]:
    return (float(hand is not None and bool(match.close_result(hand).made)),)


@lru_cache(maxsize=4096)
def figures(match: MatchChances, hand: PlayedHand | None, side: int) -> Figures:
    """Unlike a worth, the chance here has nothing added for points."""
    if hand is None:
        return Figures(match.if_redealt()[side])
    result, pool = match.close_result(hand), match.rules.pool
    gain = result.gains[side]
    rivals_gain = (sum(result.gains) - gain) / (len(result.gains) - 1)
    bidding = side in (hand.bidder, hand.partner)
    taker = pool.result(hand).taker if pool else None
    return Figures(
        chance=result.chances[side],
        wins=result.winner == side,
        loses=result.winner not in (None, side),
        makes=bidding and result.made is True,
        is_set=bidding and result.made is False,
        sets=not bidding and result.made is False,
        takes_pool=taker == side,
        loses_pool=taker not in (None, side),
        points=gain - rivals_gain,
    )


def best(tried: Mapping[Move, Floats]) -> Move:
    """Of moves that do equally well, the first."""
    return max(tried, key=lambda move: round(float(tried[move][:, 0].mean()), 9))
