"""Who plays whom. Each format seats the rounds that follow those already kept."""

from random import Random

from ..event import Event
from ..terms import Format
from . import knockout, progressive, rotation, round_robin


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
            event.rounds = knockout.rounds(event)
