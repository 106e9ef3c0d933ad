"""The auction, naming trump and taking the kiddie."""

from functools import cache

from ...cards import SUITS
from ...errors import IllegalMoveError, UnreadableError
from ...rules.auction import Auction
from ..actions import Action, Bid, Hold, NameTrump, Pass
from ..deal import Deal
from ..events import AuctionWon, Called, HouseRuleFired, Received, Redeal, TrumpSet
from .base import Phase
from .discarding import start_draw

_PASS, _HOLD = Pass(), Hold()
_bid = cache(Bid)


def start_auction(deal: Deal) -> Phase:
    auction = deal.rules.auction(deal.dealer, deal.scores, deal.hand_number)
    deal.events += [HouseRuleFired(*floor.firing) for floor in auction.floors if floor.firing]
    return Bidding(deal, auction)


class Bidding(Phase):
    name = "bid"
    task = "bid"

    def __init__(self, deal: Deal, auction: Auction) -> None:
        self.deal = deal
        self.auction = auction
        self.turn = auction.waiting[0]
        self.stuck = auction.is_stuck()
        calls: list[Action] = [] if self.stuck else [_PASS]
        if auction.why_no_hold() is None:
            calls.append(_HOLD)
        calls += [_bid(contract.name) for contract in auction.open_bids()]
        self.legal = tuple(calls)

    def apply(self, action: Action) -> Phase | None:
        deal, auction = self.deal, self.auction
        if type(action) is Pass:
            if self.stuck:
                raise IllegalMoveError("everyone else has passed, so the dealer must bid")
            auction = auction.passes()
        elif type(action) is Hold:
            if reason := auction.why_no_hold():
                raise IllegalMoveError(reason.text)
            auction = auction.holds()
        elif type(action) is Bid:
            try:
                contract = auction.bidding.contract(action.bid)
            except UnreadableError as error:
                raise IllegalMoveError(str(error)) from None
            action = _bid(contract.name)
            if action not in self.legal:
                reason = auction.bidding.why_not(contract, auction.floor, auction.high)
                raise IllegalMoveError(reason.text)
            auction = auction.bids(contract)
        else:
            raise self.out_of_place(action)

        deal.events.append(Called(self.turn, action, self.stuck))
        deal.bidder, deal.contract = auction.bidder, auction.high
        if auction.waiting:
            return Bidding(deal, auction)
        if auction.bidder is None or auction.high is None:
            deal.events.append(Redeal())
            return None
        deal.events.append(AuctionWon(auction.bidder, auction.high))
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
        self.deal.events.append(TrumpSet(action.suit))
        _take_kiddie(self.deal, self.turn)
        return start_draw(self.deal)


def _take_kiddie(deal: Deal, bidder: int) -> None:
    if deal.kiddie:
        deal.events.append(Received(bidder, "kiddie", len(deal.kiddie), tuple(deal.kiddie)))
        deal.hands[bidder] += deal.kiddie
        deal.kiddie = []
