"""Layers merged into one set of settings that remembers where each value came from."""

from collections.abc import Iterator, Sequence
from copy import deepcopy
from typing import Any, NamedTuple

from ...findings import Finding
from ..reading.source import KeyPath, Place, Report, Source, Spot
from ..schema.kinds import SAME_END
from ..schema.outline import ANY_NAME, SETTINGS, Entry
from ..schema.setting import Scope
from ..schema.written_values import ANY
from .layer import Layer

Key = str | KeyPath
_CONDITION_DEPTH = 4  # As in house_rules.NAME.when.score.
_DEFAULT = Place(Source("the default"))
# The settings of every game: neither labels nor parts of a named contract or house rule.
FIXED = [e for e in SETTINGS.values() if len(e.path) > 1 and ANY_NAME not in e.path]


class Origin(NamedTuple):
    depth: int  # The layer's place in the chain, oldest first; -1 for a default.
    spot: Spot
    bundled: bool


class AlreadyToldError(Exception):
    """A check needs a value whose fault has already been reported."""


def path_of(key: Key) -> KeyPath:
    return tuple(key.split(".")) if isinstance(key, str) else key


class Merged:
    """Tables merge key by key; anything else replaces. Labels are not inherited.

    A bound on a condition replaces the earlier one at that end, and "any" takes one away.
    """

    def __init__(self, layers: Sequence[Layer], report: Report) -> None:
        self.layers = layers
        self.report = report
        self.tree: dict[str, Any] = {}
        self.origins: dict[KeyPath, Origin] = {}
        self.idle: set[KeyPath] = set()  # The settings warned of as having no effect.
        # Warnings that arise from bundled settings and defaults alone, each with its key.
        self.inherited_warnings: list[tuple[str, Finding]] = []
        self.spoiled = {path for layer in layers for path in layer.spoiled}

    def add(self, depth: int) -> None:
        tables = {k: v for k, v in self.layers[depth].tree.items() if isinstance(v, dict)}
        self._merge(self.tree, tables, (), depth)

    def _merge(self, into: dict[str, Any], new: dict[str, Any], above: KeyPath, depth: int) -> None:
        layer = self.layers[depth]
        if above[:1] == ("house_rules",) and len(above) == _CONDITION_DEPTH:
            for bound in new:
                self.drop((*above, SAME_END[bound]))
        for name, value in new.items():
            path = (*above, name)
            spot = layer.spots.get(path) or layer.spots[above]
            self.origins[path] = Origin(depth, spot, layer.bundled)
            is_condition = path[0] == "house_rules" and path[2:3] == ("when",)
            if isinstance(value, dict):
                if not isinstance(into.get(name), dict):
                    into[name] = {}
                self._merge(into[name], value, path, depth)
                if is_condition and len(path) == _CONDITION_DEPTH and not into[name]:
                    self.drop(path)
            elif is_condition and value == ANY:
                self.drop(path)
            else:
                into[name] = value

    def get(self, key: Key, default: Any = None) -> Any:
        value: Any = self.tree
        for name in path_of(key):
            if not isinstance(value, dict) or name not in value:
                return default
            value = value[name]
        return value

    def __getitem__(self, key: Key) -> Any:
        """A value to check by: None if it does not apply. Raises if it is in doubt."""
        self.rely_on(key)
        return self.get(key)

    def rely_on(self, key: Key) -> None:
        """Give up the running check if this setting has a fault already told."""
        path = path_of(key)
        if any(path[: len(bad)] == bad[: len(path)] for bad in self.spoiled):
            raise AlreadyToldError

    def __setitem__(self, key: Key, value: object) -> None:
        *above, name = path_of(key)
        table = self.tree
        for each in above:
            table = table.setdefault(each, {})
        table[name] = deepcopy(value)

    def drop(self, key: Key) -> None:
        *above, name = path = path_of(key)
        self.get(tuple(above), {}).pop(name, None)
        for each in [each for each in self.origins if each[: len(path)] == path]:
            del self.origins[each]

    def paths(self, entry: Entry) -> Iterator[KeyPath]:
        """Where a setting is present: once at most, or once for each name that has it."""
        if ANY_NAME not in entry.path:
            candidates = [entry.path]
        else:
            at = entry.path.index(ANY_NAME)
            names = list(self.get(entry.path[:at], ()))
            candidates = [(*entry.path[:at], name, *entry.path[at + 1 :]) for name in names]
        return (path for path in candidates if self.get(path) is not None)

    def barred_by(self, entry: Entry) -> Scope | None:
        """The scope that keeps this setting from applying, if any does."""
        for scope in entry.setting.scopes if entry.setting else ():
            cause = SETTINGS[scope.key]
            value = cause.lapsed if self.barred_by(cause) else self.get(scope.key, cause.default)
            if (value == scope.value) != scope.wanted:
                return scope
        return None

    def origin(self, key: Key) -> Origin:
        return self.origins.get(path_of(key), Origin(-1, Spot(_DEFAULT, _DEFAULT), True))

    def is_own(self, key: Key, *causes: Key) -> bool:
        """Whether a user wrote this setting knowing of the others: with them, or later."""
        origin = self.origin(key)
        return not origin.bundled and all(origin.depth >= self.origin(c).depth for c in causes)

    def is_chosen(self, key: Key, *causes: Key) -> bool:
        """Whether a user chose this setting, in whichever file.

        The file that stands alone has to give every setting, so one there counts only if `is_own`.
        """
        origin = self.origin(key)
        return not origin.bundled and (origin.depth > 0 or self.is_own(key, *causes))

    def error(self, keys: Sequence[Key], finding: Finding, word: str = "") -> None:
        """Report settings that contradict each other, at whichever was written last."""
        path = self._latest(keys)
        place = self.origin(path).spot.value.narrowed(word)
        self.report.error(place, ".".join(path), finding)
        self.spoiled.add(path_of(keys[0]))

    def warn(self, keys: Sequence[Key], finding: Finding, *, idle: bool = False) -> None:
        path = self._latest(keys)
        if idle:
            self.idle.add(path)
        is_own_count = path == ("table", "players") and self.layers[-1].is_own_count
        if is_own_count or not self.origin(path).bundled:
            self.report.warn(self.origin(path).spot.key, ".".join(path), finding)
        else:
            self.inherited_warnings.append((".".join(path), finding))

    def warn_idle(self, key: Key, cause: str, **facts: str) -> None:
        """Warn that `cause` leaves a setting with no effect, if a user chose that setting."""
        if self.is_chosen(key, cause):
            finding = Finding("no-effect", key=".".join(path_of(key)), cause=cause, **facts)
            self.warn([key], finding, idle=True)

    def _latest(self, keys: Sequence[Key]) -> KeyPath:
        return path_of(max(keys, key=lambda key: (not (it := self.origin(key)).bundled, it.depth)))
