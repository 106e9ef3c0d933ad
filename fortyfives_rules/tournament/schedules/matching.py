"""Pairing as many as can be paired, by Edmonds's blossom method."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence


def most_pairs(
    may_meet: Mapping[str, Sequence[str]], begun: Iterable[Sequence[str]] = ()
) -> dict[str, str]:
    """Each name's opponent. Those earlier in `may_meet` are served first."""
    mate = {one: other for a, b in begun for one, other in ((a, b), (b, a))}
    for name, others in may_meet.items():
        if name not in mate and (free := next((o for o in others if o not in mate), None)):
            mate[name], mate[free] = free, name
    for name in may_meet:
        if name not in mate:
            _Search(may_meet, mate, name).extend()
    return mate


class _Search:
    """A tree of paths from one unpaired name, each alternately outside and inside the pairing."""

    def __init__(
        self, may_meet: Mapping[str, Sequence[str]], mate: dict[str, str], root: str
    ) -> None:
        self._may_meet, self._mate = may_meet, mate
        self._base = {name: name for name in may_meet}
        self._parent: dict[str, str] = {}
        self._outer, self._queue = {root}, deque([root])

    def extend(self) -> None:
        while self._queue:
            name = self._queue.popleft()
            for other in self._may_meet[name]:
                if self._base[name] == self._base[other] or self._mate.get(name) == other:
                    continue
                if other in self._outer:
                    self._shrink(name, other)
                elif other not in self._parent:
                    self._parent[other] = name
                    if other not in self._mate:
                        self._flip(other)
                        return
                    self._reach(self._mate[other])

    def _reach(self, name: str) -> None:
        if name not in self._outer:
            self._outer.add(name)
            self._queue.append(name)

    def _flip(self, end: str | None) -> None:
        while end is not None:
            before = self._parent[end]
            freed = self._mate.get(before)
            self._mate[end], self._mate[before] = before, end
            end = freed

    def _bases_above(self, name: str) -> list[str]:
        bases = [self._base[name]]
        while bases[-1] in self._mate:
            bases.append(self._base[self._parent[self._mate[bases[-1]]]])
        return bases

    def _shrink(self, one: str, other: str) -> None:
        """An odd cycle can be gone round either way, so from now on it counts as one name."""
        above = set(self._bases_above(one))
        stem = next(base for base in self._bases_above(other) if base in above)
        cycle = set()
        for name, child in ((one, other), (other, one)):
            while self._base[name] != stem:
                cycle |= {self._base[name], self._base[self._mate[name]]}
                self._parent[name], child = child, self._mate[name]
                name = self._parent[child]
        for name, base in self._base.items():
            if base in cycle:
                self._base[name] = stem
                self._reach(name)
