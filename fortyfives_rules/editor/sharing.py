"""Rules by link: making one that is short, and saying what is in one that was sent."""

from collections.abc import Iterator
from functools import cached_property
from itertools import count
from pathlib import Path
from typing import Any

from ..config.layer import suffix_of
from ..config.library import bundled_named
from ..config.pipeline import base_of, resolve, resolve_text
from ..config.reading.links import NO_ADDRESS, link_to, text_in
from ..config.reading.source import KeyPath, Source
from ..config.reading.toml_reader import load_toml
from ..config.schema.example import EXAMPLES
from ..config.schema.outline import BY_PLAYERS
from ..config.writing import abbreviated, standalone, to_json, to_toml, to_yaml
from ..english.differences import Difference, differences
from ..english.rulebook import bundled_game, bundled_games
from ..loading import compile_rules
from ..rules.ruleset import Rules
from ..storage.files import saving
from ..terms import BUNDLED_PREFIX
from ..words import fold
from .documents import file_faults
from .draft import leaves, nested, value_at
from .file_text import FileBytes, amended
from .library import Library, ListedGame
from .saving import unused_path


def make_link(
    rules: Rules, base: str = "", address: str = NO_ADDRESS, *, with_examples: bool = True
) -> str:
    """A link with the rules as changes to a bundled game: `base`, or else the nearest."""
    examples = {it.name: it.table for it in rules.model.examples if with_examples}
    texts = (it for it in _as_changes(rules, base or _nearest_game(rules)) if _gives(it, rules))
    text = next(texts, None) or to_toml(standalone(_spelt(rules)))
    with file_faults():
        return link_to(text + (to_toml({EXAMPLES: examples}) if examples else ""), address)


def _nearest_game(rules: Rules) -> str:
    return min(bundled_games(), key=lambda name: len(_changes(rules, name)))


def _spelt(rules: Rules) -> dict[str, Any]:
    return {key: it for key, it in abbreviated(rules.model.spelt()).items() if key != "aliases"}


def _changes(rules: Rules, base: str) -> dict[KeyPath, Any]:
    theirs = _spelt(bundled_game(base))
    return {at: it for at, it in leaves(_spelt(rules)) if at[1:] and value_at(theirs, at) != it}


def _as_changes(rules: Rules, base: str) -> Iterator[str]:
    """Files that may give the rules, the shorter first."""
    labels = {"name": rules.name, "description": rules.description}
    head = {key: it for key, it in labels.items() if it} | {"extends": BUNDLED_PREFIX + base}
    changes = _changes(rules, base)
    yield to_toml(head | nested({at: it for at, it in changes.items() if at[0] != BY_PLAYERS}))
    yield to_toml(head | nested(changes))


def _gives(text: str, rules: Rules) -> bool:
    settings = resolve_text(text, Path("link.toml")).settings
    found = Rules(settings) if settings else None
    return found is not None and found == rules and _spelt(found) == _spelt(rules)


class SentRules:
    """The game in a link. Raises FortyFivesError if there is none that can be played."""

    def __init__(self, link: str, library: Library) -> None:
        with file_faults():
            self._file = FileBytes("link.toml", text_in(link).encode())
        self._library = library
        self.rules, resolved = compile_rules(resolve(link))
        self.is_built_on_base = bool(base_of(resolved.layers))
        self.base = base_of(resolved.layers) or _nearest_game(self.rules)

    @property
    def differences(self) -> list[Difference]:
        """How it differs from its base. In each, `first` is its own rule."""
        return differences(self.rules, bundled_game(self.base))

    @cached_property
    def _games(self) -> list[ListedGame]:
        """The games in files, and not one that a server holds only since it was started with it."""
        return [it for it in self._library.games() if it.path or it.is_bundled]

    @property
    def kept_as(self) -> ListedGame | None:
        """The game here that it has already been kept as, under its own name or beside that."""
        name = fold(self.rules.name)
        return next(
            (it for it in self._games if it.rules == self.rules and fold(it.name).startswith(name)),
            None,
        )

    @property
    def namesake(self) -> ListedGame | None:
        """One of the person's own games that has its name."""
        name = fold(self.rules.name)
        return next((it for it in self._games if it.path and fold(it.name) == name), None)

    @property
    def unused_name(self) -> str:
        """The name to keep it under. Files find a game by name, so it must be no other's."""
        taken = {
            fold(name)
            for it in self._games
            for name in (it.name, *((it.rules and it.rules.model.aliases) or ()))
        }
        names = (self.rules.name + (f" ({number})" if number > 1 else "") for number in count(1))
        return next(it for it in names if fold(it) not in taken and not bundled_named(it))

    def keep(self) -> Path:
        """Save it as a new game, which replaces nothing."""
        name, file = self.unused_name, self._file
        if name != self.rules.name:
            file = amended(file, {"name": name})
        path = unused_path(name, ".toml", self._library)
        self._library.load(file.data, path, None)
        with saving(path):
            self._library.store(path).save(file.data.decode())
        return path

    def replace(self, path: Path) -> str:
        """Save it in the place of a game, and say where the old file is kept."""
        text = self._file.data.decode()
        if suffix_of(path) != ".toml":
            write = to_json if suffix_of(path) == ".json" else to_yaml
            text = write(load_toml(Source(path.name, text)))
        self._library.load(text.encode(), path, None)
        store = self._library.store(path)
        with saving(path):
            store.load()
            return Path(store.save_keeping_copy(text)).name
