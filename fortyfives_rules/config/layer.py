"""One file's, or the overrides', own settings: known keys with checked values, and where each is."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

from pydantic import ValidationError

from ..words import fold, printable
from . import keys
from .kinds import MAX_ITEMS, Mistake, shown, whole_number
from .schema import FORMAT, OUTLINE, RulesFile
from .setting import ANY_NAME, Entry
from .source import (
    BROKEN,
    MAX_DEPTH,
    MAX_ERRORS,
    Place,
    Refusal,
    Report,
    Source,
    Word,
    Written,
    too_deep,
)
from .text import KIB, read_text
from .toml_reader import read_toml

MAX_BYTES = 256 * KIB
MAX_HOUSE_RULES = 200
SUFFIXES = (".toml", ".yaml", ".yml", ".json")

KeyPath: TypeAlias = tuple[str, ...]


class Spot(NamedTuple):
    key: Place
    value: Place


class Layer:
    def __init__(self, source: Source, path: Path | None = None, *, bundled: bool = False) -> None:
        self.source = source
        self.path = path
        self.bundled = bundled
        self.tree: dict[str, Any] = {}
        self.spots: dict[KeyPath, Spot] = {}
        # Keys with a fault already reported. Checks pass over them, so a mistake is told once.
        self.spoiled: set[KeyPath] = set()


def suffix_of(path: Path) -> str:
    """`.toml` for `Rules.TOML.txt`; empty if the name does not say."""
    suffix = Path(path.name.lower().removesuffix(".txt") or "-").suffix
    return suffix if suffix in SUFFIXES else ""


def stem_of(path: Path) -> str:
    return re.sub(r"(?i)(\.(toml|yaml|yml|json))?(\.txt)?$", "", path.name) or path.name


def read_file(path: Path, name: str, report: Report, *, bundled: bool = False) -> Layer | None:
    """None when the file cannot be read at all."""
    source = Source(name)
    try:
        source = Source(name, read_text(path, MAX_BYTES))
        if not re.search(r"(?m)^[ \t]*+(?!---|\.\.\.)[^#\s]", source.text):
            raise Refusal("the file is empty but for comments", "remove the # before a setting")
        looks_toml = re.search(r"(?m)^[ \t]*+(?:\[|[\w.\"-]++[ \t]*+=)", source.text)
        if (suffix_of(path) or (".toml" if looks_toml else ".yaml")) == ".toml":
            written = read_toml(source, report)
        else:
            from .yaml_reader import read_yaml  # PyYAML is slow to import.

            written = read_yaml(source, report)
        return _fill(Layer(source, path, bundled=bundled), written, report)
    except Refusal as refusal:
        report.refuse(refusal, Place(source))
        return None


def read_mapping(
    settings: Mapping[Any, object], name: str, report: Report, path: Path | None = None
) -> Layer | None:
    """A layer from Python values. Keys may be dotted, or tables nested, or both."""
    place = Place(Source(name))
    try:
        return _fill(Layer(place.source, path), _flatten(settings, [], place), report)
    except Refusal as refusal:
        report.refuse(refusal, place)
        return None


def _flatten(table: Mapping[Any, object], above: list[Word], place: Place) -> Iterator[Written]:
    if len(above) > MAX_DEPTH:
        raise too_deep(place)
    for key, value in table.items():
        path = [*above, Word(str(key), place)]
        yield Written(path, {} if isinstance(value, Mapping) else value, place)
        if isinstance(value, Mapping):
            yield from _flatten(value, path, place)


def _fill(layer: Layer, written: Iterable[Written], report: Report) -> Layer:
    before, told = len(report.diagnostics), report.errors
    for each in written:
        if len(each.path) > MAX_DEPTH:
            raise too_deep(each.place)
        _enter(layer, each, report)
        version = whole_number(layer.tree.get("format"))
        if version is not None and version > FORMAT:
            # Whatever else looked wrong may be right in the newer format.
            del report.diagnostics[before:]
            raise newer_format(version, layer.spots["format",].value)
        if len(layer.tree.get("house_rules", ())) > MAX_HOUSE_RULES:
            raise too_many_rules(each.place)
        if len(layer.tree.get("auction", {}).get("contracts", ())) > MAX_ITEMS:
            raise Refusal(f"there are more than {MAX_ITEMS} contracts", "remove some", each.place)
        if report.errors - told >= MAX_ERRORS:
            problem = f"reading stopped here, after {MAX_ERRORS} mistakes"
            raise Refusal(problem, "is this a rules file?", each.place)
    layer.tree = _validated(layer, report)
    return layer


def newer_format(version: int, place: Place | None = None) -> Refusal:
    problem = f"this file is in format {shown(version)}, and this version reads up to {FORMAT}"
    return Refusal(problem, "upgrade fortyfives", place)


def too_many_rules(place: Place) -> Refusal:
    return Refusal(f"there are more than {MAX_HOUSE_RULES} house rules", "remove some", place)


def _enter(layer: Layer, written: Written, report: Report) -> None:
    """Put a written value in the layer's tree under the schema's keys, or say why not."""
    entry, words = OUTLINE, list(written.path)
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
        name = fold(word.text) if named else keys.standard(word.text)
        if named:
            entry = entry.children[ANY_NAME]
        elif name in entry.children:
            entry = entry.children[name]
        elif name not in keys.names_under(entry) or len(path) > len(entry.path):
            _unknown(layer, entry, path, word, written.value is BROKEN, report)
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


def _misfit(layer: Layer, entry: Entry, path: KeyPath, value: object) -> tuple[str, str] | None:
    key = printable(".".join(path))
    if entry.setting is None and value not in ({}, None):
        settings = [name for name in entry.children if name != ANY_NAME]
        fix = f"write [{key}] as a heading, with its settings under it"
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
            return f"{key} is given twice", "keep one" + (
                f"; the first is on line {line}" if line else ""
            )
    return None


def _unknown(
    layer: Layer, entry: Entry, path: KeyPath, word: Word, told: bool, report: Report
) -> None:
    here = (*path, word.text)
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
    guess = keys.guess(entry, word.text)
    if guess.meant:
        names = iter(path[i] for i, part in enumerate(entry.path) if part == ANY_NAME)
        layer.spoiled.add(tuple(next(names, "") if p == ANY_NAME else p for p in guess.meant))
    if ANY_NAME in entry.path or entry.setting:
        layer.spoiled.add(path)
    if not told:
        key = printable(".".join((*path, word.text[:60])))
        report.error(word.place, key, f"{key} is not a setting", guess.fix)


def _validated(layer: Layer, report: Report) -> dict[str, Any]:
    try:
        return RulesFile.model_validate(layer.tree).model_dump(exclude_unset=True)
    except ValidationError as failure:
        for error in failure.errors():
            path = tuple(map(str, error["loc"]))
            mistake: Mistake = error["ctx"]["error"]
            if path not in layer.spoiled:
                at = (*path, mistake.part) if mistake.part else path
                key, place = ".".join(at), layer.spots[at].value.narrowed(mistake.word)
                report.error(place, key, f"{key} {mistake.problem}", mistake.fix)
            layer.spoiled.add(path)
            table = layer.tree
            for name in path[:-1]:
                table = table[name]
            del table[path[-1]]
    return _validated(layer, report)
