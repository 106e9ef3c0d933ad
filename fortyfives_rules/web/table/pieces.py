"""The small parts of a picture. Most are the same from move to move, so each is drawn once."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from ...cards import Card
from ...table.reactions import FACES
from ...templating import render
from .faces import CARD_WORDS


class Place(NamedTuple):
    seat: int
    round_from_me: int
    name: str
    roles: tuple[str, ...]
    bid: str
    absence: str
    score: int | None  # None where the sides' scores are shown together.
    tricks: int
    has_turn: bool
    took_trick: bool
    mood: str
    card: Card | None
    said: str


class Held(NamedTuple):
    card: Card
    is_trump: bool
    is_new: bool
    is_open: bool
    is_dimmed: bool
    about: str
    ticks: str
    is_ticked: bool
    stamp: str  # Where it can be ticked, so that a tick lasts for one question.


class Told(NamedTuple):
    deal: int
    number: int
    text: str


_TEMPLATES = {Place: "table/place.html", Held: "table/held.html", Told: "table/told.html"}


def drawn(pieces: Iterable[Place | Held | Told]) -> Markup:
    return Markup("".join(map(_html, pieces)))


@lru_cache(maxsize=8192)
def _html(piece: Place | Held | Told) -> str:
    return render(_TEMPLATES[type(piece)], **piece._asdict(), **CARD_WORDS, faces=FACES)
