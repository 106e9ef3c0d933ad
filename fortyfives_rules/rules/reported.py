from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal, NamedTuple

from .bidding import Contract

NOBODY = -1  # For the best trump, no trump was played; for the partner, the bidder was alone.

Topic = Literal["partner", "took", "best-trump-side", "best-trump", "trump", "order", "trick"]


class Reported(NamedTuple):
    """What somebody has said of a hand, by side. None, or nothing, is what they have not said."""

    bidder: int | None = None
    contract: Contract | None = None
    made: bool | None = None
    points: Mapping[int, int] = MappingProxyType({})
    tricks: Mapping[int, int] = MappingProxyType({})
    order: tuple[int, ...] = ()
    partner: int | None = None
    best_trump_side: int | None = None
    best_trump: str | None = None  # A card, or a bare rank of the trump suit.
    trump: str | None = None
    best_trump_trick: int | None = None  # From 0.
    cannot_win: tuple[int, ...] = ()
    jinked: bool = False
    spoilt: bool = False
    penalties: tuple[tuple[int, str], ...] = ()  # Each a side, and the name of a custom.


class Question(NamedTuple):
    """What else must be known, because the result depends on it."""

    topic: Topic
    side: int = NOBODY  # Whose points or tricks.

    @property
    def words(self) -> str:
        return _MISSING[self.topic][0]

    @property
    def argument(self) -> str:
        """Of `score_hand`."""
        return _MISSING[self.topic][1]


_MISSING = {
    "partner": ("who held the called card", "partner"),
    "took": ("what each side took", "tricks"),
    "best-trump-side": ("who had the best trump", "best_trump_side"),
    "best-trump": ("which card was the best trump", "best_trump"),
    "trump": ("the trump suit", "trump"),
    "order": ("the order of the tricks", "trick_winners"),
    "trick": ("which trick the best trump took", "best_trump_trick"),
}
