"""Who may take a seat, and who may give one away."""

import time

from ...bots import LEVELS
from ...bots.readiness import ready_expert
from ...records.seats import HUMAN, Seats
from ...room.seating import USUAL_BOT, YOU, named_seats
from ...words import fold
from ..refusals import RefusedError
from .booking import WAITING, Booking
from .presence import Presence
from .stage import Stage

PATIENCE = 120  # Seconds. A seat that holds the table up for longer counts as empty.


def playable_seats(saved: Seats) -> Seats:
    """A saved match may name a bot that is somebody's code, or that cannot run here."""

    def playable(player: str) -> str:
        can_run = fold(player) in LEVELS and not (fold(player) == "expert" and ready_expert().fault)
        return player if player == HUMAN or can_run else USUAL_BOT

    return Seats(saved.names, tuple(map(playable, saved.played_by or [HUMAN] * len(saved.names))))


def sit(booking: Booking, stage: Stage, browser: str, seat: int, name: str) -> None:
    """Take a free seat, or change the name at one's own."""
    own, names = booking.seat_of(browser), [*stage.room.seats.names]
    if seat != own and seat not in booking.free_seats:
        raise RefusedError("that seat is taken", 409)
    if own not in (None, seat) and booking.state != WAITING:
        raise RefusedError("you have seen your own cards, so you cannot move to another seat", 409)
    name = name.strip() or names[seat if own is None else own]
    if own is not None:
        names[own] = names[seat]
    names[seat] = name
    if fold(name) == fold(YOU) and len(stage.room.seats.humans) > 1:
        raise RefusedError(f'the others could not tell who "{YOU}" is; give your name')
    _reseat(stage, Seats.named(names, len(names), stage.room.seats.played_by))
    booking.holders = ["" if holder == browser else holder for holder in booking.holders]
    booking.holders[seat] = browser
    if own is None and booking.state != WAITING:
        stage.room.news.append(f"{stage.room.seats.names[seat]} sat down.")


def is_empty(booking: Booking, stage: Stage, presence: Presence, seat: int) -> bool:
    holder = booking.holders[seat]
    holds_up = seat in (stage.turn, *stage.unread)
    too_slow = holds_up and time.monotonic() - stage.still_since > PATIENCE
    return not holder or booking.state == WAITING or too_slow or not presence.is_here(holder)


def hand_over(booking: Booking, stage: Stage, seats: list[int], player: str) -> None:
    """To a bot, or with HUMAN to whichever browser takes them next."""
    old = stage.room.seats
    played_by = [player if seat in seats else it for seat, it in enumerate(old.played_by)]
    if HUMAN not in played_by:
        raise RefusedError("a table needs at least one person")
    # A name goes with its seat once it is on the score sheet, or while its owner sits there.
    begun, sitting = booking.state != WAITING, played_by.count(HUMAN)
    kept = {
        seat: name
        for seat, name in enumerate(old.names)
        if (begun or (seat not in seats and seat not in booking.free_seats))
        and (name != YOU or (sitting == 1 and seat not in seats))
    }
    _reseat(stage, named_seats(played_by, kept))
    for seat in seats:
        booking.holders[seat] = ""
        if begun:
            now = "is free for a new phone" if player == HUMAN else "goes to the computer"
            stage.room.news.append(f"The seat of {stage.room.seats.names[seat]} {now}.")


def _reseat(stage: Stage, seats: Seats) -> None:
    if seats != stage.room.seats:
        stage.room.reseat(seats)
        stage.catch_up()
