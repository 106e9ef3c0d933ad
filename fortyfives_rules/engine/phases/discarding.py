"""The discard and the draw."""

from ...errors import IllegalMoveError
from ...rules.drawing import Keep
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
    keeps = {
        seat: drawing.keep(seat, bidder, contract, deal.scores, deal.hand_number)
        for seat in drawing.seats(deal.dealer, bidder)
    }
    firings = dict.fromkeys([keep.firing for keep in keeps.values() if keep.firing])
    deal.events += [HouseRuleFired(*firing) for firing in firings]
    return Discarding(deal, keeps).move_on()


class Discarding(Phase):
    name = "discard"
    task = "discard"

    def __init__(self, deal: Deal, keeps: dict[int, Keep]) -> None:
        self.deal = deal
        self.keeps = keeps
        # A player who must keep every card has nothing to decide.
        self.waiting = [seat for seat in keeps if keeps[seat].fewest < len(deal.hands[seat])]

    def move_on(self) -> Phase:
        deal = self.deal
        if self.waiting:
            self.turn = self.waiting.pop(0)
            hand = deal.hands[self.turn]
            most = len(hand) - self.keeps[self.turn].fewest
            self.legal = Discards(hand, len(hand) - HAND_SIZE, most)
            return self
        for seat in self.keeps:
            if short := HAND_SIZE - len(deal.hands[seat]):
                deal.draw(seat, short)
        return Playing(deal)

    def apply(self, action: Action) -> Phase:
        if type(action) is not Discard:
            raise self.out_of_place(action)
        for card in action.cards:
            self.check_held(card)
        if len(set(action.cards)) < len(action.cards):
            raise IllegalMoveError("a card can be discarded only once")
        held = len(self.deal.hands[self.turn])
        if held - len(action.cards) > HAND_SIZE:
            extra = counted(held - HAND_SIZE, "card")
            raise IllegalMoveError(f"you may keep only five, so discard at least {extra}")
        keep = self.keeps[self.turn]
        if held - len(action.cards) < keep.fewest:
            raise IllegalMoveError(keep.reason.text)
        self.deal.discard(self.turn, action.cards)
        return self.move_on()
