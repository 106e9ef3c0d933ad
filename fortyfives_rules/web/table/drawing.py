"""The table's HTML, as one browser may see it. Cards come only from its seat's scene and prompt."""

from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from hashlib import sha256
from typing import Any, NamedTuple

from markupsafe import Markup

from ...cards import COLOURS, SUIT_NAMES, Card, Style, in_symbols, in_words
from ...engine.events import HandScored
from ...engine.view import View
from ...english.moves import about_card
from ...lessons.course import introductions
from ...table import captions
from ...table.controller import TableController
from ...table.move_prompt import MovePrompt
from ...table.reactions import FACES, faces_in_words
from ...table.scene import Scene, sorted_hand
from ...table.table_prompts import Command
from ...table.viewer import Viewer
from ...templating import render
from ...words import capital
from .controls import Controls, controls
from .served_table import ServedTable

_SIDES_IN_A_STRIP = 3  # With more who play alone, each has the score at their seat.
_LONGEST_SIDE = 26


@cache
def face(card: Card) -> Markup:
    return Markup(render("table/face.html", card=card).strip())


# What a template needs to draw and name cards.
CARD_WORDS: dict[str, Any] = {
    "face": face,
    "in_words": in_words,
    "in_symbols": in_symbols,
    "colours": COLOURS,
    "suit_names": SUIT_NAMES,
}


class Watcher(NamedTuple):
    """All that a picture depends on, besides the table."""

    seat: int | None  # Whose cards it shows.
    seat_asked: int | None  # The same, unless one screen is being passed round.
    is_manager: bool
    away: frozenset[int]
    unread: tuple[tuple[int, str], ...]  # Each notice's number and text.
    invitation: str = ""


class _SeatFacts(NamedTuple):
    seat: int
    round_from_me: int
    is_on_the_left: bool  # Where the seats are drawn in two columns.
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


class _HeldCard(NamedTuple):
    card: Card
    is_trump: bool
    is_new: bool
    is_open: bool
    is_dimmed: bool
    about: str
    ticks: str
    is_ticked: bool
    question: str  # Where it can be ticked, so that a tick lasts for that question alone.


class _LogLine(NamedTuple):
    deal: int
    number: int
    text: str


def picture(served: ServedTable, table: TableController, watcher: Watcher) -> tuple[str, str]:
    """The HTML, and a mark that changes only when it does."""
    facts = {
        "at": f"/table/{served.id}",
        "record": served.record,
        "stamp": served.stamp(table),
        "names": table.match.seats.names,
        "rules": table.match.game.rules,
        "me": watcher.seat,
        "watcher": watcher,
    }
    if table.is_waiting:
        html = render("table/waiting.html", **facts)
    else:
        html = render("table/playing.html", **facts, **CARD_WORDS, **_play(served, table, watcher))
    return html, sha256(html.encode()).hexdigest()[:16]


def _play(served: ServedTable, table: TableController, watcher: Watcher) -> dict[str, object]:
    match, me = table.match, watcher.seat
    viewer, names, rules = table.playback.viewers[me], match.seats.names, match.game.rules
    prompt = table.prompt(watcher.seat_asked, is_manager=watcher.is_manager, away=watcher.away)
    asked = controls(prompt) if isinstance(prompt, MovePrompt) else None
    scene, view = viewer.scene, table.view_to_move(me) if asked else None
    in_strip = rules.sides <= _SIDES_IN_A_STRIP or rules.sides < rules.players
    sides, longest = range(rules.sides if in_strip else 0), _LONGEST_SIDE * 2 // rules.sides
    latest = next((each for each in reversed(viewer.happenings) if each.told_aloud), None)
    seats = _seats(served, table, watcher, with_scores=not in_strip)
    # An id for what this seat is asked. Unlike the stamp, it outlasts what the others do.
    question = "-".join([str(scene.hand_number), prompt.id, *map(str, view.hand)]) if view else ""
    wait, is_lesson = table.wait, bool(served.record.lesson)
    may_allow_undo = any(it.command == Command.ALLOW_UNDO for it in prompt.options)
    return {
        "question": question,
        "introductions": introductions(view) if view and is_lesson else {},
        "advised": prompt.suggestion if isinstance(prompt, MovePrompt) and is_lesson else None,
        "is_wanted": may_allow_undo or (wait is not None and wait.seat == me),
        "timer": served.timer.starts if served.timer.left(wait) is not None else None,
        "table": table,
        "scene": scene,
        "captions": captions,
        "faces": FACES,
        "prompt": prompt,
        "asked": asked,
        "result": table.playback.result_for(me),
        "sides": [captions.side_name(scene, names, side, longest) for side in sides],
        "places": _drawn("table/place.html", seats),
        "hand": _drawn("table/held.html", _hand(scene, view, asked, question)),
        "latest": latest.told_aloud if latest and type(latest.event) is not HandScored else [],
        "log": _drawn("table/told.html", _log(viewer, table.playback.deals_shown)),
        "news": [*enumerate(match.news)][served.first_news :][-3:],
        "opening": served.opening,
    }


def _drawn(template: str, parts: Iterable[_SeatFacts | _HeldCard | _LogLine]) -> Markup:
    return Markup("".join(_part(template, part) for part in parts))


@lru_cache(maxsize=8192)
def _part(template: str, part: _SeatFacts | _HeldCard | _LogLine) -> str:
    """Most parts of a picture are the same from move to move, so each is drawn once."""
    return render(template, **part._asdict(), **CARD_WORDS, faces=FACES)


def _seats(
    served: ServedTable, table: TableController, watcher: Watcher, *, with_scores: bool
) -> Iterator[_SeatFacts]:
    scene = table.playback.viewers[watcher.seat].scene
    turn, free = table.turn, served.record.free_seats
    bids_are_on_plates = scene.auction_over and not scene.trump
    for round_from_me, seat in enumerate(scene.rules.table.starting_with[watcher.seat or 0]):
        yield _SeatFacts(
            seat=seat,
            round_from_me=round_from_me,
            is_on_the_left=2 * round_from_me < scene.rules.players,
            name=table.match.seats.names[seat],
            roles=tuple(captions.roles(scene, seat)),
            bid=_bid(scene, seat),
            absence="empty" if seat in free else "away" if seat in watcher.away else "",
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
    return f"held {bid}" if seat in scene.held else f"bid {bid}"


def _hand(
    scene: Scene, view: View | None, asked: Controls | None, question: str
) -> Iterator[_HeldCard]:
    rules, demoted = scene.rules, view.demoted if view else scene.demoted
    trumps = rules.trumps(scene.trump) if scene.trump else ()
    may_tap, ticks = (asked.cards, asked.ticks) if asked else (None, "")
    for card in sorted_hand(rules, scene.hand, scene.trump, demoted):
        is_open = may_tap is not None and card in may_tap
        about = "It is not your turn yet."
        if view and not is_open:
            about = about_card(view, card, Style.WORDS)
        yield _HeldCard(
            card=card,
            is_trump=card in trumps,
            is_new=card in scene.fresh,
            is_open=is_open,
            is_dimmed=may_tap is not None and not is_open,
            about=about,
            ticks=ticks,
            is_ticked=asked is not None and card in asked.ticked,
            question=question if ticks else "",
        )


def _log(viewer: Viewer, deal: int) -> Iterator[_LogLine]:
    """What has happened in this deal, for a screen reader."""
    for number, (_, told, _, moods) in enumerate(viewer.happenings):
        faces = [f"{capital(faces_in_words(moods, viewer.match.seats.names))}."] if moods else []
        if told or faces:
            yield _LogLine(deal, number, " ".join([*told, *faces]))
