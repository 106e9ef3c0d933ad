"""Moves that are plainly worse than another, whatever a sample of deals may say."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from ...cards import Card
from ...engine.actions import PLAYS, Action, Discard, NameTrump, Play, Rob
from ...engine.view import View, following, nameable, playable
from ...rules.ranking import Order
from ...rules.scoring import PlayedHand
from ...terms import TRICKS
from ..hand_strength import worth_keeping
from ..match_chances import match_chances
from .payoff import Move


def undominated(view: View, moves: Iterable[Move]) -> list[Move]:
    return [move for move in moves if not any(_betters(view, move))]


def bettered(view: View, move: Action) -> Action:
    """The move itself, or else one that is plainly better and has no such better of its own."""
    while better := next(_betters(view, move), None):
        move = better
    return move


def _betters(view: View, move: Action) -> Iterator[Action]:
    match move:
        case NameTrump(suit):
            yield from (
                NameTrump(each) for each in nameable(view) if _is_better_suit(view, each, suit)
            )
        case Discard():
            yield from filter(view.legal_actions().__contains__, _better_discards(view, move))
        case Rob(given) if view.trump:
            order = view.rules.following(view.trump).order
            yield from (Rob(card) for card in view.hand if _outranks(order, given, card))
        case Play(card) if view.trick:
            yield from (PLAYS[each] for each in playable(view) if _would_do(view, each, card))


def _outranks(order: Order, card: Card, other: Card) -> bool:
    comparable = order.is_trump(card) or order.suit_of[card] == order.suit_of[other]
    return comparable and order.power[card] > order.power[other]


def _is_better_suit(view: View, suit: str, other: str) -> bool:
    """Better trump for trump, and with as many top cards left in the other suits."""
    cards = view.hand + view.kiddie

    def holding(trump: str) -> tuple[list[int], int]:
        order = view.rules.following(trump).order
        places = [place for place, card in enumerate(order.trumps) if card in cards]
        return places, sum(card in worth_keeping(order) for card in cards) - len(places)

    (ours, our_tops), (theirs, their_tops) = holding(suit), holding(other)
    as_high = len(ours) >= len(theirs) and all(a <= b for a, b in zip(ours, theirs, strict=False))
    return as_high and ours != theirs and our_tops >= their_tops


def _better_discards(view: View, move: Discard) -> Iterator[Discard]:
    assert view.trump is not None
    order, thrown = view.rules.following(view.trump).order, set(move.cards)
    for card in move.cards:
        for kept in view.hand:
            if kept not in thrown and _outranks(order, card, kept):
                yield Discard(thrown ^ {card, kept})
        if order.is_trump(card):
            yield Discard(thrown - {card})


def _would_do(view: View, lower: Card, card: Card) -> bool:
    """Whether a lower card of the same suit leaves the trick just as this one does."""
    order, trick = following(view).order, view.trick
    if order.suit_of[lower] != order.suit_of[card] or not _outranks(order, card, lower):
        return False
    # These do more than play to the trick: one shows a partner, and the other scores.
    so_far = PlayedHand((), best_is_top=card is order.trumps[0])
    may_score = order.is_trump(card) and view.rules.scoring.bonus_comes_with_its_trick(so_far)
    if view.called in (card, lower) or may_score:
        return False
    both_lose = order.winner((*trick, card)) < len(trick)
    both_win = order.winner((*trick, lower)) == len(trick) == view.rules.players - 1
    return (both_lose or both_win) and _wants_tricks(view)


def _wants_tricks(view: View) -> bool:
    """A house rule, or a score to be avoided, can make a high card a burden."""
    match, side = match_chances(view), view.side
    bidder = None if view.bidder is None else view.teams.side(view.bidder)
    rival = (side + 1) % view.rules.sides if bidder is None or bidder == side else bidder
    for best_trump in (side, rival):
        worths = []
        for tricks in range(TRICKS + 1):
            winners = (side,) * tricks + (rival,) * (TRICKS - tricks)
            hand = PlayedHand(
                winners, best_trump, bidder, view.contract, trump=view.trump, partner=view.partner
            )
            worths.append(match.result(hand).worths[side])
        if any(more < fewer - 1e-9 for fewer, more in pairwise(worths)):
            return False
    return True
