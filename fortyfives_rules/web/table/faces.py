from functools import cache
from typing import Any

from markupsafe import Markup

from ...cards import COLOURS, SUIT_NAMES, Card, in_symbols, in_words

_LEFT, _MIDDLE, _RIGHT = 28, 50, 72
_TOP, _BOTTOM = 63, 119
# How far down each pip is, from 0 to 1: those in each side column, and those in the middle.
_PIPS: dict[str, tuple[tuple[float, ...], tuple[float, ...]]] = {
    "2": ((), (0.1, 0.9)),
    "3": ((), (0, 0.5, 1)),
    "4": ((0.1, 0.9), ()),
    "5": ((0, 1), (0.5,)),
    "6": ((0, 0.5, 1), ()),
    "7": ((0, 0.5, 1), (0.25,)),
    "8": ((0, 0.5, 1), (0.25, 0.75)),
    "9": ((0, 1 / 3, 2 / 3, 1), (0.5,)),
    "10": ((0, 1 / 3, 2 / 3, 1), (1 / 6, 5 / 6)),
}


@cache
def face(card: Card) -> Markup:
    """Drawn from the shapes in shapes.html, with the large index of an easy-to-read pack."""
    parts = '<text x="50" y="34" class="word">JOKER</text><use href="#jester"/>'
    if card.suit:
        rank = f'<text x="7" y="41">{card.rank}</text>'
        parts = rank + _pip(card.suit, 77, 25, 1.6) + '<use href="#frame"/>' + _body(card)
    colour = COLOURS.get(card.suit, "joker")
    return Markup(
        f'<svg class="face {colour}" viewBox="0 0 100 140" aria-hidden="true">{parts}</svg>'
    )


def _body(card: Card) -> str:
    if card.rank == "A":
        return _pip(card.suit, _MIDDLE, 91, 3)
    if card.rank not in _PIPS:
        return f'<use href="#court-{card.rank}"/>'
    sides, middle = _PIPS[card.rank]
    places = [(x, down) for x in (_LEFT, _RIGHT) for down in sides]
    places += [(_MIDDLE, down) for down in middle]
    size = 0.88 if len(sides) > 3 else 1.1
    return "".join(
        _pip(card.suit, x, _TOP + down * (_BOTTOM - _TOP), -size if down > 0.5 else size)
        for x, down in places
    )


def _pip(suit: str, x: float, y: float, size: float) -> str:
    return f'<use href="#{suit}" transform="translate({x} {y:.0f})scale({size})"/>'


# What a template needs to draw and name cards.
CARD_WORDS: dict[str, Any] = {
    "face": face,
    "in_words": in_words,
    "in_symbols": in_symbols,
    "colours": COLOURS,
    "suit_names": SUIT_NAMES,
}
