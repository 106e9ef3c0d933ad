"""What people do at a table. Each is run with the table held still, and is then saved."""

from starlette.responses import PlainTextResponse, Response

from ...cards import Style
from ...engine.notation import read_move
from ...english.moves import describe, rob_warning
from ...errors import IllegalMoveError
from ...records.seats import HUMAN
from ...table.consent import UndoRequest
from ...table.move_prompt import move_prompt
from ...table.new_or_resumed import another_room, secret_seed
from ...table.pace import PACES
from ...table.seating import USUAL_BOT
from ...words import capital
from ..pages import RefusedError
from ..routing import Visit
from . import seating
from .booking import WAITING
from .controls import sent_move
from .stage import Stage
from .table import Table
from .watching import keeps_table

_LONGEST_MOVE = 400


def own_seat(visit: Visit, table: Table) -> int:
    if (seat := table.booking.seat_of(visit.browser)) is None:
        raise RefusedError("you have no seat at this table", 403)
    if table.booking.state == WAITING:
        raise RefusedError("the match begins when every seat is taken", 409)
    return seat


def must_keep_table(visit: Visit, table: Table) -> None:
    if not keeps_table(visit, table):
        raise RefusedError("only the host, or whoever set this table up, can do that", 403)


def move(visit: Visit, table: Table, stage: Stage) -> Response | None:
    seat = own_seat(visit, table)
    stage.check(visit.text("stamp"))
    if (view := stage.view_to_move(seat)) is None:
        raise IllegalMoveError("it is not your turn")
    pressed, ticked = " ".join(visit.fields.getlist("move")).strip(), visit.fields.getlist("card")
    text = sent_move(move_prompt(view, stage.room.seats.names), pressed, ticked)
    action = read_move(text[:_LONGEST_MOVE], view.phase, view.hand, view.legal_actions())
    warning = rob_warning(view, action) if action in view.legal_actions() else None
    if warning and not visit.text("sure"):
        return PlainTextResponse(f"{warning} {capital(describe(action, Style.WORDS))}?", 202)
    stage.room.move(seat, action)
    return None


def next_hand(visit: Visit, table: Table, stage: Stage) -> None:
    seat = own_seat(visit, table)
    if stage.result and visit.number("hand") == stage.result.hand_number:
        stage.read_result(seat)


def next_match(visit: Visit, table: Table, stage: Stage) -> None:
    if not keeps_table(visit, table):
        own_seat(visit, table)
    stage.check(visit.text("stamp"))
    room = stage.room
    if not stage.is_over or not room.seats.humans:
        raise IllegalMoveError("there is no next match to begin")
    if room.series.is_over:
        stage.begin(another_room(room, secret_seed()))
        room.close()
    else:
        room.next_match()
        stage.begin(room)


def undo(visit: Visit, table: Table, stage: Stage) -> None:
    """Ask to take a move back, or answer someone who has."""
    seat, room = own_seat(visit, table), stage.room
    stage.check(visit.text("stamp"))
    if room.game.outcome:
        raise IllegalMoveError("the match is over")
    game = room.game
    if answer := visit.text("agree"):
        if stage.open_undo:
            stage.open_undo.answer(seat, agrees=answer == "yes")
    elif stage.open_undo is None:
        stage.undo = UndoRequest(room, seat)
    if stage.undo and room.game is not game:
        seating.tell_of_undo(table.booking, stage.undo.seat)
        stage.unread.clear()
        stage.deals_shown += 1
        stage.catch_up()


def sit(visit: Visit, table: Table, stage: Stage) -> None:
    seating.sit(table.booking, stage, visit.visitor, _seat(visit, stage), visit.text("name"))


def hand_over(visit: Visit, table: Table, stage: Stage) -> None:
    """One seat, or with none named all that are free."""
    must_keep_table(visit, table)
    booking = table.booking
    seats = [_seat(visit, stage)] if visit.text("seat") else booking.free_seats
    for seat in seats:
        is_own = booking.holders[seat] == visit.browser
        if not is_own and not seating.is_empty(booking, stage, table.presence, seat):
            raise RefusedError(f"{booking.seats.names[seat]} is still at the table", 409)
    player = HUMAN if visit.text("to") == HUMAN else USUAL_BOT
    seating.hand_over(booking, stage, visit.visitor, seats, player)


def noted(visit: Visit, table: Table, stage: Stage) -> None:
    table.booking.notices.mark_read(visit.browser, up_to=visit.number("notice") or 0)


def set_manner(visit: Visit, table: Table, stage: Stage) -> None:
    must_keep_table(visit, table)
    booking, hints = table.booking, bool(visit.text("hints"))
    booking.pace = chosen_pace(visit)
    if hints != booking.hints and len(booking.seats.humans) > 1:
        stage.room.news.append(f"Hints are now {'allowed' if hints else 'off'}.")
    booking.hints = hints


def chosen_pace(visit: Visit) -> str:
    if (pace := visit.text("pace") or "normal") not in PACES:
        raise RefusedError("choose a pace from the list")
    return pace


def _seat(visit: Visit, stage: Stage) -> int:
    seat = visit.number("seat")
    if seat is None or seat not in range(stage.room.game.rules.players):
        raise RefusedError("there is no such seat")
    return seat
