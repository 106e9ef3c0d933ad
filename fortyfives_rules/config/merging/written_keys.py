"""Entering what a file says under the schema's keys, and checking each value alone."""

import re
from typing import Any

from pydantic import ValidationError

from ...words import fold, printable, quoted
from ..reading.source import BROKEN, KeyPath, Report, Spot, Word, Written
from ..schema import keys
from ..schema.outline import ANY_NAME, OUTLINE, Entry
from ..schema.settings import Settings
from ..schema.written_values import BadValueError, shown
from .layer import Layer

_LONGEST_NAME = 100


def enter(layer: Layer, written: Written, report: Report) -> None:
    """Put a written value in the layer's tree under the schema's keys, or say why not."""
    entry, words = OUTLINE, list(written.path)
    if words and words[0].text == "$schema":  # Tells an editor where to find its help.
        return
    path: KeyPath = ()
    spots = {}
    while words:
        word = words.pop(0)
        named = ANY_NAME in entry.children
        if "." in word.text.strip(".") and not named:
            parts = re.findall(r"\"[^\"]*\"|'[^']*'|[^.]+", word.text)
            if len(parts) > 1:
                words[:0] = [Word(part.strip("\"'"), word.place) for part in parts]
                continue
        name = fold(printable(word.text)) if named else keys.standard(word.text)
        if named and _misnamed(layer, path, name, word, report):
            return
        if path == ("house_rules",) and _named_twice(layer, name, word, report):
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
        report.error(spots[path].key, ".".join(path), *fault)
        layer.spoiled.add(path)
        return
    table = layer.tree
    for name in path[:-1]:
        table = table.setdefault(name, {})
    table.setdefault(path[-1], written.value if entry.setting else {})
    for each, spot in spots.items():
        layer.spots.setdefault(each, spot)


def _misnamed(layer: Layer, path: KeyPath, name: str, word: Word, report: Report) -> bool:
    """Whether a house rule or contract lacks a usable name. Told once for each file."""
    key, what = ".".join(path), "house rule" if path[0] == "house_rules" else "contract"
    if len(name) > _LONGEST_NAME:
        problem, fix = f"this {what}'s name is over {_LONGEST_NAME} characters", "shorten it"
    elif not name or (what == "house rule" and name in ("when", "then")):
        problem = f"this {what} has no name"
        fix = f"give it one, and put its settings under [{key}.NAME]"
    else:
        return False
    if path not in layer.spoiled:
        report.error(word.place, key, problem, fix)
    layer.spoiled.add(path)
    return True


def _named_twice(layer: Layer, name: str, word: Word, report: Report) -> bool:
    first = layer.rule_names.setdefault(name, word)
    if first.text == word.text:
        return False
    if ("house_rules", name) not in layer.spoiled:
        line = f" on line {first.place.line}" if first.place.line else ""
        problem = f"the name {quoted(word.text)} is given twice: it is the same as "
        fix = "a second house rule needs a name of its own"
        report.error(word.place, f"house_rules.{name}", problem + quoted(first.text) + line, fix)
    layer.spoiled.add(("house_rules", name))
    return True


def _misfit(layer: Layer, entry: Entry, path: KeyPath, value: object) -> tuple[str, str] | None:
    key = printable(".".join(path))
    if entry.setting is None and value not in ({}, None):
        settings = [name for name in entry.children if name != ANY_NAME]
        if layer.source.is_yaml:
            fix = "put each on its own indented line, as name: value with a space after the colon"
        else:
            fix = (
                f"write [{key}{'' if settings else '.NAME'}] as a heading, with its settings below"
            )
        fix += f" ({', '.join(settings)})" if settings else ""
        return f"{key} is a table of settings, so it cannot be {shown(value)}", fix
    if entry.setting and value is None:
        return f"{key} has no value", f"write {entry.setting.kind.values()}"
    held: object = layer.tree
    for depth, name in enumerate(path, start=1):
        if not isinstance(held, dict) or name not in held:
            return None
        held = held[name]
        both_tables = isinstance(held, dict) and (depth < len(path) or value in ({}, None))
        if not both_tables:
            line = layer.spots[path[:depth]].key.line
            first = f"; the first is on line {line}" if line else ""
            return f"{key} is given twice", f"keep one{first}"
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
            fix = f"write {entry.setting.kind.values()}"
            report.error(word.place, key, f"{key} takes one value, not a table", fix)
        layer.spoiled.add(path)
        return
    guess = keys.guess(entry, word.text, None if told else value)
    # Where the guess has a place for a name, the one that the file gave goes there.
    given = path[entry.path.index(ANY_NAME)] if ANY_NAME in entry.path else ANY_NAME
    fix = guess.fix.replace(ANY_NAME, given) if guess.meant[:1] == path[:1] else guess.fix
    if guess.meant:
        layer.spoiled.add(tuple(given if part == ANY_NAME else part for part in guess.meant))
    if ANY_NAME in entry.path or entry.setting:
        layer.spoiled.add(path)
    if not told:
        key = printable(".".join((*path, word.text[:60])))
        report.error(word.place, key, f"{key} is not a setting", fix)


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
                report.error(place, key, f"{key} {mistake.problem}", mistake.fix)
            layer.spoiled.add(path)
            table = layer.tree
            for name in path[:-1]:
                table = table[name]
            del table[path[-1]]
        return validated(layer, report)
