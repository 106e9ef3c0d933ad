from collections import Counter
from collections.abc import Iterable, Sequence

from ..event import Event, Round


class Turns:
    """Whoever sat out longest ago is next, so nobody sits out twice before everyone has once."""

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
