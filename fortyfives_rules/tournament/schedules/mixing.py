"""Seating that spreads partners and opponents evenly, found by swapping seats within rounds."""

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from ..event import Event, Round, Shape
from .fairness import Meetings, Turns

SERIOUS = 30  # A cost that breaks one of the format's promises, where 1 is only a pity.
_SEATS_TRIED = 20
# Effort is counted in moves and never in seconds, so that a seed gives one seating anywhere.
_MOST_MOVES = 20_000
_PATIENCE = 300
_PATIENCE_IF_SERIOUS = 4000


class Costs(NamedTuple):
    """What it costs to seat two together who have already been so this many times."""

    partners: Callable[[int], int]
    opponents: Callable[[int], int]


def mixed_rounds(
    kept: Sequence[Round], event: Event, count: int, costs: Costs, draw: Random
) -> list[Round]:
    names = [entrant.name for entrant in event.entrants]
    index = {name: number for number, name in enumerate(names)}
    turns, shape = Turns(event, kept), event.shape
    seatings, sitting_out = [], []
    for number in range(len(kept) + 1, len(kept) + count + 1):
        present = event.present(number)
        if len(present) < shape.table:
            break
        draw.shuffle(present)
        sitting_out.append(turns.take(number, present))
        seatings.append([index[name] for name in present if name not in sitting_out[-1]])

    mixer = _Mixer(shape, len(names), len(kept) + count, costs, draw)
    for counts, met in zip(mixer.counts, Meetings.of(kept), strict=True):
        for (one, other), times in met.items():
            counts[index[one]][index[other]] = counts[index[other]][index[one]] = times
    return [
        Round.seated(len(kept) + 1 + at, [names[each] for each in seats], sitting_out[at], shape)
        for at, seats in enumerate(mixer.mix(seatings))
    ]


class _Mixer:
    def __init__(self, shape: Shape, entrants: int, rounds: int, costs: Costs, draw: Random):
        self._shape, self._draw = shape, draw
        self.counts = [[[0] * entrants for _ in range(entrants)] for _ in costs]
        prices = [[cost(times) for times in range(rounds + 2)] for cost in costs]
        # For each seat, the others at its table, with the counts and prices that apply to them.
        self._company = [
            [
                (other, self.counts[opposed], prices[opposed])
                for other in range(seat - seat % shape.table, entrants)[: shape.table]
                for opposed in [other // shape.side != seat // shape.side]
                if other != seat
            ]
            for seat in range(entrants)
        ]

    def mix(self, seatings: list[list[int]]) -> list[list[int]]:
        cost = sum(self._count(seats, range(len(seats)), 1) for seats in seatings)
        best, lowest = [seats[:] for seats in seatings], cost
        moves = improved_at = 0
        places = [(seats, seat) for seats in seatings for seat in range(len(seats))]
        while lowest and moves < _MOST_MOVES:
            burdens = [(self._burden(*place), place) for place in places]
            serious = [place for burden, place in burdens if burden >= SERIOUS]
            if moves - improved_at > (_PATIENCE_IF_SERIOUS if serious else _PATIENCE):
                break
            troubled = [place for burden, place in burdens if 0 < burden < SERIOUS]
            self._draw.shuffle(serious)
            self._draw.shuffle(troubled)
            for seats, seat in (serious + troubled)[: _MOST_MOVES - moves]:
                moves += 1
                if not self._burden(seats, seat):
                    continue
                change, other = self._best_swap(seats, seat)
                # Now and then a step back, to get out of a corner.
                if change > 0 and self._draw.random() > math.exp(-change / self._heat(serious)):
                    continue
                if change > 0 and cost == lowest:
                    best = [each[:] for each in seatings]
                cost += self._swap(seats, seat, other)
                if cost < lowest:
                    lowest, improved_at = cost, moves
        return seatings if cost == lowest else best

    @staticmethod
    def _heat(serious: Sequence[object]) -> float:
        return SERIOUS / 3 if serious else 0.3

    def _burden(self, seats: list[int], seat: int) -> int:
        """What would be saved if this seat were empty."""
        who = seats[seat]
        return sum([price[met[who][seats[at]] - 1] for at, met, price in self._company[seat]])

    def _price(self, seats: list[int], seat: int, who: int) -> int:
        return sum([price[met[who][seats[at]]] for at, met, price in self._company[seat]])

    def _best_swap(self, seats: list[int], seat: int) -> tuple[float, int]:
        table, side = self._shape.table, self._shape.side
        burden, best = self._burden(seats, seat), (math.inf, seat)
        for other in self._draw.sample(range(len(seats)), min(len(seats), _SEATS_TRIED)):
            if other // table != seat // table:
                change = self._price(seats, other, seats[seat]) - burden
                change += self._price(seats, seat, seats[other]) - self._burden(seats, other)
            elif side > 1 and other // side != seat // side:
                change = self._swap(seats, seat, other)
                self._swap(seats, seat, other)
            else:
                continue
            if change < best[0]:
                best = (change, other)
        return best

    def _swap(self, seats: list[int], one: int, other: int) -> int:
        saved = self._count(seats, (one, other), -1)
        seats[one], seats[other] = seats[other], seats[one]
        return self._count(seats, (one, other), 1) - saved

    def _count(self, seats: list[int], places: Sequence[int], step: int) -> int:
        """Add or take away the meetings of these seats, and give what they cost."""
        cost = 0
        for seat in places:
            who = seats[seat]
            for at, met, price in self._company[seat]:
                if at > seat or at not in places:
                    times = met[who][seats[at]]
                    met[who][seats[at]] = met[seats[at]][who] = times + step
                    cost += price[min(times, times + step)]
        return cost
