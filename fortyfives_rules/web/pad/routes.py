"""The score pad's pages: the list of pads, the form for a new one, and the pad itself."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakValueDictionary

from starlette.responses import Response
from starlette.routing import Route

from ...errors import RecordError
from ...pad import remarks
from ...pad.controller import OutOfDateError, Picked
from ...pad.pad import LONGEST_TITLE
from .. import limits
from ..pages import RefusedError, day_of, page
from ..routing import Visit, get, post, see
from ..site import Site
from .drawing import drawn
from .new_pad import NewPadForm
from .open_pad import OpenPad
from .registry import PadRegistry, address_of, in_words_for

_A_PAGE = 12
_LOOK_EVERY = 0.25  # Seconds. A terminal or an editor may change the file, and tells nobody.
_COUNTED = "That is written down, and counts once."
_STALE = "This page was out of date, so that tap was not counted. Here is the pad as it stands."


def routes(site: Site) -> list[Route]:
    registry = PadRegistry(site.folder / "pads")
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
        pad = registry.begin(visit, *NewPadForm(site.catalog, visit).begun())
        return see(address_of(pad.path))

    def show(visit: Visit) -> Response:
        if site.is_pass_to(address := f"/pad/{visit.part('id')}", visit.text("pass")):
            registry.share(visit)
            return see(address)
        with registry.asked_for(visit) as pad:
            return drawn(visit, pad, is_whole_page=True)

    async def next_board(visit: Visit) -> Response:
        """Answers when the board is no longer the one that was `seen`."""
        give_up, link = time.monotonic() + limits.SECONDS_TO_WAIT, site.guest_key
        pad = await asyncio.to_thread(registry.pad_for, visit)
        gone = asyncio.create_task(visit.hung_up())
        try:
            while not (answer := await asyncio.to_thread(board_if_changed, visit, pad)):
                await asyncio.sleep(_LOOK_EVERY)
                is_over = time.monotonic() > give_up or link != site.guest_key
                if is_over or visit.text("hidden") or gone.done():
                    return Response(status_code=204)
        finally:
            gone.cancel()
        return answer

    def board_if_changed(visit: Visit, pad: OpenPad) -> Response | None:
        with in_words_for(visit):
            with pad.locked(visit.browser):
                is_seen = pad.mark(visit.browser) == visit.text("seen")
            return None if is_seen else drawn(visit, pad)

    async def tap(visit: Visit) -> Response:
        # One at a time, so that a guest's slow hands take only one of the server's threads.
        async with tapping.setdefault(visit.browser, asyncio.Lock()):
            return await asyncio.to_thread(take_tap, visit)

    def take_tap(visit: Visit) -> Response:
        picked, page_id = Picked(visit.text("tap"), visit.text("version")), visit.text("page")[:16]
        with registry.asked_for(visit) as pad:
            try:
                wrote = pad.tap(visit.browser, picked, page_id and f"{page_id} {picked.command}")
            except OutOfDateError:
                return drawn(visit, pad, _STALE)
            return drawn(visit, pad, _COUNTED if wrote and visit.text("again") else "")

    def save(visit: Visit) -> Response:
        with registry.asked_for(visit) as pad:
            pad.save()
            said = "It still cannot be saved." if pad.fault else "The pad is saved."
            return drawn(visit, pad, said)

    def share(visit: Visit) -> Response:
        with registry.asked_for(visit) as pad:
            address = address_of(pad.path)
        link = f"{site.guest_links(address)[0]}&pass={site.pass_to(address)}"
        return page("pad/share.html", address=address, link=link)

    def manage(visit: Visit) -> Response:
        path, found = registry.own_path(visit), None
        with suppress(RecordError), registry.open(path).locked() as controller:
            found = controller.pad
        return page("pad/manage.html", address=address_of(path), pad=found, longest=LONGEST_TITLE)

    def rename(visit: Visit) -> Response:
        registry.own_path(visit)
        with registry.asked_for(visit) as pad:
            pad.rename(visit.text("title"), visit.fields.getlist("name"))
            return see(address_of(pad.path))

    def delete(visit: Visit) -> Response:
        registry.delete(visit)
        return see("/pad")

    return [
        get("/pad", pads),
        get("/pad/new", form),
        post("/pad/new", begin),
        get("/pad/{id}", show),
        post("/pad/{id}", tap),
        get("/pad/{id}/next", next_board),
        post("/pad/{id}/save", save),
        *([] if site.is_one_phone else [get("/pad/{id}/share", share)]),
        get("/pad/{id}/manage", manage),
        post("/pad/{id}/rename", rename),
        post("/pad/{id}/delete", delete),
    ]


class _Listed(NamedTuple):
    address: str
    heading: str
    about: str
    is_finished: bool


def _listed(registry: PadRegistry, path: Path) -> _Listed:
    day = day_of(_last_used(path))
    try:
        with registry.open(path).locked() as controller:
            sheet, names, title = controller.sheet, controller.pad.names, controller.pad.title
    except (RecordError, RefusedError):
        return _Listed(address_of(path), "A pad that cannot be read", day, is_finished=False)
    winner = sheet.series_winner
    state = f"hand {sheet.standing.hand_number}" if winner is None else f"{names.side(winner)} won"
    about = f"{sheet.rules.name} · {state} · {day}"
    heading = ": ".join(filter(None, [title, remarks.scores(sheet, names)]))
    return _Listed(address_of(path), heading, about, winner is not None)


def _last_used(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return time.time()  # It has yet to be saved.
