"""Putting a new setting or item into a file's text, beside its kind and laid out as they are."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ..reading.source import KeyPath
from ..schema.example import EXAMPLES
from ..schema.outline import BY_PLAYERS
from ..writing import is_table
from .layout import FileLayout, Node, holds_names, path_of
from .removing import comma_after, has_own_lines
from .saved_text import Splice
from .spelling import Toml


def addition(layout: FileLayout, syntax: Toml, keys: Sequence[str], value: object) -> list[Splice]:
    """The splices that add a setting. `keys` spells its path, where the file does not already."""
    path = path_of(keys)
    shared = max((_shared(node, path) for node in layout.keyed), default=0)
    if not shared:
        return _to_table(layout, syntax, layout.root, [], keys, value)
    # Each place that opens the nearest table: its own heading, a dotted key, or a deeper heading.
    places = [
        node
        for node in layout.keyed
        if _shared(node, path) == shared and node.parent and len(node.parent.path) < shared
    ]
    deeper = [it for it in places if it.is_block and len(it.path) > shared and not layout.is_yaml]
    # House rules act in the order that they are written, so a new one follows the last.
    others = [] if holds_names(path[:shared]) else [it for it in places if it not in deeper]
    nearest = (others or places)[-1]
    if len(nearest.path) == shared:
        return _to_table(layout, syntax, nearest, [], keys[shared:], value)
    if nearest in deeper:
        whole = [*nearest.parts[:shared], *keys[shared:]]
        return _new_sections(layout, syntax, nearest, whole, value)
    assert nearest.parent is not None
    dotted = nearest.parts[len(nearest.parent.parts) : shared]
    return _to_table(layout, syntax, nearest.parent, dotted, keys[shared:], value, nearest)


def item_added(layout: FileLayout, table: Node, place: int, item: str) -> list[Splice]:
    """Put an item, or a key and its value, at this place among a table's or a list's children."""
    children, text = table.children, layout.text
    if not table.in_brackets:
        model = children[min(place, len(children) - 1)]
        at = layout.line_end(children[place - 1].last if place else table.end)
        dash = re.match(r"- *", text[model.start : model.value_start])
        return [Splice(at, at, f"{layout.indent(model)}{dash[0] if dash else '- '}{item}\n")]
    if not children:
        at, is_bare = table.value_start + 1, table.end == table.value_start + 2
        return [Splice(at, at, f" {item} " if is_bare and table.kind == "table" else item)]
    model = children[max(place - 1, 0)]
    if has_own_lines(layout, model):
        at = layout.line_end(model.end if place else table.value_start)
        has_comma = not place or comma_after(layout, model)
        line = Splice(at, at, f"{layout.indent(model)}{item}{',' if has_comma else ''}\n")
        return [line] if has_comma else [Splice(model.end, model.end, ","), line]
    between = text[children[0].end : children[1].start] if children[1:] else ", "
    between = ", " if "\n" in between else between
    if place < len(children):
        return [Splice(children[place].start, children[place].start, item + between)]
    return [Splice(model.end, model.end, between + item)]


def _shared(node: Node, path: KeyPath) -> int:
    """How many of the tables above a path are above the node too, or are the node."""
    return max(depth for depth in range(len(path)) if node.path[:depth] == path[:depth])


def _is_a_count(path: KeyPath) -> bool:
    """Whether it is the table for one number of players, whose keys are written dotted."""
    return len(path) == 2 and path[0] == BY_PLAYERS


def _nested(keys: Sequence[str], value: object) -> Any:
    for key in reversed(keys):
        value = {key: value}
    return value


def _to_table(
    layout: FileLayout,
    syntax: Toml,
    table: Node,
    dotted: Sequence[str],
    keys: Sequence[str],
    value: object,
    after: Node | None = None,
) -> list[Splice]:
    """Add to a table. `dotted` is how the keys beside it begin, and `after` is the last of them."""
    first, inner = keys[0], _nested(keys[1:], value)
    path = path_of([*table.parts, *dotted, first])
    key = syntax.key([*dotted, first])
    if table.in_brackets:
        return item_added(layout, table, len(table.children), syntax.pair(key, inner))
    is_own_table = is_table(path, inner)
    if is_own_table and not (layout.is_yaml or dotted or _is_a_count(table.path)):
        return _new_sections(layout, syntax, table, [*table.parts, *keys], value)
    siblings = [it for it in table.children if layout.is_yaml or not it.is_block]
    if table.parent is None and not is_own_table:
        siblings = [it for it in siblings if len(it.path) == 1 and it.kind != "table"]
    after = after or (siblings[-1] if siblings else None)
    indent = layout.indent(after or (table.children[0] if table.children else table))
    if layout.is_yaml and table.parent and not table.children:
        indent += _step(layout)
    if layout.is_yaml:
        lines = [*_yaml_lines(syntax, _step(layout), key, path, inner)]
    else:
        lines = [*_toml_lines(syntax, [*dotted, first], path, inner)]
    text = "".join(f"{indent}{line}\n" for line in lines)
    if layout.is_yaml and table.parent is None and is_own_table and not dotted:
        at = _end_of_settings(layout, path)
        return [Splice(at, at, f"\n{text}")]
    if after:
        at = layout.line_end(after.last)
    else:
        at = layout.line_end(table.end) if table.parent else _top(layout)
    return [Splice(at, at, text)]


def _step(layout: FileLayout) -> str:
    """How much further in a table's keys are than its own."""
    for node in layout.keyed:
        if node.parent and node.parent.parent and node.parent.is_block:
            return layout.indent(node)[len(layout.indent(node.parent)) :] or "  "
    return "  "


def _top(layout: FileLayout) -> int:
    """Above the first table, and above the comments that lead in to it."""
    if not layout.root.children:
        return len(layout.text)
    at = layout.line_start(layout.root.children[0].start)
    while layout.has_comment_above(at):
        at = layout.line_start(at - 1)
    return at


def _end_of_settings(layout: FileLayout, path: KeyPath) -> int:
    """The end of the file, or else just before the examples that end it."""
    tables = [*layout.root.children]
    while path[0] != EXAMPLES and len(tables) > 1 and tables[-1].path[0] == EXAMPLES:
        tables.pop()
    if tables != layout.root.children:
        return layout.past_comments_below(tables[-1])
    last = tables[-1].last if tables else 0
    closing = re.compile(r"(?m)^\.\.\.").search(layout.text, last) if layout.is_yaml else None
    return closing.start() if closing else len(layout.text)


def _yaml_lines(syntax: Toml, step: str, key: str, path: KeyPath, value: Any) -> Iterator[str]:
    if not is_table(path, value):
        yield syntax.pair(key, value)
        return
    yield f"{key}:"
    for name, each in value.items():
        inner = _yaml_lines(syntax, step, syntax.key([name]), (*path, name), each)
        yield from (step + line for line in inner)


def _toml_lines(syntax: Toml, keys: list[str], path: KeyPath, value: Any) -> Iterator[str]:
    if not is_table(path, value):
        yield syntax.pair(syntax.key(keys), value)
        return
    for name, each in value.items():
        yield from _toml_lines(syntax, [*keys, name], (*path, name), each)


def _new_sections(
    layout: FileLayout, syntax: Toml, near: Node, keys: Sequence[str], value: object
) -> list[Splice]:
    path = path_of(keys)
    text = "".join(_sections(syntax, [], _nested(keys, value)))
    is_last = near.parent is None or near is layout.root.children[-1]
    at = _end_of_settings(layout, path) if is_last else layout.past_comments_below(near)
    return [Splice(at, at, text)]


def _sections(syntax: Toml, keys: list[str], table: dict[str, Any]) -> Iterator[str]:
    path = path_of(keys)
    inner = {k: it for k, it in table.items() if is_table((*path, k), it) and not _is_a_count(path)}
    if len(inner) < len(table):
        yield f"\n[{syntax.key(keys)}]\n"
    for key, value in table.items():
        if key not in inner:
            yield from (f"{line}\n" for line in _toml_lines(syntax, [key], (*path, key), value))
    for key, value in inner.items():
        yield from _sections(syntax, [*keys, key], value)
