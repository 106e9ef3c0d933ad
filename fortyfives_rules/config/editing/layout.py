"""Where each key, value and comment of a rules file is, in the same terms for TOML and YAML."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

import tomli

from ...words import fold, printable
from ..layer import undotted
from ..reading import toml_reader
from ..reading.source import BROKEN, FileError, KeyPath, Place, Report, Source, Word
from ..reading.toml_reader import Tokens
from ..reading.yaml_reader import YamlNode, compose, read_yaml, value_of
from ..schema.example import EXAMPLES
from ..schema.keys import standard
from ..schema.outline import ANY_NAME, BY_PLAYERS, OUTLINE, Entry
from ..schema.written_values import whole_number

_NOWHERE = Place(Source(""))
_NAMED = (("house_rules",), ("customs",), ("auction", "contracts"), (EXAMPLES,))
_COLON = re.compile(r"\s*:")
_ANCHOR = re.compile(r"&\S+\s*")
_ALIAS = re.compile(r"\*[^\s,\]}]+")
_DASH = re.compile(r"(?m)^ *-(?=\s)")
_YAML_COMMENT = re.compile(r"(?<!\S)#.*")


def parts_of(keys: Iterable[str]) -> list[str]:
    """The keys as they are spelt, with any dots that part them taken apart."""
    parts: list[str] = []
    for key in keys:
        parts += [key] if holds_names(_standard(parts)) else _undotted(key)
    return parts


def path_of(keys: Iterable[str]) -> KeyPath:
    """The schema's path for some keys, however they are spelt."""
    return _standard(parts_of(keys))


def _undotted(key: str) -> list[str]:
    return [word.text for word in undotted(Word(key, _NOWHERE))]


def _standard(parts: Sequence[str]) -> KeyPath:
    path: KeyPath = ()
    for part in parts:
        if holds_names(path) or path[:1] == (EXAMPLES,):
            path += (fold(printable(part)),)
        else:
            path += (str(whole_number(part)) if path == (BY_PLAYERS,) else standard(part),)
    return path


def _in_game(path: KeyPath) -> KeyPath:
    return path[2:] if path[:1] == (BY_PLAYERS,) else path


def holds_names(path: KeyPath) -> bool:
    return _in_game(path) in _NAMED


def setting_at(path: KeyPath) -> Entry | None:
    entry: Entry | None = OUTLINE
    for key in _in_game(path):
        entry = entry and (entry.children.get(ANY_NAME) or entry.children.get(key))
    return entry if entry and entry.setting else None


@dataclass(eq=False)
class Node:
    """A key with its value, an item of a list, or a table that a heading or indenting makes."""

    parent: "Node | None"
    keys: Sequence[Word]  # Those written here. An item has none.
    kind: Literal["value", "list", "table"]
    start: int
    value_start: int
    end: int  # Of its value; or of its heading or its colon, if its children have their own lines.
    in_brackets: bool = False  # Whether its children are.
    raw: object = None
    children: list["Node"] = field(default_factory=list)

    def __post_init__(self) -> None:
        above = self.parent.parts if self.parent else []
        self.parts: list[str] = parts_of([*above, *(key.text for key in self.keys)])
        self.path = _standard(self.parts)
        if self.parent:
            self.parent.children.append(self)

    @property
    def is_block(self) -> bool:
        return self.kind != "value" and not self.in_brackets

    @property
    def last(self) -> int:
        """Where all that belongs to it ends."""
        return self.children[-1].last if self.is_block and self.children else self.end

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()


class FileLayout:
    """A file's keys, values and comments. Raises FileError unless every line can be read."""

    def __init__(self, source: Source) -> None:
        self.text, self.is_yaml = source.text, source.is_yaml
        read = read_yaml if source.is_yaml else toml_reader.read_toml
        written = [*read(source, Report())]
        if any(each.value is BROKEN for each in written):
            raise FileError("unreadable-line")
        # As the loader is given them, so with what YAML's aliases and merges stand for.
        self.values = {
            path_of(word.text for word in each.path): each.value
            for each in written
            if each.value not in ({}, None)
        }
        self.root = _yaml_root(source) if source.is_yaml else _toml_root(source)
        self.keyed = [node for node in self.root.walk() if node.keys]
        comments = self._yaml_comments() if self.is_yaml else toml_reader.comments_in(self.text)
        self.comments = [*comments]

    def _yaml_comments(self) -> Iterator[re.Match[str]]:
        at = 0
        for node in self.root.walk():
            spans = [(key.place.start or 0, key.place.end) for key in node.keys]
            if node.kind == "value":
                is_block = self.text[node.value_start : node.end][:1] in ("|", ">")
                start = self.line_end(node.value_start) if is_block else node.value_start
                spans.append((start, node.end))
            for start, end in spans:
                yield from _YAML_COMMENT.finditer(self.text, at, start)
                at = end
        yield from _YAML_COMMENT.finditer(self.text, at)

    def line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def line_end(self, at: int) -> int:
        """Just past the line's own end."""
        return self.text.find("\n", at) + 1 or len(self.text)

    def indent(self, node: Node) -> str:
        line = self.text[self.line_start(node.start) : node.start]
        return line[: len(line) - len(line.lstrip())]

    def comments_within(self, start: int, end: int) -> list[re.Match[str]]:
        first, last = (bisect_left(self.comments, at, key=re.Match.start) for at in (start, end))
        return self.comments[first:last]

    def is_comment_line(self, start: int) -> bool:
        """Whether the line is only a comment, other than one that says where the schema is."""
        line = self.text[start : self.line_end(start)].lstrip()
        is_comment = line.startswith("#") and self.comments_within(start, self.line_end(start))
        return bool(is_comment) and not re.match(r"#:schema|# *yaml-language-server:", line)

    def has_comment_above(self, at: int) -> bool:
        start = self.line_start(at)
        return start > 0 and self.is_comment_line(self.line_start(start - 1))

    def is_blank_above(self, at: int) -> bool:
        start = self.line_start(at)
        return start > 0 and not self.text[self.line_start(start - 1) : start].strip()

    def past_comments_below(self, node: Node) -> int:
        """The end of its last line, and of any comments below that lead in to nothing else."""
        first = at = self.line_end(node.last)
        while at < len(self.text) and self.is_comment_line(at):
            at = self.line_end(at)
        return first if self.text[at : self.line_end(at)].strip() else at


def _toml_root(source: Source) -> Node:
    root = table = Node(None, (), "table", 0, 0, 0)
    for tokens in toml_reader.statements(source):
        if tokens[0][0] == "[":
            keys, end = toml_reader.key_of(source, tokens[1:-1]), tokens[-1].end()
            table = Node(root, keys, "table", tokens[0].start(), end, end)
        else:
            _toml_node(source, table, tokens)
    return root


def _toml_node(source: Source, parent: Node, tokens: Tokens) -> None:
    start, keys = tokens[0].start(), []
    if parent.kind == "table":
        equals = [token[0] for token in tokens].index("=")
        keys, tokens = toml_reader.key_of(source, tokens[:equals]), tokens[equals + 1 :]
    first, end = tokens[0].start(), tokens[-1].end()
    if tokens[0][0] not in ("[", "{"):
        raw = tomli.loads(f"v = {source.text[first:end]}")["v"]
        Node(parent, keys, "value", start, first, end, raw=raw)
        return
    node = Node(parent, keys, "list" if tokens[0][0] == "[" else "table", start, first, end, True)
    for item in toml_reader.items_in(tokens):
        _toml_node(source, node, item)


def _yaml_root(source: Source) -> Node:
    top = compose(source)
    start = (top.place.start or 0) if top else 0
    if top is None or top.kind != "map":
        return Node(None, (), "table", start, start, start)
    is_flow = source.text[start] == "{"
    root = Node(None, (), "table", start, start, top.place.end if is_flow else start, is_flow)
    _yaml_children(source, root, top)
    return root


def _yaml_children(source: Source, parent: Node, collection: YamlNode) -> None:
    text = source.text
    if collection.kind == "map":
        for key, value in zip(collection.items[::2], collection.items[1::2], strict=True):
            colon = _COLON.match(text, key.place.end)
            keys, after = [Word(key.text or "", key.place)], colon.end() if colon else key.place.end
            _yaml_node(source, parent, keys, key.place.start or 0, after, value)
        return
    for item in collection.items:
        after = parent.children[-1].last if parent.children else parent.value_start
        dash = None if parent.in_brackets else _DASH.search(text, after)
        _yaml_node(source, parent, [], dash.end() - 1 if dash else None, after, item)


def _yaml_node(
    source: Source, parent: Node, keys: list[Word], start: int | None, after: int, value: YamlNode
) -> None:
    """`after` is where the text before its value ends. With no `start`, it starts at its value."""
    text, first, end = source.text, value.place.start or 0, value.place.end
    if alias := _ALIAS.search(text, after) if first < after else None:
        first, end = alias.span()
    elif anchor := _ANCHOR.match(text, first):
        first = min(anchor.end(), end)
    start = first if start is None else start
    if alias or (value.kind == "text" and (value.text is not None or first < end)):
        end = first + len(text[first:end].rstrip())
        Node(parent, keys, "value", start, first, end, raw=value_of(value))
    elif value.kind == "text":  # Nothing is written, as for a table that is still empty.
        Node(parent, keys, "table", start, after, after)
    else:
        kind: Literal["list", "table"] = "list" if value.kind == "list" else "table"
        is_flow = text[first] in "[{"
        node = Node(parent, keys, kind, start, *((first, end) if is_flow else (after, after)))
        node.in_brackets = is_flow
        _yaml_children(source, node, value)
