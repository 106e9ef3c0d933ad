"""The discards and the draw."""

from ...cards import Card
from ...errors import IllegalMoveError
from ...rules.draw import Keep
from ...terms import HAND_SIZE
from ...words import counted
from ..actions import Action, Discard, Discards
from ..deal import Deal, Phase
from ..events import HouseRuleFired, Reshuffled


def take_reserves(deal: Deal) -> None:
    for seat in deal.rules.table.from_left_of[deal.dealer] if deal.reserves else ():
        deal.pick_up(seat, "reserve", deal.reserves[seat])
    deal.reserves = []


def discard(deal: Deal) -> Phase | None:
    draw, bidder, contract = deal.rules.draw, deal.bidder, deal.contract
    if draw is None or bidder is None or contract is None:
        return None
    taker = draw.stock_taker(deal.dealer, bidder, contract)
    waiting, firings = [], []
    for seat in draw.seats(deal.dealer, bidder):
        if seat == taker:
            continue
        keep = draw.keep(seat, bidder, contract, deal.standing)
        if keep.firing and keep.firing not in firings:
            firings.append(keep.firing)
            deal.events.append(HouseRuleFired(*keep.firing))
        # A player who must keep every card has nothing to decide.
        if len(deal.hands[seat]) > keep.fewest:
            waiting.append((seat, keep))
    return Discarding(deal, waiting) if waiting else None


def fill_hands(deal: Deal) -> None:
    if deal.rules.draw and deal.bidder is not None:
        for seat in deal.rules.draw.seats(deal.dealer, deal.bidder):
            if (short := HAND_SIZE - len(deal.hands[seat])) > 0:
                deal.draw(seat, short)


def dealer_takes_stock(deal: Deal) -> Phase | None:
    draw, dealer, bidder, contract = deal.rules.draw, deal.dealer, deal.bidder, deal.contract
    if (
        not (draw and contract)
        or bidder is None
        or draw.stock_taker(dealer, bidder, contract) is None
    ):
        return None
    # Once the discards have been shuffled in, no card is left undealt.
    if deal.stock and Reshuffled() not in deal.events:
        deal.pick_up(dealer, "stock", sorted(deal.stock, key=lambda card: card.index))
        deal.stock = []
    if len(deal.hands[dealer]) == HAND_SIZE:
        return None
    return Discarding(deal, [(dealer, draw.keep(dealer, bidder, contract, deal.standing))])


class Discarding(Phase):
    name = "discard"
    task = "discard"

    def __init__(self, deal: Deal, waiting: list[tuple[int, Keep]]) -> None:
        super().__init__(deal, waiting[0][0])
        self.waiting = waiting
        self._offer()

    def _offer(self) -> None:
        self.turn, self.keep = self.waiting.pop(0)
        deal, hand = self.deal, self.deal.hands[self.turn]
        fewest, most = max(len(hand) - HAND_SIZE, 0), len(hand) - self.keep.fewest
        free = [card for card in hand if card is not deal.called] if deal.called else hand
        assert deal.rules.draw is not None and deal.bidder is not None
        if not deal.rules.draw.keeps_trumps(self.turn, deal.bidder):
            self.legal = Discards(free, fewest, most)
            return
        trumps = [card for card in free if deal.following().order.is_trump(card)]
        others = [card for card in free if card not in trumps]
        if (spare := fewest - len(others)) > 0:
            self.legal = Discards(trumps, spare, spare, must_go=others)
        else:
            self.legal = Discards(others, fewest, most)

    def apply(self, action: Action) -> bool:
        if type(action) is not Discard:
            raise self.out_of_place(action)
        if action not in self.legal:
            raise IllegalMoveError(self._why_not(action.cards))
        self.deal.discard(self.turn, action.cards)
        if not self.waiting:
            return True
        self._offer()
        return False

    def _why_not(self, cards: tuple[Card, ...]) -> str:
        hand = self.deal.hands[self.turn]
        for card in cards:
            self.check_held(card)
        if len(set(cards)) < len(cards):
            return "a card can be discarded only once"
        if self.deal.rules.partner and (called := self.deal.called) and called in cards:
            return self.deal.rules.partner.why_kept(called).text
        if len(hand) - len(cards) > HAND_SIZE:
            extra = counted(len(hand) - HAND_SIZE, "card")
            return f"you may keep only five, so discard at least {extra}"
        if len(hand) - len(cards) < self.keep.fewest:
            return self.keep.reason.text
        return "you may discard a trump only when you hold more than five, and must then keep five"
