"""The auction."""

from functools import lru_cache

from ...errors import IllegalMoveError, UnreadableError
from ...rules.bidding import Auction
from ..actions import Action, Bid, Hold, Look, Pass
from ..deal import Deal, Phase
from ..events import (
    AuctionWon,
    Called,
    HouseRuleFired,
    Looked,
    Redeal,
)

# Events never change, so the same few serve every hand.
_auction_won = lru_cache(maxsize=256)(AuctionWon)


def auction(deal: Deal) -> Phase | None:
    if deal.rules.bidding is None:
        return None
    opening = deal.rules.auction(deal.standing)
    for limits in opening.limits:
        for firing in limits.firings:
            deal.events.append(HouseRuleFired(*firing))
    return Bidding(deal, opening)


def _calls(auction: Auction) -> tuple[Action, ...]:
    if not auction.waiting:
        return ()
    if auction.is_blind():
        return (Look(), *map(Bid, auction.open_bids()))
    calls: list[Action] = [] if auction.is_stuck() else [Pass()]
    if auction.may_hold():
        calls.append(Hold())
    return (*calls, *map(Bid, auction.open_bids()))


def _made(auction: Auction, call: Bid | Pass | Hold) -> tuple[Auction, Called]:
    """Raises if the call may not be made."""
    seat, stuck = auction.waiting[0], auction.is_stuck()
    if isinstance(call, Pass):
        if reason := auction.why_no_pass():
            raise IllegalMoveError(reason.text)
        return auction.passes(), Called(seat, call, stuck)
    if isinstance(call, Hold):
        if reason := auction.why_no_hold():
            raise IllegalMoveError(reason.text)
        return auction.holds(), Called(seat, call, stuck)
    try:
        contract = auction.bidding.contract(call.bid)
    except UnreadableError as error:
        raise IllegalMoveError(str(error)) from None
    if contract not in auction.open_bids():
        raise IllegalMoveError(auction.why_not(contract).text)
    return auction.bids(contract), Called(seat, Bid(contract), stuck)


# A game's auctions take the same few hundred courses again and again.
_opening_calls = lru_cache(maxsize=256)(_calls)


@lru_cache(maxsize=4096)
def _after(auction: Auction, call: Bid | Pass | Hold) -> tuple[Auction, Called, tuple[Action, ...]]:
    """With the calls then open to the next seat."""
    after, called = _made(auction, call)
    return after, called, _calls(after)


class Bidding(Phase):
    name = "bid"
    task = "bid"

    def __init__(self, deal: Deal, auction: Auction) -> None:
        super().__init__(deal, auction.waiting[0])
        self.auction, self.legal = auction, _opening_calls(auction)

    def apply(self, action: Action) -> bool:
        deal, chooser = self.deal, None
        if isinstance(action, (Bid, Pass, Hold)):
            auction, called, calls = _after(self.auction, action)
            deal.events.append(called)
        elif type(action) is not Look:
            raise self.out_of_place(action)
        elif self.auction.is_blind():
            auction, chooser = self.auction.looks(), self.turn
            calls = _calls(auction)
        else:
            raise IllegalMoveError("you have already seen your cards")
        for seat in deal.unseen:
            if seat not in auction.unseen:
                deal.events.append(Looked(seat, seat == chooser, tuple(deal.hands[seat])))
        deal.unseen = auction.unseen
        deal.bidder, deal.contract = auction.bidder, auction.high
        if auction.waiting:
            self.auction, self.turn, self.legal = auction, auction.waiting[0], calls
        elif auction.bidder is None or auction.high is None:
            deal.next_standing = deal.rules.settling.redeal(deal.standing)
            deal.events.append(Redeal(deal.next_standing.dealer == deal.dealer))
        else:
            deal.events.append(_auction_won(auction.bidder, auction.high))
        return not auction.waiting
