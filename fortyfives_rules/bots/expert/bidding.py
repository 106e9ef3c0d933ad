"""Bidding: follow each call through the rest of the auction, and play out whoever wins it."""

import numpy as np

from ...cards import SUITS
from ...engine.actions import Action, Bid
from ...engine.view import View
from ...rules.auction import Auction
from ...rules.bidding import Contract
from ...terms import HAND_SIZE
from ..match_chances import match_chances
from ..memory import Memory
from ..standard.bidding import contract_of
from ..standard.keeping import fewest_kept
from .hidden_cards import Layouts, lay_out
from .keeping import with_cards_to_come
from .kernel.bits import Floats, Ints
from .payoff import judged
from .playouts import PlayedOut, Playouts
from .reading_bids import after, cheapest, history, spread, strength_needed
from .tables import tables_for

LONG_SHOT = 0.2  # No score justifies a bid with less chance than this.
TEMPERAMENT = 0.2  # How much players differ in the strength that they want for a bid.


def call(view: View, samples: int, luck: int) -> Action:
    *_, (auction, _) = history(view)
    forecast = _Forecast(view, lay_out(view, Memory(view), samples, luck), luck)
    bids = spread(auction.open_bids())
    calls = [
        each
        for each in view.legal_actions()
        if (type(each) is not Bid or contract_of(view, each) in bids)
        and forecast.is_sane(contract_of(view, each))
    ]
    if len(calls) < 2:
        return (calls or view.legal_actions())[0]
    everywhere = np.arange(samples)
    return max(calls, key=lambda each: forecast.total(after(auction, each), everywhere))


class _Forecast:
    """How the hand would go in each layout, for any bidder and contract, worked out on demand."""

    def __init__(self, view: View, layouts: Layouts, luck: int) -> None:
        self._view, self._layouts = view, layouts
        rules = view.rules
        assert rules.bidding is not None
        above = view.contract.place + 1 if view.contract else 0
        self._raises = frozenset(spread(rules.bidding.contracts[above:]))
        self._suits = [tables_for(rules.following(suit)) for suit in SUITS]
        values = np.column_stack([tables.values for tables in self._suits])
        count, places = len(layouts.cards), len(layouts.holders)
        # Each seat's strength in each suit, by layout.
        mine = values[[card.index for card in view.hand]].sum(axis=0)
        theirs = values[layouts.cards[:, :places].T].reshape(-1, HAND_SIZE, count, len(SUITS))
        strengths = np.insert(theirs.sum(axis=1), view.seat, mine, axis=0)
        nerve = np.random.default_rng(luck).normal(0, TEMPERAMENT, (rules.players, count))
        self._strengths = strengths.max(axis=2) + nerve
        if not rules.bidding.trump_before_kiddie:
            kiddie = layouts.cards[:, places : places + rules.table.kiddie]
            strengths += values[kiddie.T].sum(axis=0)
        self._trumps = strengths.argmax(axis=2)
        self._played: dict[tuple[int, ...], PlayedOut] = {}
        self._worths: dict[tuple[int, Contract], Floats] = {}

    def is_sane(self, contract: Contract | None) -> bool:
        """Whether a call has a fair chance. Hopeless bids could put off a lost match for ever."""
        if contract is None:
            return True
        view, played = self._view, self._play(self._view.seat, contract)
        made = judged(view, self._suits[0], (view.seat, contract), played, lambda it: bool(it.made))
        return bool(made.mean() >= LONG_SHOT)

    def total(self, auction: Auction, rows: Ints) -> float:
        """The worth of the auction from here, summed over these layouts."""
        view = self._view
        if not len(rows):
            return 0.0
        if not auction.waiting:
            if auction.bidder is None or auction.high is None:
                return len(rows) * match_chances(view).if_redealt()[view.side]
            return float(self._worth(auction.bidder, auction.high)[rows].sum())
        if auction.is_blind():
            return self.total(auction.looks(), rows)
        seat, taken = auction.waiting[0], cheapest(auction, self._raises)
        if taken is None or taken.high is None:
            return self.total(auction.passes(), rows)
        if seat == view.seat and not auction.is_stuck():
            passing = self.total(auction.passes(), rows)
            return max(passing, self.total(taken, rows)) if self.is_sane(taken.high) else passing
        bold = self._strengths[seat, rows] >= strength_needed(view, auction, taken.high)
        if bold.all():
            return self.total(taken, rows)
        return self.total(taken, rows[bold]) + self.total(auction.passes(), rows[~bold])

    def _worth(self, bidder: int, contract: Contract) -> Floats:
        if (bidder, contract) not in self._worths:
            played = self._play(bidder, contract)
            worths = judged(self._view, self._suits[0], (bidder, contract), played)
            self._worths[bidder, contract] = worths
        return self._worths[bidder, contract]

    def _play(self, bidder: int, contract: Contract) -> PlayedOut:
        """How each layout is played if that seat has the bid."""
        view = self._view
        assert view.rules.draw is not None
        fewest = [fewest_kept(view, seat, bidder, contract) for seat in range(view.rules.players)]
        taker = view.rules.draw.stock_taker(view.dealer, bidder, contract)
        key = (bidder, taker is None, *fewest)  # A contract changes the play only by the draw.
        if key not in self._played:
            cards, holders = with_cards_to_come(view, self._layouts, bidder)
            by_suit = []
            for suit, tables in enumerate(self._suits):
                if len(rows := np.flatnonzero(self._trumps[bidder] == suit)):
                    playouts, layouts = (
                        Playouts(view, tables, bidder),
                        Layouts(cards[rows], holders),
                    )
                    dealt = playouts.deal(layouts, tables.mask(view.hand), fewest, taker)
                    by_suit.append(playouts.play(*dealt))
            in_order = self._trumps[bidder].argsort(kind="stable").argsort()
            played = PlayedOut(*map(np.concatenate, zip(*by_suit, strict=True)))
            self._played[key] = played.only(in_order)
        return self._played[key]
