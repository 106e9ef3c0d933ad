"""A table's addresses: sending each browser its picture, and passing its commands on."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple, TypeAlias

from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.routing import Route

from ...records.seats import HUMAN
from ...table.controller import TableController
from ...table.move_prompt import MovePrompt
from ...table.seating import USUAL_BOT, NotAllowedError, NotNowError
from ...table.table_prompts import Command
from ...words import capital
from .. import limits
from ..pages import RefusedError, page
from ..routing import Handler, Visit, get, post, see
from ..site import Site
from . import menu, setting_up
from .controls import sent_move
from .drawing import Watcher, picture
from .moving import SeatLinks
from .served_table import ServedTable

_AT = "/table/{table}"
_CHECK_WHO_IS_AWAY = 5  # Seconds.
_WithController: TypeAlias = Callable[[Visit, ServedTable, TableController], Response | None]


def routes(site: Site) -> list[Route]:
    registry, reviews, seat_links = site.tables, menu.Reviews(), SeatLinks(site)
    site.closing.callback(reviews.stop)
    commands: dict[str, _WithController] = {
        "move": _move,
        "next-hand": _next_hand,
        "next-match": partial(_send, Command.NEXT_MATCH),
        "undo": _undo,
        "options": _set_options,
    }
    pages: dict[str, _WithController] = {
        "score": menu.score,
        "tricks": menu.tricks,
        "ranking": menu.ranking,
        "rules": menu.rules,
        "about": menu.about,
        "printed-rules": menu.printed_rules,
        "seats": menu.seats,
        "send": partial(menu.send_rules, site),
    }
    if not site.is_one_phone:
        commands |= {
            "sit": _sit,
            "give-away": _give_away,
            "move-link": seat_links.make,
            "move-here": seat_links.take,
            "noted": _noted,
        }
        pages |= {"move-here": seat_links.ask, "invite": partial(_invite, site)}

    def at_table(handler: Callable[[Visit, ServedTable], Awaitable[Response]]) -> Handler:
        async def answer(visit: Visit) -> Response:
            try:
                return await handler(visit, registry.find(visit.part("table")))
            except NotAllowedError as error:
                raise RefusedError(str(error), 403) from None
            except NotNowError as error:
                raise RefusedError(str(error), 409) from None

        return answer

    async def put_away(visit: Visit, served: ServedTable) -> Response:
        served.record.must_be_manager(visit.visitor)
        await registry.put_away(served)
        return see("/")

    return [
        get(f"{_AT}/next", at_table(partial(_next_picture, site))),
        *(post(f"{_AT}/{name}", at_table(partial(_change, it))) for name, it in commands.items()),
        *(get(f"{_AT}/{name}", at_table(partial(_read, it))) for name, it in pages.items()),
        get(_AT, at_table(partial(_table_page, site))),
        get(f"{_AT}/hint", at_table(menu.hint)),
        post(f"{_AT}/put-away", at_table(put_away)),
        get(f"{_AT}/review", at_table(reviews.page)),
        get(f"{_AT}/review/body", at_table(reviews.body)),
        get("/new", partial(setting_up.form, site)),
        post("/new", partial(setting_up.begin, site, registry)),
        get("/matches", setting_up.saved_list),
        post("/matches", partial(setting_up.reopen, registry)),
    ]


async def _change(handler: _WithController, visit: Visit, served: ServedTable) -> Response:
    served.presence.hear(visit.browser)
    return await served.change(partial(handler, visit, served)) or Response(status_code=204)


async def _read(handler: _WithController, visit: Visit, served: ServedTable) -> Response:
    return await served.read(partial(handler, visit, served)) or Response(status_code=204)


async def _table_page(site: Site, visit: Visit, served: ServedTable) -> Response:
    served.presence.hear(visit.browser)
    drawn = await _drawn(site, visit, served)
    return page("table/page.html", id=served.id, record=served.record, drawn=drawn)


async def _next_picture(site: Site, visit: Visit, served: ServedTable) -> Response:
    """Answers when the picture is no longer the one that was `seen`, and for no other reason."""
    if visit.text("hidden"):  # It waits for nothing, so its owner is seen to be away.
        served.presence.keep_open()
        return (await _drawn(site, visit, served)).unless_seen(visit) or Response(status_code=204)
    give_up = time.monotonic() + limits.SECONDS_TO_WAIT
    gone, link = None, site.guest_key  # A guest who is shut out meanwhile is sent no more.
    try:
        with served.presence.listening(visit.browser):
            while time.monotonic() < give_up and link == site.guest_key:
                drawn = await _drawn(site, visit, served)
                if answer := drawn.unless_seen(visit):
                    return answer
                gone = gone or asyncio.create_task(visit.hung_up())
                await asyncio.wait(
                    [drawn.changed, gone],
                    timeout=_CHECK_WHO_IS_AWAY,
                    return_when=asyncio.FIRST_COMPLETED,
                )
                if gone.done():
                    break
    finally:
        if gone:
            gone.cancel()
    return Response(status_code=204)


class _Drawn(NamedTuple):
    html: str
    mark: str
    seconds_left: str  # On any timer. It is kept out of the picture, which would always differ.
    changed: asyncio.Future[None]

    def unless_seen(self, visit: Visit) -> Response | None:
        headers = {"mark": self.mark, "seconds-left": self.seconds_left}
        return None if self.mark == visit.text("seen") else HTMLResponse(self.html, headers=headers)


async def _drawn(site: Site, visit: Visit, served: ServedTable) -> _Drawn:
    async with served.locked() as table:
        record = served.record
        watcher = Watcher(
            served.seat_shown(visit.browser, table),
            served.seat_asked(visit.browser, table),
            record.is_manager(visit.visitor),
            frozenset() if record.is_one_screen else served.away,
            tuple((notice.number, notice.text) for notice in record.unread(visit.browser)),
            _invitation(site, served) if record.is_waiting else "",
        )
        if watcher not in served.drawn:
            served.drawn[watcher] = picture(served, table, watcher)
        left = f"{served.timer.left(table.wait) or 0:.1f}"
        return _Drawn(*served.drawn[watcher], left, served.next_change())


def _invite(site: Site, visit: Visit, served: ServedTable, table: TableController) -> Response:
    return page("table/invite.html", link=_invitation(site, served))


def _invitation(site: Site, served: ServedTable) -> str:
    return site.guest_links(f"/table/{served.id}")[0]


def _send(
    command: str, visit: Visit, served: ServedTable, table: TableController
) -> Response | None:
    """Send a command. A warning is answered with 202, and the page may send the form again."""
    warning = table.send(
        served.seat_asked(visit.browser, table),
        command,
        version=served.version_of(visit.text("stamp"), table),
        is_manager=served.record.is_manager(visit.visitor),
    )
    if warning is None:
        return None
    return PlainTextResponse(f"{warning.text} {capital(warning.options[0].label)}?", 202)


def _move(visit: Visit, served: ServedTable, table: TableController) -> Response | None:
    move = " ".join(visit.fields.getlist("move")).strip()
    if isinstance(prompt := table.prompt(served.seat_asked(visit.browser, table)), MovePrompt):
        move = sent_move(prompt, move, visit.fields.getlist("card"))
    return _send(f"{Command.ANYWAY} {move}" if visit.text("sure") else move, visit, served, table)


def _next_hand(visit: Visit, served: ServedTable, table: TableController) -> Response | None:
    return _send(f"{Command.NEXT_HAND} {visit.number('hand')}", visit, served, table)


def _undo(visit: Visit, served: ServedTable, table: TableController) -> Response | None:
    """Ask to take a move back, or answer someone who has."""
    commands = {"": Command.UNDO, "yes": Command.ALLOW_UNDO}
    return _send(commands.get(visit.text("agree"), Command.REFUSE_UNDO), visit, served, table)


def _sit(visit: Visit, served: ServedTable, table: TableController) -> None:
    _must_have_own_screens(served)
    table.sit(visit.visitor, _chosen_seat(visit, served), visit.text("name"))


def _give_away(visit: Visit, served: ServedTable, table: TableController) -> None:
    """Give one seat away, or with none named, all that are free."""
    _must_have_own_screens(served)
    seats = [_chosen_seat(visit, served)] if visit.text("seat") else served.record.free_seats
    player = HUMAN if visit.text("to") == HUMAN else USUAL_BOT
    table.give_away(visit.visitor, seats, player, served.empty_seats(table))


def _noted(visit: Visit, served: ServedTable, table: TableController) -> None:
    served.record.mark_read(visit.browser, up_to=visit.number("notice") or 0)


def _set_options(visit: Visit, served: ServedTable, table: TableController) -> None:
    served.record.must_be_manager(visit.visitor)
    pace, timer = setting_up.chosen_pace(visit), setting_up.chosen_timer(visit)
    if timer != served.record.timer:
        table.match.news.append(f"The turn timer is now {f'{timer} seconds' if timer else 'off'}.")
    served.record.pace, served.record.timer = pace, timer
    table.set_hints(bool(visit.text("hints")))


def _must_have_own_screens(served: ServedTable) -> None:
    if served.record.is_one_screen:
        raise NotNowError("nobody else can sit at this table")


def _chosen_seat(visit: Visit, served: ServedTable) -> int:
    seat = visit.number("seat")
    if seat is None or seat not in range(len(served.record.holders)):
        raise RefusedError("there is no such seat")
    return seat
