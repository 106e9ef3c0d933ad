"""The lesson's pages. Its state is in the page's address, so a reload loses nothing."""

import asyncio
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from starlette.responses import Response
from starlette.routing import Route

from ..cards import Card, Style
from ..engine.game import Series, fresh_seed
from ..english import rulebook
from ..lessons.controller import ANSWER, GO_ON, Lesson
from ..lessons.first_hand import who_plays
from ..records.seats import Seats
from ..table.seating import named_seats
from .catalog import Offer
from .pages import RefusedError, page
from .routing import Visit, get, post, see
from .site import Site
from .table.drawing import CARD_WORDS
from .table.registry import NewTable
from .table.served_table import TableRecord, lesson_match


def routes(site: Site) -> list[Route]:
    def opened(visit: Visit) -> tuple[Offer, Seats, Lesson]:
        offer = site.catalog.find(visit.text("game"))
        seats, start = named_seats(who_plays(offer.rules)), visit.text("at") or fresh_seed()
        return offer, seats, Lesson(offer.rules, seats.names, Style.SYMBOLS, start)

    def show(visit: Visit) -> Response:
        offer, _, lesson = opened(visit)
        if not visit.text("at"):
            offers, faulty = site.catalog.offers(offer), site.catalog.faulty()
            return page("learn/begin.html", offer=offer, offers=offers, faulty=faulty)
        rules, prompt = offer.rules, lesson.prompt
        trump = prompt.trump
        rows = rulebook.rows_for_a_hand(rules, trump, None)
        facts: dict[str, Any] = {"offer": offer, "at": lesson.state, "rows": rows, "card": Card}
        return page("learn/lesson.html", prompt=prompt, **facts, **CARD_WORDS)

    async def answer(visit: Visit) -> Response:
        offer, seats, lesson, has_a_hand = await asyncio.to_thread(answered, visit)
        address = f"/learn?{urlencode({'game': offer.id, 'at': lesson.state})}"
        if not has_a_hand:
            return see(address)
        id = f"lesson-{visit.browser}"  # One for each browser, so that they do not pile up.

        def make() -> NewTable:
            path = site.folder / "lessons" / f"{id}.toml"
            record = TableRecord(
                match=str(path),
                set_by=visit.browser,
                holders=[],
                is_one_screen=True,
                lesson=address,
            )
            return NewTable(record, lesson_match(Series(lesson.first_hand()), seats, path), id)

        with suppress(RefusedError):
            await site.tables.put_away(site.tables.find(id))
        return see(f"/table/{(await site.tables.add(make)).id}")

    def answered(visit: Visit) -> tuple[Offer, Seats, Lesson, bool]:
        offer, seats, lesson = opened(visit)
        command, asked = visit.text("do"), lesson.prompt
        reply = " ".join(visit.fields.getlist("reply"))
        if command == ANSWER and asked.cards and not reply:
            raise RefusedError("tap a card first")
        if visit.text("at"):
            lesson.send(f"{command} {reply}" if command == ANSWER else command)
        return offer, seats, lesson, (asked.id, command) == ("hand", GO_ON)

    return [get("/learn", show), post("/learn", answer)]
