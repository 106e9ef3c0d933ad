"""A rules file being edited: each change is made in its text, and then read back to check it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from difflib import SequenceMatcher
from itertools import islice
from pathlib import Path

from ...words import fold
from ..layer import is_toml
from ..reading.source import FileError, KeyPath, Source
from ..schema.card_kinds import Cards, cards_listed
from ..schema.keys import standard
from ..schema.kinds import Text
from .adding import addition, item_added
from .layout import FileLayout, Node, parts_of, path_of, setting_at
from .removing import COMMENT, comma_after, removal, replacement
from .saved_text import SavedText, Splice
from .spelling import Json, Toml, Yaml, like

_MOST_TRIES = 10  # Each reads the whole file again.


class RulesFile:
    """A file to change. Every method raises FileError if it cannot do just what it is asked.

    `keys` is a setting's whole path, in any spelling. Of `name`, only the ending matters.
    """

    def __init__(self, name: str, data: bytes) -> None:
        self._saved = SavedText(data)
        self._is_yaml = not is_toml(Path(name), self._saved.plain)
        # So that the last line is like any other. `data` takes it away again.
        self._lacks_last_end = not self._saved.plain.endswith("\n")
        end = len(self._saved.plain)
        self._splice([Splice(end, end, "\n" if self._lacks_last_end else "")])
        syntax = Toml if not self._is_yaml else Json if self._layout.root.in_brackets else Yaml
        self._syntax = syntax(self._saved.can_hold)

    @property
    def data(self) -> bytes:
        end = len(self._saved.plain)
        return self._saved.spliced([Splice(end - 1, end)] if self._lacks_last_end else []).data

    def has(self, keys: Iterable[str]) -> bool:
        path = path_of(keys)
        return bool(self._under(path)) or any(_is_under(it, path) for it in self._layout.values)

    def put(self, keys: Iterable[str], value: object, typed: object = None) -> None:
        """Give a setting or a table this value. `typed` is how a person spelt the same value."""
        parts = parts_of(keys)
        with self._changing_only(path_of(parts)):
            self._put(parts, value, typed)

    def remove(self, keys: Iterable[str]) -> None:
        path = path_of(keys)
        with self._changing_only(path):
            self._remove(path)
            if self.has(keys):
                raise FileError("edit-of-shared-value", key=".".join(path))

    def rename(self, keys: Iterable[str], name: str) -> None:
        """Respell the last of these keys, wherever it is written."""
        path = path_of(keys)
        splices = []
        for node in self._under(path):
            assert node.parent is not None
            if (depth := len(node.parent.parts)) < len(path):
                parts = [*node.parts[: len(path) - 1], name, *node.parts[len(path) :]]
                start, end = node.keys[0].place.start or 0, node.keys[-1].place.end
                splices.append(Splice(start, end, self._syntax.key(parts[depth:])))
        self._splice(splices)

    def _splice(self, splices: Iterable[Splice]) -> None:
        saved = self._saved.spliced(splices)
        self._saved, self._layout = saved, FileLayout(Source("", saved.plain, self._is_yaml))

    @contextmanager
    def _changing_only(self, path: KeyPath) -> Iterator[None]:
        others = self._values_beside(path)
        self._spell_out_aliases(path)
        try:
            yield
        except FileError as error:
            if error.finding.code != "yaml-unknown-alias":
                raise
            raise FileError("edit-of-shared-value", key=".".join(path)) from None
        if self._values_beside(path) != others:
            raise FileError("edit-of-shared-value", key=".".join(path))

    def _values_beside(self, path: KeyPath) -> dict[KeyPath, object]:
        return {at: it for at, it in self._layout.values.items() if not _is_under(at, path)}

    def _spell_out_aliases(self, path: KeyPath) -> None:
        """Write out a table that a YAML alias gives, so that it has text of its own to change."""
        for node in self._layout.keyed:
            if isinstance(node.raw, dict) and _is_under(path[:-1], node.path):
                self._splice([Splice(node.value_start, node.end, self._syntax.value(node.raw))])
                return

    def _under(self, path: KeyPath) -> list[Node]:
        return [node for node in self._layout.keyed if _is_under(node.path, path)]

    def _remove(self, path: KeyPath) -> None:
        while nodes := self._under(path):
            self._splice(removal(self._layout, nodes[0]))

    def _put(self, keys: list[str], value: object, typed: object = None) -> None:
        path = path_of(keys)
        nodes = self._under(path)
        node = nodes[0] if nodes and nodes[0].path == path else None
        if not nodes:
            if not self._uncommented(keys[-1], path, value):
                self._splice(addition(self._layout, self._syntax, keys, value))
        elif isinstance(value, Mapping) and (node is None or node.kind == "table"):
            for key, each in value.items():
                self._put([*keys, key], each)
            wanted = {path_of([*keys, key]) for key in value}
            for gone in {each.path[: len(path) + 1] for each in nodes} - wanted - {path}:
                self._remove(gone)
        elif node is None or (node.is_block and not self._is_yaml):
            self._remove(path)
            self._put(keys, value)
        elif node.kind == "list" and (items := _as_items(node, value)):
            self._relist(path, items)
        else:
            self._replace(node, _as_written(node, value, typed))

    def _replace(self, node: Node, value: object) -> None:
        assert node.parent is not None
        layout, old = self._layout, self._layout.text[node.value_start : node.end]
        if node.kind != "value":
            new = (" " if node.is_block else "") + self._syntax.value(value)
            self._splice(replacement(layout, node, node.value_start, node.last, new))
        elif _as_text(value) != _as_text(node.raw):
            new = self._syntax.in_place_of(old, value, in_brackets=node.parent.in_brackets)
            self._splice([Splice(node.value_start, node.end, new)])

    def _relist(self, path: KeyPath, items: Sequence[object]) -> None:
        """Change a list item by item, so that those which stay keep their places and comments."""

        def listed() -> Node:
            return self._under(path)[0]

        old = [fold(_as_text(child.raw)) for child in listed().children]
        matcher = SequenceMatcher(None, old, [fold(_as_text(item)) for item in items])
        for _, first, last, new_first, new_last in reversed(matcher.get_opcodes()):
            for place, item in enumerate(items[new_first:new_last], start=first):
                if place < last:
                    self._replace(listed().children[place], item)
                else:
                    self._insert(listed(), place, item)
            for place in reversed(range(first + new_last - new_first, last)):
                self._splice(removal(self._layout, listed().children[place]))

    def _insert(self, listed: Node, place: int, item: object) -> None:
        items = [child.raw for child in listed.children]
        items.insert(place, item)
        before = listed.children[place - 1] if place and listed.in_brackets else None
        lacks_comma = before and not comma_after(self._layout, before)
        comma = [Splice(before.end, before.end, ",")] if before and lacks_comma else []
        if not self._uncommented(_as_text(item), listed.path, items, comma):
            self._splice(item_added(self._layout, listed, place, self._item(listed, item)))

    def _item(self, listed: Node, item: object) -> str:
        """A new item, in the quotes of the list's first item of its kind."""
        is_number = _as_text(item).isdecimal()
        models = [it for it in listed.children if _as_text(it.raw).isdecimal() == is_number]
        if not models:
            return self._syntax.value(item)
        old = self._layout.text[models[0].value_start : models[0].end]
        return self._syntax.in_place_of(old, item, in_brackets=listed.in_brackets)

    def _uncommented(
        self, word: str, path: KeyPath, value: object, more: Sequence[Splice] = ()
    ) -> bool:
        """Bring back a line that a removal made into a comment, if it gives just this value."""
        saved, layout = self._saved, self._layout
        wanted = {at: _as_text(it) for at, it in (layout.values | {path: value}).items()}
        starts = (
            comment.start()
            for comment in layout.comments
            if comment[0].startswith(COMMENT) and standard(word) in standard(comment[0])
            if "#" in comment[0][1:] or layout.has_comment_above(comment.start())
        )
        for start in islice(starts, _MOST_TRIES):
            with suppress(FileError):
                self._splice([Splice(start, start + len(COMMENT)), *more])
                if {at: _as_text(it) for at, it in self._layout.values.items()} == wanted:
                    return True
            self._saved, self._layout = saved, layout
        return False


def _is_under(path: KeyPath, table: KeyPath) -> bool:
    return path[: len(table)] == table


def _as_text(value: object) -> str:
    """The value as YAML, which reads everything as text, would give it."""
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_as_text, value))}]"
    return str(value).lower() if isinstance(value, bool) else str(value).strip()


def _as_items(listed: Node, value: object) -> Sequence[object]:
    """The new value as items of the list that the file has there. Empty if it can be no list."""
    entry = setting_at(listed.path)
    if isinstance(value, list | tuple):
        return value
    if entry and entry.setting and isinstance(entry.setting.kind, Cards):
        is_of_numbers = any(type(child.raw) is int for child in listed.children)
        cards = cards_listed(str(value))
        return [int(it) if is_of_numbers and it.isdecimal() else it for it in cards]
    is_one_item = len(listed.children) == 1 and entry and entry.path[0] == "house_rules"
    return [value] if is_one_item and not isinstance(value, Mapping) and value != "any" else []


def _as_written(node: Node, value: object, typed: object) -> object:
    entry = setting_at(node.path)
    if node.kind != "value" or (entry and entry.setting and isinstance(entry.setting.kind, Text)):
        return value
    if isinstance(value, list):  # Perhaps in one piece of text, as "15, 20, 25" is.
        is_in_text = isinstance(node.raw, str) and "," in node.raw and value
        in_text = typed if isinstance(typed, str) else ", ".join(map(str, value))
        return in_text if is_in_text else value
    is_spelt = isinstance(typed, str | int) and not isinstance(value, Mapping)
    return like(node.raw, typed if is_spelt else value)
