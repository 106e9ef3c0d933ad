"""The one road from a name, a path or a table of values to checked settings."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import Diagnostic
from ..terms import LABELS
from ..words import fold
from .checks.contradictions import check
from .extends import ancestry, open_layer
from .merging.layer import Layer
from .merging.one_file import read_mapping, stem_of
from .merging.what_applies import merge
from .reading.source import KeyPath, Place, Report, Source
from .schema.settings import Settings

OVERRIDES = "--set"


class Resolved(NamedTuple):
    """`settings` is None when any diagnostic is an error."""

    settings: Settings | None
    diagnostics: list[Diagnostic]
    origins: Mapping[KeyPath, Place] = {}
    parent: str | None = None  # What the file says it extends; None if it does not say.
    file: str = ""


def resolve(
    ruleset: str | os.PathLike[str],
    overrides: Mapping[str, object] | None = None,
    called: str = OVERRIDES,
) -> Resolved:
    """`called` stands for a file's name in what is said of the overrides."""
    report = Report()
    layer = open_layer(ruleset, Path(), Place(Source(os.fspath(ruleset))), report)
    return _resolve(layer, overrides or {}, called, report)


def resolve_table(table: Mapping[str, object], path: Path) -> Resolved:
    """Resolve settings that stand, or will stand, in the file at `path`."""
    report = Report()
    return _resolve(read_mapping(table, str(path), report, path), {}, OVERRIDES, report)


def _resolve(
    own: Layer | None, overrides: Mapping[str, object], called: str, report: Report
) -> Resolved:
    layers = ancestry(own, report) if own else None
    last = read_mapping(overrides, called, report)
    if last and "extends" in last.tree:
        problem = "extends cannot be overridden"
        report.error(
            Place(last.source), "extends", problem, "name that ruleset in place of this one"
        )
    if own is None or layers is None or last is None:
        return Resolved(None, _in_order(report))
    merged = merge([*layers, last], report)
    check(merged)
    if report.errors:
        return Resolved(None, _in_order(report))
    labels = {"name": stem_of(own.path or Path(own.source.name))}
    origins = {path: origin.spot.key for path, origin in merged.origins.items()}
    for layer in (own, last):
        for label in filter(layer.tree.get, LABELS):
            labels[label], origins[label,] = layer.tree[label], layer.spots[label,].key
    tree = labels | _without_empty_tables(merged.tree)
    _name_contracts(tree, origins)
    settings = Settings.model_validate(tree)
    return Resolved(settings, _in_order(report), origins, own.tree.get("extends"), own.source.name)


def _in_order(report: Report) -> list[Diagnostic]:
    files = list(dict.fromkeys(each.file for each in report.diagnostics))
    return sorted(report.diagnostics, key=lambda each: (files.index(each.file), each.line or 0))


def _without_empty_tables(table: dict[str, Any]) -> dict[str, Any]:
    kept = {k: _without_empty_tables(v) if isinstance(v, dict) else v for k, v in table.items()}
    return {key: value for key, value in kept.items() if value != {}}


def _name_contracts(settings: dict[str, Any], origins: dict[KeyPath, Place]) -> None:
    """Key each contract, and its origins, by its bid as spelt, in the order of the bids."""
    auction = settings.get("auction", {})
    if terms := auction.get("contracts"):
        names = [str(bid) for bid in auction["bids"]]
        auction["contracts"] = {name: terms[fold(name)] for name in names if fold(name) in terms}
        for name, contract in auction["contracts"].items():
            for term in contract:
                if place := origins.pop(("auction", "contracts", fold(name), term), None):
                    origins["auction", "contracts", name, term] = place
