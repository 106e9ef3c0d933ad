"""Turning up trump, and the dealer's right to the turned card."""

from ...cards import in_words
from ...errors import IllegalMoveError
from ..actions import Action, Decline, Rob
from ..deal import Deal
from ..events import Declined, TrumpSet, Turned
from .base import Phase
from .playing import Playing


def turn_up(deal: Deal) -> Phase:
    robbing = deal.rules.robbing
    assert robbing is not None
    card = deal.turned = deal.stock.pop()
    deal.events.append(Turned(card))
    if card.suit:
        deal.trump = card.suit
        deal.events.append(TrumpSet(card.suit))
    duty = robbing.dealer_duty(card)
    return Playing(deal) if duty == "no" else DealerRobbing(deal, must=duty == "must")


class DealerRobbing(Phase):
    name = "rob"
    task = "decide about the turned card"

    def __init__(self, deal: Deal, must: bool) -> None:
        self.deal = deal
        self.turn = deal.dealer
        self.must = must
        robs = tuple(map(Rob, deal.hands[deal.dealer]))
        self.legal = robs if must else (*robs, Decline())

    def apply(self, action: Action) -> Phase:
        deal = self.deal
        assert deal.turned is not None
        if type(action) is Rob:
            self.check_held(action.discard)
            deal.rob(self.turn, action.discard)
        elif type(action) is not Decline:
            raise self.out_of_place(action)
        elif self.must:
            raise IllegalMoveError(f"the dealer must take the turned {in_words(deal.turned)}")
        else:
            deal.events.append(Declined(self.turn))
        return turn_up(deal) if deal.trump is None else Playing(deal)
