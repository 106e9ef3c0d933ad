"""What the other players' calls say about their hands."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache

import numpy as np

from ...engine.actions import Action, Bid, Hold, Look
from ...engine.events import Called, Looked
from ...engine.view import View
from ...rules.bidding import Auction, Contract
from ...terms import HAND_SIZE
from ..match_chances import match_chances
from .bidding_habits import STRENGTHS, Onlooker, habits
from .kernel.bits import Floats
from .kernel.sampler import GRADES

USUAL_BEST = 1.1  # A suit of this strength is the best in the hand half of the time.
MOST_BIDS = 8  # Each bid that is weighed costs a scoring of every ending, for every bidder.


def after(auction: Auction, call: Action) -> Auction:
    if type(call) is Bid:
        return auction.bids(auction.bidding.contract(call.bid))
    if type(call) is Look:
        return auction.looks()
    return auction.holds() if type(call) is Hold else auction.passes()


def history(view: View) -> Iterator[tuple[Auction, Called | None]]:
    """Each state that the auction has been in, with the call made in it, if one has been."""
    auction = view.rules.auction(view.standing)
    for event in view.events:
        if type(event) is Called:
            yield auction, event
            auction = after(auction, event.call)
        elif type(event) is Looked and event.chose:
            auction = auction.looks()
    yield auction, None


def spread(bids: Sequence[Contract]) -> list[Contract]:
    """All of a short list. Of a long one, the lowest, the highest and even steps between."""
    if len(bids) <= MOST_BIDS:
        return list(bids)
    return [bids[step * (len(bids) - 1) // (MOST_BIDS - 1)] for step in range(MOST_BIDS)]


def cheapest(auction: Auction, among: Container[Contract] | None = None) -> Auction | None:
    """The auction after the lowest call that takes the bid, if the seat to speak has one."""
    if auction.may_hold():
        return auction.holds()
    for bid in auction.open_bids():
        if among is None or bid in among or auction.is_stuck():
            return auction.bids(bid)
    return None


def onlooker(view: View) -> Onlooker:
    """It allows for the bids that have been made, and a spread of the rest."""
    assert view.rules.bidding is not None
    contracts = view.rules.bidding.contracts
    above = contracts[view.contract.place + 1 :] if view.contract else ()
    made = [auction.high for auction, _ in history(view) if auction.high]
    allowed = frozenset([*made, *spread(contracts), *spread(above)])
    return Onlooker(match_chances(view), view.side, allowed)


def _likelihoods_as_dealt(view: View) -> Floats:
    found = np.ones((view.rules.players, GRADES))
    if view.rules.bidding is None:
        return found
    looking_on = onlooker(view)
    for auction, called in history(view):
        if called is not None and not auction.is_blind():
            usual = habits(looking_on, auction)
            found[called.seat] *= usual.chances[usual.auctions.index(after(auction, called.call))]
    return found


def likelihoods(view: View) -> Floats:
    """Of each seat's calls, by the grade of all its cards before the draw; a bidder's, in trump."""
    table, found = view.rules.table, _likelihoods_as_dealt(view)
    if view.trump is None or view.bidder is None:
        return found
    # Even a stuck dealer names their best suit.
    found[view.bidder] /= 1 + np.exp((USUAL_BEST - STRENGTHS) / 0.22)
    for seat in range(table.players):
        if extra := table.reserve + table.kiddie * (seat == view.bidder):
            found[seat] = _before_taking(extra) @ found[seat]
    return found


@lru_cache(maxsize=16)
def _before_taking(extra: int) -> Floats:
    """For each grade of a hand with these extra cards, the chance of each grade without them."""
    share, now = HAND_SIZE / (HAND_SIZE + extra), STRENGTHS[:, None]
    variance = 0.5 * share * (1 - share) * now + 0.01
    odds: Floats = np.exp(-((STRENGTHS - share * now) ** 2) / (2 * variance))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds
