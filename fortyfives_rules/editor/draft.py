"""A rules file in the making: the game that it builds on, and its own settings."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ..config.layer import Layer, read_mapping
from ..config.pipeline import OVERRIDES, Resolved, resolve_layers
from ..config.reading.source import KeyPath, Report
from ..config.schema.example import EXAMPLES
from ..config.schema.outline import BY_PLAYERS, SETTINGS
from ..errors import RulesetError
from ..loading import compile_rules
from ..rules.ruleset import Rules
from ..situations.examples import Worked, worked_examples
from ..words import fold

Changes = Mapping[str, Any]  # Settings, under dotted keys or in nested tables.
NAME: KeyPath = ("name",)
PLAYERS, TEAMS = ("table", "players"), ("table", "teams")
UNNAMED = "Our Rules"
_HERE = "the new file"


class Parent(NamedTuple):
    """The game that a draft builds on, with every file of it already read."""

    layers: Sequence[Layer]  # The oldest first.
    rules: Rules
    stored_as: str | Changes  # In a draft's state: the game's id, or else the whole game.
    reference: str = ""  # What finds its file. With none, a draft is written with every setting.
    notes: Sequence[str] = ()  # Which file a name was taken for, where there was a choice.
    is_in_same_file: bool = False  # It is the bulk of a file that stands alone.

    @classmethod
    def of_table(cls, game: Changes) -> "Parent":
        """A whole game that is in no file. Any `extends` in it is not followed."""
        layers = [_layer(game, _HERE)]
        return cls(layers, compile_rules(resolve_layers(layers)).rules, game)


class Draft:
    """A parent game with settings of its `own`. Raises RulesetError unless it can be played.

    A draft never changes: an edit gives another.
    The `pinned` settings stay in its file even if the parent has the same, or they do not apply.
    An example counts as one setting. `names` spells each rule's and example's folded name.
    """

    def __init__(
        self,
        parent: Parent,
        own: Mapping[KeyPath, Any],
        pinned: frozenset[KeyPath] = frozenset(),
        names: Mapping[KeyPath, str] = {},
    ) -> None:
        self.parent, self.pinned = parent, pinned
        self.names = {
            path: it for layer in parent.layers[::-1] for path, it in layer.spellings.items()
        }
        self.names |= names
        self.own: dict[KeyPath, Any] = {NAME: UNNAMED, **own}
        self.own.pop(("extends",), None)
        self.resolved = resolve_layers(self._layers({}))
        self.rules = compile_rules(self.resolved).rules

    @cached_property
    def inherited(self) -> dict[str, Any]:
        """The parent's settings."""
        return self.parent.rules.settings

    @cached_property
    def differing(self) -> dict[KeyPath, Any]:
        """Its own settings, less the labels and any that it would inherit anyway."""
        return {
            path: value
            for path, value in self.own.items()
            if len(path) > 1 and not _goes_without_saying(path, value, self.inherited)
        }

    def is_written(self, path: KeyPath) -> bool:
        return len(path) == 1 or path in self.pinned or path in self.differing

    def spelt(self, path: KeyPath) -> KeyPath:
        """The path, with any rule's or bid's name in it spelt as it was given."""
        if path[:2] == ("auction", "contracts") and path[2:]:
            bids = {fold(str(bid)): str(bid) for bid in self.rules.model.auction.bids}
            return (*path[:2], bids.get(path[2], path[2]), *path[3:])
        return with_names(path, self.names)

    @cached_property
    def examples(self) -> list[Worked]:
        return worked_examples(self.resolved.layers, self.rules.model.examples)

    @property
    def counts(self) -> list[int]:
        """The numbers of players that it is written for."""
        named = {path[1] for path in self.own if path[0] == BY_PLAYERS}
        if PLAYERS not in self.own:
            named |= set(self.parent.rules.model.by_players)
        return sorted({self.rules.players, *map(int, named)})

    @cached_property
    def by_count(self) -> dict[int, Resolved]:
        return {
            count: resolve_layers(self._layers({PLAYERS: count}), every_count=False)
            for count in self.counts
        }

    @cached_property
    def games(self) -> dict[int, Rules]:
        """The rules for each number of players."""
        if len(self.counts) == 1:
            return {self.rules.players: self.rules}
        return {count: Rules(it.settings) for count, it in self.by_count.items() if it.settings}

    @cached_property
    def tables(self) -> dict[int, dict[str, Any]]:
        """Every setting, for each number of players."""
        return {count: game.settings for count, game in self.games.items()}

    def table_for(self, players: int | None) -> dict[str, Any]:
        """Every setting with this many players, or with the usual number."""
        return self.tables.get(players or self.rules.players) or self.rules.settings

    def has(self, path: KeyPath) -> bool:
        """Whether this setting applies, with any number of players."""
        path = path[2:] if path[0] == BY_PLAYERS else path
        return any(value_at(game, path) is not None for game in self.tables.values())

    def _layers(self, more: Mapping[KeyPath, Any]) -> list[Layer]:
        own = {with_names(path, self.names): it for path, it in {**self.own, **more}.items()}
        return [*self.parent.layers, _layer(nested(own), _HERE)]


def with_names(path: KeyPath, names: Mapping[KeyPath, str]) -> KeyPath:
    at = 2 if path[0] == BY_PLAYERS else 0
    name = names.get(path[at : at + 2])
    return (*path[: at + 1], name, *path[at + 2 :]) if name else path


def _layer(table: Changes, called: str) -> Layer:
    report = Report()
    layer = read_mapping(table, called, report, Path(called))
    if layer is None or report.errors:
        raise RulesetError(report.diagnostics)
    return layer


def _goes_without_saying(path: KeyPath, value: object, inherited: dict[str, Any]) -> bool:
    # Written out, it overrules what the parent has for other numbers of players.
    varies = any(value_at(it, path) is not None for it in inherited.get(BY_PLAYERS, {}).values())
    return path[0] != BY_PLAYERS and not varies and value_at(inherited, path) == value


def settings_in(changes: Changes) -> dict[KeyPath, Any]:
    """Each setting by its whole key, however it was spelt."""
    return settings_of(read_changes(changes))


def read_changes(changes: Changes) -> Layer:
    return _layer(changes, OVERRIDES)


def settings_of(layer: Layer) -> dict[KeyPath, Any]:
    tables = {str(count): each.tree for count, each in layer.by_players.items()}
    examples: dict[KeyPath, Any] = {
        (EXAMPLES, name): it.table for name, it in layer.examples.items()
    }
    return dict(leaves(layer.tree | {BY_PLAYERS: tables})) | examples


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
    """The value in nested tables, or None. A bid's name may be spelt either way."""
    for key in path:
        if not isinstance(table, dict):
            return None
        table = next((value for name, value in table.items() if fold(name) == fold(key)), None)
    return table


def under(path: KeyPath, settings: dict[KeyPath, Any]) -> dict[KeyPath, Any]:
    """The settings below a path, each by the rest of its path."""
    return {key[len(path) :]: it for key, it in settings.items() if key[: len(path)] == path}
