"""Trying a hand out: the kernel's draw and play, run on many layouts at once."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...cards import Card
from ...engine.events import PartnerShown
from ...engine.view import View
from ...rules.bidding import Contract
from ...rules.ruleset import Rules
from ...terms import HAND_SIZE, TRICKS
from ..match_chances import hand_points
from ..memory import Memory, likely_trumps
from .hidden_cards import Layouts
from .kernel.bits import Floats, Ints
from .kernel.playout import fill_hands, play_out
from .tables import Tables, best_card

_NO_FITS = np.empty(0)
NOBODY = UNKNOWN = -1


def guessed_trumps(rules: Rules, bidder: int | None, kept: Ints) -> Floats:
    """By deal and seat, how many the others suppose it to hold, from the cards that it kept."""
    bidding: Ints = (np.arange(rules.players) == bidder) * (HAND_SIZE + 1)
    guesses: Floats = _guesses(rules)[kept + bidding]
    return guesses


@lru_cache(maxsize=16)
def _guesses(rules: Rules) -> Floats:
    counts = range(HAND_SIZE + 1)
    return np.array([likely_trumps(rules, bids, kept) for bids in (False, True) for kept in counts])


def _spare_tricks(rules: Rules, contract: Contract | None) -> int:
    """How many a bidder who has the best trump may lose."""
    if contract is None:
        return UNKNOWN
    if contract.needs is None or rules.scoring.trick <= 0:
        return 0
    return min(max((hand_points(rules) - contract.needs) // rules.scoring.trick, 0), TRICKS)


class PlayedOut(NamedTuple):
    """What came of each of many deals."""

    winners: Ints  # The side that took each trick.
    hands: Ints  # As play began.
    has_trump: Ints  # Whether any trump was played.
    partners: Ints  # The seat with the called card, or NOBODY.
    bonus_tricks: Ints  # The trick that the bonus comes with, or NOBODY.

    def only(self, rows: Ints) -> "PlayedOut":
        return PlayedOut(*(column[rows] for column in self))


class Playouts:
    """Deals for one trump suit and one bidder, who calls this card or else the best one missing."""

    def __init__(
        self, view: View, tables: Tables, bidder: int | None, called: Card | None = None
    ) -> None:
        rules = view.rules
        self.view, self.tables, self.bidder = view, tables, bidder
        self.called = called or view.called
        first = view.tricks[0].leader if view.tricks else view.leader
        self.leader = rules.table.leader(view.dealer, bidder) if first is None else first
        self.side_of = np.array([*map(view.teams.side, range(rules.players))])
        # While the bidding is open, one playout serves every contract.
        self._spare = _spare_tricks(rules, None if view.phase == "bid" else view.contract)

    def deal(
        self, layouts: Layouts, mine: int, fewest: Sequence[int], stock_taker: int | None = None
    ) -> tuple[Ints, Ints]:
        """Each seat's hand in each layout after the draw, and how many of its cards it kept."""
        seat, tables = self.view.seat, self.tables
        known = np.zeros(len(fewest), np.int64)
        known[seat] = mine
        thrown = Memory(self.view).discards if self.view.phase != "play" else ()
        hands, kept = np.empty((2, len(layouts.cards), len(fewest)), np.int64)
        fill_hands(
            layouts=layouts.cards,
            holders=layouts.holders,
            bits=tables.masks,
            known=known,
            discarded=tables.mask({*self.view.hand, *thrown}) & ~mine,
            fewest=np.array(fewest),
            good=tables.good,
            last=seat,
            stock_taker=NOBODY if stock_taker is None else stock_taker,
            seed=1,
            hands=hands,
            kept=kept,
        )
        return hands, kept

    def play(self, hands: Ints, kept: Ints, script: Sequence[int] = ()) -> PlayedOut:
        """Each deal played out, beginning with these cards."""
        seats, plays, partners = self._run(hands, kept, script, _NO_FITS)
        scoring, bonus_tricks = self.view.rules.scoring, np.full(len(hands), NOBODY)
        has_trump = hands.max(axis=1) & self.tables.trumps
        if scoring.bonus_may_come_early:
            top = self.tables.bit[self.tables.order.trumps[0]]
            rows = plays.max(axis=1) == top if scoring.bonus_at_once else has_trump > 0
            bonus_tricks[rows] = plays[rows].argmax(axis=1) // hands.shape[1]
        return PlayedOut(self.side_of[seats], hands, has_trump, partners, bonus_tricks)

    def fits(self, hands: Ints, kept: Ints, script: Sequence[int]) -> Floats:
        """For each deal, how likely players holding it were to begin with these cards."""
        fits = np.empty(len(hands))
        self._run(hands, kept, script, fits)
        return fits

    def _partnerships(self, hands: Ints) -> tuple[Ints, Ints, Ints]:
        """The teams, the called card and its holder. In a playout, everyone knows who that is."""
        if self.view.rules.partner is None or self.bidder is None:
            return self.side_of[None], np.zeros(1, np.int64), np.full(len(hands), NOBODY)
        if self.called:
            called = np.full(len(hands), self.tables.mask([self.called]))
        else:
            called = 1 << best_card(self.tables.trumps & ~hands[:, self.bidder])
        bidding = (hands & called[:, None]) > 0
        bidding[:, self.bidder] = False
        if PartnerShown(None) in self.view.events:
            bidding[:] = False
        partners = np.where(bidding.any(axis=1), bidding.argmax(axis=1), NOBODY)
        bidding[:, self.bidder] = True
        return bidding.astype(np.int64), called, partners

    def _run(
        self, hands: Ints, kept: Ints, script: Sequence[int], fits: Floats
    ) -> tuple[Ints, Ints, Ints]:
        plays = np.empty((len(hands), TRICKS * hands.shape[1]), np.int64)
        winners = np.empty((len(hands), TRICKS), np.int64)
        (teams, called, partners), partner = self._partnerships(hands), self.view.rules.partner
        play_out(
            table=self.tables.play,
            trumps=self.tables.trumps,
            teams=teams,
            leader=self.leader,
            bidder=NOBODY if self.bidder is None else self.bidder,
            called=called,
            due=(partner.play_by_trick or 0) - 1 if partner else -1,
            deals=hands,
            guesses=guessed_trumps(self.view.rules, self.bidder, kept),
            script=np.array(script, np.int64),
            seed=0,
            plays=plays,
            winners=winners,
            fits=fits,
            spare=self._spare,
            for_pool=self.view.rules.pool is not None,
        )
        return winners, plays, partners
