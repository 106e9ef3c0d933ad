"""Which cards may be played to a trick: following suit, trumping in and reneging."""

from collections.abc import Sequence
from typing import Literal

from ..cards import SUIT_NAMES, Card, in_words, mentioned
from ..config.schema.settings import Settings
from ..words import listed
from . import Reason
from .ranking import Order


class Following:
    """The duty to follow, as two sets for each lead.

    A hand with any card of `obliging[led]` must play one of `allowed[led]`. Any other hand
    plays what it likes. The referee, the bots and the search kernel all read these two tables.
    """

    def __init__(self, settings: Settings, order: Order) -> None:
        self.order = order
        trumps = order.trump_set
        self.trump_in = trumps & _cards(privileged(settings, settings.play.trump_in), order)
        self.renege = trumps & _cards(privileged(settings, settings.play.renege), order)
        self.renege -= {order.demoted}
        self.off_suit_is_followed = settings.play.follow_off_suit
        self.obliging: dict[Card, frozenset[Card]] = {}
        self.allowed: dict[Card, frozenset[Card]] = {}
        for led in order.trumps:
            above = {card for card in self.renege if order.power[card] > order.power[led]}
            self.obliging[led], self.allowed[led] = trumps - above, trumps
        no_duty = frozenset[Card](), frozenset(order.power)
        for suit in map(frozenset, order.off_suits.values()):
            duty = (suit, suit | self.trump_in) if self.off_suit_is_followed else no_duty
            for led in suit:
                self.obliging[led], self.allowed[led] = duty

    def legal(self, hand: Sequence[Card], led: Card | None) -> Sequence[Card]:
        if led is None or len(hand) == 1 or self.obliging[led].isdisjoint(hand):
            return hand
        allowed, cards = self.allowed[led], []
        for card in hand:
            if card in allowed:
                cards.append(card)
        return cards

    def why(self, card: Card, hand: Sequence[Card], led: Card | None) -> Reason:
        """Why this card of the hand may, or may not, be played."""
        if led is None:
            return Reason("any card may be led")
        if self.order.is_trump(led):
            return self._on_a_trump(card, hand, led)
        return self._on_an_off_suit(card, hand, led)

    def _on_a_trump(self, card: Card, hand: Sequence[Card], led: Card) -> Reason:
        if self.order.is_trump(card):
            return Reason("a trump was led, and any trump follows it")
        held = [each for each in hand if self.order.is_trump(each)]
        forced = [each for each in held if each in self.obliging[led]]
        if not held:
            return Reason("a trump was led and you have none, so any card will do")
        if not forced:
            text = f"you may renege: {_named(held)} may be held back from a lower trump lead"
            return Reason(text, "play.renege")
        if forced == [self.order.demoted]:
            because = f"{_named(forced)} lost any right to renege by not robbing"
        elif not self.renege and self.order.demoted is None:
            because = "no card may renege in this game"
        elif all(each in self.renege for each in forced):
            because = f"{_named(forced)} may renege only when a lower trump is led"
        else:
            because = f"{_named([c for c in forced if c not in self.renege])} may not renege"
        text = f"the {in_words(led)} is a trump lead, so you must play a trump: {because}"
        return Reason(text, "play.renege")

    def _on_an_off_suit(self, card: Card, hand: Sequence[Card], led: Card) -> Reason:
        suit = SUIT_NAMES[led.suit]
        if not self.off_suit_is_followed:
            return Reason("any card may go on an off-suit lead", "play.follow_off_suit")
        if self.obliging[led].isdisjoint(hand):
            text = f"you have no {suit}, so any card will do"
            if always := [each for each in hand if each.suit == led.suit]:
                text += f" ({_named(always)} counts as a trump)"
            return Reason(text, "ranking.top_trumps" if always else None)
        if card in self.obliging[led]:
            return Reason(f"it follows suit: {suit} were led")
        if card in self.trump_in:
            return Reason("this trump may be played even when you can follow", "play.trump_in")
        if not self.trump_in:
            duty = "follow suit"
        elif len(self.trump_in) == len(self.order.trumps):
            duty = "follow suit or play a trump"
        else:
            trumps = [each for each in self.order.trumps if each in self.trump_in]
            duty = f"follow suit, or trump with {_named(trumps, 'or')}"
        return Reason(f"{suit} were led and you have one, so you must {duty}", "play.trump_in")


def privileged(
    settings: Settings, value: Sequence[str] | Literal["any", "top-trumps"]
) -> Sequence[str] | None:
    """The cards and ranks that `play.renege` or `play.trump_in` lists; None for any trump."""
    if value == "any":
        return None
    return settings.ranking.top_trumps if value == "top-trumps" else value


def _cards(mentions: Sequence[str] | None, order: Order) -> set[Card]:
    if mentions is None:
        return set(order.trumps)
    return {mentioned(mention, order.trump) for mention in mentions}


def _named(cards: Sequence[Card], last: str = "and") -> str:
    return listed((f"the {in_words(card)}" for card in cards), last)
