"""Reading a move from text: `bid 20`, `play 5H`, or just `20` and `five of hearts`."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import fields
from typing import NamedTuple, get_args

from ..cards import RANKS, Card, in_words, read_mentions
from ..errors import AmbiguousMoveError, UnreadableError
from ..words import listed, quoted
from .actions import (
    Action,
    Bid,
    Call,
    DealIn,
    Dig,
    Discard,
    NameTrump,
    Play,
    Rob,
)


class _Verb(NamedTuple):
    wanted: str  # What must follow it.
    read: Callable[[str, Sequence[Card]], Action]  # Given that, and the hand.


def _packets(text: str, hand: Sequence[Card]) -> DealIn:
    if not re.fullmatch(r"[0-9]{1,2}(?:(?:[ ,+-]|and|then)+[0-9]{1,2})*", text):
        raise UnreadableError(f"{quoted(text)} is not a way to deal; try 3 2")
    return DealIn(map(int, re.findall("[0-9]+", text)))


def _all_but(text: str, hand: Sequence[Card]) -> Discard:
    # A card that is not held goes in the discard, for the referee to refuse by name.
    return Discard(set(hand).symmetric_difference(_some(text, hand)))


_VERBS = {
    "deal": _Verb("the packets", _packets),
    "bid": _Verb("the bid", lambda text, _: Bid(text)),
    "trump": _Verb("the suit", lambda text, _: NameTrump(text)),
    "discard": _Verb(
        'the cards to throw, or "none"', lambda text, hand: Discard(_some(text, hand))
    ),
    "keep": _Verb('the cards to keep, or "all"', _all_but),
    "rob": _Verb("the card to discard", lambda text, hand: Rob(read_held(text, hand))),
    "dig": _Verb("the card to discard", lambda text, hand: Dig(read_held(text, hand))),
    "call": _Verb("the card that your partner is to hold", lambda text, _: Call(text)),
    "play": _Verb("the card", lambda text, hand: Play(read_held(text, hand))),
}
# An action with no fields is read by its own text, and needs no verb above.
_WORDS: dict[str, Action] = {str(kind()): kind() for kind in get_args(Action) if not fields(kind)}


def read_move(
    text: str, usual_verb: str, hand: Sequence[Card], offered: Iterable[object]
) -> Action:
    """The action meant. Legality is not judged here.

    The usual verb, which is most often the name of the phase, may be left off. Where there is
    none, a refusal lists the moves `offered`.
    """
    words = text.split()
    if not words:
        raise UnreadableError("no move was given")
    if action := _WORDS.get(" ".join(words).lower()):
        return action
    verb = words[0].lower()
    verb, rest = (verb, words[1:]) if verb in _VERBS else (usual_verb, words)
    if verb not in _VERBS:
        say = listed((f'"{move}"' for move in offered), "or")
        raise UnreadableError(f"{quoted(text)} is not a move now: say {say}")
    if not rest:
        raise UnreadableError(f'after "{verb}", give {_VERBS[verb].wanted}')
    return _VERBS[verb].read(" ".join(rest), hand)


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


def spelt_out(reply: str, choices: Sequence[object]) -> str:
    """The reply with each of #1, #2 ... replaced by what it stands for."""

    def choice(found: re.Match[str]) -> str:
        if not 1 <= int(found[1]) <= len(choices):
            raise UnreadableError(f"there is no choice #{found[1]}")
        return f" {choices[int(found[1]) - 1]} "

    return re.sub(r"# ?([0-9]{1,3})", choice, reply)
