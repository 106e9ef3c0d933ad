"""The moves that only some tables have, and the `standard` bot's judgement of each.

Such a move is offered beside a turn's usual moves, or on a turn of its own.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ..engine import actions
from ..engine.actions import Action, Discards
from ..engine.view import View
from .hand_strength import best_first, best_suit, strength
from .sound_bids import partner_has_the_bid

LONG_IN_TRUMPS = 4
# Strengths: of a middling hand once trump is known, and of one worth a bid in its best suit.
FAIR_HAND, BIDDING_HAND = 0.85, 1.5
TOP_CARD = 0.57  # The mean strength of one trump.


class Option(NamedTuple):
    is_wanted: Callable[[View], bool]
    reason: str  # Why, if it is: a lower-case clause.
    best: Callable[[View], Action] | None = None  # Where there are several moves of the kind.


def _can_draw_trumps(view: View) -> bool:
    """Playing last is worth more, unless the bidder is alone, with the top trump and length."""
    assert view.trump is not None
    order = view.rules.following(view.trump).order
    trumps = order.trump_set.intersection(view.hand)
    is_alone = view.rules.sides == view.rules.players and view.called is None
    return is_alone and order.trumps[0] in trumps and len(trumps) >= LONG_IN_TRUMPS


def _is_poor(view: View) -> bool:
    """With no face card a hand may still have the five, or a partner who has bid."""
    rules = view.rules
    if view.trump:
        return strength(rules.following(view.trump).order, view.hand) < FAIR_HAND
    if partner_has_the_bid(view):
        return False
    cards = view.hand + view.kiddie
    return strength(rules.following(best_suit(rules, cards)).order, cards) < BIDDING_HAND


def _is_one_low_card(view: View) -> bool:
    """A card off the top is a trump too, and may well be a better one."""
    return (
        strength(view.rules.following(best_suit(view.rules, view.hand)).order, view.hand) < TOP_CARD
    )


def _least_missed(view: View) -> actions.Dig:
    assert view.trump is not None
    spare = [card for card in view.hand if card is not view.called]
    return actions.Dig(best_first(view.rules.following(view.trump).order, spare)[-1])


def _has_a_plain_card(view: View) -> bool:
    assert view.trump is not None
    return not view.rules.following(view.trump).order.is_trump(_least_missed(view).discard)


OPTIONS: dict[type[Action], Option] = {
    actions.Lead: Option(_can_draw_trumps, "your trumps are long enough to draw the others'"),
    actions.PassLead: Option(
        lambda view: True, "playing last, you can take the trick cheaply or let it go"
    ),
    actions.ThrowIn: Option(_is_poor, "a new deal is likely to suit your side better"),
    # Any five cards have two of a suit, and the kiddie is added to those in any case.
    actions.GoOnKiddie: Option(lambda view: False, "these five cards give you nothing to build on"),
    actions.GoOnTop: Option(_is_one_low_card, "the kiddie has no more than one low trump for you"),
    actions.Dig: Option(
        _has_a_plain_card, "any trump is likely to do more than that card", _least_missed
    ),
}


def on_offer(view: View) -> list[Action]:
    """The best of each kind that is on offer."""
    legal, found = view.legal_actions(), []
    for move in () if type(legal) is Discards else legal:
        if option := OPTIONS.get(type(move)):
            found.append(option.best(view) if option.best else move)
    return [*dict.fromkeys(found)]


def without_options(view: View) -> View:
    return replace(view, _legal=tuple(it for it in view.legal_actions() if type(it) not in OPTIONS))
