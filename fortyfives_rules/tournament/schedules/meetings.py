from collections import Counter
from collections.abc import Iterable
from itertools import combinations, product
from typing import NamedTuple

from ..event import CALLED_OFF, Round

Pair = frozenset[str]


class Meetings(NamedTuple):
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
