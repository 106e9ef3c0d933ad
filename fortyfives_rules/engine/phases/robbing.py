"""Turning up trump, and the dealer's and the ace-holder's rights to the turned card."""

from ...cards import Card, in_words
from ...errors import IllegalMoveError
from ...rules.robbing import Robbing
from ..actions import Action, Decline, Play, Rob
from ..deal import Deal
from ..events import Declined, TrumpSet, Turned
from .phase import Phase
from .playing import Playing


def turn_up(deal: Deal) -> Phase | None:
    if deal.rules.robbing is None:
        return None
    phase = DealerRobbing(deal, deal.rules.robbing)
    return phase if phase.turn_a_card() else None


class DealerRobbing(Phase):
    name = "rob"
    task = "decide about the turned card"

    def __init__(self, deal: Deal, robbing: Robbing) -> None:
        super().__init__(deal, deal.dealer)
        self.robbing = robbing

    def turn_a_card(self) -> bool:
        """Returns whether the dealer has anything to decide about it."""
        deal = self.deal
        self.card = deal.turned = deal.stock.pop()
        deal.events.append(Turned(self.card))
        if self.card.suit:
            deal.trump = self.card.suit
            deal.events.append(TrumpSet(self.card.suit))
        duty = self.robbing.dealer_duty(self.card)
        robs = tuple(map(Rob, deal.hands[self.turn]))
        self.legal = robs if duty == "must" else (*robs, Decline())
        return duty != "no"

    def apply(self, action: Action) -> bool:
        if type(action) is Rob:
            self.check_held(action.discard)
            self.deal.rob(self.turn, action.discard)
        elif type(action) is not Decline:
            raise self.out_of_place(action)
        elif action not in self.legal:
            raise IllegalMoveError(f"the dealer must take the turned {in_words(self.card)}")
        else:
            self.deal.events.append(Declined(self.turn))
        return self.deal.trump is not None or not self.turn_a_card()


def rob_in_turn(deal: Deal) -> Phase | None:
    robbing = deal.rules.robbing
    ace = robbing.holders_ace(deal.turned) if robbing and deal.turned else None
    if robbing and ace and any(ace in hand for hand in deal.hands):
        return RobbingInTurn(deal, robbing, ace)
    return None


class RobbingInTurn(Playing):
    """The first trick, as far as the ace's holder. To the others it is plain card play."""

    def __init__(self, deal: Deal, robbing: Robbing, ace: Card) -> None:
        self.robbing, self.ace = robbing, ace
        super().__init__(deal)

    def _is_holders_turn(self) -> bool:
        return self.ace in self.deal.hands[self.turn]

    def offer(self) -> None:
        if not self._is_holders_turn():
            super().offer()
            return
        # Playing a card declines, so the penalty already governs that card.
        demoted = self.robbing.demoted_by_declining(self.ace.suit)
        self.following = self.deal.rules.following(self.ace.suit, demoted)
        super().offer()
        plays = () if self.robbing.holder == "must" else self.legal
        self.legal = (*plays, *map(Rob, self.deal.hands[self.turn]))

    def apply(self, action: Action) -> bool:
        if not self._is_holders_turn():
            return super().apply(action)
        if type(action) is Rob:
            self.check_held(action.discard)
            self.deal.rob(self.turn, action.discard)
        elif type(action) is not Play:
            raise self.out_of_place(action)
        elif self.robbing.holder == "must":
            self.check_held(action.card)
            raise IllegalMoveError(f"you hold the {in_words(self.ace)}, so you must rob first")
        elif action.card not in self.cards:
            raise self.refusal(action.card)
        else:
            self.deal.unrobbed = self.turn, self.ace
            self.deal.demoted = self.following.order.demoted
            self.play(action.card)
        return True
