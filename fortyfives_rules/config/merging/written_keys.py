"""Entering what a file says under the schema's keys, and checking each value alone."""

import re
from typing import Any

from pydantic import ValidationError

from ...findings import Finding
from ...terms import FEWEST_PLAYERS, MOST_PLAYERS
from ...words import fold, printable
from ..reading.source import BROKEN, KeyPath, Report, Spot, Word, Written
from ..schema import keys
from ..schema.outline import ANY_NAME, BY_PLAYERS, OUTLINE, Entry
from ..schema.settings import Labels, Settings
from ..schema.written_values import BadValueError, shown, whole_number
from .layer import Layer

_LONGEST_NAME = 100
_PARTS = {"house_rules": ("when", "then"), "customs": ("text", "penalty")}


def enter(layer: Layer, written: Written, report: Report) -> None:
    """Put a written value in the layer's tree under the schema's keys, or say why not."""
    entry, words = OUTLINE, list(written.path)
    if words and words[0].text == "$schema":  # Tells an editor where to find its help.
        return
    if words and keys.standard((words := _undotted(words[0]) + words[1:])[0].text) == BY_PLAYERS:
        _enter_by_players(layer, written._replace(path=words), report)
        return
    path: KeyPath = ()
    spots = {}
    while words:
        word = words.pop(0)
        named = ANY_NAME in entry.children
        if not named and len(parts := _undotted(word)) > 1:
            words[:0] = parts
            continue
        name = fold(printable(word.text)) if named else keys.standard(word.text)
        if named and _misnamed(layer, path, name, word, report):
            return
        if named and len(path) == 1 and _named_twice(layer, (*path, name), word, report):
            return
        if named:
            entry = entry.children[ANY_NAME]
        elif name in entry.children:
            entry = entry.children[name]
        elif name not in keys.names_under(entry) or len(path) > len(entry.path):
            value = {} if words and written.value is not BROKEN else written.value
            _unknown(layer, entry, path, word, value, report)
            return
        path += (name,)
        spots[path] = Spot(word.place, word.place)
    if written.value is BROKEN:
        layer.spoiled.add(path)
        return
    spots[path] = Spot(spots[path].key, written.place)
    if fault := _misfit(layer, entry, path, written.value):
        report.error(spots[path].key, ".".join(path), fault)
        layer.spoiled.add(path)
        return
    table = layer.tree
    for name in path[:-1]:
        table = table.setdefault(name, {})
    table.setdefault(path[-1], written.value if entry.setting else {})
    for each, spot in spots.items():
        layer.spots.setdefault(each, spot)


def _undotted(word: Word) -> list[Word]:
    parts = re.findall(r"\"[^\"]*\"|'[^']*'|[^.]+", word.text)
    if "." not in word.text.strip(".") or len(parts) < 2:
        return [word]
    return [Word(part.strip("\"'"), word.place) for part in parts]


def _enter_by_players(layer: Layer, written: Written, report: Report) -> None:
    """Each count's table is a layer of its own."""
    head, *words = written.path
    words[:1] = _undotted(words[0]) if words else []
    words[1:2] = _undotted(words[1]) if words[1:] else []
    count = whole_number(words[0].text) if words else None
    inside = [keys.standard(word.text) for word in words[1:3]]
    if words and not FEWEST_PLAYERS <= (count or 0) <= MOST_PLAYERS:
        if (BY_PLAYERS, words[0].text) not in layer.spoiled:
            finding = Finding(
                "bad-player-count", count=words[0].text, fewest=FEWEST_PLAYERS, most=MOST_PLAYERS
            )
            report.error(words[0].place, BY_PLAYERS, finding)
        layer.spoiled.add((BY_PLAYERS, words[0].text))
    elif count is None or not inside:
        if written.value not in ({}, None, BROKEN):
            finding = Finding("value-for-by-players", value=shown(written.value))
            report.error(head.place, BY_PLAYERS, finding)
        elif count is not None:
            layer.by_players.setdefault(count, Layer(layer.source, layer.path))
    elif inside == ["table", "players"] or inside[0] in (*Labels.model_fields, BY_PLAYERS):
        key = ".".join(inside if inside[0] == "table" else inside[:1])
        finding = Finding("not-by-players", key=key)
        report.error(words[1].place, f"{BY_PLAYERS}.{count}.{key}", finding)
    else:
        table = layer.by_players.setdefault(count, Layer(layer.source, layer.path))
        table.bundled = layer.bundled
        enter(table, written._replace(path=words[1:]), report)


def _misnamed(layer: Layer, path: KeyPath, name: str, word: Word, report: Report) -> bool:
    """Whether a house rule or contract lacks a usable name. Told once for each file."""
    key = ".".join(path)
    if len(name) > _LONGEST_NAME:
        finding = Finding("name-too-long", table=path[-1], most=_LONGEST_NAME)
    elif not name or (len(path) == 1 and name in _PARTS[path[0]]):
        finding = Finding("missing-name", table=path[-1], key=key)
    else:
        return False
    if path not in layer.spoiled:
        report.error(word.place, key, finding)
    layer.spoiled.add(path)
    return True


def _named_twice(layer: Layer, path: KeyPath, word: Word, report: Report) -> bool:
    first = layer.names.setdefault(path, word)
    if first.text == word.text:
        return False
    if path not in layer.spoiled:
        finding = Finding(
            "repeated-name",
            table=path[0],
            name=word.text,
            first=first.text,
            first_line=first.place.line,
        )
        report.error(word.place, ".".join(path), finding)
    layer.spoiled.add(path)
    return True


def _misfit(layer: Layer, entry: Entry, path: KeyPath, value: object) -> Finding | None:
    key = printable(".".join(path))
    if entry.setting is None and value not in ({}, None):
        settings = [name for name in entry.children if name != ANY_NAME]
        syntax = "yaml" if layer.source.is_yaml else "toml"
        return Finding(
            "value-for-table", key=key, value=shown(value), settings=settings, syntax=syntax
        )
    if entry.setting and value is None:
        return Finding("missing-value", key=key, takes=entry.setting.kind.values())
    held: object = layer.tree
    for depth, name in enumerate(path, start=1):
        if not isinstance(held, dict) or name not in held:
            return None
        held = held[name]
        both_tables = isinstance(held, dict) and (depth < len(path) or value in ({}, None))
        if not both_tables:
            line = layer.spots[path[:depth]].key.line
            return Finding("repeated-setting", key=key, first_line=line)
    return None


def _unknown(
    layer: Layer, entry: Entry, path: KeyPath, word: Word, value: object, report: Report
) -> None:
    here, told = (*path, word.text), value is BROKEN
    if here in layer.spoiled:
        return
    layer.spoiled.add(here)
    if entry.setting and (not entry.setting.kind.parts or len(path) > len(entry.path)):
        if path not in layer.spoiled and not told:
            key = ".".join(path)
            finding = Finding("table-for-value", key=key, takes=entry.setting.kind.values())
            report.error(word.place, key, finding)
        layer.spoiled.add(path)
        return
    guess = keys.guess(entry, word.text, None if told else value)
    # Where the guess has a place for a name, the one that the file gave goes there.
    given = path[entry.path.index(ANY_NAME)] if ANY_NAME in entry.path else ANY_NAME
    meant = tuple(given if part == ANY_NAME else part for part in guess.meant)
    if meant:
        layer.spoiled.add(meant)
    if ANY_NAME in entry.path or entry.setting:
        layer.spoiled.add(path)
    if not told:
        key = printable(".".join((*path, word.text[:60])))
        *table, name = (meant if meant[:1] == path[:1] else guess.meant) or ("",)
        finding = Finding(
            "unknown-setting",
            key=key,
            hint=guess.hint,
            table=".".join(table),
            name=name,
            example=guess.example,
            choices=keys.names_under(entry),
        )
        report.error(word.place, key, finding)


def validated(layer: Layer, report: Report) -> dict[str, Any]:
    try:
        return Settings.model_validate(layer.tree).plain()
    except ValidationError as failure:
        for error in failure.errors():
            path = tuple(map(str, error["loc"]))
            mistake: BadValueError = error["ctx"]["error"]
            if path not in layer.spoiled:
                at = (*path, mistake.part) if mistake.part else path
                key, place = ".".join(at), layer.spots[at].value.narrowed(mistake.word)
                report.error(place, key, mistake.finding.but(key=key))
            layer.spoiled.add(path)
            table = layer.tree
            for name in path[:-1]:
                table = table[name]
            del table[path[-1]]
        return validated(layer, report)
