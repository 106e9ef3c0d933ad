"""Which cards may be played to a trick: following suit, trumping in and reneging."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ..cards import SUIT_NAMES, Card, in_words, mentioned
from ..config.schema.settings import Settings
from ..words import listed
from . import Reason
from .ranking import Order

ACE_OF_HEARTS = Card("AH")


class Duty(NamedTuple):
    """A hand with any card of `obliging` must play one of `allowed`."""

    kind: Literal["none", "follow-suit", "follow-trump", "trump-when-void", "play-a-heart"]
    obliging: frozenset[Card]
    allowed: frozenset[Card]
    once_beaten: frozenset[Card] = frozenset()  # These oblige too, if the trick has a higher card.


_NO_CARDS = frozenset[Card]()


class Following:
    """The duties that each lead sets, in order.

    The first that a hand can be held to binds it, and a hand that can be held to none plays what it
    likes. The referee, the bots and the search kernel all read this one table.
    """

    def __init__(self, settings: Settings, order: Order) -> None:
        self.order, self._play = order, settings.play
        trumps = order.trump_set
        self.trump_in = trumps & _cards(privileged(settings, settings.play.trump_in), order)
        self.renege = trumps & _cards(privileged(settings, settings.play.renege), order)
        self.renege -= {order.demoted}
        no_duty = (Duty("none", frozenset(), frozenset(order.power)),)
        self.duties = {led: (*self._of_a_trump(led),) or no_duty for led in order.trumps}
        for suit in map(frozenset, order.off_suits.values()):
            self.duties |= dict.fromkeys(suit, (*self._of_an_off_suit(suit),) or no_duty)

    def _of_a_trump(self, led: Card) -> Iterator[Duty]:
        play, order, trumps = self._play, self.order, self.order.trump_set
        if not play.follow_trump:
            return
        spared = self.renege - {led}
        if play.renege_unless != "never":
            spared = frozenset(card for card in spared if order.power[card] > order.power[led])
        once_beaten = spared if play.renege_unless == "higher-played" else frozenset()
        yield Duty("follow-trump", trumps - spared, trumps, once_beaten)
        if play.hearts_on_the_ace and led is ACE_OF_HEARTS and order.trump != led.suit:
            if spared:  # A player who reneges is not held to the hearts.
                yield Duty("none", spared, frozenset(order.power))
            hearts = frozenset(order.off_suits[led.suit])
            yield Duty("play-a-heart", hearts, hearts)

    def _of_an_off_suit(self, suit: frozenset[Card]) -> Iterator[Duty]:
        trumps = self.order.trump_set
        if self._play.follow_off_suit:
            yield Duty("follow-suit", suit, suit | self.trump_in)
        if self._play.trump_when_void:
            yield Duty("trump-when-void", trumps - self.renege, trumps)

    def obliging(self, duty: Duty, trick: Sequence[Card]) -> frozenset[Card]:
        """The cards that hold a hand to this duty, once these have been played to the trick."""
        if not duty.once_beaten:
            return duty.obliging
        power = self.order.power
        highest = max(map(power.__getitem__, trick))
        return duty.obliging | {card for card in duty.once_beaten if power[card] < highest}

    def binding(self, hand: Sequence[Card], trick: Sequence[Card]) -> Duty | None:
        for duty in self.duties[trick[0]] if trick else ():
            if not self.obliging(duty, trick).isdisjoint(hand):
                return duty
        return None

    def legal(self, hand: Sequence[Card], trick: Sequence[Card]) -> Sequence[Card]:
        """`trick` is the cards played to it so far, the lead first."""
        if len(hand) == 1 or (duty := self.binding(hand, trick)) is None:
            return hand
        allowed, cards = duty.allowed, []
        for card in hand:
            if card in allowed:
                cards.append(card)
        return cards

    def shown_to_lack(self, card: Card, trick: Sequence[Card]) -> frozenset[Card]:
        """What a player cannot hold, having played this card to that trick.

        Only breaking a duty proves a void. Trumping in or reneging proves nothing more.
        """
        lacks = _NO_CARDS
        for duty in self.duties[trick[0]]:
            if card in duty.allowed:
                break
            lacks |= self.obliging(duty, trick)
        return lacks

    def why(self, card: Card, hand: Sequence[Card], trick: Sequence[Card]) -> Reason:
        """Why this card of the hand may, or may not, be played."""
        if not trick:
            return Reason("any card may be led")
        duty = self.binding(hand, trick)
        if duty is None or duty.kind == "none":
            return self._why_free(card, hand, trick[0])
        held = [each for each in hand if each in self.obliging(duty, trick)]
        suit, is_allowed = SUIT_NAMES.get(trick[0].suit), card in duty.allowed
        match duty.kind:
            case "follow-suit":
                return self._why_following_suit(card, duty, trick[0])
            case "follow-trump":
                return _FOLLOWS_TRUMP if is_allowed else self._why_forced(held, trick[0])
            case "trump-when-void":
                text = f"{suit} were led and you have none, so you must trump"
                return Reason(text, "play.trump_when_void")
            case "play-a-heart":
                text = "the ace of hearts was led and you have no trump, so you must play a heart"
                return Reason(text, "play.hearts_on_the_ace")

    def _why_free(self, card: Card, hand: Sequence[Card], led: Card) -> Reason:
        """Why any card of this hand will do."""
        play, trumps = self._play, [each for each in hand if self.order.is_trump(each)]
        if self.order.is_trump(led):
            if not play.follow_trump:
                return Reason("any card may go on a trump lead", "play.follow_trump")
            if card in trumps:
                return _FOLLOWS_TRUMP
            if not trumps:
                nor = ", nor any heart" if self.duties[led][-1].kind == "play-a-heart" else ""
                return Reason(f"a trump was led and you have none{nor}, so any card will do")
            lead = "any trump lead" if play.renege_unless == "never" else "a lower trump lead"
            text = f"you may renege: {_named(trumps)} may be held back from {lead}"
            return Reason(text, "play.renege")
        if not play.follow_off_suit:
            return Reason("any card may go on an off-suit lead", "play.follow_off_suit")
        text = f"you have no {SUIT_NAMES[led.suit]}, so any card will do"
        if play.trump_when_void and trumps:
            text += f": {_named(trumps)} may renege, and so need not trump"
            return Reason(text, "play.trump_when_void")
        if always := [each for each in hand if each.suit == led.suit]:
            text += f" ({_named(always)} counts as a trump)"
        return Reason(text, "ranking.top_trumps" if always else None)

    def _why_forced(self, forced: Sequence[Card], led: Card) -> Reason:
        setting = "play.renege"
        if forced == [self.order.demoted]:
            because = f"{_named(forced)} lost any right to renege by not robbing"
        elif not self.renege and self.order.demoted is None:
            because = "no card may renege in this game"
        elif not self.renege.issuperset(forced):
            because = f"{_named([c for c in forced if c not in self.renege])} may not renege"
        elif self._play.renege_unless == "higher-played":
            because = f"{_named(forced)} may not renege once a higher trump is in the trick"
            setting = "play.renege_unless"
        else:
            because = f"{_named(forced)} may renege only when a lower trump is led"
        text = f"the {in_words(led)} is a trump lead, so you must play a trump: {because}"
        return Reason(text, setting)

    def _why_following_suit(self, card: Card, duty: Duty, led: Card) -> Reason:
        suit = SUIT_NAMES[led.suit]
        if card in duty.obliging:
            return Reason(f"it follows suit: {suit} were led")
        if card in self.trump_in:
            return Reason("this trump may be played even when you can follow", "play.trump_in")
        if not self.trump_in:
            what = "follow suit"
        elif len(self.trump_in) == len(self.order.trumps):
            what = "follow suit or play a trump"
        else:
            trumps = [each for each in self.order.trumps if each in self.trump_in]
            what = f"follow suit, or trump with {_named(trumps, 'or')}"
        return Reason(f"{suit} were led and you have one, so you must {what}", "play.trump_in")


_FOLLOWS_TRUMP = Reason("a trump was led, and any trump follows it")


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
