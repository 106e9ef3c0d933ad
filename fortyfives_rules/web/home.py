"""The first page, with the tables to join."""

import asyncio
from typing import Any

from starlette.responses import Response
from starlette.routing import Route

from ..errors import RulesetError
from ..words import counted, listed
from .pages import page, sentence
from .routing import Visit, get
from .site import Site
from .table.served_table import TableRecord

_OWN_TABLES_SHOWN = 3


def routes(site: Site) -> list[Route]:
    def tables(visit: Visit) -> dict[str, Any]:
        """The tables in play, grouped for this browser, the latest first."""
        live = site.tables.in_play[::-1]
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
            offer = await asyncio.to_thread(site.catalog.find, "")
        except RulesetError as error:
            fault = sentence(error)
        return page(
            "home.html",
            offer=offer,
            fault=fault,
            is_host=visit.is_host,
            is_one_phone=site.is_one_phone,
            **tables(visit),
        )

    async def listed_tables(visit: Visit) -> Response:
        return page("tables.html", **tables(visit))

    return [get("/", home), get("/tables", listed_tables)]


def _company(record: TableRecord) -> str:
    free = record.free_seats
    names = enumerate(record.seats.names)
    seated = [name for seat, name in names if record.has_begun or seat not in free]
    parts = [listed(seated)] if seated else []
    return "; ".join([*parts, f"{counted(len(free), 'seat')} free"] if free else parts)
