"""The first page, with the tables to join, and the invitation."""

from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.responses import Response
from starlette.routing import Route

from ..errors import RulesetError
from ..words import counted, listed
from .pages import page, sentence
from .routing import Visit, get, post, see
from .site import Site
from .table.booking import OVER, Booking
from .table.hall import Hall

_OWN_TABLES_SHOWN = 3


def routes(site: Site, hall: Hall) -> list[Route]:
    def tables(visit: Visit) -> dict[str, Any]:
        """The latest first."""
        live = [it for it in hall.tables.values() if it.booking.state != OVER][::-1]
        live.sort(key=lambda table: not table.is_awake)
        bookings = [table.booking for table in live]
        own = [it for it in bookings if visit.browser in (*it.holders, *it.seen, it.set_by)]
        rest = [it.booking for it in live if it.is_awake and it.booking not in own]
        to_join = [booking for booking in rest if booking.free_seats]
        shared = [it for it in own[:1] if len(it.seats.humans) > 1]
        return {
            "calling": next(iter(to_join + shared), None),  # Where others are waiting.
            "company": _company,
            "to_join": to_join,
            "own": own[:_OWN_TABLES_SHOWN],
            "older": own[_OWN_TABLES_SHOWN:],
            "to_watch": [it for it in rest if not it.free_seats and len(it.seats.humans) > 1],
        }

    async def home(visit: Visit) -> Response:
        offer, fault = None, ""
        try:
            offer = await run_in_threadpool(site.catalog.find, "")
        except RulesetError as error:
            fault = sentence(error)
        return page("home.html", offer=offer, fault=fault, is_host=visit.is_host, **tables(visit))

    async def listed_tables(visit: Visit) -> Response:
        return page("tables.html", **tables(visit))

    def invite(visit: Visit) -> Response:
        return page("invite.html", links=site.guest_links(), is_host=visit.is_host)

    def renew(visit: Visit) -> Response:
        visit.must_be_host("change the link")
        site.keys.renew_guest()
        return see("/invite")

    return [
        get("/", home),
        get("/tables", listed_tables),
        get("/invite", invite),
        post("/invite", renew),
    ]


def _company(booking: Booking) -> str:
    free = booking.free_seats
    names = enumerate(booking.seats.names)
    seated = [name for seat, name in names if booking.has_begun or seat not in free]
    parts = [listed(seated)] if seated else []
    return "; ".join([*parts, f"{counted(len(free), 'seat')} free"] if free else parts)
