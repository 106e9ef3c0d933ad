"""Turning up trump, and the dealer's and the ace-holder's rights to the turned card."""

from ...cards import Card, in_words
from ...errors import IllegalMoveError
from ...rules.draw import Robbing
from ..actions import Action, Announce, Decline, Play, Rob
from ..deal import Deal, Phase
from ..events import Announced, Declined, TrumpSet, Turned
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
        self.card = deal.turned = deal.turn_card()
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


def _holders_ace(deal: Deal) -> Card | None:
    robbing = deal.rules.robbing
    return robbing.holders_ace(deal.turned) if robbing and deal.turned else None


class _Holder:
    """The choices of whoever holds the ace, whenever the game offers them."""

    def __init__(self, deal: Deal, robbing: Robbing, ace: Card) -> None:
        self.deal, self.robbing, self.ace = deal, robbing, ace
        self.must = robbing.holder == "must"

    def sits_at(self, seat: int) -> bool:
        return self.ace in self.deal.hands[seat]

    def choices(self, seat: int) -> tuple[Action, ...]:
        robs = tuple(map(Rob, self.deal.hands[seat]))
        return (*robs, Announce()) if self.robbing.may_announce else robs

    def act(self, phase: Phase, action: Rob | Announce) -> None:
        if isinstance(action, Rob):
            phase.check_held(action.discard)
            self.deal.rob(phase.turn, action.discard)
        elif self.robbing.may_announce:
            self.deal.events.append(Announced(phase.turn, self.ace))
        else:
            raise IllegalMoveError("the ace cannot be announced in this game")

    def check_may_decline(self) -> None:
        if self.must:
            duty = "rob or announce it" if self.robbing.may_announce else "rob"
            raise IllegalMoveError(f"you hold the {in_words(self.ace)}, so you must {duty} first")

    def decline(self, seat: int) -> None:
        self.deal.unrobbed = seat, self.ace
        self.deal.demoted = self.robbing.demoted_by_declining(self.ace.suit)


def rob_before_lead(deal: Deal) -> Phase | None:
    robbing, ace = deal.rules.robbing, _holders_ace(deal)
    if robbing and robbing.before_lead and ace:
        return RobbingBeforeLead(deal, _Holder(deal, robbing, ace))
    return None


class RobbingBeforeLead(Phase):
    """Everyone is asked in turn, so that whose turn it is does not give the holder away."""

    name = "rob"
    task = "rob or decline"

    def __init__(self, deal: Deal, holder: _Holder) -> None:
        super().__init__(deal, deal.dealer)
        self.holder = holder
        self._ask_next()

    def _ask_next(self) -> None:
        self.turn = self.deal.rules.table.left_of[self.turn]
        self.legal = (Decline(),)
        if self.holder.sits_at(self.turn):
            choices = self.holder.choices(self.turn)
            self.legal = choices if self.holder.must else (*choices, Decline())

    def apply(self, action: Action) -> bool:
        has_ace = self.holder.sits_at(self.turn)
        if isinstance(action, Rob | Announce):
            if not has_ace:
                raise IllegalMoveError("you have no right to rob: you do not hold the ace")
            self.holder.act(self, action)
            return True
        if type(action) is not Decline:
            raise self.out_of_place(action)
        if has_ace:
            self.holder.check_may_decline()
            self.holder.decline(self.turn)
        self.deal.events.append(Declined(self.turn))
        if self.turn == self.deal.dealer:
            return True
        self._ask_next()
        return False


def rob_in_turn(deal: Deal) -> Phase | None:
    robbing, ace = deal.rules.robbing, _holders_ace(deal)
    if robbing and not robbing.before_lead and ace and any(ace in hand for hand in deal.hands):
        return RobbingInTurn(deal, _Holder(deal, robbing, ace))
    return None


class RobbingInTurn(Playing):
    """The first trick, as far as the ace's holder. To the others it is plain card play."""

    def __init__(self, deal: Deal, holder: _Holder) -> None:
        self.holder = holder
        super().__init__(deal)

    def offer(self) -> None:
        holder = self.holder
        if not holder.sits_at(self.turn):
            super().offer()
            return
        # Playing a card declines, so the penalty already governs that card.
        demoted = holder.robbing.demoted_by_declining(holder.ace.suit)
        self.following = self.deal.rules.following(holder.ace.suit, demoted)
        super().offer()
        self.legal = (*(() if holder.must else self.legal), *holder.choices(self.turn))

    def apply(self, action: Action) -> bool:
        if not self.holder.sits_at(self.turn):
            return super().apply(action)
        if isinstance(action, Rob | Announce):
            self.holder.act(self, action)
            return True
        if type(action) is not Play:
            raise self.out_of_place(action)
        self.check_held(action.card)
        self.holder.check_may_decline()
        if action.card not in self.cards:
            raise self.refusal(action.card)
        self.holder.decline(self.turn)
        self.play(action.card)
        return True
