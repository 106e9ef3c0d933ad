"""What a player is asked. How to answer is for each client to add."""

from collections.abc import Sequence

from ..cards import SUIT_NAMES, Style
from ..engine.actions import Action, Bid, Look, NameTrump, Pass
from ..engine.discards import Discards
from ..engine.view import View, may_rob, playable

DEALING = "Your deal. Choose packets that add up to five"
NAMING_TRUMP = "Name trump"
TRUMPS_ARE_KEPT = "Trumps must be kept."
CALLING = "Call a card that you do not hold, for a partner."


def option(action: Action) -> str:
    if type(action) is NameTrump:
        return SUIT_NAMES[action.suit]
    return action.bid if type(action) is Bid else str(action)


def bidding(view: View, names: Sequence[str]) -> str:
    actions, high = view.legal_actions(), ""
    if view.bidder is not None:
        partner = ", your partner," * view.teams.together(view.seat, view.bidder)
        high = f"{names[view.bidder]}{partner} has the high bid, {view.contract}. "
    if Look() in actions:
        return f"{high}Your cards are face down. Look, or bid blind"
    if Pass() not in actions:
        return "The others passed, so as dealer you must bid"
    if not any(type(action) is Bid for action in actions):
        return f"{high}No {'higher ' * bool(high)}bid is open to you"
    return f"{high}Bid the points you expect to take, or pass"


def discarding(view: View, discards: Discards) -> str:
    fewest, most = len(view.hand) - discards.most, len(view.hand) - discards.fewest
    return f"Discard, keeping {f'{fewest} to {most}' if fewest < most else most}"


def turned(view: View, style: Style) -> str:
    assert view.turned is not None
    no_ace = " You do not hold the ace." * (not may_rob(view))
    return f"The {style.card(view.turned)} is turned.{no_ace}"


def jinking(view: View) -> str:
    return f"The pool of {view.pool} is yours."


def playing(view: View, style: Style) -> str:
    text = f"Your play, to the {style.card(view.led)}." if view.led else "Your lead."
    if view.called in view.hand:
        return f"{text} You are the partner: you hold the called card."
    if view.turned is None or not may_rob(view):
        return text
    if not playable(view):
        return f"You hold the ace of trumps, and must rob the {style.card(view.turned)}."
    return f"{text} With the ace of trumps you may first rob the {style.card(view.turned)}."
