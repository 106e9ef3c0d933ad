"""How often players make each call with each strength of hand, and so what their calls show."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np

from ...engine.actions import Action, Bid, Hold, Look
from ...engine.events import Called, Looked
from ...engine.view import View
from ...rules.bidding import Auction, Contract
from ...rules.ruleset import Rules
from ...terms import HAND_SIZE
from ..hand_strength import chances, usual_prospects
from ..match_chances import MatchChances, match_chances
from ..sound_bids import reluctance
from ..standard.endings import made, worths
from .kernel.bits import Floats
from .kernel.sampler import GRADES, GRADES_PER_STRENGTH

STRENGTHS = np.arange(GRADES) / GRADES_PER_STRENGTH
# How common each is, as the best suit of five cards.
_COMMON = np.exp(-((np.log((STRENGTHS + 0.01) / 1.42) / 0.36) ** 2) / 2) / (STRENGTHS + 0.01)
_COMMON /= _COMMON.sum()
USUAL_BIDDER = 18  # The grade that a player expects of someone else's bid.
NOISE = 0.004  # People make calls that no reckoning explains.
# Log-odds, fitted to about 13,000 of the expert's calls.
PER_STAKE = 17.0  # For what a bid gains over passing.
OUTBID = 11.8  # For what it stands to lose by being taken away.
RELUCTANCE, JUMP = 0.9, 4.0  # Against any bid, and one that skips two or more.
OVER_PARTNER = 2.5  # For the chance of making it, which a partner's hand adds to.
KEENNESS = 8.0  # Of a rival to outbid, for what that gains.
# This share of rivals bid as a club player does: less often, the further short of this chance.
CAUTIOUS, CLUB_BID, CAUTION = 0.6, 0.8, 30.0

USUAL_BEST = 1.1  # A suit of this strength is the best in the hand half of the time.
MOST_BIDS = 8  # Each bid that is weighed costs a scoring of every ending, for every bidder.


class Observer(NamedTuple):
    """The side that is reading the others' calls."""

    match: MatchChances
    side: int
    contracts: frozenset[Contract]  # The bids that it allows for.


class Habits(NamedTuple):
    """How a seat is likely to call. Each is by call, from a pass up to the highest bid."""

    auctions: list[Auction]  # After it.
    chances: Floats  # Then by grade of hand.


@lru_cache(maxsize=512)
def habits(observer: Observer, auction: Auction) -> Habits:
    """The habits of the seat to speak, who has seen its cards."""
    passed = [] if auction.is_stuck() else [auction.passes()]
    taken = _after_each_bid(observer, auction)
    merit = np.array([*np.zeros((len(passed), GRADES)), *_merits(observer, auction, taken)])
    often, side = _how_often(merit), auction.table.teams.side(auction.waiting[0])
    if side != observer.side:
        for row, bid in enumerate((it.high for it in taken if it.high), start=len(passed)):
            merit[row] -= CAUTION * np.maximum(CLUB_BID - _making(observer.match, side, bid), 0)
        often += CAUTIOUS * (_how_often(merit) - often)
    often[: len(passed) + 1] += NOISE
    often[len(passed) + 1 :] += NOISE / 10
    often /= often.sum(axis=0)
    return Habits(passed + taken, often)


def _how_often(merit: Floats) -> Floats:
    odds = np.exp(merit - merit.max(axis=0))
    often: Floats = odds / odds.sum(axis=0)
    return often


def _after_each_bid(observer: Observer, auction: Auction) -> list[Auction]:
    bids = auction.open_bids()
    forced = bids[:1] if auction.is_stuck() else []
    weighed = [bid for bid in bids if bid in observer.contracts] or forced
    return [*([auction.holds()] if auction.may_hold() else []), *map(auction.bids, weighed)]


def _merits(observer: Observer, auction: Auction, auctions: list[Auction]) -> Iterator[Floats]:
    """For each way of taking the bid, its log-odds against passing, by grade."""
    match, teams = observer.match, auction.table.teams
    side, contracts = teams.side(auction.waiting[0]), [it.high for it in auctions if it.high]
    if not contracts:
        return
    rival = (side + 1) % match.rules.sides
    holder = rival if auction.bidder is None else teams.side(auction.bidder)
    worth = partial(_by_grade, match)
    passing = worth(side, holder, auction.high or contracts[0])[USUAL_BIDDER]
    # What this hand can do to the match, so that habits are alike however much that is.
    stake = abs(worth(side, side, contracts[0])[-1] - worth(side, rival, contracts[0])[-1]) + 1e-9
    for step, (taken, contract) in enumerate(zip(auctions, contracts, strict=True)):
        playing = worth(side, side, contract) - _reluctance(match, side, contract)
        merit = PER_STAKE / stake * (playing - passing) - RELUCTANCE - (JUMP if step > 1 else 0)
        if holder == side:
            merit += OVER_PARTNER * _making(match, side, contract)
        rivals = sum(teams.side(seat) != side for seat in taken.waiting)
        if rivals and step + 1 < len(auctions):
            higher = contracts[step + 1]
            gain = worth(rival, rival, higher) - worth(rival, side, contract)[USUAL_BIDDER]
            keen = _COMMON * (1 + np.tanh(KEENNESS / stake * gain)) / 2
            defending = keen @ worth(side, rival, higher) / (keen.sum() + 1e-9)
            merit += OUTBID / stake * (1 - (1 - keen.sum()) ** rivals) * (defending - playing)
        yield merit


@lru_cache(maxsize=512)
def _by_grade(match: MatchChances, side: int, bidder: int, contract: Contract) -> Floats:
    """A contract's worth to a side."""
    return _outcomes(match.rules, contract) @ worths(match, side, bidder, contract)


@lru_cache(maxsize=64)
def _reluctance(match: MatchChances, side: int, contract: Contract) -> Floats:
    return np.array([reluctance(match.rules, it) for it in _making(match, side, contract).tolist()])


@lru_cache(maxsize=64)
def _making(match: MatchChances, side: int, contract: Contract) -> Floats:
    return _outcomes(match.rules, contract) @ made(match, side, contract)


@lru_cache(maxsize=256)
def _outcomes(rules: Rules, contract: Contract) -> Floats:
    return np.array([chances(usual_prospects(rules, it, contract)) for it in STRENGTHS.tolist()])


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


def observer(view: View) -> Observer:
    """This seat's side, allowing for the bids that have been made, and a spread of the rest."""
    assert view.rules.bidding is not None
    contracts = view.rules.bidding.contracts
    above = contracts[view.contract.place + 1 :] if view.contract else ()
    made = [auction.high for auction, _ in history(view) if auction.high]
    allowed = frozenset([*made, *spread(contracts), *spread(above)])
    return Observer(match_chances(view), view.side, allowed)


def _likelihoods_as_dealt(view: View) -> Floats:
    found = np.ones((view.rules.players, GRADES))
    if view.rules.bidding is None:
        return found
    seen_by = observer(view)
    for auction, called in history(view):
        if called is not None and not auction.is_blind():
            usual = habits(seen_by, auction)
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
        if extra := table.reserve + (table.kiddie if seat == view.bidder else 0):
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
