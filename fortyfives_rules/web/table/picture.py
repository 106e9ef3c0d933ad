"""The table as one browser may see it. Cards come only from its own seat's scene and view."""

from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple

from ...cards import Card, Style
from ...engine.events import HandScored
from ...engine.view import View
from ...english.moves import about_card
from ...records.seats import HUMAN
from ...room import captions
from ...room.reactions import FACES, faces_in_words
from ...room.scene import Scene, sorted_hand
from ...room.viewer import Happening
from ...words import capital
from ..pages import render
from .booking import WAITING, Booking
from .controls import Controls, controls
from .faces import CARD_WORDS
from .stage import Stage

_SIDES_IN_A_STRIP = 3  # With more who play alone, each has the score at their seat.
_LONGEST_SIDE = 26


class Watcher(NamedTuple):
    """All that a picture depends on, besides the table."""

    seat: int | None
    keeps_table: bool
    away: frozenset[int]
    invitation: str = ""


class Place(NamedTuple):
    seat: int
    name: str
    roles: list[str]
    bid: str
    absence: str


class Held(NamedTuple):
    card: Card
    is_trump: bool
    is_new: bool
    is_open: bool
    is_dimmed: bool
    about: str


def picture(booking: Booking, stage: Stage, watcher: Watcher) -> tuple[str, str]:
    """The HTML, and a mark that changes only when it does."""
    facts = {"booking": booking, "stamp": stage.stamp, "names": stage.room.seats.names}
    facts |= {"rules": stage.room.game.rules, "me": watcher.seat, "watcher": watcher}
    if booking.state == WAITING:
        html = render("table/waiting.html", **facts)
    else:
        html = render("table/playing.html", **facts, **CARD_WORDS, **_play(booking, stage, watcher))
    return html, sha256(html.encode()).hexdigest()[:16]


def may_hint(booking: Booking) -> bool:
    return booking.hints or len(booking.seats.humans) == 1


def _play(booking: Booking, stage: Stage, watcher: Watcher) -> dict[str, object]:
    room, me = stage.room, watcher.seat
    viewer, names, rules = stage.viewers[me], room.seats.names, room.game.rules
    scene, view = viewer.scene, stage.view_to_move(me)
    asked = controls(view, names) if view else None
    reading = stage.is_over or stage.is_between_hands or me in stage.unread
    in_strip = rules.sides <= _SIDES_IN_A_STRIP or rules.sides < rules.players
    longest = _LONGEST_SIDE * 2 // rules.sides
    told = [each for each in viewer.happenings if each.told_aloud]
    return {
        "stage": stage,
        "scene": scene,
        "captions": captions,
        "faces": FACES,
        "result": stage.result if reading else None,
        "sides": [captions.side_name(scene, names, it, longest) for it in range(rules.sides)]
        * in_strip,
        "places": [
            _place(booking, scene, seat, watcher) for seat in rules.table.starting_with[me or 0]
        ],
        "asked": asked,
        "hand": _hand(scene, view, asked),
        "waiting_for": _waiting_for(booking, stage, watcher),
        "latest": " ".join(told[-1].told_aloud)
        if told and type(told[-1].event) is not HandScored
        else "",
        "log": [_spoken(each, names) for each in viewer.happenings],
        "news": [*enumerate(room.news)][stage.first_news :][-3:],
        "may_hint": may_hint(booking),
    }


def _place(booking: Booking, scene: Scene, seat: int, watcher: Watcher) -> Place:
    bid = ""
    if seat in scene.bids and scene.auction_over:
        bid = scene.bids[seat] or "passed"
        bid = f"bid {bid}" if scene.bids[seat] and not bid.startswith("held") else bid
    absence = "empty" if seat in booking.free_seats else "away" * (seat in watcher.away)
    return Place(seat, booking.seats.names[seat], captions.roles(scene, seat), bid, absence)


def _hand(scene: Scene, view: View | None, asked: Controls | None) -> list[Held]:
    rules, demoted = scene.rules, view.demoted if view else scene.demoted
    trumps = rules.trumps(scene.trump) if scene.trump else ()
    may_tap = asked.cards if asked else None
    hand = []
    for card in sorted_hand(rules, scene.hand, scene.trump, demoted):
        is_open = may_tap is not None and card in may_tap
        is_dimmed = may_tap is not None and not is_open
        about = "It is not your turn yet."
        if view and not is_open:
            about = about_card(view, card, Style.WORDS)
        hand.append(Held(card, card in trumps, card in scene.fresh, is_open, is_dimmed, about))
    return hand


def _waiting_for(booking: Booking, stage: Stage, watcher: Watcher) -> str:
    turn = stage.turn
    if turn is None or turn == watcher.seat or booking.seats.played_by[turn] != HUMAN:
        return ""
    why = ", who is away" * (turn in watcher.away)
    why += ", whose seat is empty" * (turn in booking.free_seats)
    return f"Waiting for {booking.seats.names[turn]}{why}."


def _spoken(happening: Happening, names: Sequence[str]) -> str:
    faces = [f"{capital(faces_in_words(happening.moods, names))}."] if happening.moods else []
    return " ".join([*happening.told, *faces])
