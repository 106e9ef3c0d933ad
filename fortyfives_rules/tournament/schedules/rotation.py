"""Seating a rotation, in which each player has a new partner every round.

In a perfect rotation, at tables of two pairs, everyone partners each other player once and opposes
each twice. The players stand in a ring, and each round is the last turned by one place. So it is
enough for the first round to have each distance round the ring once between partners and twice
between opponents. One player stays off the ring or, with one too many for the tables, one place
sits out. No ring of nine has such a round, so nine stand in a square, each row and column a ring.
"""

import math
from collections.abc import Sequence
from functools import cache
from random import Random

from ..event import Event, Round, Shape
from .fairness import SERIOUS, Costs, mixed_rounds

_ROUNDS_IN_AN_EVENING = 8
_TWO_PAIRS = Shape(sides=2, side=2)
_COSTS = Costs(
    partners=lambda times: 3 * SERIOUS * times,
    opponents=lambda times: times if times < 2 else SERIOUS * (times - 1),
)

# Past twenty, the search keeps people waiting.
_PERFECT_SIZES = (4, 5, 8, 9, 12, 13, 16, 17, 20)
_TEMPERATURE = 0.3  # Of the annealing that finds a first round.
_PAIRS = ((0, 1, 0), (2, 3, 0), (0, 2, 1), (0, 3, 1), (1, 2, 1), (1, 3, 1))  # 1 if opposed.


def usual_length(event: Event) -> int:
    """A full rotation, in which all sit out equally often; or an evening's worth of a long one."""
    players = len(event.entrants)
    if players > max(_PERFECT_SIZES):
        return _ROUNDS_IN_AN_EVENING
    return players if players % event.shape.table else players - 1


def rounds_after(kept: Sequence[Round], event: Event, draw: Random) -> list[Round]:
    count = (event.length or usual_length(event)) - len(kept)
    players = event.present(1)
    steady = not kept and all(event.present(n) == players for n in range(2, count + 1))
    # In under half a rotation, mixing can do better than meeting some opponents twice.
    fits = (
        event.shape == _TWO_PAIRS
        and len(players) in _PERFECT_SIZES
        and 2 * count >= len(players) - 1
    )
    if not (steady and fits):
        return mixed_rounds(kept, event, count, _COSTS, draw)
    draw.shuffle(players)
    seated, rounds = len(players) // 4 * 4, []
    for turn in range(count):
        order = [
            players[at] for at in _perfect_round(len(players), turn % _ring_size(len(players)))
        ]
        rounds.append(Round.seated(turn + 1, order[:seated], order[seated:], event.shape))
    return rounds


def _ring_size(players: int) -> int:
    return players - 1 + players % 2


def _perfect_round(players: int, turn: int) -> list[int]:
    """Players in seat order. Anyone left over is last."""
    ring = _ring_size(players)
    return [each if each == ring else _turned(each, turn, ring) for each in _first_round(players)]


def _turned(place: int, turn: int, ring: int) -> int:
    if ring == 9:
        return (place // 3 + turn // 3) % 3 * 3 + (place + turn) % 3
    return (place + turn) % ring


def _distance(one: int, other: int, ring: int) -> int:
    """The least turn that brings either to the other's place."""
    # The player off the ring has distance 0 to everyone, and meets them all as the ring turns.
    if ring in (one, other):
        return 0
    return next(
        turn
        for turn in range(ring)
        if _turned(one, turn, ring) == other or _turned(other, turn, ring) == one
    )


@cache
def _first_round(players: int) -> tuple[int, ...]:
    """Places of the ring in seat order, such that turning them gives a perfect rotation."""
    ring, seats = _ring_size(players), list(range(players))
    distance = [[_distance(a, b, ring) for b in seats] for a in seats]
    room = [[1] * players, [2] * players]

    def count(tables: set[int], step: int) -> int:
        """Add or take away these tables' distances, and give the change in those used too often."""
        excess = 0
        for first in (table * 4 for table in tables):
            for one, other, opposed in _PAIRS:
                left, apart = room[opposed], distance[seats[first + one]][seats[first + other]]
                if left[apart] < (1 if step > 0 else 0):
                    excess += step
                left[apart] -= step
        return excess

    def swap(swaps: list[tuple[int, int]], tables: set[int]) -> int:
        change = count(tables, -1)
        for one, other in swaps:
            seats[one], seats[other] = seats[other], seats[one]
        return change + count(tables, 1)

    # The search is the same every time; an event's seed decides who stands where in the ring.
    chance, seated = Random(players).random, players - players % 4
    excess = count(set(range(seated // 4)), 1)
    while excess:
        one, other = int(chance() * seated), int(chance() * seated)
        tables = {one // 4, other // 4}
        swaps = [(one, other)]
        # Moving whole pairs changes the opponents and spoils no partnership.
        if chance() < 0.3 and len(tables) > 1:
            swaps.append((one ^ 1, other ^ 1))
        change = swap(swaps, tables)
        if change <= 0 or chance() < math.exp(-change / _TEMPERATURE):
            excess += change
        else:
            swap(swaps, tables)
    return tuple(seats)
