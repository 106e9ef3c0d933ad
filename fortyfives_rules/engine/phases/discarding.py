"""The discard and the draw."""

from ...errors import IllegalMoveError
from ...rules.draw import Keep
from ...terms import HAND_SIZE
from ...words import counted
from ..actions import Action, Discard, Discards
from ..deal import Deal
from ..events import HouseRuleFired
from .base import Phase
from .playing import Playing


def start_draw(deal: Deal) -> Phase:
    drawing, bidder, contract = deal.rules.drawing, deal.bidder, deal.contract
    assert drawing is not None and bidder is not None and contract is not None
    keeps = drawing.keeps(deal.dealer, bidder, contract, deal.scores, deal.hand_number)
    if deal.rules.house.rules:
        firings = dict.fromkeys(keep.firing for keep in keeps.values() if keep.firing)
        deal.events += [HouseRuleFired(*firing) for firing in firings]
    return Discarding(deal, keeps).move_on()


class Discarding(Phase):
    name = "discard"
    task = "discard"

    def __init__(self, deal: Deal, keeps: dict[int, Keep]) -> None:
        self.deal = deal
        self.keeps = keeps
        self.waiting = iter(tuple(keeps))

    def move_on(self) -> Phase:
        deal = self.deal
        for seat in self.waiting:
            hand = deal.hands[seat]
            # A player who must keep every card has nothing to decide.
            if most := len(hand) - self.keeps[seat].fewest:
                self.turn, self.legal = seat, Discards(hand, len(hand) - HAND_SIZE, most)
                return self
        for seat in self.keeps:
            if short := HAND_SIZE - len(deal.hands[seat]):
                deal.draw(seat, short)
        return Playing(deal)

    def apply(self, action: Action) -> Phase:
        if type(action) is not Discard:
            raise self.out_of_place(action)
        hand, cards = self.deal.hands[self.turn], action.cards
        kept = len(hand) - len(cards)
        if len(set(hand).intersection(cards)) < len(cards):
            for card in cards:
                self.check_held(card)
            raise IllegalMoveError("a card can be discarded only once")
        if kept > HAND_SIZE:
            extra = counted(len(hand) - HAND_SIZE, "card")
            raise IllegalMoveError(f"you may keep only five, so discard at least {extra}")
        keep = self.keeps[self.turn]
        if kept < keep.fewest:
            raise IllegalMoveError(keep.reason.text)
        self.deal.discard(self.turn, cards)
        return self.move_on()
