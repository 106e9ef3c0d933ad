"""A move, and what can be said for it in players' words, from one seat's view alone."""

from collections.abc import Mapping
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
from .bid_coach import bid_odds
from .hand_strength import best_suit
from .memory import Memory, shares
from .options import OPTIONS
from .sound_bids import (
    SOUND,
    TOP_TRUMPS,
    goes_out_by_making,
    has_something_to_bid,
    partner_has_the_bid,
    rivals_would_go_out,
)
from .standard.bidding import contract_of


class Advice(NamedTuple):
    action: Action
    reason: str  # A lower-case clause.


def advice(view: View, action: Action, making: Mapping[Action, float] | None = None) -> Advice:
    """`making` is the chance of each open bid, if it has been worked out."""
    if len(view.legal_actions()) == 1:
        return Advice(action, "it is the only move open to you")
    if view.hand and isinstance(action, Bid | Hold | Pass):
        making = bid_odds(view, by_search=False).making if making is None else making
        said = (
            _for_bidding(view, action, making) if action in making else _for_passing(view, making)
        )
        return Advice(action, said)
    return Advice(action, _reason(view, action))


def _reason(view: View, action: Action) -> str:
    match action:
        case DealIn():
            return "the packets change no odds, and this is the usual way"
        case Look():
            return "the score does not call for a gamble on cards that you have not seen"
        case Bid():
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
        case NameTrump(suit) if _trumps(view, suit):
            return f"you have {_holding(view, suit)}"
        case NameTrump(suit):
            return f"your high cards in other suits stay high with {SUIT_NAMES[suit]} as trump"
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


def _holding(view: View, suit: str = "") -> str:
    """`3 trumps in hearts, headed by the five and the jack`. By default, in its best suit."""
    suit = suit or best_suit(view.rules, view.hand + view.kiddie)
    trumps, tops = _trumps(view, suit), view.rules.trumps(suit)[:TOP_TRUMPS]
    if len(trumps) == 1:
        return f"the {in_words(trumps[0])}"
    best = [in_words(it).removesuffix(f" of {SUIT_NAMES[suit]}") for it in trumps if it in tops]
    headed = f", headed by the {' and the '.join(best[:2])}" if best else ""
    return f"{counted(len(trumps), 'trump')} in {SUIT_NAMES[suit]}{headed}"


def _for_bidding(view: View, call: Action, making: Mapping[Action, float]) -> str:
    bid, is_sound = contract_of(view, call), making[call] >= SOUND
    have = f"you have {_holding(view)}"
    assert bid is not None
    if rivals_would_go_out(view):
        return f"they go out if they make their {view.contract}, so take the bid away from them"
    if goes_out_by_making(view, view.seat, bid):
        return f"{have}, and making {bid} wins the match"
    if Pass() not in view.legal_actions():
        return f"the dealer must bid, and {have}"
    if partner_has_the_bid(view):
        return f"{have}, which is good enough to take the bid from your partner"
    if type(call) is Hold:
        return f"{have}, and holding takes the bid without raising it"
    if call != next(iter(making)):
        return f"{have}, so bid high enough that it is hard to take from you"
    if is_sound:
        return f"{have}, which is a sound {bid}"
    instead = f"their {view.contract}" if view.contract else "the bid cheaply"
    return f"{have}, so {bid} is a risk, but better than letting them have {instead}"


def _for_passing(view: View, making: Mapping[Action, float]) -> str:
    if partner_has_the_bid(view):
        return "your partner has the bid, and your cards will do more good in helping to make it"
    if not making:
        return "no bid is open to you"
    lowest, chance = next((contract_of(view, call), it) for call, it in making.items())
    if rivals_would_go_out(view):
        return f"you have more hope of setting their {view.contract} than of gaining by {lowest}"
    if not has_something_to_bid(view):
        return "with no top trump and no three of a suit, you have nothing to bid on"
    if chance < 0.5:
        return f"you would be set at {lowest} more often than not"
    if view.contract:
        return f"you do better to defend against their {view.contract} than to risk {lowest}"
    return f"you have only {_holding(view)}, so see what the others bid"


def _for_discarding(view: View, cards: tuple[Card, ...]) -> str:
    assert view.trump is not None
    trumps = [card for card in _trumps(view, view.trump) if card not in cards]
    others = len(view.hand) - len(cards) - len(trumps)
    if not cards:
        return "the draw is unlikely to better any of these cards"
    if not trumps:
        return "with no trump to keep, your best hope is the draw"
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
