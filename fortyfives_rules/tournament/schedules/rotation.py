from collections.abc import Sequence
from random import Random

from ..event import Event, Round, Shape
from .mixing import SERIOUS, Costs, mixed_rounds
from .perfect_rotation import SIZES, perfect_round, ring_size

_EVENING = 8
_TWO_PAIRS = Shape(sides=2, side=2)
_COSTS = Costs(
    partners=lambda times: 3 * SERIOUS * times,
    opponents=lambda times: times if times < 2 else SERIOUS * (times - 1),
)


def usual_length(event: Event) -> int:
    """A full rotation, in which all sit out equally often; or an evening's worth of a long one."""
    players = len(event.entrants)
    if players > max(SIZES):
        return _EVENING
    return players if players % event.shape.table else players - 1


def rounds_after(kept: Sequence[Round], event: Event, draw: Random) -> list[Round]:
    count = (event.length or usual_length(event)) - len(kept)
    players = event.present(1)
    steady = not kept and all(event.present(n) == players for n in range(2, count + 1))
    # In under half a rotation, mixing can do better than meeting some opponents twice.
    fits = event.shape == _TWO_PAIRS and len(players) in SIZES and 2 * count >= len(players) - 1
    if not (steady and fits):
        return mixed_rounds(kept, event, count, _COSTS, draw)
    draw.shuffle(players)
    seated, rounds = len(players) // 4 * 4, []
    for turn in range(count):
        order = [players[at] for at in perfect_round(len(players), turn % ring_size(len(players)))]
        rounds.append(Round.seated(turn + 1, order[:seated], order[seated:], event.shape))
    return rounds
