"""A move, and what can be said for it in players' words, from one seat's view alone."""

from typing import NamedTuple

from ..cards import SUIT_NAMES, Card, in_words
from ..engine.actions import (
    Action,
    Announce,
    Bid,
    Call,
    DealIn,
    Decline,
    Discard,
    Hold,
    Jink,
    Look,
    NameTrump,
    Pass,
    Play,
    Rob,
    Stop,
)
from ..engine.view import View, following, player_at
from ..words import counted
from .hand_strength import best_suit
from .memory import Memory, shares
from .options import OPTIONS


class Advice(NamedTuple):
    action: Action
    reason: str  # A lower-case clause.


def advice(view: View, action: Action) -> Advice:
    return Advice(action, _reason(view, action))


def _reason(view: View, action: Action) -> str:
    if len(view.legal_actions()) == 1:
        return "it is the only move open to you"
    match action:
        case DealIn():
            return "the packets change no odds, and this is the usual way"
        case Pass():
            return _for_passing(view)
        case Look():
            return "the score does not call for a gamble on cards that you have not seen"
        case Bid() if not view.hand:
            return "you are so far behind that this gamble is your best chance of the match"
        case Call(card):
            is_trump = view.trump is not None and card in view.rules.trumps(view.trump)
            kind = "one of the best trumps" if is_trump else "a card"
            return f"the {in_words(card)} is {kind} that you lack, so its holder can help you"
        case Announce():
            return "the turned card is no better than any of yours"
        case Jink():
            return "your cards are good enough for every trick that is left"
        case Stop():
            return "one lost trick would cost you the pool, and a card still out could take it"
        case Bid() | Hold():
            holding = _trumps_held(view, best_suit(view.rules, view.hand + view.kiddie))
            if Pass() not in view.legal_actions():
                return f"the dealer must bid, and {holding}"
            if type(action) is Hold:
                return f"holding takes the bid without raising it, and {holding}"
            return f"{holding}, which is worth the risk at this score"
        case NameTrump(suit):
            return _trumps_held(view, suit)
        case Discard(cards):
            return _for_discarding(view, cards)
        case Rob(card):
            assert view.turned is not None
            return f"the {in_words(view.turned)} is a trump, and you can spare the {in_words(card)}"
        case Decline():
            return "your hand is better as it is"
        case Play(card):
            return _for_following(view, card) if view.trick else _for_leading(view, card)
        case _:
            option = OPTIONS.get(type(action))
            return option.reason if option else "it is the usual choice"


def _trumps(view: View, suit: str) -> list[Card]:
    """With those of a kiddie that lies face up."""
    cards = view.hand + view.kiddie
    return [card for card in view.rules.following(suit).order.trumps if card in cards]


def _trumps_held(view: View, suit: str) -> str:
    trumps = _trumps(view, suit)
    if not trumps:
        return f"your high cards in other suits stay high with {SUIT_NAMES[suit]} as trump"
    best = f"{', headed by' if len(trumps) > 1 else ','} the {in_words(trumps[0])}"
    return f"{SUIT_NAMES[suit]} would give you {counted(len(trumps), 'trump')}{best}"


def _for_passing(view: View) -> str:
    if view.bidder is None:
        return "at this score, the hand is not worth the risk of being set"
    if view.teams.together(view.bidder, view.seat):
        return "your partner has the bid, and taking it away would gain too little"
    return f"you stand to do better defending against {view.contract} than taking the bid"


def _for_discarding(view: View, cards: tuple[Card, ...]) -> str:
    assert view.trump is not None
    trumps = [card for card in _trumps(view, view.trump) if card not in cards]
    others = len(view.hand) - len(cards) - len(trumps)
    if not cards:
        return "the draw is unlikely to better any of these cards"
    if not trumps:
        return "with no trump to keep, your best forecast is the draw"
    rest = f" and the best {'card' if others == 1 else 'cards'} of the rest" if others else ""
    return f"it keeps {counted(len(trumps), 'trump')}{rest}"


def _is_highest_left(view: View, card: Card) -> bool:
    tables = following(view)
    suit_of, power = tables.order.suit_of, tables.order.power
    unseen = Memory(view, tables).unseen
    return not any(suit_of[each] == suit_of[card] and power[each] > power[card] for each in unseen)


def _for_leading(view: View, card: Card) -> str:
    order = following(view).order
    if order.is_trump(card):
        if _is_highest_left(view, card):
            return "no trump still out can beat it, and it draws the others' trumps"
        return "leading a trump draws the others' trumps"
    if _is_highest_left(view, card):
        return f"it is the highest {SUIT_NAMES[card.suit][:-1]} left, so only a trump beats it"
    if any(map(order.is_trump, view.hand)):
        return "it saves your trumps for later tricks"
    return "you have no trump, and this is the card you can best spare"


def _for_following(view: View, card: Card) -> str:
    tables, rules = following(view), view.rules
    order, led = tables.order, view.trick[0]
    ours = view.teams.together(player_at(view, order.winner(view.trick)), view.seat)
    if order.winner((*view.trick, card)) == len(view.trick):
        if len(view.trick) == rules.players - 1:
            return "it takes the trick, and you have the next lead"
        if order.is_trump(card) and _is_highest_left(view, card):
            return "no trump still out can beat it, so it makes sure of the trick"
        if ours:
            return "your partner's card could easily be beaten, and this one is harder to beat"
        return "it beats the cards played so far, so it will cost a better one to take the trick"
    if order.is_trump(led) and not order.is_trump(card) and (held := _trumps(view, order.trump)):
        right = "may renege" if rules.model.play.follow_trump else "need not follow"
        return f"you {right}, which saves the {in_words(held[0])} for a later trick"
    if ours:
        return "your partner is winning the trick, so save your better cards"
    if rules.pool and shares(view, Memory(view))[player_at(view, order.winner(view.trick))] > 0.5:
        return "that card already keeps the trick from the leader, which helps to spoil the hand"
    legal = tables.legal(view.hand, view.trick)
    if any(order.winner((*view.trick, each)) == len(view.trick) for each in legal):
        return "your better cards are worth more in a later trick than in this one"
    return "you cannot take the trick, so play the card you can best spare"
