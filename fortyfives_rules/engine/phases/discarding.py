from ...errors import IllegalMoveError
from ...rules.draw import Keep
from ...terms import HAND_SIZE
from ...words import counted
from ..actions import Action, Discard, Discards
from ..deal import Deal
from ..events import HouseRuleFired
from .phase import Phase


def discard(deal: Deal) -> Phase | None:
    draw, bidder, contract = deal.rules.draw, deal.bidder, deal.contract
    if draw is None or bidder is None or contract is None:
        return None
    seats = draw.seats(deal.dealer, bidder)
    keeps = {seat: draw.keep(seat, bidder, contract, deal.standing) for seat in seats}
    firings = dict.fromkeys(keep.firing for keep in keeps.values() if keep.firing)
    deal.events += [HouseRuleFired(*firing) for firing in firings]
    # A player who must keep every card has nothing to decide.
    waiting = [(seat, it) for seat, it in keeps.items() if len(deal.hands[seat]) > it.fewest]
    return Discarding(deal, waiting) if waiting else None


def fill_hands(deal: Deal) -> None:
    if deal.rules.draw and deal.bidder is not None:
        for seat in deal.rules.draw.seats(deal.dealer, deal.bidder):
            if short := HAND_SIZE - len(deal.hands[seat]):
                deal.draw(seat, short)


class Discarding(Phase):
    name = "discard"
    task = "discard"

    def __init__(self, deal: Deal, waiting: list[tuple[int, Keep]]) -> None:
        super().__init__(deal, waiting[0][0])
        self.waiting = waiting
        self._offer()

    def _offer(self) -> None:
        self.turn, self.keep = self.waiting.pop(0)
        hand = self.deal.hands[self.turn]
        self.legal = Discards(hand, len(hand) - HAND_SIZE, len(hand) - self.keep.fewest)

    def apply(self, action: Action) -> bool:
        if type(action) is not Discard:
            raise self.out_of_place(action)
        hand, cards = self.deal.hands[self.turn], action.cards
        if len(set(hand).intersection(cards)) < len(cards):
            for card in cards:
                self.check_held(card)
            raise IllegalMoveError("a card can be discarded only once")
        if len(hand) - len(cards) > HAND_SIZE:
            extra = counted(len(hand) - HAND_SIZE, "card")
            raise IllegalMoveError(f"you may keep only five, so discard at least {extra}")
        if len(hand) - len(cards) < self.keep.fewest:
            raise IllegalMoveError(self.keep.reason.text)
        self.deal.discard(self.turn, cards)
        if not self.waiting:
            return True
        self._offer()
        return False
