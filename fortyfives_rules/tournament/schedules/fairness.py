"""What a seating shares out fairly: who meets whom, who sits out, and who deals first."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Sequence
from itertools import combinations, product
from random import Random
from typing import NamedTuple

from ..event import CALLED_OFF, Event, Round, SeatedTable

Pair = frozenset[str]
_ONE_DEAL = 2520  # It divides evenly among a table of any size up to ten.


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
