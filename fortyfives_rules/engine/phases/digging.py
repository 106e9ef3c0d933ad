"""The ace's holder digging in the stock for a trump."""

from ...cards import Card
from ...errors import IllegalMoveError
from ..actions import Action, Decline, Dig
from ..deal import Deal, Phase
from ..events import Shown
from .playing import Playing


def dig_in_turn(deal: Deal) -> Phase | None:
    if deal.rules.draw and deal.rules.draw.ace_digs and deal.stock:
        for seat, hand in enumerate(deal.hands):
            if Card(f"A{deal.trump}") in hand:
                return Digging(deal, seat)
    return None


class Digging(Playing):
    """The first trick, as far as the ace's holder. To the others it is plain card play."""

    def __init__(self, deal: Deal, holder: int) -> None:
        self.holder = holder
        super().__init__(deal)

    def offer(self) -> None:
        super().offer()
        if self.turn == self.holder:
            free = [card for card in self.deal.hands[self.turn] if card is not self.deal.called]
            self.legal = (*self.legal, *map(Dig, free), Decline())

    def apply(self, action: Action) -> bool:
        """Playing a card declines too, and either way nobody is told."""
        if self.turn != self.holder:
            return super().apply(action)
        if type(action) is Dig:
            self._dig(action.discard)
        elif type(action) is not Decline:
            super().apply(action)
        return True

    def _dig(self, given: Card) -> None:
        deal, is_trump = self.deal, self.following.order.is_trump
        self.check_held(given)
        if deal.rules.partner and given is deal.called:
            raise IllegalMoveError(deal.rules.partner.why_kept(given).text)
        turned = [deal.turn_card()]
        while deal.stock and not is_trump(turned[-1]):
            turned.append(deal.turn_card())
        deal.discards += [card for card in turned if not is_trump(card)]
        deal.events.append(Shown(self.turn, "dig" if is_trump(turned[-1]) else "stock", (*turned,)))
        if is_trump(turned[-1]):
            deal.discard(self.turn, (given,))
            deal.pick_up(self.turn, "dig", turned[-1:])
        if deal.called in turned:
            deal.show_partner()
