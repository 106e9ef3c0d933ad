"""What can be looked up at a table, without changing it."""

from starlette.responses import JSONResponse, Response

from ...cards import Style
from ...engine.actions import Discard, Play, Rob
from ...english import rulebook
from ...english.glossary import GLOSSARY
from ...errors import IllegalMoveError
from ...table import answers
from ...table.hint_text import hint_text
from ...table.sheets import match_rows
from ..pages import RefusedError, page
from ..routing import Visit
from .booking import WAITING
from .faces import CARD_WORDS
from .picture import may_hint
from .seating import is_empty
from .stage import Stage
from .table import Table
from .taps import own_seat
from .watching import keeps_table


def hint(visit: Visit, table: Table, stage: Stage) -> Response:
    seat = own_seat(visit, table)
    if not may_hint(table.booking):
        raise RefusedError("hints are off at this table", 403)
    if stage.view_to_move(seat) is None:
        raise IllegalMoveError("ask for a hint when it is your turn")
    found = stage.room.hint(seat)
    match found.action:
        case Play(card) | Rob(card):
            cards = [card]
        case Discard(thrown):
            cards = [*thrown]
        case _:
            cards = []
    return JSONResponse({"text": hint_text(found, Style.WORDS), "cards": [*map(str, cards)]})


def score(visit: Visit, table: Table, stage: Stage) -> Response:
    viewer, game = stage.viewers[None], stage.room.game
    has_earlier_match = stage.finished is not None and not stage.is_over
    return page(
        "table/score.html",
        sides=[*map(viewer.narrator.side, range(game.rules.sides))],
        rows=match_rows(stage.room),
        scores=game.scores,
        has_bids=bool(game.rules.bidding),
        summary=answers.scores(viewer),
        # One person's "Another match" must not take the review away from the rest.
        last_review=f"/table/{table.booking.id}/review" if has_earlier_match else "",
    )


def tricks(visit: Visit, table: Table, stage: Stage) -> Response:
    viewer = stage.viewers[None]
    bids = answers.bids(viewer.scene, stage.room.seats.names)
    return page("table/tricks.html", bids=bids, lines=answers.tricks(viewer))


def ranking(visit: Visit, table: Table, stage: Stage) -> Response:
    seat = table.booking.seat_of(visit.browser)
    rules, scene = stage.room.game.rules, stage.viewers[seat].scene
    rows = rulebook.ranking_rows(rules)
    if scene.trump and table.booking.state != WAITING:
        view = stage.view_to_move(seat)
        rows = rulebook.rows_for_a_hand(rules, scene.trump, view.demoted if view else scene.demoted)
    return page("table/ranking.html", rows=rows, **CARD_WORDS)


def rules(visit: Visit, table: Table, stage: Stage) -> Response:
    rules = stage.room.game.rules
    parts = rulebook.sections(rules)
    return page("table/rules.html", booking=table.booking, rules=rules, parts=parts, words=GLOSSARY)


def printed_rules(visit: Visit, table: Table, stage: Stage) -> Response:
    return Response(rulebook.as_html(stage.room.game.rules), media_type="text/html")


def seats(visit: Visit, table: Table, stage: Stage) -> Response:
    booking = table.booking
    every = range(len(booking.holders))
    return page(
        "table/seats.html",
        booking=booking,
        me=booking.seat_of(visit.browser),
        seen=booking.seen.get(visit.browser),
        keeps_table=keeps_table(visit, table),
        empty=[seat for seat in every if is_empty(booking, stage, table.presence, seat)],
    )
