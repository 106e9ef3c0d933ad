"""Seating a progressive night, at which the winners move up a table."""

from collections.abc import Sequence
from random import Random

from ..event import Event, Round
from .fairness import Turns

USUAL_LENGTH = 25


def rounds_after(kept: Sequence[Round], event: Event, draw: Random) -> list[Round]:
    """The next round, once the last is over. The first side at each table deals."""
    number, shape = len(kept) + 1, event.shape
    present = event.present(number)
    if number > (event.length or USUAL_LENGTH) or len(present) < shape.table:
        return []
    if kept and kept[-1].waiting:
        return []
    if kept:
        moved = _moved(kept[-1])
    else:  # The cards may already be printed with the first seating.
        moved = [name for each in event.rounds[:1] for table in each.tables for name in table.names]
    movers = set(moved[:: shape.table] if kept else moved)
    draw.shuffle(present)
    # Of those whose turn it is, a loser sits out before a winner.
    sitting_out = Turns(event, kept).take(number, sorted(present, key=movers.__contains__))
    playing = [name for name in present if name not in sitting_out]

    # Whoever has no seat, or sat at a table that is no longer needed, takes an empty one.
    staying = {seat: name for seat, name in enumerate(moved[: len(playing)]) if name in playing}
    seatless = (name for name in playing if name not in staying.values())
    seats = [staying.get(seat) or next(seatless) for seat in range(len(playing))]
    return [Round.seated(number, seats, sitting_out, shape)]


def _moved(last: Round) -> list[str]:
    """Everyone in seat order after the winners move up, and the top table's go to table 1."""
    # Where the game was called off, those who had stayed longest move on.
    movers = [(table.winners or table.sides[-1])[0] for table in last.tables]
    return [
        name
        for at, table in enumerate(last.tables)
        for name in (movers[at - 1], *(name for name in table.names if name != movers[at]))
    ]
