"""What people wrote in a rules file after a #, and the setting that each remark stands by."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..config.layer import Layer
from ..config.reading.source import MAX_DEPTH, KeyPath
from ..config.schema.outline import BY_PLAYERS
from ..words import fold
from .draft import leaves

_IN_QUOTES = r'''"""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\'|"(?:\\.|[^"\\\n])*+"|(?<!\w)'[^'\n]*+\''''
_IN_TOML = re.compile(rf"{_IN_QUOTES}|#+(.*)")
_IN_YAML = re.compile(rf"{_IN_QUOTES}|(?<!\S)#+(.*)")


class Remark(NamedTuple):
    path: KeyPath  # Empty if no setting follows it.
    text: str


class Unplaced:
    """The remarks that are still to be written, in their order."""

    def __init__(self, remarks: Sequence[Remark]) -> None:
        self._texts = {place: each.text for place, each in enumerate(remarks)}
        self._under: dict[KeyPath, list[int]] = {}
        for place, each in enumerate(remarks):
            path = tuple(map(fold, each.path[:MAX_DEPTH]))
            for depth in range(len(path) + 1):
                self._under.setdefault(path[:depth], []).append(place)

    def take(self, path: KeyPath) -> list[str]:
        places = self._under.get(tuple(map(fold, path)), ())
        return [self._texts.pop(place) for place in places if place in self._texts]


def remarks_in(layer: Layer) -> Iterator[Remark]:
    """Each belongs to the setting on its line, or else to the next one."""
    text = layer.source.text
    places = sorted(_places(layer, ()))
    for found in (_IN_YAML if layer.source.is_yaml else _IN_TOML).finditer(text):
        if remark := (found[1] or "").strip():
            at = bisect_left(places, (text.rfind("\n", 0, found.start()) + 1, ()))
            yield Remark(places[at][1] if at < len(places) else (), remark)


def _places(layer: Layer, above: KeyPath) -> Iterator[tuple[int, KeyPath]]:
    for path, _ in leaves(layer.tree):
        if (spot := layer.spots.get(path)) and spot.key.start is not None:
            yield spot.key.start, above + path
    for count, table in layer.by_players.items():
        yield from _places(table, (BY_PLAYERS, str(count)))
