"""Trying a hand out: the kernel's draw and play, run on many layouts at once."""

from collections.abc import Sequence

import numpy as np

from ...engine.view import View
from ...terms import HAND_SIZE, TRICKS
from ..memory import likely_trumps
from .hidden_cards import Layouts
from .kernel.bits import Floats, Ints
from .kernel.filling_hands import fill_hands
from .kernel.playout import play_out
from .tables import Tables

_NO_FITS = np.empty(0)


class Playouts:
    """Deals for one trump suit and one bidder."""

    def __init__(self, view: View, tables: Tables, bidder: int | None) -> None:
        rules = view.rules
        self.view, self.tables, self.bidder = view, tables, bidder
        self.leader = rules.table.leader(view.dealer, bidder)
        self.side_of = np.array([*map(view.teams.side, range(rules.players))])
        self._guesses = np.array(
            [likely_trumps(rules, False, kept) for kept in range(HAND_SIZE + 1)]
            + [likely_trumps(rules, True, kept) for kept in range(HAND_SIZE + 1)]
        )
        self._bidding = (np.arange(rules.players) == bidder) * (HAND_SIZE + 1)

    def deal(self, layouts: Layouts, mine: int, fewest: Sequence[int]) -> tuple[Ints, Ints]:
        """Each seat's hand in each layout after the draw, and how many of its cards it kept."""
        seat, tables = self.view.seat, self.tables
        known = np.zeros(len(fewest), np.int64)
        known[seat] = mine
        hands, kept = np.empty((2, len(layouts.cards), len(fewest)), np.int64)
        spurned = tables.mask(self.view.hand) & ~mine
        fill_hands(
            layouts=layouts.cards,
            holders=layouts.holders,
            bits=tables.masks,
            known=known,
            spurned=spurned,
            fewest=np.array(fewest),
            good=tables.good,
            last=seat,
            luck=1,
            hands=hands,
            kept=kept,
        )
        return hands, kept

    def play(self, hands: Ints, kept: Ints, script: Sequence[int] = ()) -> Ints:
        """The side that takes each trick of each deal, if it begins with these cards."""
        return self._run(hands, kept, script, _NO_FITS)

    def fits(self, hands: Ints, kept: Ints, script: Sequence[int]) -> Floats:
        """For each deal, how likely players holding it were to begin with these cards."""
        fits = np.empty(len(hands))
        self._run(hands, kept, script, fits)
        return fits

    def _run(self, hands: Ints, kept: Ints, script: Sequence[int], fits: Floats) -> Ints:
        plays = np.empty((len(hands), TRICKS * hands.shape[1]), np.int64)
        winners = np.empty((len(hands), TRICKS), np.int64)
        play_out(
            table=self.tables.play,
            trumps=self.tables.trumps,
            side_of=self.side_of,
            leader=self.leader,
            bidding_side=-1 if self.bidder is None else self.view.teams.side(self.bidder),
            deals=hands,
            guesses=self._guesses[kept + self._bidding],
            script=np.array(script, np.int64),
            luck=0,
            plays=plays,
            winners=winners,
            fits=fits,
        )
        return winners
