"""Spoil Five's pool. A score is counters won less counters paid, so the pool is what they lack."""

from typing import NamedTuple

from ..config.schema.settings import Settings
from ..terms import TRICKS
from .played_hand import PlayedHand
from .standing import Standing
from .teams import Teams


class Fate(NamedTuple):
    """What the tricks so far have done to the pool."""

    decided: bool
    taker: int | None = None
    may_jink: bool = False  # The taker has every trick so far, and may go on for the rest.


class Pool:
    def __init__(self, settings: Settings, teams: Teams) -> None:
        pool = settings.pool
        self.ante, self.after_spoil, self.dealer_pays = (
            pool.ante,
            pool.after_spoil,
            pool.dealer_pays,
        )
        self.cap, self.tricks_to_win = pool.cap, pool.tricks_to_win
        self.jink = pool.jink and pool.tricks_to_win < TRICKS
        self._teams = teams

    def held(self, standing: Standing) -> int:
        """Before the next deal's stakes."""
        return -sum(standing.scores)

    def stakes(self, standing: Standing) -> tuple[int, ...]:
        """What each seat pays as the deal begins."""
        held, seats = self.held(standing), range(self._teams.players)
        if self.cap is not None and held >= self.cap:
            return (0,) * len(seats)
        each = self.after_spoil if held else self.ante
        return tuple(each + self.dealer_pays * (seat == standing.dealer) for seat in seats)

    def at_stake(self, standing: Standing) -> int:
        return self.held(standing) + sum(self.stakes(standing))

    def shows_a_jink(self, hand: PlayedHand) -> bool:
        """To play on after taking the pool with the first tricks is to jink."""
        return len(hand.trick_winners) > self.tricks_to_win and self.fate(hand).may_jink

    def fate(self, hand: PlayedHand) -> Fate:
        winners = hand.trick_winners
        for played, side in enumerate(winners, start=1):
            if winners[:played].count(side) == self.tricks_to_win and side not in hand.cannot_win:
                may_jink = self.jink and played == self.tricks_to_win
                if not (may_jink and hand.jinked):
                    return Fate(True, side, may_jink)
                if winners.count(side) < len(winners):
                    return Fate(True)
                return Fate(True, side) if len(winners) == TRICKS else Fate(False)
        return Fate(len(winners) == TRICKS)
