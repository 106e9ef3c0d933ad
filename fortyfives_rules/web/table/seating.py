"""Who may take a seat, and who may give one away."""

import time

from ...bots import LEVELS
from ...bots.readiness import ready_expert
from ...records.seats import HUMAN, Seats
from ...table.seating import USUAL_BOT, YOU, named_seats
from ...words import fold, listed
from ..pages import RefusedError
from ..site import Visitor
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


def sit(booking: Booking, stage: Stage, visitor: Visitor, seat: int, name: str) -> None:
    """Take a free seat, or change the name at one's own."""
    browser, old = visitor.browser, stage.room.seats
    own, names = booking.seat_of(browser), [*old.names]
    if seat != own and seat not in booking.free_seats:
        raise RefusedError("that seat is taken", 409)
    if not booking.may_take(browser, seat):
        raise RefusedError("you have seen your own cards, so you cannot move to another seat", 409)
    if own is not None and not booking.has_begun:
        names[own], names[seat] = names[seat], names[own]
    names[seat] = name.strip() or names[seat]
    if fold(name.strip()) == fold(YOU) and len(old.humans) > 1:
        raise RefusedError(f'the others could not tell who "{YOU}" is; give your name')
    _reseat(stage, Seats.named(names, len(names), old.played_by))
    booking.holders = ["" if holder == browser else holder for holder in booking.holders]
    booking.holders[seat] = browser
    if booking.has_begun:
        _tell_of_sitting(booking, stage, visitor, seat, old.names[seat], is_new=seat != own)


def _tell_of_sitting(
    booking: Booking, stage: Stage, visitor: Visitor, seat: int, old_name: str, *, is_new: bool
) -> None:
    name = stage.room.seats.names[seat]
    renamed = "" if name == old_name else f", as {name}"
    first_holder = next((browser for browser, it in booking.seen.items() if it == seat), None)
    if is_new and visitor.browser == first_holder:
        booking.notices.add(f"{old_name} is back in the same seat{renamed}.", [visitor.browser])
    elif is_new:
        cards = "" if booking.state == WAITING else ", and can see its cards"
        text = f"{_role(booking, visitor)} took the seat of {old_name}{renamed}{cards}."
        booking.notices.add(text, [visitor.browser])
    elif renamed:
        stage.room.news.append(f"{old_name} is now called {name}.")


def _role(booking: Booking, visitor: Visitor) -> str:
    """What the table calls a browser. Its seat's name would not do, since that may be another's."""
    if visitor.is_host:
        return "The host"
    return "Whoever set the table up" if visitor.browser == booking.set_by else "A new phone"


def is_empty(booking: Booking, stage: Stage, presence: Presence, seat: int) -> bool:
    holder = booking.holders[seat]
    holds_up = seat in (stage.turn, *stage.unread)
    too_slow = holds_up and time.monotonic() - stage.still_since > PATIENCE
    return not holder or booking.state == WAITING or too_slow or not presence.is_here(holder)


def hand_over(
    booking: Booking, stage: Stage, keeper: Visitor, seats: list[int], player: str
) -> None:
    """To a bot, or with HUMAN to whichever browser takes them next."""
    old = stage.room.seats
    played_by = [player if seat in seats else it for seat, it in enumerate(old.played_by)]
    if HUMAN not in played_by:
        raise RefusedError("a table needs at least one person")
    # A name goes with its seat once it is on the score sheet, or while its owner sits there.
    begun, sitting = booking.has_begun, played_by.count(HUMAN)
    kept = {
        seat: name
        for seat, name in enumerate(old.names)
        if (begun or (seat not in seats and seat not in booking.free_seats))
        and (name != YOU or (sitting == 1 and seat not in seats))
    }
    _reseat(stage, named_seats(played_by, kept))
    names, own = (stage.room.seats if begun else old).names, booking.seat_of(keeper.browser)
    who = _role(booking, keeper) + ("" if own is None else f" ({names[own]})")
    now = "is free for a new phone" if player == HUMAN else "goes to the computer"
    for seat in seats:
        if booking.holders[seat] or (begun and player != old.played_by[seat]):
            text = f"{who} gave away the seat of {names[seat]}: it {now}."
            booking.notices.add(text, [keeper.browser])
        booking.holders[seat] = ""


def tell_of_undo(booking: Booking, mover: int) -> None:
    """Someone whose seat is with the computer was not asked, and its cards may have been seen."""
    names, humans = booking.seats.names, booking.seats.humans
    if absent := [names[seat] for seat in sorted({*booking.seen.values()}) if seat not in humans]:
        text = f"{names[mover]} took back a move while the computer played for {listed(absent)}."
        if text not in [notice.text for notice in booking.notices.kept[-1:]]:
            booking.notices.add(text, filter(None, booking.holders))


def _reseat(stage: Stage, seats: Seats) -> None:
    if seats != stage.room.seats:
        stage.room.reseat(seats)
        stage.catch_up()
