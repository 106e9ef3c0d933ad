from typing import NamedTuple

from ..cards import Card
from .bidding import Contract


class PlayedHand(NamedTuple):
    """All that scoring needs to know of a hand, or of its tricks so far. Everything is by side."""

    trick_winners: tuple[int, ...]
    best_trump_side: int | None = None
    bidder: int | None = None
    contract: Contract | None = None
    best_trump: Card | None = None
    trump: str | None = None
    cannot_win: tuple[int, ...] = ()  # Sides under the penalty for not robbing.
    partner: int | None = None  # The holder of the called card.
    top_trump_trick: int | None = None  # From 0, if the first trump of the ranking was played.
    jinked: bool = False
    penalties: tuple[tuple[int, str], ...] = ()  # Each a side, and the name of a custom.

    def after(self, tricks: int) -> "PlayedHand":
        """The hand as it stood after so many tricks."""
        return self._replace(trick_winners=self.trick_winners[:tricks])
