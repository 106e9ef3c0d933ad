"""The score pad's pages: the list of pads, the form for a new one, and the pad itself."""

import asyncio
import time
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response
from starlette.routing import Route

from ...errors import RecordError
from ...pad import remarks
from ...pad.controller import OutOfDateError, Picked
from ...pad.names import Names
from ...pad.sheet import Mark, Sheet
from ..pages import RefusedError, day_of, page
from ..routing import Visit, get, post, see
from ..site import Site
from ..stored import id_of
from .new_pad import NewPadForm
from .registry import OpenPad, PadRegistry

_A_PAGE = 12
_STALE = "This page was out of date, so that tap was not counted. Here is the pad as it stands."


def routes(site: Site) -> list[Route]:
    registry = PadRegistry()
    tapping: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()  # By browser.

    def pads(visit: Visit) -> Response:
        if not (paths := sorted(registry.paths_for(visit), key=_last_used, reverse=True)):
            return see("/pad/new")
        start = max(visit.number("from") or 0, 0)
        shown = [_listed(registry, path) for path in paths[start : start + _A_PAGE]]
        older = start + _A_PAGE if start + _A_PAGE < len(paths) else None
        return page("pad/pads.html", pads=shown, older=older)

    def form(visit: Visit) -> Response:
        template = "pad/new_fields.html" if visit.text("part") else "pad/new.html"
        has_pads = bool(registry.paths_for(visit))
        return page(template, form=NewPadForm(site.catalog, visit), has_pads=has_pads)

    def begin(visit: Visit) -> Response:
        registry.check_room(visit)
        pad = registry.begin(visit, *NewPadForm(site.catalog, visit).begun())
        return see(f"/pad/{id_of(pad.path)}")

    def show(visit: Visit) -> Response:
        with registry.asked_for(visit) as pad:
            return _drawn(pad, is_whole_page=not visit.text("part"))

    async def tap(visit: Visit) -> Response:
        # One at a time, so that a guest's slow hands take only one of the server's threads.
        async with tapping.setdefault(visit.browser, asyncio.Lock()):
            return await run_in_threadpool(take_tap, visit)

    def take_tap(visit: Visit) -> Response:
        with registry.asked_for(visit) as pad:
            try:
                pad.tap(Picked(visit.text("tap"), visit.text("version")))
            except OutOfDateError:
                return _drawn(pad, _STALE)
            return _drawn(pad)

    def save(visit: Visit) -> Response:
        with registry.asked_for(visit) as pad:
            pad.save()
            return _drawn(pad, "It still cannot be saved." if pad.fault else "The pad is saved.")

    return [
        get("/pad", pads),
        get("/pad/new", form),
        post("/pad/new", begin),
        get("/pad/{id}", show),
        post("/pad/{id}", tap),
        post("/pad/{id}/save", save),
    ]


class _Listed(NamedTuple):
    id: str
    scores: str
    about: str
    is_finished: bool


def _listed(registry: PadRegistry, path: Path) -> _Listed:
    day = day_of(_last_used(path))
    try:
        with registry.open(path).locked() as controller:
            sheet, names = controller.sheet, controller.pad.names
    except (RecordError, RefusedError):
        return _Listed(id_of(path), "A pad that cannot be read", day, is_finished=False)
    winner = sheet.series_winner
    state = f"hand {sheet.standing.hand_number}" if winner is None else f"{names.side(winner)} won"
    about = f"{sheet.rules.name} · {state} · {day}"
    return _Listed(id_of(path), remarks.scores(sheet, names), about, winner is not None)


def _last_used(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return time.time()  # It has yet to be saved.


class _Side(NamedTuple):
    name: str
    score: int
    change: int  # In the last hand.
    deals: bool
    won: bool


def _drawn(pad: OpenPad, notice: str = "", *, is_whole_page: bool = False) -> Response:
    with pad.locked() as controller:
        sheet, names, prompt = controller.sheet, controller.pad.names, controller.prompt
        # Only a page's script shows a notice. One about saving names files, so `fault` stands in.
        notices = [] if is_whole_page else controller.take_notices()
    edits = [each.text for each in notices if each.about == "edit"]
    deal = [*remarks.whose_deal(sheet, names)]
    spoken = [*_news(sheet, names, with_winner=True), f"Scores: {remarks.scores(sheet, names)}."]
    return page(
        "pad/pad.html" if is_whole_page else "pad/board.html",
        address=f"/pad/{id_of(pad.path)}",
        notice=" ".join([*edits, notice]).strip(),
        fault=pad.fault,
        rules=sheet.rules,
        sides=_sides(sheet, names),
        goal=remarks.goal(sheet.rules),
        deal=deal,
        # The prompt names a match's winner, unless it is naming the winner of the series.
        news=_news(sheet, names, with_winner=prompt.id != "won" or sheet.ends_a_series),
        spoken=" ".join([*spoken, *deal]),
        rows=remarks.rows(sheet, names),
        prompt=prompt,
    )


def _sides(sheet: Sheet, names: Names) -> list[_Side]:
    rules, standing, last = sheet.rules, sheet.standing, sheet.last_counted()
    changes = last.points() if last else [0] * rules.sides
    dealing = rules.table.teams.side(standing.dealer) if sheet.series_winner is None else None
    return [
        _Side(names.side(side), score, changes[side], side == dealing, side == sheet.winner)
        for side, score in enumerate(standing.scores)
    ]


def _news(sheet: Sheet, names: Names, *, with_winner: bool) -> list[str]:
    news = [*remarks.about_last_hand(sheet, names, with_winner=with_winner)]
    if sheet.entries and sheet.entries[-1] is Mark.REDEAL:
        news = ["All passed, so the hand was thrown in."]
    elif sheet.entries and sheet.entries[-1] is Mark.THROWN_IN:
        news = ["The hand was thrown in, so the same dealer deals again."]
    if any(sheet.wins):
        news += remarks.series(sheet, names)
    return [*news, *remarks.duties(sheet, names)]
