"""YAML (and so JSON) with positions.

It is read from the parser's events, so every value stays the text that was written: `off` is not
false, `045` is not 37, a repeated key is seen, and aliases can be counted before they grow.
"""

import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import yaml

from ...findings import Finding
from .source import (
    BROKEN,
    CURLY_QUOTES,
    MAX_DEPTH,
    MAX_VALUES,
    FileError,
    KeyPath,
    Place,
    Report,
    Source,
    Word,
    Written,
    given_twice,
    heading,
    rest_of_line,
    too_deep,
    too_many_values,
)

_LETTERS_A_VALUE = 32  # Long text counts as several values, or aliases could multiply it freely.
_NUMBER_SIGN = re.compile(r"(?<=[^\W\d]) #[0-9]")  # As in "Our #1 game".
# JSON writes an emoji as two escapes, which libyaml refuses.
_HALF_A_PAIR = re.compile(r"(?<=\\u)[dD][89a-fA-F](?=[0-9a-fA-F]{2})")
_LOADER = getattr(yaml, "CBaseLoader", yaml.BaseLoader)


class YamlNode(NamedTuple):
    kind: str  # text, list, or map, whose items are keys and values by turns
    text: str | None  # None when nothing is written.
    items: Sequence["YamlNode"]
    place: Place
    size: int = 1
    depth: int = 0
    plain: bool = False


def read_yaml(source: Source, report: Report) -> Iterator[Written]:
    root = compose(source)
    if root is not None and root.kind == "map":
        yield from _pairs(root, [], {}, report)
    elif root is not None and (root.text or root.items):
        raise _not_settings(source, root.place.start or 0)


def compose(source: Source) -> YamlNode | None:
    """The document's tree. An alias is the very node that it stands for, place and all."""
    try:
        return _compose(source)
    except yaml.YAMLError as error:
        raise _diagnose(source, error) from None


def _compose(source: Source) -> YamlNode | None:
    anchors: dict[str, YamlNode] = {}
    opened: list[tuple[Any, list[YamlNode]]] = []
    root, values = None, 0
    for event in yaml.parse(_HALF_A_PAIR.sub("00", source.text), Loader=_LOADER):
        assert event.start_mark is not None and event.end_mark is not None
        place = Place(source, event.start_mark.index, event.end_mark.index)
        if isinstance(event, yaml.DocumentStartEvent) and root is not None:
            if root.kind == "text" and root.text:
                raise _stray_line(source, root.place.start or 0)
            raise FileError("yaml-second-document", place)
        if getattr(event, "tag", None):
            raise FileError("yaml-tag", place)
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
            whole = Place(source, event.start_mark.index, place.end)
            node = YamlNode(kind, None, items, whole, size, depth)
            values += 1
        elif isinstance(event, yaml.ScalarEvent):
            blank = not event.style and event.value in ("", "~", "null", "Null", "NULL")
            text = None if blank else _text(event, place)
            size = 1 + len(event.value) // _LETTERS_A_VALUE
            node = YamlNode("text", text, (), place, size, plain=not event.style)
            values += size
        elif isinstance(event, yaml.AliasEvent):
            if event.anchor not in anchors:
                raise FileError("yaml-unknown-alias", place)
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


def _text(scalar: yaml.ScalarEvent, place: Place) -> str:
    if not _HALF_A_PAIR.search(place.text):
        return scalar.value
    halves = str(yaml.load(place.text, Loader=yaml.BaseLoader))
    return halves.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


def _pairs(
    node: YamlNode, table: list[Word], seen: dict[KeyPath, Place], report: Report
) -> Iterator[Written]:
    for key, value in _entries(node):
        if key.text is None:
            report.error(key.place, None, Finding("yaml-bad-key"))
            yield Written(table, BROKEN, key.place)
            continue
        path = [*table, Word(key.text, key.place)]
        dotted = ".".join(word.text for word in path)
        if curly := _curly(key) or (value.kind != "map" and _curly(value)):
            report.error(curly, dotted, Finding("curly-quotes"))
            yield Written(path, BROKEN, curly)
        elif value.kind != "map":
            is_label = value.plain and dotted.lower() in ("name", "description")
            if is_label and _NUMBER_SIGN.match(value.place.source.text, value.place.end):
                report.warn(value.place, dotted, Finding("yaml-cut-short", key=dotted))
            place = value.place if value.text or value.items else key.place
            yield Written(path, value_of(value), place)
        else:
            first = seen.setdefault(heading(path), key.place)
            if first != key.place:
                report.error(key.place, dotted, given_twice(dotted, first))
            yield Written(path, {}, key.place)
            # Whatever is repeated with the table is the same mistake.
            yield from _pairs(value, path, seen if first == key.place else {}, report)


def _entries(node: YamlNode) -> list[tuple[YamlNode, YamlNode]]:
    """A map's keys and values, with those of a `<<` merge that it does not give itself."""
    entries: list[tuple[YamlNode, YamlNode]] = []
    merged: list[YamlNode] = []
    for key, value in zip(node.items[::2], node.items[1::2], strict=True):
        maps = value.items if value.kind == "list" else [value]
        if key.plain and key.text == "<<" and all(each.kind == "map" for each in maps):
            merged += maps
        else:
            entries.append((key, value))
    inherited: list[tuple[YamlNode, YamlNode]] = []
    given = {key.text for key, _ in entries}
    for each in merged:  # Of several, the first to give a key wins.
        fresh = [entry for entry in _entries(each) if entry[0].text not in given]
        given.update(key.text for key, _ in fresh)
        inherited += fresh
    return inherited + entries


def _curly(node: YamlNode) -> Place | None:
    if node.plain and node.text and node.text[0] in CURLY_QUOTES and node.text[-1] in CURLY_QUOTES:
        return node.place
    return next(filter(None, map(_curly, node.items)), None)


def value_of(node: YamlNode) -> object:
    if node.kind == "text":
        return node.text
    if node.kind == "list":
        return [value_of(item) for item in node.items]
    return {key.text: value_of(value) for key, value in _entries(node)}


def _not_settings(source: Source, start: int) -> FileError:
    place = Place(source, start, start + 1)
    if re.search(r"(?m)^[\w.]+ *=", source.text):
        return FileError("equals-in-yaml", place)
    return FileError("yaml-no-settings", place)


def _stray_line(source: Source, start: int) -> FileError:
    return FileError("not-a-setting", rest_of_line(source, start), syntax="yaml")


def _stray_line_above(text: str, begin: int) -> int | None:
    """Where lines with no colon begin, just above this one. YAML reads on into it from them."""
    found = None
    for line in reversed([*re.finditer(r"(?m)^ *+(?!#|---)(\S.*)", text[:begin])]):
        if re.search(r":(\s|$)|^- |^[\]}]", line[1]):
            break
        found = line.start(1)
    return found


def _diagnose(source: Source, error: yaml.YAMLError) -> FileError:
    """What the parser's complaint comes to, for a player."""
    text = source.text
    if isinstance(error, yaml.reader.ReaderError):
        found = yaml.reader.Reader.NON_PRINTABLE.search(text)
        place = Place(source, *found.span()) if found else None
        return FileError("control-character", place)
    complaint = f"{getattr(error, 'context', '')} {getattr(error, 'problem', '')}"
    opened = any(what in complaint for what in ("quoted", "flow", "simple key"))
    mark = getattr(error, "context_mark" if opened else "problem_mark", None)
    if "flow" in complaint and (stop := getattr(error, "problem_mark", None)) and mark:
        # In brackets that are closed further on, the fault is at the item where reading stopped.
        closing = {"[": "]", "{": "}"}.get(text[mark.index : mark.index + 1], "]")
        inside = text[mark.index :]
        if inside.count(closing) >= inside.count(inside[:1]) and stop.line > mark.line:
            end = len(text[: stop.index].rstrip())
            return FileError("yaml-comma", Place(source, end - 1, end))
    start = min(mark.index if mark else 0, len(text.rstrip()) - 1)
    place = Place(source, start, start + 1)
    begin = text.rfind("\n", 0, start) + 1
    line = rest_of_line(source, begin).text
    if "nesting" in complaint:  # The parser looks ahead, so it can meet its own limit first.
        return too_deep(place)
    in_brackets = "flow" in complaint or "quoted" in complaint  # Where JSON's tabs are fine.
    if not in_brackets and (tab := re.match(r" *\t", line)):
        place = Place(source, begin + tab.end() - 1, begin + tab.end())
        return FileError("yaml-tab", place)
    if re.match(r"\s*(?:[\w.]+ *=|\[[\w.]+\])", line):
        return _not_settings(source, begin)
    if not opened and (stray := _stray_line_above(text, begin)) is not None:
        return _stray_line(source, stray)
    if any(quote in line for quote in CURLY_QUOTES):
        return FileError("curly-quotes", place)
    if "escape" in complaint or "hexdecimal" in complaint:
        return FileError("backslash", place)
    if "quoted" in complaint:
        return FileError("unclosed-quote", place)
    if "flow" in complaint:
        return FileError("unclosed-bracket", place)
    if "simple key" in complaint:
        return _stray_line(source, start)
    if line.count(": ") > 1 or "cannot start" in complaint:
        return FileError("yaml-special-character", place)
    return FileError("yaml-indentation", place)
