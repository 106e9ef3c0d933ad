"""The auction, and what its winner does: name trump, take the kiddie and call a partner."""

from functools import lru_cache

from ...cards import SUITS, in_words
from ...errors import IllegalMoveError, UnreadableError
from ...rules import bidding as rules
from ...rules.bidding import Auction
from ..actions import Action, Bid, Call, Hold, Look, NameTrump, Pass
from ..deal import Deal, Phase
from ..events import (
    AuctionWon,
    Called,
    HouseRuleFired,
    Looked,
    PartnerCalled,
    Redeal,
    Shown,
    TrumpSet,
)

# Events never change, so the same few serve every hand.
_auction_won, _trump_set = lru_cache(maxsize=256)(AuctionWon), lru_cache(TrumpSet)
_NAMING = {suit: NameTrump(suit) for suit in SUITS}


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


def kiddie_before_trump(deal: Deal) -> None:
    if deal.rules.bidding and not deal.rules.bidding.trump_before_kiddie:
        take_kiddie(deal)


def take_kiddie(deal: Deal) -> None:
    if deal.kiddie and deal.bidder is not None:
        if deal.rules.table.kiddie_face_up == "when-taken":
            deal.events.append(Shown(None, "kiddie", tuple(deal.kiddie)))
        deal.pick_up(deal.bidder, "kiddie", deal.kiddie)
        deal.kiddie = []


def name_trump(deal: Deal) -> Phase | None:
    bidding = deal.rules.bidding
    return NamingTrump(deal, deal.bidder, bidding) if bidding and deal.bidder is not None else None


class NamingTrump(Phase):
    name = "trump"
    task = "name trump"

    def __init__(self, deal: Deal, bidder: int, bidding: rules.Bidding) -> None:
        super().__init__(deal, bidder)
        self.bidding = bidding
        self.legal = tuple(map(_NAMING.__getitem__, bidding.suits_to_name(deal.hands[bidder])))

    def apply(self, action: Action) -> bool:
        if type(action) is not NameTrump:
            raise self.out_of_place(action)
        if action not in self.legal:
            raise IllegalMoveError(self.bidding.why_not_named(action.suit).text)
        self.deal.trump = action.suit
        self.deal.events.append(_trump_set(action.suit))
        return True


def call_partner(deal: Deal) -> Phase | None:
    return Calling(deal, deal.bidder) if deal.rules.partner and deal.bidder is not None else None


class Calling(Phase):
    name = "call"
    task = "call a card for a partner"

    def __init__(self, deal: Deal, bidder: int) -> None:
        super().__init__(deal, bidder)
        self.legal = tuple(Call(card) for card in deal.rules.deck if card not in deal.hands[bidder])

    def apply(self, action: Action) -> bool:
        if type(action) is not Call:
            raise self.out_of_place(action)
        deal, card = self.deal, action.card
        if card in deal.hands[self.turn]:
            raise IllegalMoveError(f"you hold the {in_words(card)}: call a card that you do not")
        if action not in self.legal:
            raise IllegalMoveError(f"there is no {in_words(card)} in this game's deck")
        deal.called = card
        deal.events.append(PartnerCalled(self.turn, card))
        for seat, hand in enumerate(deal.hands):
            if card in hand:
                deal.teams = deal.teams.paired(self.turn, seat)
        return True
