"""The table as one browser may see it. Cards come only from its own seat's scene and view."""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from ...cards import Style
from ...engine.events import HandScored
from ...engine.view import View
from ...english.moves import about_card
from ...records.seats import HUMAN
from ...table import captions
from ...table.move_prompt import move_prompt
from ...table.reactions import FACES, faces_in_words
from ...table.scene import Scene, sorted_hand
from ...table.viewer import Viewer
from ...templating import render
from ...words import capital
from .booking import WAITING, Booking
from .controls import Controls, controls
from .faces import CARD_WORDS
from .notices import Notice
from .pieces import Held, Place, Told, drawn
from .stage import Stage

_SIDES_IN_A_STRIP = 3  # With more who play alone, each has the score at their seat.
_LONGEST_SIDE = 26


class Watcher(NamedTuple):
    """All that a picture depends on, besides the table."""

    seat: int | None
    keeps_table: bool
    away: frozenset[int]
    unread: tuple[Notice, ...]
    invitation: str = ""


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
    asked = controls(move_prompt(view, names)) if view else None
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
        "places": drawn(_places(booking, stage, watcher, with_scores=not in_strip)),
        "asked": asked,
        "hand": drawn(_hand(scene, view, asked, stage.stamp)),
        "waiting_for": _waiting_for(booking, stage, watcher),
        "latest": " ".join(told[-1].told_aloud)
        if told and type(told[-1].event) is not HandScored
        else "",
        "log": drawn(_log(viewer, stage.deals_shown)),
        "news": [*enumerate(room.news)][stage.first_news :][-3:],
        "may_hint": may_hint(booking),
    }


def _places(
    booking: Booking, stage: Stage, watcher: Watcher, *, with_scores: bool
) -> Iterator[Place]:
    scene, turn, free = stage.viewers[watcher.seat].scene, stage.turn, booking.free_seats
    bids_are_on_plates = scene.auction_over and not scene.trump
    for round_from_me, seat in enumerate(scene.rules.table.starting_with[watcher.seat or 0]):
        yield Place(
            seat=seat,
            round_from_me=round_from_me,
            name=booking.seats.names[seat],
            roles=tuple(captions.roles(scene, seat)),
            bid=_bid(scene, seat),
            absence="empty" if seat in free else "away" * (seat in watcher.away),
            score=scene.scores[seat] if with_scores else None,
            tricks=scene.tricks[seat] if with_scores else 0,
            has_turn=seat == turn,
            took_trick=seat == scene.trick_winner,
            mood=scene.moods.get(seat, ""),
            card=scene.trick.get(seat),
            said="" if bids_are_on_plates else scene.said.get(seat, ""),
        )


def _bid(scene: Scene, seat: int) -> str:
    if seat not in scene.bids or not scene.auction_over:
        return ""
    if (bid := scene.bids[seat]) is None:
        return "passed"
    return bid if bid.startswith("held") else f"bid {bid}"


def _hand(scene: Scene, view: View | None, asked: Controls | None, stamp: str) -> Iterator[Held]:
    rules, demoted = scene.rules, view.demoted if view else scene.demoted
    trumps = rules.trumps(scene.trump) if scene.trump else ()
    may_tap, ticks = (asked.cards, asked.ticks) if asked else (None, "")
    for card in sorted_hand(rules, scene.hand, scene.trump, demoted):
        is_open = may_tap is not None and card in may_tap
        about = "It is not your turn yet."
        if view and not is_open:
            about = about_card(view, card, Style.WORDS)
        yield Held(
            card=card,
            is_trump=card in trumps,
            is_new=card in scene.fresh,
            is_open=is_open,
            is_dimmed=may_tap is not None and not is_open,
            about=about,
            ticks=ticks,
            is_ticked=asked is not None and card in asked.ticked,
            stamp=stamp if ticks else "",
        )


def _waiting_for(booking: Booking, stage: Stage, watcher: Watcher) -> str:
    turn = stage.turn
    if turn is None or turn == watcher.seat or booking.seats.played_by[turn] != HUMAN:
        return ""
    why = ", who is away" * (turn in watcher.away)
    why += ", whose seat is empty" * (turn in booking.free_seats)
    return f"Waiting for {booking.seats.names[turn]}{why}."


def _log(viewer: Viewer, deal: int) -> Iterator[Told]:
    """For a screen reader."""
    for number, (_, told, _, moods) in enumerate(viewer.happenings):
        faces = [f"{capital(faces_in_words(moods, viewer.room.seats.names))}."] if moods else []
        if told or faces:
            yield Told(deal, number, " ".join([*told, *faces]))
