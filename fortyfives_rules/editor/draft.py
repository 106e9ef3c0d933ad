import os
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from copy import copy, deepcopy
from functools import cached_property
from pathlib import Path
from typing import Any

from ..config import library
from ..config.layer import Layer, read_mapping, stem_of, suffix_of
from ..config.pipeline import (
    OVERRIDES,
    Resolved,
    choice_note,
    resolve,
    resolve_one_count,
    resolve_table,
    resolve_tables,
)
from ..config.reading.source import FileError, KeyPath, Report
from ..config.schema.outline import BY_PLAYERS, SETTINGS
from ..errors import RulesetError
from ..loading import compile_rules
from ..rules.ruleset import Rules
from ..terms import DEFAULT_RULESET
from ..words import fold, quoted

Changes = Mapping[str, Any]  # Settings, under dotted keys or in nested tables.
PLAYERS = ("table", "players")
_NAMED = ("house_rules", "customs")
_HERE = Path("the new file")


class Draft:
    """A rules file in the making, which always plays. A change gives a new draft.

    It extends a ruleset by name or path, or else a whole game that is in no file, its `base`.
    """

    def __init__(
        self,
        path: Path,
        extends: str | Changes | None,
        own: Mapping[KeyPath, Any] | None = None,
    ) -> None:
        self.path, self.base = path, extends if isinstance(extends, Mapping) else None
        named = extends if isinstance(extends, str) else DEFAULT_RULESET
        self.stands_alone = self.base is not None or fold(named) == "none"
        self.parent, self.notes = _parent(DEFAULT_RULESET if self.stands_alone else named, path)
        inherited = resolve(self.parent) if self.base is None else resolve_tables([self.base], path)
        self.inherited, self.builds_on = compile_rules(inherited).rules, inherited.paths
        self.notes += inherited.notes
        self.pinned: frozenset[KeyPath] = frozenset()  # Written even if the parent has the same.
        self._settle(own or {})

    def _settle(self, own: Mapping[KeyPath, Any]) -> None:
        self.own = dict(own)
        tables = self._layers({})
        self.resolved = (
            resolve_table(tables[0], _HERE) if self.base is None else resolve_tables(tables, _HERE)
        )
        self.rules = compile_rules(self.resolved).rules

    def _with(self, own: Mapping[KeyPath, Any]) -> "Draft":
        draft = copy(self)
        for cached in ("by_count", "games", "tables", "differing"):
            vars(draft).pop(cached, None)
        draft._settle(own)
        return draft

    @cached_property
    def differing(self) -> dict[KeyPath, Any]:
        """Its own settings, less the labels and any unpinned that it would inherit anyway."""
        inherited = self.inherited.settings
        return {
            path: value
            for path, value in self.own.items()
            if len(path) > 1
            and (path in self.pinned or not _goes_without_saying(path, value, inherited))
        }

    @property
    def counts(self) -> list[int]:
        """The numbers of players that it is written for."""
        named = {path[1] for path in self.own if path[0] == BY_PLAYERS}
        if PLAYERS not in self.own:
            named |= set(self.inherited.model.by_players)
        return sorted({self.rules.players, *map(int, named)})

    @cached_property
    def by_count(self) -> dict[int, Resolved]:
        return {
            count: resolve_one_count(self._layers({PLAYERS: count}), _HERE) for count in self.counts
        }

    @cached_property
    def games(self) -> dict[int, Rules]:
        if len(self.counts) == 1:
            return {self.rules.players: self.rules}
        return {count: Rules(it.settings) for count, it in self.by_count.items() if it.settings}

    @cached_property
    def tables(self) -> dict[int, dict[str, Any]]:
        return {count: game.settings for count, game in self.games.items()}

    def changed(self, changes: Changes) -> "Draft":
        """Raises RulesetError if the game could not then be played."""
        new = settings_in(changes)
        kept = {path: value for path, value in self.own.items() if not _gives_way(path, new)}
        for path in [path for path in new if path[0] in _NAMED and path[2:] == ("enabled",)]:
            was_ours = any(each[:2] == path[:2] for each in self.own)
            if was_ours and value_at(self.inherited.settings, path[:2]) is None:
                del new[path]
        return self.holding(kept | new, kept)

    def holding(self, own: Mapping[KeyPath, Any], kept: Iterable[KeyPath]) -> "Draft":
        """With these as its own settings, less any of the `kept` that no longer applies."""
        draft = self._with(own)
        lapsed = [path for path in kept if self.has(path) and not draft.has(path)]
        if not lapsed:
            return draft
        return self._with({path: value for path, value in own.items() if path not in lapsed})

    def overridden(self, overrides: Changes) -> "Draft":
        """As `changed`, but each is pinned, and a fault is blamed on it and not on the file."""
        compile_rules(resolve(self.parent, overrides))
        draft = copy(self)
        draft.pinned = self.pinned.union(settings_in(overrides))
        return draft.changed(overrides)

    def has(self, path: KeyPath) -> bool:
        """Whether this setting applies, with any number of players."""
        path = path[2:] if path[0] == BY_PLAYERS else path
        return any(value_at(game, path) is not None for game in self.tables.values())

    def _layers(self, more: Mapping[KeyPath, Any]) -> list[Changes]:
        labels = {"name": stem_of(self.path), "extends": self.parent}
        table = labels | nested({**self.own, **more})
        return [table] if self.base is None else [self.base, table]


def _parent(named: str, path: Path) -> tuple[str, list[str]]:
    """A sure reference to what the file at `path` is to extend, and a note of any choice made.

    A name is looked for as that file would look. A path starts from the working folder.
    """
    is_path = os.path.isfile(os.path.expanduser(named))  # noqa: PTH111, PTH113
    with suppress(FileError):  # Resolving it says what is wrong.
        taken, *others = library.find(named, None if is_path or suffix_of(Path(named)) else path)
        return taken.reference, [choice_note(quoted(named), taken, it) for it in others[:1]]
    return named, []


def settings_in(changes: Changes) -> dict[KeyPath, Any]:
    """Each setting by its whole key, however it was spelt."""
    report = Report()
    layer = read_mapping(changes, OVERRIDES, report)
    if layer is None or report.errors:
        raise RulesetError(report.diagnostics)
    return settings_of(layer)


def settings_of(layer: Layer) -> dict[KeyPath, Any]:
    tables = {str(count): each.tree for count, each in layer.by_players.items()}
    return dict(leaves(layer.tree | {BY_PLAYERS: tables}))


def leaves(table: Mapping[str, Any], above: KeyPath = ()) -> Iterator[tuple[KeyPath, Any]]:
    for key, value in table.items():
        path = (*above, key)
        if isinstance(value, dict) and ".".join(path) not in SETTINGS:
            yield from leaves(value, path)
        else:
            yield path, value


def nested(settings: Mapping[KeyPath, Any]) -> dict[str, Any]:
    tree: dict[str, Any] = {}
    for (*above, name), value in settings.items():
        table = tree
        for key in above:
            table = table.setdefault(key, {})
        table[name] = deepcopy(value)
    return tree


def value_at(table: Any, path: KeyPath) -> Any:
    """None where there is none. A bid's name may be spelt either way."""
    for key in path:
        if not isinstance(table, dict):
            return None
        table = next((value for name, value in table.items() if fold(name) == fold(key)), None)
    return table


def _goes_without_saying(path: KeyPath, value: object, inherited: dict[str, Any]) -> bool:
    # Written out, it overrules what the parent has for other numbers of players.
    varies = any(value_at(it, path) is not None for it in inherited.get(BY_PLAYERS, {}).values())
    return path[0] != BY_PLAYERS and not varies and value_at(inherited, path) == value


def _gives_way(old: KeyPath, new: Mapping[KeyPath, Any]) -> bool:
    """Whether an earlier setting would outlive or overrule these."""
    if old[0] == BY_PLAYERS:
        count_is_gone = PLAYERS in new and all(path[:2] != old[:2] for path in new)
        return old[2:] in new or count_is_gone
    return old[0] in _NAMED and any(path[:2] == old[:2] for path in new)
