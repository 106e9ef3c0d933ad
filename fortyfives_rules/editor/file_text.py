"""A draft as a file: written afresh, or as changes to the very file that it was opened from."""

import json
import textwrap
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..config import writing
from ..config.editing.layout import holds_names, path_of
from ..config.editing.rules_file import RulesFile
from ..config.layer import MAX_BYTES, is_toml, suffix_of
from ..config.reading.source import KeyPath
from ..config.reading.text import tidied
from ..config.schema.example import EXAMPLES
from ..config.schema.keys import find
from ..config.schema.kinds import SAME_END
from ..config.schema.outline import BY_PLAYERS
from ..config.schema.settings import Settings
from ..terms import NAMED_TABLES
from ..words import fold, printable
from .draft import Changes, Draft, leaves, nested, read_changes, settings_of, value_at, with_names
from .edits import ENABLED, is_within
from .labels import abbreviation

_HEADING = """\
# Forty-Fives house rules. Whatever is not written here is as in the game this extends.
# To see every setting: fortyfives explain
# To find a rule by your own words: fortyfives explain bagged dealer

"""
Written = Mapping[KeyPath, Any]


class FileBytes(NamedTuple):
    """A rules file as it was saved. Its `name` tells TOML from YAML, and is never a path."""

    name: str
    data: bytes

    @classmethod
    def decoded(cls, name: str, encoded: str) -> "FileBytes":
        return cls(name, urlsafe_b64decode(encoded))

    @property
    def encoded(self) -> str:
        return urlsafe_b64encode(self.data).decode()

    @property
    def text(self) -> str:
        """Raises FileError."""
        return tidied(self.data, MAX_BYTES)

    @property
    def suffix(self) -> str:
        path = Path(self.name)
        return suffix_of(path) or (".toml" if is_toml(path, self.text) else ".yaml")


class Comment(NamedTuple):
    """What someone wrote after a #, and the setting that it stands by, as release 1.1 kept it."""

    path: KeyPath  # Empty if no setting follows it.
    text: str


def written(draft: Draft) -> dict[KeyPath, Any]:
    """The settings that its file has, less `extends`."""
    if draft.parent.is_in_same_file:
        return _whole_game(draft)
    return {path: it for path, it in draft.own.items() if draft.is_written(path)}


def _whole_game(draft: Draft) -> dict[KeyPath, Any]:
    tables = {key: it for key, it in draft.rules.settings.items() if isinstance(it, dict)}
    for kind in NAMED_TABLES:
        # One that is turned off is no part of the game, but may be wanted again.
        for name, table in nested(draft.own).get(kind, {}).items():
            if value_at(table, ENABLED) is False and len(table) > 1:
                tables.setdefault(kind, {})[name] = table
    own = {path: it for path, it in draft.own.items() if len(path) == 1 or path[0] == EXAMPLES}
    return {path_of(path): value for path, value in leaves(tables)} | own


def fresh_text(draft: Draft, suffix: str, extends: str, comments: Sequence[Comment] = ()) -> str:
    """A new file. With nothing that it `extends`, it has every setting."""
    settings = written(draft) if extends else _whole_game(draft)
    tree = nested({draft.spelt(path): value for path, value in settings.items()})
    tree = {key: tree[key] for key in (*Settings.model_fields, EXAMPLES) if key in tree}
    labels = {key: it for key, it in tree.items() if not isinstance(it, dict)}
    table = {**labels, "extends": extends, **writing.abbreviated(tree)}
    table = table if extends else writing.standalone(tree)
    if suffix == ".json":
        return writing.to_json(table)
    unplaced: dict[KeyPath, list[str]] = {}
    for path, text in comments:
        unplaced.setdefault(tuple(map(fold, path)), []).append(text)

    def take_comments(key: KeyPath) -> list[str]:
        key = tuple(map(fold, key))
        paths = [path for path in unplaced if is_within(path, [key])]
        return [text for path in paths for text in unplaced.pop(path)]

    def above(key: KeyPath) -> str:
        return "\n".join(filter(None, [_meaning(key), *take_comments(key)]))

    write = writing.to_yaml if suffix in (".yaml", ".yml") else writing.to_toml
    body = write(table, above, above=True)
    return _HEADING + "".join(f"# {printable(each)}\n" for each in take_comments(())) + body


def _meaning(path: KeyPath) -> str:
    is_plain = len(path) > 1 and path[0] not in ("house_rules", BY_PLAYERS, EXAMPLES)
    entries = find(".".join(path)) if is_plain else []
    return textwrap.fill(entries[0].setting.meaning, 76) if entries and entries[0].setting else ""


def differs(one: object, other: object) -> bool:
    """As `!=`, except that false is not 0, and the order of a table's keys counts."""
    return json.dumps(one, default=str) != json.dumps(other, default=str)


def rewritten(
    base: FileBytes,
    before: Written,
    after: Written,
    spelt: Callable[[KeyPath], KeyPath],
    renamed: Mapping[KeyPath, KeyPath] = {},
) -> FileBytes:
    """The file that has the settings `before`, changed to have those `after`. Raises FileError.

    `renamed` gives, for the path of a rule with a new name, the one that it has in the file.
    """
    if not renamed and not differs([*before.items()], [*after.items()]):
        return base
    file = RulesFile(*base)
    for new, old in renamed.items():
        is_free = new == old or not file.has(new)
        if is_free and new in _rules_in(after) and old in _rules_in(before):
            file.rename(spelt(old), spelt(new)[-1])
            before = {
                new + at[len(old) :] if _rule_of(at) == old else at: it for at, it in before.items()
            }
    for rule in _gone_or_moved(_rules_in(before), _rules_in(after)):
        file.remove(spelt(rule))
        before = {path: it for path, it in before.items() if _rule_of(path) != rule}
    for path, value in after.items():
        if path not in before or differs(before[path], value):
            file.put(spelt(path), abbreviation(value))
    for path in before.keys() - after.keys():
        file.remove(spelt(path))
    return base._replace(data=file.data)


def _rule_of(path: KeyPath) -> KeyPath:
    """The house rule, custom, bid or example that a setting is a part of, if any."""
    return next((path[: at + 1] for at in range(len(path)) if holds_names(path[:at])), ())


def _rules_in(settings: Written) -> list[KeyPath]:
    return [*filter(None, dict.fromkeys(map(_rule_of, settings)))]


def _gone_or_moved(before: list[KeyPath], after: list[KeyPath]) -> list[KeyPath]:
    """House rules act in order, so one that is now to follow a later one is written again."""
    found = [rule for rule in before if rule not in after]
    for table in {rule[:-1] for rule in after if rule[-2] == "house_rules"}:
        wanted, old = [rule for rule in after if rule[:-1] == table], iter(before)
        in_place = next((at for at, rule in enumerate(wanted) if rule not in old), len(wanted))
        found += [rule for rule in wanted[in_place:] if rule in before]
    return found


def amended(
    base: FileBytes, changes: Changes, unset: Iterable[str] = (), own: Mapping[KeyPath, Any] = {}
) -> FileBytes:
    """The file, which has the settings `own`, after `--unset` and `--set`. It need not load."""
    file = RulesFile(*base)
    own = dict(own)
    for key in unset:
        file.remove([key])
        own = {at: it for at, it in own.items() if not is_within(at, [path_of([key])])}
    for key, typed in changes.items():
        layer, named = read_changes({key: typed}), path_of([key])
        if named[0] == EXAMPLES:
            file.put([key], typed)
            continue
        for path, value in settings_of(layer).items():
            if len(named) > len(path) and isinstance(old := own.get(path), dict):  # Just one part.
                value = old | value
            other_end = (*path[:-1], SAME_END.get(path[-1], ""))  # As `above` is to `at_least`.
            if differs(own.get(path), value):
                keys = with_names(path, layer.spellings)
                file.put(keys, abbreviation(value), typed if named == path else None)
                own[path] = value
            if own.pop(other_end, None) is not None:
                file.remove(other_end)
    return base._replace(data=file.data)
