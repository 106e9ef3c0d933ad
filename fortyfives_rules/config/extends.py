"""Following `extends` from a file up to the one that stands alone."""

import os
from functools import cache
from pathlib import Path

from ..terms import DEFAULT_RULESET
from ..words import quoted
from . import library
from .merging.layer import Layer
from .merging.one_file import read_file
from .reading.source import MAX_DEPTH, FileError, Place, Report


def open_layer(
    wanted: str | os.PathLike[str], folder: Path, place: Place, report: Report
) -> Layer | None:
    """The layer of a ruleset's own file. `place` is where it was asked for."""
    key = None if place.start is None else "extends"
    try:
        found = library.find(wanted, folder)
    except FileError as refusal:
        report.refuse(refusal, place, key)
        return None
    for hidden in library.users_files_named(str(wanted)) if found.bundled else ():
        problem = f"{quoted(wanted)} is a bundled ruleset, so {hidden} is not used"
        report.warn(place, key, problem, "rename that file, or give its path")
    if found.bundled and (layer := _sound_bundled_layer(found)):
        return layer
    return read_file(found.path, found.label, report, bundled=found.bundled)


@cache
def _sound_bundled_layer(found: library.Found) -> Layer | None:
    """Read once, since a draft is resolved afresh at every change. Merging alters no layer."""
    report = Report()
    layer = read_file(found.path, found.label, report, bundled=True)
    return None if report.diagnostics else layer


def ancestry(layer: Layer, report: Report) -> list[Layer] | None:
    """The layer and all it extends, oldest first. None if the chain is broken."""
    chain = [layer]
    while (parent := layer.tree.get("extends", DEFAULT_RULESET)) != "none":
        if ("extends",) in layer.spoiled:
            return None
        spot = layer.spots.get(("extends",))
        place = spot.value if spot else Place(layer.source)
        found = open_layer(parent, layer.path.parent if layer.path else Path(), place, report)
        if found is None:
            return None
        if any(_same_file(found, each) for each in chain):
            loop = " -> ".join(each.source.name for each in (*chain, found))
            fix = "make one of them extend a bundled ruleset"
            report.error(place, "extends", f"extends goes round in a loop: {loop}", fix)
            return None
        if len(chain) > MAX_DEPTH:
            problem = f"extends goes more than {MAX_DEPTH} files deep"
            report.error(place, "extends", problem, "merge some of the files")
            return None
        chain.append(layer := found)
    return chain[::-1]


def _same_file(one: Layer, other: Layer) -> bool:
    return bool(one.path and other.path and one.path.resolve() == other.path.resolve())
