"""Moving a seat to another device, by a link that works once."""

import secrets
import time
from typing import NamedTuple

from starlette.responses import Response

from ...table.controller import TableController
from ...table.seating import NotAllowedError
from ..pages import RefusedError, page
from ..routing import Visit, see
from ..site import Site
from .served_table import ServedTable

MINUTES = 10


class _Offer(NamedTuple):
    browser: str
    code: str
    until: float


class SeatLinks:
    """The links on offer. Opening one only asks, since a messaging app may open it to preview."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._offers: dict[tuple[str, int], _Offer] = {}  # By table and seat.

    def make(self, visit: Visit, served: ServedTable, table: TableController) -> Response:
        if served.record.is_one_screen:
            raise NotAllowedError("a seat at this table cannot be moved")
        if (seat := served.record.seat_of(visit.browser)) is None:
            raise NotAllowedError("you have no seat at this table")
        offer = _Offer(visit.browser, secrets.token_hex(12), time.monotonic() + 60 * MINUTES)
        self._offers[served.id, seat] = offer
        link = self._site.guest_links(f"/table/{served.id}/move-here")[0]
        return page("table/move_link.html", link=f"{link}&code={offer.code}", minutes=MINUTES)

    def ask(self, visit: Visit, served: ServedTable, table: TableController) -> Response:
        name = served.record.names[self._seat_offered(visit, served)]
        return page("table/move_here.html", id=served.id, name=name, code=visit.text("code"))

    def take(self, visit: Visit, served: ServedTable, table: TableController) -> Response:
        place = served.id, self._seat_offered(visit, served)
        table.move_seat(self._offers[place].browser, visit.browser)
        del self._offers[place]
        return see(f"/table/{served.id}")

    def _seat_offered(self, visit: Visit, served: ServedTable) -> int:
        code = visit.text("code").encode()
        for seat, holder in enumerate(served.record.holders):
            offer = self._offers.get((served.id, seat))
            is_open = offer and offer.browser == holder and time.monotonic() < offer.until
            if offer and is_open and secrets.compare_digest(offer.code.encode(), code):
                return seat
        raise RefusedError("that link is used or too old; make another on the first device", 410)
