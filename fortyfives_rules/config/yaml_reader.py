"""YAML (and so JSON) with positions.

It is read from the parser's events, so every value stays the text that was written: `off` is not
false, `045` is not 37, a repeated key is seen, and aliases can be counted before they grow.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import yaml

from .source import (
    BROKEN,
    CURLY_QUOTES,
    MAX_DEPTH,
    MAX_VALUES,
    Place,
    Refusal,
    Report,
    Source,
    Word,
    Written,
    curly_quotes,
    given_twice,
    too_deep,
    too_many_values,
)

_LETTERS_A_VALUE = 32  # Long text counts as several values, or aliases could multiply it freely.
_NUMBER_SIGN = re.compile(r"(?<=[^\W\d]) #[0-9]")  # As in "Our #1 game".
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class _Node(NamedTuple):
    kind: str  # text, list, or map, whose items are keys and values by turns
    text: str | None  # None when nothing is written.
    items: Sequence["_Node"]
    place: Place
    size: int = 1
    depth: int = 0
    plain: bool = False


def read_yaml(source: Source, report: Report) -> Iterator[Written]:
    try:
        root = _compose(source)
    except yaml.YAMLError as error:
        raise _diagnose(source, error) from None
    if root is not None and root.kind == "map":
        yield from _pairs(root, [], report)
    elif root is not None and root.text != "" and (root.text or root.items):
        raise _not_settings(source, root.place.start or 0)


def _compose(source: Source) -> _Node | None:
    anchors: dict[str, _Node] = {}
    opened: list[tuple[Any, list[_Node]]] = []
    root, values = None, 0
    for event in yaml.parse(source.text, Loader=_LOADER):
        assert event.start_mark is not None and event.end_mark is not None
        place = Place(source, event.start_mark.index, event.end_mark.index)
        if isinstance(event, yaml.DocumentStartEvent) and root is not None:
            raise Refusal("a second YAML document begins here", "remove this --- line", place)
        if getattr(event, "tag", None):
            fix = "remove it, or put the text in quotes"
            raise Refusal("YAML tags (words beginning with !) are not allowed", fix, place)
        if isinstance(event, yaml.CollectionStartEvent):
            opened.append((event, []))
            if len(opened) > MAX_DEPTH:
                raise too_deep(place)
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            event, items = opened.pop()
            kind = "map" if isinstance(event, yaml.MappingStartEvent) else "list"
            size = 1 + sum(item.size for item in items)
            depth = 1 + max((item.depth for item in items), default=0)
            node = _Node(
                kind, None, items, Place(source, event.start_mark.index, place.end), size, depth
            )
            values += 1
        elif isinstance(event, yaml.ScalarEvent):
            blank = not event.style and event.value in ("", "~", "null", "Null", "NULL")
            text, size = None if blank else event.value, 1 + len(event.value) // _LETTERS_A_VALUE
            node = _Node("text", text, (), place, size, plain=not event.style)
            values += size
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                fix = "put text that begins with * in quotes"
                raise Refusal("this alias names nothing written before it", fix, place)
            node = anchors[event.anchor]
            values += node.size
            if node.depth + len(opened) > MAX_DEPTH:
                raise too_deep(place)
        else:
            continue
        if values > MAX_VALUES:
            raise too_many_values(place)
        if event.anchor and not isinstance(event, yaml.AliasEvent):
            anchors[event.anchor] = node
        if opened:
            opened[-1][1].append(node)
        else:
            root = node
    return root


def _pairs(node: _Node, table: list[Word], report: Report) -> Iterator[Written]:
    seen: dict[str, Place] = {}
    for key, value in _entries(node):
        if key.text is None:
            report.error(key.place, None, "this is not the name of a setting", "write name: value")
            yield Written(table, BROKEN, key.place)
            continue
        path = [*table, Word(key.text, key.place)]
        dotted = ".".join(word.text for word in path)
        if curly := _curly(key) or (value.kind != "map" and _curly(value)):
            report.refuse(curly_quotes(curly), curly, dotted)
            yield Written(path, BROKEN, curly)
        elif value.kind != "map":
            is_label = value.plain and dotted.lower() in ("name", "description")
            if is_label and _NUMBER_SIGN.match(value.place.source.text, value.place.end):
                problem = f"{dotted} stops at the #, which begins a comment in YAML"
                report.warn(
                    value.place, dotted, problem, "if the rest belongs, put it all in quotes"
                )
            yield Written(
                path, _value(value), value.place if value.text or value.items else key.place
            )
        else:
            if (first := seen.setdefault(key.text, key.place)) != key.place:
                report.error(
                    key.place, dotted, f"{dotted} is given twice", given_twice(dotted, first)
                )
            yield Written(path, {}, key.place)
            yield from _pairs(value, path, report)


def _entries(node: _Node) -> list[tuple[_Node, _Node]]:
    """A map's keys and values, with those of a `<<` merge that it does not give itself."""
    own, merged = [], []
    for key, value in zip(node.items[::2], node.items[1::2], strict=True):
        if key.plain and key.text == "<<" and value.kind == "map":
            merged += _entries(value)
        else:
            own.append((key, value))
    given = {key.text for key, _ in own}
    return [entry for entry in merged if entry[0].text not in given] + own


def _curly(node: _Node) -> Place | None:
    if node.plain and node.text and node.text[0] in CURLY_QUOTES and node.text[-1] in CURLY_QUOTES:
        return node.place
    return next(filter(None, map(_curly, node.items)), None)


def _value(node: _Node) -> object:
    if node.kind == "text":
        return node.text
    return [_value(item) for item in node.items] if node.kind == "list" else {}


def _not_settings(source: Source, start: int) -> Refusal:
    place = Place(source, start, start + 1)
    if re.search(r"(?m)^[\w.]+ *=", source.text):
        fix = "write name: value, or name the file .toml if it is TOML"
        return Refusal("a YAML setting takes a colon, not an equals sign", fix, place)
    fix = "write each as name: value, with a space after the colon"
    return Refusal("the file holds no settings", fix, place)


def _diagnose(source: Source, error: yaml.YAMLError) -> Refusal:
    """Put the parser's complaint into a player's words."""
    text = source.text
    if isinstance(error, yaml.reader.ReaderError):
        found = yaml.reader.Reader.NON_PRINTABLE.search(text)
        place = Place(source, *found.span()) if found else None
        return Refusal("there is an invisible control character here", "delete it", place)
    complaint = f"{getattr(error, 'context', '')} {getattr(error, 'problem', '')}"
    opened = any(what in complaint for what in ("quoted", "flow", "simple key"))
    mark = getattr(error, "context_mark" if opened else "problem_mark", None)
    start = min(mark.index if mark else 0, len(text.rstrip()) - 1)
    place = Place(source, start, start + 1)
    begin = text.rfind("\n", 0, start) + 1
    line = text[begin:].partition("\n")[0]
    if "nesting" in complaint:  # The parser looks ahead, so it can meet its own limit first.
        return too_deep(place)
    if tab := re.match(r" *\t", line):
        place = Place(source, begin + tab.end() - 1, begin + tab.end())
        return Refusal("this line is indented with a tab", "YAML needs spaces: use two", place)
    if re.match(r"\s*(?:[\w.]+ *=|\[[\w.]+\])", line):
        return _not_settings(source, begin)
    if any(quote in line for quote in CURLY_QUOTES):
        return curly_quotes(place)
    if "escape" in complaint or "hexdecimal" in complaint:
        problem = "a backslash has a special meaning inside double quotes"
        fix = "use forward slashes, or 'single quotes' round the text"
    elif "quoted" in complaint:
        problem, fix = "this quote is never closed", "add the closing quote"
    elif "flow" in complaint:
        problem, fix = "this bracket is never closed, or a comma is missing", "check what it holds"
    elif "simple key" in complaint:
        problem, fix = (
            "this line is not a setting",
            "write name: value, with a space after the colon",
        )
    elif line.count(": ") > 1 or "cannot start" in complaint:
        problem, fix = "this text has a character that YAML reads specially", "put it in quotes"
    else:
        problem = "this line does not line up with those above it"
        fix = "indent a table's settings equally, and check the line above has a colon and a space"
    return Refusal(problem, fix, place)
