from collections.abc import Awaitable, Callable
from functools import partial

from starlette.responses import Response
from starlette.routing import Route

from ..pages import page
from ..routing import Handler, Visit, get, post, see
from ..site import Site
from . import asides, saved, setting_up, taps, watching
from .hall import Hall
from .reviews import Reviews
from .stage import Stage
from .table import Table

_AT = "/table/{table}"
_TAPS = {
    "move": taps.move,
    "next-hand": taps.next_hand,
    "next-match": taps.next_match,
    "undo": taps.undo,
    "sit": taps.sit,
    "hand-over": taps.hand_over,
    "noted": taps.noted,
    "manner": taps.set_manner,
}
_ASIDES = {
    "hint": asides.hint,
    "score": asides.score,
    "tricks": asides.tricks,
    "ranking": asides.ranking,
    "rules": asides.rules,
    "printed-rules": asides.printed_rules,
    "seats": asides.seats,
}
_AtAStage = Callable[[Visit, Table, Stage], Response | None]


def routes(site: Site, hall: Hall) -> list[Route]:
    reviews = Reviews()
    site.closing.callback(reviews.stop)

    def at_table(handler: Callable[[Visit, Table], Awaitable[Response]]) -> Handler:
        async def answer(visit: Visit) -> Response:
            return await handler(visit, hall.find(visit.part("table")))

        return answer

    async def invite(visit: Visit, table: Table) -> Response:
        return page("table/invite.html", link=watching.invitation(site, table))

    async def put_away(visit: Visit, table: Table) -> Response:
        taps.must_keep_table(visit, table)
        await hall.put_away(table)
        return see("/")

    return [
        get(f"{_AT}/next", at_table(partial(watching.next_picture, site))),
        *(post(f"{_AT}/{name}", at_table(partial(_tap, it))) for name, it in _TAPS.items()),
        *(get(f"{_AT}/{name}", at_table(partial(_aside, it))) for name, it in _ASIDES.items()),
        get(_AT, at_table(partial(watching.table_page, site))),
        get(f"{_AT}/invite", at_table(invite)),
        post(f"{_AT}/put-away", at_table(put_away)),
        get(f"{_AT}/review", at_table(reviews.page)),
        get(f"{_AT}/review/body", at_table(reviews.body)),
        get("/new", partial(setting_up.form, site)),
        post("/new", partial(setting_up.begin, site, hall)),
        get("/matches", saved.listing),
        post("/matches", partial(saved.reopen, hall)),
    ]


async def _tap(tap: _AtAStage, visit: Visit, table: Table) -> Response:
    table.presence.hear(visit.browser)
    return await table.change(partial(tap, visit, table)) or Response(status_code=204)


async def _aside(aside: _AtAStage, visit: Visit, table: Table) -> Response:
    return await table.consult(partial(aside, visit, table)) or Response(status_code=204)
