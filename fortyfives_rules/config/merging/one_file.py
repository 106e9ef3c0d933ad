"""Reading one file, or the overrides, into a layer, within the limits."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from ..reading.source import (
    MAX_DEPTH,
    MAX_ERRORS,
    FileError,
    Flagged,
    Place,
    Report,
    Source,
    Word,
    Written,
    too_deep,
)
from ..reading.text import KIB, read_text, tidied
from ..reading.toml_reader import read_toml
from ..schema.settings import FORMAT
from ..schema.written_values import MAX_ITEMS, shown, whole_number
from .layer import Layer
from .other_files import other_kind
from .written_keys import enter, validated

MAX_BYTES = 256 * KIB
MAX_HOUSE_RULES = 200
SUFFIXES = (".toml", ".yaml", ".yml", ".json")


def suffix_of(path: Path) -> str:
    """`.toml` for `Rules.TOML.txt`; empty if the name does not say."""
    suffix = Path(path.name.lower().removesuffix(".txt") or "-").suffix
    return suffix if suffix in SUFFIXES else ""


def stem_of(path: Path) -> str:
    return re.sub(r"(?i)(\.(toml|yaml|yml|json))?(\.txt)?$", "", path.name) or path.name


def read_file(path: Path, name: str, report: Report, *, bundled: bool = False) -> Layer | None:
    """None when the file cannot be read at all."""
    try:
        source = Source(name, read_text(path, MAX_BYTES))
    except FileError as refusal:
        report.refuse(refusal, Place(Source(name)))
        return None
    return read_source(source, path, report, bundled=bundled)


def read_written(text: str, path: Path, report: Report) -> Layer | None:
    """As `read_file` would read this text, once it was written at `path`."""
    try:
        source = Source(str(path), tidied(text.encode(), MAX_BYTES))
    except FileError as refusal:
        report.refuse(refusal, Place(Source(str(path))))
        return None
    return read_source(source, path, report)


def read_source(
    source: Source, path: Path, report: Report, *, bundled: bool = False
) -> Layer | None:
    """The text of a file that need not be on this computer. `path` is never opened."""
    try:
        if not re.search(r"(?m)^[ \t]*+(?!---|\.\.\.)[^#\s]", source.text):
            raise FileError("only-comments")
        if kind := other_kind(source.text):
            raise FileError("not-a-rules-file", holds=kind.name, command=kind.command)
        looks_toml = re.search(r"(?m)^[ \t]*+(?:\[|[\w.\"-]++[ \t]*+=)", source.text)
        if (suffix_of(path) or (".toml" if looks_toml else ".yaml")) == ".toml":
            written = read_toml(source, report)
        else:
            from ..reading.yaml_reader import read_yaml  # PyYAML is slow to import.

            source = source._replace(is_yaml=True)
            written = read_yaml(source, report)
        return _fill(Layer(source, path, bundled=bundled), written, report)
    except FileError as refusal:
        report.refuse(refusal, Place(source))
        return None


def read_mapping(
    settings: Mapping[Any, object], name: str, report: Report, path: Path | None = None
) -> Layer | None:
    """A layer from Python values. Keys may be dotted, or tables nested, or both."""
    place = Place(Source(name))
    try:
        return _fill(Layer(place.source, path), _flatten(settings, [], place), report)
    except FileError as refusal:
        report.refuse(refusal, place)
        return None


def _flatten(table: Mapping[Any, object], above: list[Word], place: Place) -> Iterator[Written]:
    if len(above) > MAX_DEPTH:
        raise too_deep(place)
    for key, given in table.items():
        value, here = given, place
        if isinstance(given, Flagged):
            value, here = given.value, Place(Source(given.flag))
        path = [*above, Word(str(key), here)]
        yield Written(path, {} if isinstance(value, Mapping) else value, here)
        if isinstance(value, Mapping):
            yield from _flatten(value, path, here)


def _fill(layer: Layer, written: Iterable[Written], report: Report) -> Layer:
    before, told = len(report.diagnostics), report.errors
    for each in written:
        if len(each.path) > MAX_DEPTH:
            raise too_deep(each.place)
        enter(layer, each, report)
        version = whole_number(layer.tree.get("format"))
        if version is not None and version > FORMAT:
            # Whatever else looked wrong may be right in the newer format.
            del report.diagnostics[before:]
            place = layer.spots["format",].value
            raise FileError("newer-format", place, format=shown(version), newest=FORMAT)
        for table in (layer, *layer.by_players.values()):
            _check_limits(table, each.place)
        if report.errors - told >= MAX_ERRORS:
            raise FileError("too-many-errors", each.place, most=MAX_ERRORS)
    for table in (layer, *layer.by_players.values()):
        table.tree = validated(table, report)
    return layer


def _check_limits(layer: Layer, place: Place) -> None:
    if len(layer.tree.get("house_rules", ())) > MAX_HOUSE_RULES:
        raise too_many_rules(place)
    contracts = layer.tree.get("auction", {}).get("contracts", ())
    for what, named in (("contracts", contracts), ("customs", layer.tree.get("customs", ()))):
        if len(named) > MAX_ITEMS:
            raise FileError("too-many-names", place, table=what, most=MAX_ITEMS)


def too_many_rules(place: Place) -> FileError:
    return FileError("too-many-names", place, table="house_rules", most=MAX_HOUSE_RULES)
