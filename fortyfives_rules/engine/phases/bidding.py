"""The auction, naming trump and taking the kiddie."""

from functools import lru_cache
from typing import NamedTuple

from ...cards import SUITS
from ...errors import IllegalMoveError, UnreadableError
from ...rules.auction import Auction
from ..actions import Action, Bid, Hold, NameTrump, Pass
from ..deal import Deal
from ..events import AuctionWon, Called, Event, HouseRuleFired, Received, Redeal, TrumpSet
from .base import Phase
from .discarding import start_draw

_PASS, _HOLD = Pass(), Hold()
# A game's auctions take the same few hundred courses again and again, so steps are remembered.
_REMEMBERED = 4096
_TRUMP_SET = {suit: TrumpSet(suit) for suit in SUITS}


def start_auction(deal: Deal) -> Phase:
    auction = deal.rules.auction(deal.dealer, deal.scores, deal.hand_number)
    for floor in auction.floors:
        if floor.firing:
            deal.events.append(HouseRuleFired(*floor.firing))
    return Bidding(deal, auction)


class _Step(NamedTuple):
    auction: Auction
    events: tuple[Event, ...]


@lru_cache(_REMEMBERED)
def _calls(auction: Auction) -> tuple[Action, ...]:
    calls: list[Action] = [] if auction.is_stuck() else [_PASS]
    if auction.why_no_hold() is None:
        calls.append(_HOLD)
    return (*calls, *map(Bid, auction.open_bids()))


@lru_cache(_REMEMBERED)
def _step(auction: Auction, call: Bid | Pass | Hold) -> _Step:
    """The auction after a call and what the table sees of it, or a refusal."""
    stuck = auction.is_stuck()
    if isinstance(call, Pass):
        if stuck:
            raise IllegalMoveError("everyone else has passed, so the dealer must bid")
        after = auction.passes()
    elif isinstance(call, Hold):
        if reason := auction.why_no_hold():
            raise IllegalMoveError(reason.text)
        after = auction.holds()
    else:
        try:
            contract = auction.bidding.contract(call.bid)
        except UnreadableError as error:
            raise IllegalMoveError(str(error)) from None
        if contract not in auction.open_bids():
            reason = auction.bidding.why_not(contract, auction.floor, auction.high)
            raise IllegalMoveError(reason.text)
        after, call = auction.bids(contract), Bid(contract)
    called = Called(auction.waiting[0], call, stuck)
    if after.waiting:
        return _Step(after, (called,))
    if after.bidder is None or after.high is None:
        return _Step(after, (called, Redeal()))
    return _Step(after, (called, AuctionWon(after.bidder, after.high)))


class Bidding(Phase):
    name = "bid"
    task = "bid"

    def __init__(self, deal: Deal, auction: Auction) -> None:
        self.deal = deal
        self.auction, self.turn, self.legal = auction, auction.waiting[0], _calls(auction)

    def apply(self, action: Action) -> Phase | None:
        if not isinstance(action, (Bid, Pass, Hold)):
            raise self.out_of_place(action)
        deal = self.deal
        auction, events = _step(self.auction, action)
        deal.events += events
        deal.bidder, deal.contract = auction.bidder, auction.high
        if auction.waiting:
            self.auction, self.turn, self.legal = auction, auction.waiting[0], _calls(auction)
            return self
        if auction.bidder is None:
            return None
        if not auction.bidding.trump_before_kiddie:
            _take_kiddie(deal, auction.bidder)
        return NamingTrump(deal, auction.bidder)


class NamingTrump(Phase):
    name = "trump"
    task = "name trump"
    legal = tuple(map(NameTrump, SUITS))

    def __init__(self, deal: Deal, bidder: int) -> None:
        self.deal = deal
        self.turn = bidder

    def apply(self, action: Action) -> Phase:
        if type(action) is not NameTrump:
            raise self.out_of_place(action)
        self.deal.trump = action.suit
        self.deal.events.append(_TRUMP_SET[action.suit])
        _take_kiddie(self.deal, self.turn)
        return start_draw(self.deal)


def _take_kiddie(deal: Deal, bidder: int) -> None:
    if deal.kiddie:
        deal.events.append(Received(bidder, "kiddie", len(deal.kiddie), tuple(deal.kiddie)))
        deal.hands[bidder] += deal.kiddie
        deal.kiddie = []
