"""Who plays whom. Each format seats the rounds that follow those already kept."""

from random import Random

from ...words import counted, listed
from ..event import Event
from ..terms import PartyFormat
from . import knockout, progressive, rotation, round_robin
from .fairness import Meetings, share_first_deals


def seat_from(event: Event, first: int) -> None:
    """Seat afresh every round from this one on that can be known. None may have begun."""
    draw = Random(f"{event.seed} {first}")
    kept = event.rounds[: first - 1]
    match event.format:
        case PartyFormat.ROUND_ROBIN:
            event.rounds = kept + round_robin.rounds_after(kept, event, draw)
        case PartyFormat.ROTATION:
            event.rounds = kept + rotation.rounds_after(kept, event, draw)
        case PartyFormat.PROGRESSIVE:
            event.rounds = kept + progressive.rounds_after(kept, event, draw)
        case PartyFormat.KNOCKOUT:
            _draw_bracket(event, draw)
    if event.format in (PartyFormat.ROUND_ROBIN, PartyFormat.ROTATION):
        new_tables = [table for each in event.rounds[len(kept) :] for table in each.tables]
        share_first_deals(event, new_tables, draw)


def _draw_bracket(event: Event, draw: Random) -> None:
    """The whole bracket is drawn each time, and a game that was already seated keeps its dealer."""
    dealers = {table.sides: table.dealer for table in event.tables()}
    event.rounds = knockout.bracket(event).rounds
    for table in event.tables():
        if not table.result:
            table.dealer = dealers.get(table.sides)
    share_first_deals(event, [it for it in event.tables() if it.sides not in dealers], draw)


def repeats(event: Event) -> list[str]:
    """Where the seating falls short of the format's ideal, for the organiser to know."""
    met = Meetings.of(event.rounds)
    if event.format is PartyFormat.ROUND_ROBIN and (rematches := met.rematches(event.meetings)):
        noun = "rematch" if event.meetings == 1 else "extra rematch"
        again = counted(rematches, noun, f"{noun}es")
        return [f"With this number at these tables, the seating has {again}."]
    if event.format is PartyFormat.ROTATION and met.repeated_partners:
        again = counted(met.repeated_partners, "time")
        return [f"With this many rounds, a partnership comes round again {again}."]
    if event.format is PartyFormat.KNOCKOUT and event.rounds:
        groups = {entrant.name: entrant.group or entrant.name for entrant in event.entrants}
        if tables := [
            table.number
            for table in event.rounds[0].tables
            if len({groups[name] for name in table.names}) < len(table.names)
        ]:
            where = f"{'table' if len(tables) == 1 else 'tables'} {listed(tables)}"
            return [f"Too many came from one group to keep them all apart: see round 1, {where}."]
    return []
