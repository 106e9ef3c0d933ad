"""Reading a move from text: `bid 20`, `play 5H`, or just `20` and `five of hearts`."""

import re
from collections.abc import Sequence
from typing import assert_never

from ..cards import RANKS, Card, in_words, read_mentions
from ..errors import AmbiguousMoveError, IllegalMoveError, UnreadableError
from ..words import listed, quoted
from .actions import (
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
from .view import PhaseName

_WORDS: dict[str, Action] = {
    str(action): action
    for action in (Pass(), Hold(), Look(), Decline(), Announce(), Jink(), Stop())
}
_VERBS = {
    "deal": "the packets",
    "bid": "the bid",
    "trump": "the suit",
    "discard": 'the cards to throw, or "none"',
    "keep": 'the cards to keep, or "all"',
    "rob": "the card to discard",
    "call": "the card that your partner is to hold",
    "play": "the card",
}


def read_move(text: str, phase: PhaseName, hand: Sequence[Card]) -> Action:
    """The action meant. With no verb, the phase supplies one. Legality is not judged here."""
    words = text.split()
    if not words:
        raise UnreadableError("no move was given")
    verb = words[0].lower()
    if len(words) == 1 and verb in _WORDS:
        return _WORDS[verb]
    verb, rest = (verb, words[1:]) if verb in _VERBS else (_verb_of(phase), words)
    detail = " ".join(rest)
    if not detail:
        raise UnreadableError(f'after "{verb}", give {_VERBS.get(verb, "a move")}')
    match verb:
        case "deal":
            if not re.fullmatch(r"[0-9]{1,2}(?:(?:[ ,+-]|and|then)+[0-9]{1,2})*", detail):
                raise UnreadableError(f"{quoted(detail)} is not a way to deal; try 3 2")
            return DealIn(map(int, re.findall("[0-9]+", detail)))
        case "bid":
            return Bid(detail)
        case "trump":
            return NameTrump(detail)
        case "discard":
            return Discard(_some(detail, hand))
        case "keep":
            kept = _some(detail, hand)
            # A card that is not held goes in the discard, for the referee to refuse by name.
            return Discard(set(hand).symmetric_difference(kept))
        case "call":
            return Call(detail)
        case "jink":
            raise UnreadableError(f'{quoted(text)} is not a move now: say "jink" or "stop"')
        case "rob":
            return Rob(read_held(detail, hand))
        case _:
            return Play(read_held(detail, hand))


def _verb_of(phase: PhaseName) -> str:
    match phase:
        case "deal" | "bid" | "trump" | "discard" | "call" | "rob" | "play" | "jink":
            return phase
        case "over":
            raise IllegalMoveError("the match is over")
        case _:
            assert_never(phase)


def read_held(text: str, hand: Sequence[Card]) -> Card:
    """One card, which a rank alone may name if the hand has just one of that rank."""
    mentions = read_mentions(text)
    if len(mentions) != 1:
        raise UnreadableError(f"{quoted(text)} is not one card")
    return _card(mentions[0], hand)


def _some(text: str, hand: Sequence[Card]) -> Sequence[Card]:
    if text.lower() in ("none", "nothing"):
        return ()
    if text.lower() == "all":
        return hand
    return [_card(mention, hand) for mention in read_mentions(text)]


def _card(mention: str, hand: Sequence[Card]) -> Card:
    if mention not in RANKS:
        return Card(mention)
    held = [card for card in hand if card.rank == mention]
    if not held:
        raise UnreadableError(f"you hold no {mention}; name a card with its suit, like 5H")
    if len(held) > 1:
        choices = listed((f"the {in_words(card)}" for card in held), "or")
        raise AmbiguousMoveError(f"{quoted(mention)} could be {choices}")
    return held[0]
