"""From a standing and a hand to the next standing. Whatever keeps a score comes through here."""

from dataclasses import dataclass
from typing import NamedTuple

from ..errors import PositionError
from ..terms import TRICKS
from .ending import Ending
from .house import Firing
from .played_hand import PlayedHand
from .pool import Pool
from .reason import Reason
from .scoring import ScoreLine, Scoring
from .standing import Standing
from .table import Table


@dataclass(frozen=True, slots=True)
class HandScore:
    """A scored hand, by side. `lines`, `firings` and `reason` are private to the package."""

    scores: tuple[int, ...]
    winner: int | None  # Of the match, if this hand ends it.
    made: bool | None  # None when there was no bid.
    taken: tuple[int, ...]  # For tricks and the bonus, before the bid and house rules count.
    sets: tuple[int, ...]
    lines: tuple[ScoreLine, ...]
    firings: tuple[Firing, ...]
    reason: Reason | None  # Why the winner won, or why a side on the target has not.
    pool: int | None = None  # What it holds after the hand; None in a game for points.


class Settlement(NamedTuple):
    standing: Standing
    score: HandScore


class Settling:
    def __init__(
        self, table: Table, scoring: Scoring, ending: Ending, pool: Pool | None, redeals: int
    ) -> None:
        self._table, self._scoring, self._ending, self._pool = table, scoring, ending, pool
        self._redeals_by_dealer = redeals
        self.may_end_early = ending.mid_hand or pool is not None

    def hand_is_over(self, standing: Standing, hand: PlayedHand) -> bool:
        """Whether its tricks so far leave nothing to play for. The match may well go on."""
        if len(hand.trick_winners) == TRICKS:
            return True
        if self._pool:
            return self._pool.fate(hand).decided
        if not self._ending.mid_hand or not hand.trick_winners:
            return False
        tally = self._scoring.tally(standing, hand)
        return self._ending.verdict(standing, hand, tally).winner is not None

    def settle(self, standing: Standing, hand: PlayedHand) -> Settlement:
        """Any tricks after the one that ended the hand are left out."""
        hand = self.as_it_ended(standing, hand)
        tally = self._scoring.tally(standing, hand)
        winner, reason = self._ending.verdict(standing, hand, tally)
        scores, sets, taken = tuple(tally.scores), tuple(tally.sets), tuple(tally.taken)
        lines, firings = tuple(tally.lines), tuple(tally.firings)
        pool = -sum(scores) if self._pool else None
        score = HandScore(scores, winner, tally.made, taken, sets, lines, firings, reason, pool)
        dealer = self._table.left_of[standing.dealer]
        return Settlement(Standing(scores, sets, standing.hand_number + 1, dealer), score)

    def redeal(self, standing: Standing) -> Standing:
        """The standing after a deal in which nobody bid."""
        if standing.redeals < self._redeals_by_dealer:
            return standing._replace(redeals=standing.redeals + 1)
        return standing._replace(dealer=self._table.left_of[standing.dealer], redeals=0)

    def as_it_ended(self, standing: Standing, hand: PlayedHand) -> PlayedHand:
        given = len(hand.trick_winners)
        if self.may_end_early and given <= TRICKS:
            for so_far in map(hand.after, range(1, given + 1)):
                if self.hand_is_over(standing, so_far):
                    return so_far
        if given != TRICKS:
            raise PositionError(f"a hand has {TRICKS} tricks, not {given}")
        return hand
