"""Reading one file, or the overrides, into a layer: its own settings under the schema's keys.

Each value is checked alone here. Layers are put together in merging.py.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from fnmatch import fnmatch
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import ValidationError

from ..findings import Finding
from ..terms import FEWEST_PLAYERS, MOST_PLAYERS
from ..words import fold, printable
from .reading.source import (
    BROKEN,
    MAX_DEPTH,
    MAX_ERRORS,
    FileError,
    Flagged,
    KeyPath,
    Place,
    Report,
    Source,
    Spot,
    Word,
    Written,
    too_deep,
)
from .reading.text import KIB, MAX_RECORD_BYTES, read_text, tidied
from .reading.toml_reader import read_toml
from .schema import keys
from .schema.example import EXAMPLES, Example
from .schema.outline import (
    ANY_NAME,
    BY_PLAYERS,
    LONGEST_NAME,
    MAX_HOUSE_RULES,
    NOT_NAMES,
    OUTLINE,
    Entry,
)
from .schema.settings import FORMAT, Labels, Settings
from .schema.written_values import MAX_ITEMS, BadValueError, shown, whole_number

MAX_BYTES = 256 * KIB
SUFFIXES = (".toml", ".yaml", ".yml", ".json")
_FOR_EVERY_COUNT = (*Labels.model_fields, BY_PLAYERS, EXAMPLES)


class Layer:
    """One file's own settings, or the overrides', and where each is written."""

    def __init__(self, source: Source, path: Path | None = None, *, bundled: bool = False) -> None:
        self.source = source
        self.path = path
        self.bundled = bundled
        self.tree: dict[str, Any] = {}
        self.spots: dict[KeyPath, Spot] = {}
        self.names: dict[KeyPath, Word] = {}  # How each rule or custom was first spelt.
        self.by_players: dict[int, Layer] = {}
        self.examples: dict[str, Example] = {}
        # Whether its `table.players` stands for a `by_players` table that a user wrote.
        self.is_own_count = False
        # Keys with a fault already reported. Checks pass over them, so a mistake is told once.
        self.spoiled: set[KeyPath] = set()

    @property
    def spellings(self) -> dict[KeyPath, str]:
        """The name of each house rule, custom and example, by its table and its folded name."""
        tables = [*self.by_players.values(), self]
        return {
            path: printable(word.text).strip() for it in tables for path, word in it.names.items()
        }


def suffix_of(path: Path) -> str:
    """`.toml` for `Rules.TOML.txt`; empty if the name does not say."""
    suffix = Path(path.name.lower().removesuffix(".txt") or "-").suffix
    return suffix if suffix in SUFFIXES else ""


def stem_of(path: Path) -> str:
    return re.sub(r"(?i)(\.(toml|yaml|yml|json))?(\.txt)?$", "", path.name) or path.name


def is_toml(path: Path, text: str) -> bool:
    """Whether to read it as TOML: by the name's ending, or else by its look. The rest is YAML."""
    looks_so = re.search(r"(?m)^[ \t]*+(?:\[|[\w.\"-]++[ \t]*+=)", text)
    return suffix_of(path) == ".toml" if suffix_of(path) else bool(looks_so)


def read_file(path: Path, name: str, report: Report, *, bundled: bool = False) -> Layer | None:
    """A file's layer, or None if it cannot be read at all. Faults call the file `name`."""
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
    """The layer of a file's text. `path` is never opened, so the file need not exist."""
    try:
        if not re.search(r"(?m)^[ \t]*+(?!---|\.\.\.)[^#\s]", source.text):
            raise FileError("only-comments")
        if kind := other_kind(source.text):
            raise FileError("not-a-rules-file", holds=kind.name, command=kind.command)
        if is_toml(path, source.text):
            written = read_toml(source, report)
        else:
            from .reading.yaml_reader import read_yaml  # PyYAML is slow to import.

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
        _enter(layer, each, report)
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
        table.tree = _validated(table, report)
    return layer


def _check_limits(layer: Layer, place: Place) -> None:
    if len(layer.tree.get("house_rules", ())) > MAX_HOUSE_RULES:
        raise too_many_rules(place)
    contracts = layer.tree.get("auction", {}).get("contracts", ())
    customs = layer.tree.get("customs", ())
    for what, named in (("contracts", contracts), ("customs", customs), (EXAMPLES, layer.examples)):
        if len(named) > MAX_ITEMS:
            raise FileError("too-many-names", place, table=what, most=MAX_ITEMS)


def too_many_rules(place: Place) -> FileError:
    return FileError("too-many-names", place, table="house_rules", most=MAX_HOUSE_RULES)


def _enter(layer: Layer, written: Written, report: Report) -> None:
    """Put a written value in the layer's tree under the schema's keys, or say why not."""
    entry, words = OUTLINE, list(written.path)
    if words and words[0].text == "$schema":  # Tells an editor where to find its help.
        return
    words[:1] = undotted(words[0]) if words else []
    if words and (table := keys.standard(words[0].text)) in (BY_PLAYERS, EXAMPLES):
        enter_apart = _enter_by_players if table == BY_PLAYERS else _enter_example
        enter_apart(layer, written._replace(path=words), report)
        return
    path: KeyPath = ()
    spots = {}
    while words:
        word = words.pop(0)
        named = ANY_NAME in entry.children
        if not named and len(parts := undotted(word)) > 1:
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
    tree = layer.tree
    for name in path[:-1]:
        tree = tree.setdefault(name, {})
    tree.setdefault(path[-1], written.value if entry.setting else {})
    for each, spot in spots.items():
        layer.spots.setdefault(each, spot)


def undotted(word: Word) -> list[Word]:
    parts = re.findall(r"\"[^\"]*\"|'[^']*'|[^.]+", word.text)
    if "." not in word.text.strip(".") or len(parts) < 2:
        return [word]
    return [Word(part.strip("\"'"), word.place) for part in parts]


def _enter_by_players(layer: Layer, written: Written, report: Report) -> None:
    """Enter a value under `by_players.N`, in the layer that is kept for that number of players."""
    head, *words = written.path
    words[:1] = undotted(words[0]) if words else []
    words[1:2] = undotted(words[1]) if words[1:] else []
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
    elif inside == ["table", "players"] or inside[0] in _FOR_EVERY_COUNT:
        key = ".".join(inside if inside[0] == "table" else inside[:1])
        finding = Finding("not-by-players", key=key)
        report.error(words[1].place, f"{BY_PLAYERS}.{count}.{key}", finding)
    else:
        table = layer.by_players.setdefault(count, Layer(layer.source, layer.path))
        table.bundled = layer.bundled
        _enter(table, written._replace(path=words[1:]), report)


def _enter_example(layer: Layer, written: Written, report: Report) -> None:
    """Enter a part of an example as it is written. It is checked when the example is answered."""
    head, *words = written.path
    if written.value is BROKEN:
        return
    if len(words) < 2 and written.value not in ({}, None):
        key = ".".join([EXAMPLES, *(printable(word.text) for word in words)])
        report.error(head.place, key, Finding("value-for-example", key=key))
        return
    if not words:
        return
    title, name = words[0], fold(printable(words[0].text))
    if _misnamed(layer, (EXAMPLES,), name, title, report):
        return
    if _named_twice(layer, (EXAMPLES, name), title, report):
        return
    example = layer.examples.setdefault(name, Example(printable(title.text).strip(), {}))
    layer.spots.setdefault((EXAMPLES, name), Spot(title.place, title.place))
    parts = [part for word in words[1:] for part in undotted(word)]
    table = example.table
    path: KeyPath = (EXAMPLES, name)
    for part in parts:
        key, value = fold(part.text), written.value if part is parts[-1] else {}
        path += (key,)
        if key in table and not (value == {} and isinstance(table[key], dict)):
            dotted, line = ".".join(path), layer.spots[path].key.line
            finding = Finding("repeated-setting", key=dotted, first_line=line)
            report.error(part.place, dotted, finding)
            return
        layer.spots.setdefault(path, Spot(part.place, written.place))
        table = table.setdefault(key, {} if value == {} else value)


def _misnamed(layer: Layer, path: KeyPath, name: str, word: Word, report: Report) -> bool:
    """Whether a house rule or contract lacks a usable name. Told once for each file."""
    key = ".".join(path)
    if len(name) > LONGEST_NAME:
        finding = Finding("name-too-long", table=path[-1], most=LONGEST_NAME)
    elif not name or (len(path) == 1 and name in NOT_NAMES[path[0]]):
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
    """Why the value cannot go at this path: it has the wrong shape, or one is there already."""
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
    """Report a key that `entry` does not have, with a guess at what was meant."""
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


def _validated(layer: Layer, report: Report) -> dict[str, Any]:
    """The layer's tree with each value tidied. A bad value is reported, and left out."""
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
        return _validated(layer, report)


class OtherKind(NamedTuple):
    """A kind of file that fortyfives writes, which could be taken for a rules file."""

    name: str
    mark: str  # A regular expression for a line that no rules file has, even a broken one.
    command: str = ""  # The one that reads such a file.


_OURS = (
    OtherKind("a saved match", r"\[\[deals\]\]", "replay"),
    OtherKind("a score pad", r"hands *= *\[\s*[\"'#\]]", "score --resume"),
    OtherKind("a tournament", r"entrants *= *\[", "tournament standings"),
    OtherKind("a file of the server's", r"holders = \[|guest = \""),
    OtherKind("a JSON Schema", r'(?:\{ *)?"\$schema": *"https?://json-schema\.org/'),
    OtherKind(
        "a command's JSON output",
        # Further in, "scores" and "legal" may belong to an example.
        r'(?<!   )"(?:decisions|standings|tables|rulesets|scores|legal)": \['
        r'|"(?:severity|bots)": ',
    ),
)
_OTHER_PROGRAMS = """
    _config.y*ml action.y*ml biome.json book.toml cargo.toml codecov.y*ml compose.y*ml composer.json
    deno.json docker-compose*.y*ml environment.y*ml hugo.toml jsconfig.json manifest.json mise.toml
    mkdocs.y*ml netlify.toml package-lock.json package.json pixi.toml pnpm-*.yaml poetry.toml
    pylock*.toml pyproject.toml pyrightconfig.json pytest.toml renovate.json ruff.toml taplo.toml
    tox.toml tsconfig*.json uv.toml vercel.json
""".split()  # noqa: SIM905


def other_kind(text: str) -> OtherKind | None:
    return next((each for each in _OURS if re.search(rf"(?m)^ *+(?:{each.mark})", text)), None)


def holds_instead(path: Path) -> str:
    """What the file is, in words, if it is not meant to be rules. Otherwise empty."""
    if any(fnmatch(path.name.lower(), pattern) for pattern in _OTHER_PROGRAMS):
        return "another program's file"
    with suppress(FileError):
        if kind := other_kind(read_text(path, MAX_RECORD_BYTES)):
            return kind.name
    return ""
