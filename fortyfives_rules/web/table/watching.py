"""Sending a browser its picture of the table, and then each change to it."""

import asyncio
import time
from asyncio import FIRST_COMPLETED

from starlette.responses import HTMLResponse, Response

from ..pages import page
from ..routing import Visit
from ..site import Site
from .booking import WAITING
from .picture import Watcher, picture
from .table import Table

# Seconds. A browser then asks again, which is how a phone that has dropped off is noticed.
_LONGEST_WAIT = 15
_LOOK_ROUND = 5


def keeps_table(visit: Visit, table: Table) -> bool:
    return visit.is_host or visit.browser == table.booking.set_by


def invitation(site: Site, table: Table) -> str:
    return site.guest_links(f"/table/{table.booking.id}")[0]


async def table_page(site: Site, visit: Visit, table: Table) -> Response:
    table.presence.hear(visit.browser)
    html, mark, _ = await _drawn(site, visit, table)
    return page("table/page.html", booking=table.booking, picture=html, mark=mark)


async def next_picture(site: Site, visit: Visit, table: Table) -> Response:
    """Answers when the picture is no longer the one that was `seen`, and for no other reason."""
    give_up = time.monotonic() + _LONGEST_WAIT
    gone, link = None, site.keys.guest  # A guest who is shut out meanwhile is sent no more.
    try:
        with table.presence.listening(visit.browser):
            while time.monotonic() < give_up and link == site.keys.guest:
                html, mark, changed = await _drawn(site, visit, table)
                if mark != visit.text("seen"):
                    return HTMLResponse(html, headers={"mark": mark})
                gone = gone or asyncio.create_task(_hung_up(visit))
                await asyncio.wait(
                    [changed, gone], timeout=_LOOK_ROUND, return_when=FIRST_COMPLETED
                )
                if gone.done():
                    break
    finally:
        if gone:
            gone.cancel()
    return Response(status_code=204)


async def _hung_up(visit: Visit) -> None:
    while (await visit.request.receive())["type"] != "http.disconnect":
        pass


async def _drawn(site: Site, visit: Visit, table: Table) -> tuple[str, str, asyncio.Future[None]]:
    async with table.still() as stage:
        booking, is_here = table.booking, table.presence.is_here
        away = frozenset(n for n, it in enumerate(booking.holders) if it and not is_here(it))
        link = invitation(site, table) if booking.state == WAITING else ""
        seat, unread = booking.seat_of(visit.browser), booking.notices.unread(visit.browser)
        watcher = Watcher(seat, keeps_table(visit, table), away, unread, link)
        if watcher not in table.drawn:
            table.drawn[watcher] = picture(booking, stage, watcher)
        return *table.drawn[watcher], table.next_change()
