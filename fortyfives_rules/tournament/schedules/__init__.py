"""Who plays whom. Each format seats the rounds that follow those already kept."""

from random import Random

from ..event import Event
from ..terms import Format
from . import knockout, progressive, rotation, round_robin
from .first_deal import share_first_deals


def seat_from(event: Event, first: int) -> None:
    """Seat afresh every round from this one on that can be known. None may have begun."""
    draw = Random(f"{event.seed} {first}")
    kept = event.rounds[: first - 1]
    match event.format:
        case Format.ROUND_ROBIN:
            event.rounds = kept + round_robin.rounds_after(kept, event, draw)
        case Format.ROTATION:
            event.rounds = kept + rotation.rounds_after(kept, event, draw)
        case Format.PROGRESSIVE:
            event.rounds = kept + progressive.rounds_after(kept, event, draw)
        case Format.KNOCKOUT:
            _draw_bracket(event, draw)
    if event.format in (Format.ROUND_ROBIN, Format.ROTATION):
        new_tables = [table for each in event.rounds[len(kept) :] for table in each.tables]
        share_first_deals(event, new_tables, draw)


def _draw_bracket(event: Event, draw: Random) -> None:
    """The whole bracket is drawn each time, and a game that was already seated keeps its dealer."""
    dealers = {table.sides: table.dealer for table in event.tables()}
    event.rounds = knockout.rounds(event)
    for table in event.tables():
        if not table.result:
            table.dealer = dealers.get(table.sides)
    share_first_deals(event, [it for it in event.tables() if it.sides not in dealers], draw)
