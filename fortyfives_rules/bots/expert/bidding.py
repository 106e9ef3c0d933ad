"""Bidding: follow each call through the rest of the auction, and play out whoever wins it."""

from collections.abc import Sequence
from math import inf

import numpy as np

from ...cards import SUITS
from ...engine.actions import Action, Bid, Pass
from ...engine.view import View
from ...rules.bidding import Auction, Contract
from ...terms import HAND_SIZE
from ..match_chances import match_chances
from ..memory import Memory
from ..sound_bids import LONG_SHOT, reluctance, should_not_bid
from ..standard.bidding import contract_of
from .hidden_cards import Layouts, lay_out
from .keeping import fewest_by_seat, with_cards_to_come
from .kernel.bits import Floats, Ints
from .kernel.sampler import GRADES, GRADES_PER_STRENGTH
from .payoff import Search, decide, judged, made
from .playouts import PlayedOut, Playouts
from .reading_bids import after, cheapest, habits, history, observer, spread
from .tables import tables_for


def call(view: View, search: Search) -> Action:
    if should_not_bid(view):
        return Pass()
    first = _Forecast(view, search)
    costs = {
        it: cost for it in bids_weighed(view) if (cost := first.cost(contract_of(view, it))) < inf
    }

    def tried(view: View, calls: Sequence[Action], again: Search) -> dict[Action, Floats]:
        forecast = first if again is search else _Forecast(view, again)
        return {it: deals - costs[it] for it, deals in forecast.tried(calls).items()}

    return decide(view, [*costs] or view.legal_actions()[:1], tried, search)


def chances_of_making(view: View, calls: Sequence[Action], search: Search) -> dict[Action, float]:
    forecast = _Forecast(view, search)
    return {it: forecast.making(bid) for it in calls if (bid := contract_of(view, it))}


def bids_weighed(view: View) -> list[Action]:
    *_, (auction, _) = history(view)
    bids = spread(auction.open_bids())
    legal = view.legal_actions()
    return [each for each in legal if type(each) is not Bid or contract_of(view, each) in bids]


def try_calls(view: View, calls: Sequence[Action], search: Search) -> dict[Action, Floats]:
    return _Forecast(view, search).tried(calls)


class _Forecast:
    """How the hand would go in each layout, for any bidder and contract, worked out on demand."""

    def __init__(self, view: View, search: Search) -> None:
        layouts = lay_out(view, Memory(view), search.samples, search.seed)
        if not view.hand:
            # Before it looks, this seat's own cards are as unknown as the top of the stock.
            layouts = Layouts(layouts.cards, np.append(layouts.holders, [view.seat] * HAND_SIZE))
        self._view, self._layouts, self._measure = view, layouts, search.measure
        rules = view.rules
        assert rules.bidding is not None
        self._observer = observer(view)
        self._suits = [tables_for(rules.following(suit)) for suit in SUITS]
        values = np.column_stack([tables.values for tables in self._suits])
        count, places = len(layouts.cards), len(layouts.holders)
        # Each seat's strength in each suit, by layout.
        held = values[layouts.cards[:, :places].T]
        strengths = np.array([held[layouts.holders == it].sum(0) for it in range(rules.players)])
        strengths[view.seat] += values[[card.index for card in view.hand]].sum(axis=0)
        grades = np.rint(strengths.max(axis=2) * GRADES_PER_STRENGTH).astype(int)
        self._grades = np.minimum(grades, GRADES - 1)
        self._quantiles = np.random.default_rng(search.seed).random((rules.players, count))
        if view.kiddie:
            strengths += values[[card.index for card in view.kiddie]].sum(axis=0)
        elif not rules.bidding.trump_before_kiddie:
            kiddie = layouts.cards[:, places : places + rules.table.kiddie]
            strengths += values[kiddie.T].sum(axis=0)
        self._trumps = strengths.argmax(axis=2)
        self._played: dict[tuple[int, ...], PlayedOut] = {}
        self._endings: dict[tuple[int, Contract], Floats] = {}

    def making(self, contract: Contract) -> float:
        view, played = self._view, self._play(self._view.seat, contract)
        return float(judged(view, self._suits[0], (view.seat, contract), played, made).mean())

    def cost(self, contract: Contract | None) -> float:
        """What a call must gain. Hopeless bids could put off a lost match for ever."""
        if contract is None:
            return 0
        chance = self.making(contract)
        return reluctance(self._view.rules, chance) if chance >= LONG_SHOT else inf

    def tried(self, calls: Sequence[Action]) -> dict[Action, Floats]:
        *_, (auction, _) = history(self._view)
        everywhere = np.arange(len(self._layouts.cards))
        return {each: self._from(after(auction, each), everywhere) for each in calls}

    def _from(self, auction: Auction, rows: Ints) -> Floats:
        """What comes of the auction from here, in each of these layouts."""
        view = self._view
        if not auction.waiting:
            if auction.bidder is None or auction.high is None:
                return np.tile(self._measure(match_chances(view), None, view.side), (len(rows), 1))
            return self._ending(auction.bidder, auction.high)[rows]
        if auction.is_blind():
            return self._from(auction.looks(), rows)
        seat, taken = auction.waiting[0], cheapest(auction, self._observer.contracts)
        if taken is None or taken.high is None:
            return self._from(auction.passes(), rows)
        if seat == view.seat and view.hand and not auction.is_stuck():
            is_sane = self.making(taken.high) >= LONG_SHOT
            options = [auction.passes(), taken] if is_sane else [auction.passes()]
            return max((self._from(it, rows) for it in options), key=lambda it: it[:, 0].sum())
        usual = habits(self._observer, auction)
        below = usual.chances[:-1].cumsum(axis=0)[:, self._grades[seat, rows]]
        calls = (below < self._quantiles[seat, rows]).sum(axis=0)
        parts = [
            self._from(usual.auctions[call], rows[calls == call])
            for call in np.flatnonzero(np.bincount(calls)).tolist()
        ]
        found = np.empty((len(rows), parts[0].shape[1]))
        found[calls.argsort(kind="stable")] = np.concatenate(parts)
        return found

    def _ending(self, bidder: int, contract: Contract) -> Floats:
        if (bid := (bidder, contract)) not in self._endings:
            played = self._play(bidder, contract)
            self._endings[bid] = judged(self._view, self._suits[0], bid, played, self._measure)
        return self._endings[bid]

    def _play(self, bidder: int, contract: Contract) -> PlayedOut:
        """How each layout is played if that seat has the bid."""
        view = self._view
        assert view.rules.draw is not None
        fewest = fewest_by_seat(view, bidder, contract)
        taker = view.rules.draw.stock_taker(view.dealer, bidder, contract)
        key = (bidder, taker is None, *fewest)  # A contract changes the play only by the draw.
        if key not in self._played:
            cards, holders = with_cards_to_come(view, self._layouts, bidder)
            by_suit = []
            for suit, tables in enumerate(self._suits):
                if len(rows := np.flatnonzero(self._trumps[bidder] == suit)):
                    playouts = Playouts(view, tables, bidder)
                    layouts = Layouts(cards[rows], holders)
                    dealt = playouts.deal(layouts, tables.mask(view.hand), fewest, taker)
                    by_suit.append(playouts.play(*dealt))
            in_order = self._trumps[bidder].argsort(kind="stable").argsort()
            played = PlayedOut(*map(np.concatenate, zip(*by_suit, strict=True)))
            self._played[key] = played.only(in_order)
        return self._played[key]
