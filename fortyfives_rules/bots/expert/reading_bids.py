"""What the other players' calls say about their hands, and what they are likely to call."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache

import numpy as np

from ...engine.actions import Action, Bid, Hold, Look
from ...engine.events import Called, Looked
from ...engine.view import View
from ...rules.auction import Auction
from ...rules.bidding import Contract
from ..hand_strength import usual_prospects
from ..match_chances import MatchChances, match_chances
from ..standard.endings import chance_of_making
from .kernel.bits import Floats

NERVE = 0.62  # The chance of making a bid that most players want before they will make it.
OVER_PARTNER = 0.6  # The extra strength they want before taking the bid from a partner.
FIRMNESS = 1.7  # A hand too weak or too strong by 1 / FIRMNESS is a third as likely.
KIDDIE_CARD = 0.17  # What a card from the kiddie adds to a hand's strength, on average.
MOST_BIDS = 8  # Each bid that is weighed costs a scoring of every ending, for every bidder.
_STRENGTHS = np.arange(0.8, 5, 0.1)
_NO_LIMIT = 99.0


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


def strength_needed(view: View, before: Auction, contract: Contract) -> float:
    """The strength with which the seat to speak would usually take on this contract."""
    if before.is_stuck():
        return -_NO_LIMIT
    seat, teams = before.waiting[0], view.teams
    over_partner = before.bidder is not None and teams.together(before.bidder, seat)
    usual = _usual_strength(match_chances(view), teams.side(seat), contract)
    return usual + OVER_PARTNER * over_partner


@lru_cache(maxsize=256)
def _usual_strength(match: MatchChances, side: int, contract: Contract) -> float:
    for strength in _STRENGTHS.tolist():
        hope = usual_prospects(match.rules, strength, contract)
        if chance_of_making(match, side, contract, hope) >= NERVE:
            return float(strength)
    return _NO_LIMIT


def strength_bounds(view: View) -> Floats:
    """For each seat, the least and the most strength that its calls suggest, and how firmly."""
    rules = view.rules
    bounds = np.array([[0.0, _NO_LIMIT, FIRMNESS]] * rules.players)
    if rules.bidding is None:
        return bounds
    for auction, called in history(view):
        if called is None:
            break
        if auction.is_blind():
            continue
        taken = after(auction, called.call)
        if taken.bidder == called.seat and taken.high:
            # A bid that no hand deserves is a gamble, which shows no more than a good hand.
            bounds[called.seat, 0] = min(strength_needed(view, auction, taken.high), 3.2)
            bounds[called.seat, 1] = _NO_LIMIT
        elif (declined := cheapest(auction)) and declined.high:
            bounds[called.seat, 1] = strength_needed(view, auction, declined.high)
    if view.trump is not None and view.bidder is not None:
        # Even a stuck dealer names their best suit.
        bounds[view.bidder, 0] = max(bounds[view.bidder, 0], 1.3) + KIDDIE_CARD * rules.table.kiddie
        bounds[:, :2] += KIDDIE_CARD * rules.table.reserve * (bounds[:, :2] > 0)
    return bounds
