"""The pages behind a table's menu, and its hints and reviews. None of them changes the table."""

import asyncio
from typing import Any
from weakref import WeakKeyDictionary

from starlette.responses import HTMLResponse, JSONResponse, Response

from ...analysis.review import Progress
from ...analysis.review_page import html_body
from ...analysis.review_text import as_it_comes
from ...cards import Style
from ...english import rulebook
from ...english.glossary import GLOSSARY
from ...english.moves import open_decisions
from ...english.narration import EarlierMatch
from ...table import captions, sheets
from ...table.controller import TableController
from ...table.move_prompt import MovePrompt
from ...table.playback import FinishedMatch
from ..pages import page
from ..routing import Visit, see
from ..site import Site
from .controls import controls
from .drawing import CARD_WORDS
from .served_table import ServedTable
from .timer import SECONDS

_REVIEW_WAIT = 0.5  # Seconds, before a browser is told how far its review has got.


def score(visit: Visit, served: ServedTable, table: TableController) -> Response:
    viewer, game = table.playback.viewers[None], table.match.game
    names, side = table.match.seats.names, viewer.narrator.side
    earlier = [
        EarlierMatch(number, it.outcome.winner, sheets.match_rows(it, names))
        for number, it in enumerate(table.match.series.games[:-1], start=1)
        if it.outcome
    ]
    has_earlier_match = table.playback.finished is not None and not table.playback.is_over
    has_earlier_match &= not served.record.is_one_screen
    return page(
        "table/score.html",
        sides=[*map(side, range(game.rules.sides))],
        rows=sheets.match_rows(game, names),
        earlier=earlier[::-1],
        scores=game.scores,
        summary=sheets.scores(viewer),
        # One person's "Another match" must not take the review away from the rest.
        last_review=f"/table/{served.id}/review" if has_earlier_match else "",
    )


def tricks(visit: Visit, served: ServedTable, table: TableController) -> Response:
    viewer = table.playback.viewers[None]
    bids = captions.bids(viewer.scene, table.match.seats.names)
    return page("table/tricks.html", bids=bids, lines=sheets.tricks(viewer))


def ranking(visit: Visit, served: ServedTable, table: TableController) -> Response:
    rules = table.match.game.rules
    trump, demoted = table.ranking_in_force(served.seat_shown(visit.browser, table))
    rows = rulebook.rows_for_a_hand(rules, trump, demoted)
    return page("table/ranking.html", rows=rows, **CARD_WORDS)


def rules(visit: Visit, served: ServedTable, table: TableController) -> Response:
    return page("table/rules.html", **_sheet(served, table))


def about(visit: Visit, served: ServedTable, table: TableController) -> Response:
    """What this seat is being asked: its explanation, the rules that bear on it, and the rest."""
    seat, sheet = served.seat_shown(visit.browser, table), _sheet(served, table)
    prompt, view = table.prompt(seat), table.view_to_move(seat)
    lines, ids = [], ["taking-the-pool", "jinking", "stakes"]
    if view and isinstance(prompt, MovePrompt):
        lines = [controls(prompt).question, *prompt.explained]
        ids = [id for each in reversed(open_decisions(view)) for id in each.topics]
    topics = rulebook.topics_of(sheet["parts"])
    bearing = [topics[id] for id in dict.fromkeys(ids) if id in topics]
    return page("table/about.html", lines=lines, bearing=bearing, **sheet)


def _sheet(served: ServedTable, table: TableController) -> dict[str, Any]:
    rules = table.match.game.rules
    return {
        "id": served.id,
        "rules": rules,
        "parts": rulebook.whole_sheet(rules),
        "words": GLOSSARY,
    }


def printed_rules(visit: Visit, served: ServedTable, table: TableController) -> Response:
    rules, back = table.match.game.rules, f"/table/{served.id}"
    return HTMLResponse(rulebook.as_html(rules, "editor/printing.html", back=back))


def send_rules(site: Site, visit: Visit, served: ServedTable, table: TableController) -> Response:
    return see(site.catalog.page_for("send", table.match.game.rules))


def seats(visit: Visit, served: ServedTable, table: TableController) -> Response:
    record = served.record
    return page(
        "table/seats.html",
        id=served.id,
        record=record,
        me=record.seat_of(visit.browser),
        seen=record.seen.get(visit.browser),
        is_manager=record.is_manager(visit.visitor),
        timers=() if record.is_one_screen else SECONDS,
        empty=() if record.is_one_screen else served.empty_seats(table),
    )


async def hint(visit: Visit, served: ServedTable) -> Response:
    """Find a hint, with the table unlocked, so that the search holds up nobody."""
    async with served.locked() as table:
        job = table.hint_job(served.seat_asked(visit.browser, table))
    found = await served.in_thread(job.run)
    table.check(job.version)
    return JSONResponse(found._asdict())


class _StoppedError(Exception):
    """The server is stopping."""


class _RunningReview:
    html: asyncio.Future[str]
    share: float = 0
    hands: tuple[str, ...] = ()  # What has been found so far.


class Reviews:
    """Each match is reviewed once for all who ask. A browser has one being made at a time."""

    def __init__(self) -> None:
        self._by_match: WeakKeyDictionary[FinishedMatch, _RunningReview] = WeakKeyDictionary()
        self._by_browser: dict[str, asyncio.Future[str]] = {}
        self._is_stopped = False

    async def page(self, visit: Visit, served: ServedTable) -> Response:
        async with served.locked() as table:
            table.match_to_review()
        return page("table/review.html", id=served.id, record=served.record)

    async def body(self, visit: Visit, served: ServedTable) -> Response:
        """The review; or, with 202, how far it has got."""
        async with served.locked() as table:
            match = table.match_to_review()
            if match not in self._by_match and visit.browser not in self._by_browser:
                self._by_match[match] = self._start(visit.browser, served, table)
            review = self._by_match.get(match)
            awaited = review.html if review else self._by_browser[visit.browser]
        await asyncio.wait([awaited], timeout=_REVIEW_WAIT)
        if review and awaited.done() and not awaited.cancelled():
            return HTMLResponse(awaited.result())
        review = review or _RunningReview()
        return JSONResponse({"share": review.share, "hands": review.hands}, 202)

    def stop(self) -> None:
        self._is_stopped = True

    def _start(self, browser: str, served: ServedTable, table: TableController) -> _RunningReview:
        def progress(so_far: Progress) -> None:
            if self._is_stopped:
                raise _StoppedError
            review.share = so_far.share
            if text := as_it_comes(so_far, Style.SYMBOLS):
                review.hands += (text,)

        def make() -> str:
            try:
                return html_body(job.run())
            except _StoppedError:
                return ""

        job, review = table.review_job(progress), _RunningReview()
        review.html = self._by_browser[browser] = served.in_thread(make)
        review.html.add_done_callback(lambda _: self._by_browser.pop(browser))
        return review
