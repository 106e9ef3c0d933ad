"""What a seating shares out fairly: who sits out, who deals first, and who meets whom."""

import math
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable, Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from ..event import CALLED_OFF, Event, Round, SeatedTable, Shape

Pair = frozenset[str]
_ONE_DEAL = 2520  # It divides evenly among a table of any size up to ten.
SERIOUS = 30  # A cost that breaks one of the format's promises, where 1 is only a pity.
_SEATS_TRIED = 20
# Effort is counted in moves and never in seconds, so that a seed gives one seating anywhere.
_MOST_MOVES = 20_000
_PATIENCE = 300  # Moves with no gain, before giving up.
_PATIENCE_IF_SERIOUS = 4000


class Meetings(NamedTuple):
    """How often each two entrants have been partners, and opponents."""

    partners: Counter[Pair]
    opponents: Counter[Pair]

    @classmethod
    def of(cls, rounds: Iterable[Round]) -> "Meetings":
        met = cls(Counter(), Counter())
        for table in (table for each in rounds for table in each.tables):
            if table.result != CALLED_OFF:
                for side in table.sides:
                    met.partners.update(map(frozenset, combinations(side, 2)))
                for one, other in combinations(table.sides, 2):
                    met.opponents.update(map(frozenset, product(one, other)))
        return met

    def rematches(self, allowed: int) -> int:
        """How many meetings there are beyond the number that each pair should have."""
        return sum(max(0, times - allowed) for times in self.opponents.values())

    @property
    def repeated_partners(self) -> int:
        return self.partners.total() - len(self.partners)


class Turns:
    """Whose turn it is to sit out.

    Whoever sat out longest ago is next, so nobody sits out twice before everyone has once.
    """

    def __init__(self, event: Event, rounds: Iterable[Round]) -> None:
        self._table = event.shape.table
        self._arrived = {each.name: max(each.joins, default=0) for each in event.entrants}
        self._last: dict[str, int] = {}
        self.times: Counter[str] = Counter()
        for each in rounds:
            self.note(each.number, each.sitting_out)

    def note(self, number: int, sitting_out: Sequence[str]) -> None:
        self._last |= dict.fromkeys(sitting_out, number)
        self.times.update(sitting_out)

    def queue(self, present: Iterable[str]) -> list[str]:
        """Among equals a late arrival goes last, and the rest keep the order given."""
        return sorted(
            present,
            key=lambda name: (self._last.get(name, 0), self.times[name], self._arrived[name]),
        )

    def take(self, number: int, present: Sequence[str]) -> list[str]:
        sitting_out = self.queue(present)[: len(present) % self._table]
        self.note(number, sitting_out)
        return sitting_out


def share_first_deals(event: Event, new_tables: Sequence[SeatedTable], draw: Random) -> None:
    """Give these tables dealers, so that nobody is a whole deal from their fair share.

    The event's other tables keep their dealers, and are counted.
    """
    new = set(map(id, new_tables))
    excess: Counter[str] = Counter()  # First deals had, less the fair share.
    # Two who meet again take turns, so only a meeting with no return can still change hands.
    unreturned: dict[object, SeatedTable] = {}
    for table in event.tables():
        seated = table.names
        if id(table) not in new and (table.dealer is None or table.result == CALLED_OFF):
            continue
        meeting = frozenset(seated) if len(seated) == 2 else id(table)
        if not (earlier := unreturned.pop(meeting, None)):
            unreturned[meeting] = table
        if id(table) in new:
            due = [name for name in seated if not earlier or name != _dealer(earlier)]
            draw.shuffle(due)
            table.dealer = seated.index(min(due, key=excess.__getitem__))
        for name in seated:
            excess[name] -= _ONE_DEAL // len(seated)
        excess[_dealer(table)] += _ONE_DEAL

    dealing: dict[str, list[SeatedTable]] = defaultdict(list)
    for table in unreturned.values():
        if id(table) in new:
            dealing[_dealer(table)].append(table)
    while any([_pass_one_on(name, dealing, excess) for name in excess]):  # noqa: C419
        pass


def _dealer(table: SeatedTable) -> str:
    return table.names[table.dealer or 0]


def _pass_one_on(giver: str, dealing: dict[str, list[SeatedTable]], excess: Counter[str]) -> bool:
    """Hand a deal along a chain of tables to someone who has had too few, if there is one."""
    too_few = excess[giver] - _ONE_DEAL
    if min(excess.values()) >= too_few:
        return False
    reached: dict[str, SeatedTable | None] = {giver: None}
    queue = deque([giver])
    while queue and excess[queue[0]] >= too_few:
        for table in reversed(dealing[queue.popleft()]):
            for name in table.names:
                if name not in reached:
                    reached[name] = table
                    queue.append(name)
    if not queue:
        return False
    taker = queue[0]
    excess[giver] -= _ONE_DEAL
    excess[taker] += _ONE_DEAL
    while link := reached[taker]:
        previous = _dealer(link)
        dealing[previous] = [table for table in dealing[previous] if table is not link]
        dealing[taker].append(link)
        link.dealer, taker = link.names.index(taker), previous
    return True


class Costs(NamedTuple):
    """What it costs to seat two together who have already been so this many times."""

    partners: Callable[[int], int]
    opponents: Callable[[int], int]


def mixed_rounds(
    kept: Sequence[Round], event: Event, count: int, costs: Costs, draw: Random
) -> list[Round]:
    """Rounds that spread partners and opponents evenly, found by swapping seats within each."""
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
    """Lowers the cost of some rounds by simulated annealing. Entrants are numbers here."""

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
            temperature = SERIOUS / 3 if serious else 0.3
            troubled = [place for burden, place in burdens if 0 < burden < SERIOUS]
            self._draw.shuffle(serious)
            self._draw.shuffle(troubled)
            for seats, seat in (serious + troubled)[: _MOST_MOVES - moves]:
                moves += 1
                if not self._burden(seats, seat):
                    continue
                change, other = self._best_swap(seats, seat)
                # Now and then a step back, to get out of a corner.
                if change > 0 and self._draw.random() > math.exp(-change / temperature):
                    continue
                if change > 0 and cost == lowest:
                    best = [each[:] for each in seatings]
                cost += self._swap(seats, seat, other)
                if cost < lowest:
                    lowest, improved_at = cost, moves
        return seatings if cost == lowest else best

    def _burden(self, seats: list[int], seat: int) -> int:
        """What would be saved if this seat were empty."""
        who = seats[seat]
        return sum([price[met[who][seats[at]] - 1] for at, met, price in self._company[seat]])

    def _price(self, seats: list[int], seat: int, who: int) -> int:
        """What it would cost to put this entrant in this seat."""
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
