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
from .table.registry import TableRegistry
from .table.served_table import TableRecord

_OWN_TABLES_SHOWN = 3


def routes(site: Site, registry: TableRegistry) -> list[Route]:
    def tables(visit: Visit) -> dict[str, Any]:
        """The latest first."""
        live = [it for it in registry.tables.values() if it.record.state != "over"][::-1]
        live.sort(key=lambda table: not table.is_open)
        own = [it for it in live if it.record.has_part(visit.browser)]
        rest = [it for it in live if it.is_open and it not in own]
        to_join = [it for it in rest if it.record.free_seats]
        shared = [it for it in own[:1] if len(it.record.seats.humans) > 1]
        return {
            "calling": next(iter(to_join + shared), None),  # Where others are waiting.
            "company": _company,
            "to_join": to_join,
            "own": own[:_OWN_TABLES_SHOWN],
            "older": own[_OWN_TABLES_SHOWN:],
            "to_watch": [
                it for it in rest if it not in to_join and len(it.record.seats.humans) > 1
            ],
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


def _company(record: TableRecord) -> str:
    free = record.free_seats
    names = enumerate(record.seats.names)
    seated = [name for seat, name in names if record.has_begun or seat not in free]
    parts = [listed(seated)] if seated else []
    return "; ".join([*parts, f"{counted(len(free), 'seat')} free"] if free else parts)
