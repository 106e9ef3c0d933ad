from typing import assert_never

from ..cards import SUIT_NAMES, Card, Style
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
from ..engine.discards import Discards
from ..engine.view import View, may_rob, why_card
from ..words import listed
from .questions import TRUMPS_ARE_KEPT


def describe(action: Action, style: Style) -> str:
    """A move as something to do: `play the five of hearts`."""
    match action:
        case Play(played):
            return f"play the {style.card(played)}"
        case Rob(discard):
            return f"rob, discarding the {style.card(discard)}"
        case Discard(cards):
            named = listed(map(style.card, cards)) if style is Style.WORDS else style.cards(cards)
            return f"discard {named}" if cards else "keep them all"
        case NameTrump(suit):
            return f"name {SUIT_NAMES[suit]}"
        case Decline():
            return "do not rob"
        case Call(card):
            return f"call for the {style.card(card)}"
        case Look():
            return "look at your cards"
        case Announce():
            return "announce the ace"
        case Stop():
            return "stop, and take the pool"
        case DealIn() | Bid() | Pass() | Hold() | Jink():
            return str(action)
        case _:
            assert_never(action)


def about_card(view: View, card: Card, style: Style) -> str:
    """How a card ranks, and whether this seat may play it now."""
    rules, name = view.rules, style.card(card)
    if card not in rules.deck:
        return f"There is no {name} in this game."
    if view.trump is None:
        suits = [suit for suit in SUIT_NAMES if card in rules.trumps(suit)]
        where = "whatever is trump" if len(suits) > 1 else f"if {SUIT_NAMES[suits[0]]} are trump"
        return f"The {name} is trump number {rules.trumps(suits[0]).index(card) + 1} {where}."
    order = rules.following(view.trump, view.demoted).order
    suit = order.trumps if order.is_trump(card) else order.off_suits[card.suit]
    kind = "trumps" if order.is_trump(card) else SUIT_NAMES[card.suit]
    rank = f"The {name} ranks {suit.index(card) + 1} of {len(suit)} {kind}."
    actions = view.legal_actions()
    if isinstance(actions, Discards) and card in view.hand and card not in actions.may_go:
        return f"{TRUMPS_ARE_KEPT} {rank}"
    if view.phase != "play" or card not in view.hand or view.turn != view.seat:
        return rank
    if not any(type(action) is Play for action in actions):
        return f"{rank} You must rob before you play."
    why = why_card(view, card)
    return f"You may{'' if Play(card) in actions else ' not'} play it: {why.text}. {rank}"


def rob_warning(view: View, action: Action) -> str | None:
    """What to warn of before giving up the rob, or robbing with the ace itself."""
    robbing = view.rules.robbing
    if robbing and view.trump and action == Rob(robbing.ace(view.trump)):
        return "That throws away the ace of trumps itself."
    if robbing is None or not may_rob(view) or view.turned is None or not view.turned.suit:
        return None
    if not isinstance(action, Play | Decline) or robbing.holders_ace(view.turned) is None:
        return None
    prize = "take the pool" if view.rules.pool else "go out"
    cost = {
        "none": "",
        "lowest-trump": ", and makes your ace the lowest trump",
        "cannot-win": f", and your side cannot then {prize} on this hand",
    }[robbing.penalty]
    return f"{'Playing now' if type(action) is Play else 'That'} gives up your chance to rob{cost}."
