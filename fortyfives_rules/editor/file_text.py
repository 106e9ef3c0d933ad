"""A draft as a file: only its differences from its parent, with the comments that people wrote."""

import re
import textwrap
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ..config import writing
from ..config.layer import Layer
from ..config.reading import toml_reader
from ..config.reading.source import MAX_DEPTH, KeyPath
from ..config.schema.keys import find
from ..config.schema.outline import BY_PLAYERS, SETTINGS
from ..config.schema.settings import Settings
from ..words import fold, printable
from .draft import Draft, leaves, nested, value_at
from .edits import ENABLED, NAMED_TABLES

_HEADING = """\
# Forty-Fives house rules. Whatever is not written here is as in the game this extends.
# To see every setting: fortyfives explain
# To find a rule by your own words: fortyfives explain bagged dealer

"""
_IN_QUOTES = r'''"""(?s:.*?)"""|\'\'\'(?s:.*?)\'\'\'|"(?:\\.|[^"\\\n])*+"|(?<!\w)'[^'\n]*+\''''
_IN_YAML = re.compile(rf"{_IN_QUOTES}|(?<!\S)#.*")


class Comment(NamedTuple):
    """What someone wrote after a #, and the setting that it stands by."""

    path: KeyPath  # Empty if no setting follows it.
    text: str


def file_text(draft: Draft, comments: Sequence[Comment], suffix: str, extends: str) -> str:
    """The file's text. Each comment goes above its setting, or at the top if that is left out."""
    table = _differences(draft, extends) if draft.parent.reference else _whole_game(draft)
    if suffix == ".json":
        return writing.to_json(table)
    unplaced = _Unplaced(comments)

    def above(key: KeyPath) -> str:
        return "\n".join(filter(None, [_meaning(key), *unplaced.take(key)]))

    write = writing.to_yaml if suffix in (".yaml", ".yml") else writing.to_toml
    body = write(table, above, above=True)
    return _HEADING + "".join(f"# {printable(each)}\n" for each in unplaced.take(())) + body


def _labels(draft: Draft) -> dict[str, Any]:
    return {path[0]: value for path, value in draft.own.items() if len(path) == 1}


def _whole_game(draft: Draft) -> dict[str, Any]:
    tables = {key: it for key, it in draft.rules.settings.items() if isinstance(it, dict)}
    for kind in NAMED_TABLES:
        # One that is turned off is no part of the game, but may be wanted again.
        for name, table in nested(draft.own).get(kind, {}).items():
            if value_at(table, ENABLED) is False and len(table) > 1:
                tables.setdefault(kind, {})[name] = table
    return writing.standalone(_labels(draft) | tables)


def _differences(draft: Draft, extends: str) -> dict[str, Any]:
    bids = {fold(str(bid)): str(bid) for bid in draft.rules.model.auction.bids}
    differing = nested({_respelt(path, bids): value for path, value in draft.differing.items()})
    in_order = {key: differing[key] for key in Settings.model_fields if key in differing}
    return {**_labels(draft), "extends": extends, **writing.abbreviated(in_order)}


def _respelt(path: KeyPath, bids: dict[str, str]) -> KeyPath:
    is_contract = path[:2] == ("auction", "contracts")
    return (*path[:2], bids.get(path[2], path[2]), *path[3:]) if is_contract else path


def _meaning(path: KeyPath) -> str:
    is_plain = len(path) > 1 and path[0] not in ("house_rules", BY_PLAYERS)
    entries = find(".".join(path)) if is_plain else []
    return textwrap.fill(entries[0].setting.meaning, 76) if entries and entries[0].setting else ""


class _Unplaced:
    """The comments that are still to be written, in their order."""

    def __init__(self, comments: Sequence[Comment]) -> None:
        self._texts = {place: each.text for place, each in enumerate(comments)}
        self._under: dict[KeyPath, list[int]] = {}
        for place, each in enumerate(comments):
            path = tuple(map(fold, each.path[:MAX_DEPTH]))
            for depth in range(len(path) + 1):
                self._under.setdefault(path[:depth], []).append(place)

    def take(self, path: KeyPath) -> list[str]:
        places = self._under.get(tuple(map(fold, path)), ())
        return [self._texts.pop(place) for place in places if place in self._texts]


def comments_in(layer: Layer) -> Iterator[Comment]:
    """A file's comments, less those that `file_text` writes by itself.

    Each belongs to the setting on its line, or else to the next one.
    """
    meanings = [_meaning(entry.path) for entry in SETTINGS.values()]
    ours = {line.removeprefix("# ") for text in (_HEADING, *meanings) for line in text.splitlines()}
    text, places = layer.source.text, sorted(_places(layer, ()))
    for found in _yaml_comments(text) if layer.source.is_yaml else toml_reader.comments_in(text):
        if (comment := found[0].lstrip("#").strip()) and comment not in ours:
            at = bisect_left(places, (text.rfind("\n", 0, found.start()) + 1, ()))
            yield Comment(places[at][1] if at < len(places) else (), comment)


def _yaml_comments(text: str) -> Iterator[re.Match[str]]:
    return (found for found in _IN_YAML.finditer(text) if found[0].startswith("#"))


def _places(layer: Layer, above: KeyPath) -> Iterator[tuple[int, KeyPath]]:
    for path, _ in leaves(layer.tree):
        if (spot := layer.spots.get(path)) and spot.key.start is not None:
            yield spot.key.start, above + path
    for count, table in layer.by_players.items():
        yield from _places(table, (BY_PLAYERS, str(count)))
