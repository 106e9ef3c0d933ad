from collections import deque
from collections.abc import Iterable

from .drills import Drill


class Practice:
    """Drills in turn. One that is missed comes round again, after the others, until it is right."""

    def __init__(self, drills: Iterable[Drill]) -> None:
        self._waiting = deque(enumerate(drills, start=1))
        self._missed: set[int] = set()
        self.total = len(self._waiting)
        self.right_first_time = 0

    @property
    def is_over(self) -> bool:
        return not self._waiting

    @property
    def drill(self) -> Drill:
        return self._waiting[0][1]

    @property
    def number(self) -> int:
        return self._waiting[0][0]

    @property
    def is_a_repeat(self) -> bool:
        return self.number in self._missed

    def give_up(self) -> None:
        self._missed.add(self.number)
        self._waiting.rotate(-1)

    def answer(self, reply: str) -> bool:
        """Whether it was right. A reply that cannot be read raises, and is no miss."""
        if not self.drill.is_right(reply):
            self.give_up()
            return False
        self.right_first_time += not self.is_a_repeat
        self._waiting.popleft()
        return True
