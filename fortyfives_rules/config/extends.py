"""Following `extends` from a file up to the one that stands alone."""

import os
from functools import cache

from ..terms import BUNDLED_PREFIX, DEFAULT_RULESET
from ..words import quoted
from . import library
from .library import Found
from .merging.layer import Layer
from .merging.one_file import read_file
from .reading.source import MAX_DEPTH, FileError, Place, Report, Source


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
    """`chain` is oldest first. A name passes over a file that would lead back into it."""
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


def _read(found: Found, report: Report) -> Layer | None:
    if found.bundled and (layer := _sound_bundled_layer(found)):
        return layer
    return read_file(found.path, found.label, report, bundled=found.bundled)


@cache
def _sound_bundled_layer(found: Found) -> Layer | None:
    """Read once, since a draft is resolved afresh at every change. Merging alters no layer."""
    report = Report()
    layer = read_file(found.path, found.label, report, bundled=True)
    return None if report.diagnostics else layer
