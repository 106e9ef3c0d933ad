"""Resolving a name, a path or a table of values into checked settings, by way of `extends`."""

import os
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from ..errors import Diagnostic
from ..findings import Finding
from ..terms import BUNDLED_PREFIX, DEFAULT_RULESET, LABELS
from ..words import quoted
from . import library
from .by_players import count_of, merged_game, other_counts
from .layer import Layer, read_file, read_mapping, read_source, read_written, stem_of
from .library import Found
from .reading.links import text_in
from .reading.source import MAX_DEPTH, FileError, Flagged, KeyPath, Place, Report, Source
from .schema.keys import standard
from .schema.outline import BY_PLAYERS
from .schema.settings import Settings

OVERRIDES = "--set"


class Resolved(NamedTuple):
    """A game's checked settings, and where they came from. With any error, `settings` is None."""

    settings: Settings | None
    diagnostics: list[Diagnostic]
    origins: Mapping[KeyPath, Place] = {}
    parent: str | None = None  # What the file says it extends; None if it does not say.
    file: str = ""
    paths: Sequence[Path] = ()  # Of the file and all that it builds on.
    notes: Sequence[str] = ()  # Which file a name was taken for, where there was a choice.
    layers: Sequence[Layer] = ()  # Of those files, oldest first, without the overrides.


def resolve(
    ruleset: str | os.PathLike[str],
    overrides: Mapping[str, object] | None = None,
    called: str = OVERRIDES,
) -> Resolved:
    """Resolve a name, a path or a link. A fault in the overrides gives `called` as its file."""
    report = Report()
    return _resolve(open_layer(ruleset, report), overrides or {}, called, report)


def resolve_text(text: str, path: Path) -> Resolved:
    """Resolve text as it would be once written at `path`."""
    report = Report()
    return _resolve(read_written(text, path, report), {}, OVERRIDES, report)


def resolve_table(
    table: Mapping[str, object],
    path: Path,
    overrides: Mapping[str, object] | None = None,
    called: str = OVERRIDES,
) -> Resolved:
    """Resolve settings that stand, or will stand, in the file at `path`."""
    report = Report()
    return _resolve(read_mapping(table, str(path), report, path), overrides or {}, called, report)


def resolve_layers(
    layers: Sequence[Layer],
    overrides: Mapping[str, object] | None = None,
    *,
    every_count: bool = True,
) -> Resolved:
    """Resolve layers that are already read, oldest first, and open no file.

    It is quicker without `every_count`, which leaves out other numbers of players.
    """
    return _merge([*layers], overrides or {}, OVERRIDES, Report(), every_count=every_count)


def for_players(
    game: Callable[[dict[str, object]], Resolved],
    overrides: dict[str, object],
    players: int,
    called: str,
) -> dict[str, object]:
    """The overrides that seat this many, each alone if the game's teams cannot be made up."""

    def errors(changes: dict[str, object]) -> int:
        return sum(each.severity == "error" for each in game(changes).diagnostics)

    seated = overrides | {"table.players": Flagged(called, players)}
    alone = seated | {"table.teams": Flagged(called, "none")}
    may_part = "table.teams" not in map(standard, seated)
    return alone if may_part and errors(alone) < errors(seated) else seated


def _resolve(
    own: Layer | None, overrides: Mapping[str, object], called: str, report: Report
) -> Resolved:
    return _merge(ancestry(own, report) if own else None, overrides, called, report)


def _merge(
    layers: list[Layer] | None,
    overrides: Mapping[str, object],
    called: str,
    report: Report,
    *,
    every_count: bool = True,
) -> Resolved:
    last = read_mapping(overrides, called, report)
    if last and "extends" in last.tree:
        report.error(Place(last.source), "extends", Finding("extends-overridden"))
    if layers is None or last is None:
        return Resolved(None, _in_order(report), notes=report.notes)
    own, files = layers[-1], [*layers, last]
    game = merged_game(files, count_of(files), report)
    differing = other_counts(files, game, report) if every_count else {}
    if report.errors or game.tree is None:
        return Resolved(None, _in_order(report), notes=report.notes)
    labels = {"name": stem_of(own.path or Path(own.source.name))}
    origins = dict(game.origins)
    for layer in (own, last):
        for label in filter(layer.tree.get, LABELS):
            labels[label], origins[label,] = layer.tree[label], layer.spots[label,].key
    tables = game.tree | ({BY_PLAYERS: differing} if differing else {})
    settings = Settings.model_validate(labels | tables)
    spellings = {path: name for file in reversed(files) for path, name in file.spellings.items()}
    settings.keep(spellings, [*own.examples.values()])
    parent, paths = own.tree.get("extends"), [layer.path for layer in layers if layer.path]
    return Resolved(
        settings, _in_order(report), origins, parent, own.source.name, paths, report.notes, layers
    )


def layers_of(settings: Settings) -> list[Layer]:
    """A whole game, as a file that stands alone."""
    table, path = settings.spelt() | {"extends": "none"}, Path(settings.name)
    return [*filter(None, [read_mapping(table, str(path), Report(), path)])]


def with_players(layers: Sequence[Layer], players: int | None) -> Resolved:
    """The game as `--players` would seat it."""
    game = partial(resolve_layers, layers, every_count=False)
    return game(for_players(game, {}, players, "players") if players else {})


def at_other_counts(settings: Settings) -> dict[int, Settings]:
    """The whole game at each other number of players for which it has settings."""
    layers = layers_of(settings) if settings.by_players else []
    found = {}
    for count in map(int, settings.by_players):
        if other := resolve_layers(layers, {"table.players": count}, every_count=False).settings:
            found[count] = other
    return found


def _in_order(report: Report) -> list[Diagnostic]:
    files = list(dict.fromkeys(each.file for each in report.diagnostics))
    return sorted(report.diagnostics, key=lambda each: (files.index(each.file), each.line or 0))


class _LoopError(FileError):
    """A file extends one that already builds on it."""


def open_layer(wanted: str | os.PathLike[str], report: Report) -> Layer | None:
    """The layer of the file that a name or a path stands for, seen from the working folder."""
    try:
        taken, *passed_over = library.find(wanted)
    except FileError as refusal:
        report.refuse(refusal, Place(Source(os.fspath(wanted))))
        return None
    if passed_over:
        report.notes.append(choice_note(quoted(wanted), taken, passed_over[0]))
    return _read(taken, report)


def ancestry(layer: Layer, report: Report) -> list[Layer] | None:
    """The layer and all it extends, oldest first. None if the chain is broken."""
    try:
        return _extended([layer], report)
    except _LoopError as loop:
        report.refuse(loop, Place(layer.source), "extends")
        return None


def _extended(chain: list[Layer], report: Report) -> list[Layer] | None:
    """The chain, oldest first, with all that it extends. A name passes over a file that loops."""
    layer = chain[0]
    parent = layer.tree.get("extends", DEFAULT_RULESET)
    if parent == "none":
        return chain
    if ("extends",) in layer.spoiled:
        return None
    spot = layer.spots.get(("extends",))
    place = spot.value if spot else Place(layer.source)
    try:
        if len(chain) > MAX_DEPTH:
            raise FileError("extends-too-deep", most=MAX_DEPTH)
        choices = library.find(BUNDLED_PREFIX + parent if layer.bundled else parent, layer.path)
    except FileError as refusal:
        report.refuse(refusal, place, "extends")
        return None
    while True:
        taken, attempt = choices.pop(0), Report()
        try:
            _check_no_loop(chain, taken, place)
            found = _read(taken, attempt)
            whole = _extended([found, *chain], attempt) if found else None
        except _LoopError:
            if choices:
                continue
            raise
        if choices:
            report.notes.append(
                choice_note(f"{quoted(parent)} in {place.source.name}", taken, choices[0])
            )
        report.include(attempt)
        return whole


def _check_no_loop(chain: list[Layer], parent: Found, place: Place) -> None:
    if any(each.path and library.same_file(each.path, parent.path) for each in chain):
        files = [*(each.source.name for each in reversed(chain)), parent.label]
        raise _LoopError("extends-loop", place, files=files)


def choice_note(name: str, taken: Found, other: Found) -> str:
    if other.bundled:
        return f'{name} is {taken.label}; for the bundled game, say "{other.reference}"'
    return f"{name} is {taken.label}, which is nearer than {other.label}"


def base_of(layers: Sequence[Layer]) -> str:
    """The bundled game that these files build on, if they build on one."""
    return next((it.path.stem for it in reversed(layers) if it.bundled and it.path), "")


def _read_link(found: Found, report: Report) -> Layer | None:
    """A link's layer. Anyone may have made it, so it may not extend a file, nor have aliases."""
    place = Place(Source(found.label))
    try:
        source = Source(found.label, text_in(found.link))
    except FileError as refusal:
        report.refuse(refusal, place)
        return None
    if (layer := read_source(source, Path("link.toml"), report)) is None:
        return None
    layer.path, parent = None, layer.tree.get("extends", DEFAULT_RULESET)
    if not re.fullmatch(f"none|{BUNDLED_PREFIX}[a-z0-9-]+", parent) or "aliases" in layer.tree:
        report.refuse(FileError("link-names-a-file"), place)
        return None
    return layer


def _read(found: Found, report: Report) -> Layer | None:
    if found.link:
        return _read_link(found, report)
    if found.bundled and (layer := _sound_bundled_layer(found)):
        return layer
    return read_file(found.path, found.label, report, bundled=found.bundled)


@cache
def _sound_bundled_layer(found: Found) -> Layer | None:
    """A bundled game's layer, if it has no fault. It can be shared, as merging alters no layer."""
    report = Report()
    layer = read_file(found.path, found.label, report, bundled=True)
    return None if report.diagnostics else layer
