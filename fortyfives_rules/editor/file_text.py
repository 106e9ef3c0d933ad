"""A draft as a file: only the differences from its parent, each with a comment."""

import os
import textwrap
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..config import library, writing
from ..config.layer import Layer, stem_of, suffix_of
from ..config.pipeline import resolve_text
from ..config.reading.source import FileError, KeyPath
from ..config.schema.keys import find
from ..config.schema.outline import BY_PLAYERS, SETTINGS
from ..config.schema.settings import Settings
from ..errors import FortyFivesError
from ..loading import compile_rules
from ..words import fold, printable
from .draft import Draft, nested, value_at
from .remarks import Remark, Unplaced, remarks_in

_HEADING = """\
# Forty-Fives house rules. Whatever is not written here is as in the game this extends.
# To see every setting: fortyfives explain
# To find a rule by your own words: fortyfives explain bagged dealer

"""


def text_to_save(draft: Draft, remarks: Sequence[Remark] = (), path: Path | None = None) -> str:
    """The file for `path`, or the draft's own. Raises unless it would load once it was there."""
    path = path or draft.path
    if any(library.same_file(path, each) for each in draft.builds_on):
        raise FortyFivesError(
            f"a file cannot extend itself: these rules build on {path.name}, so give them another "
            "name"
        )
    text = file_text(draft, remarks, path)
    compile_rules(resolve_text(text, path))
    return text


def file_text(draft: Draft, remarks: Sequence[Remark] = (), path: Path | None = None) -> str:
    """Each remark goes above its setting, or at the top if that is not written."""
    path, unplaced = path or draft.path, Unplaced(remarks)
    suffix, table = suffix_of(path), _table(draft, path)
    if suffix == ".json":
        return writing.to_json(table)

    def comment(key: KeyPath) -> str:
        return "\n".join(filter(None, [_meaning(key), *unplaced.take(key)]))

    write = writing.to_yaml if suffix in (".yaml", ".yml") else writing.to_toml
    body = write(table, comment, above=True)
    return _HEADING + "".join(f"# {printable(each)}\n" for each in unplaced.take(())) + body


def own_remarks(layer: Layer) -> list[Remark]:
    """The comments in a file, other than those that `file_text` writes by itself."""
    meanings = [_meaning(entry.path) for entry in SETTINGS.values()]
    ours = {line.removeprefix("# ") for text in (_HEADING, *meanings) for line in text.splitlines()}
    return [each for each in remarks_in(layer) if each.text not in ours]


def _table(draft: Draft, file: Path) -> dict[str, Any]:
    labels = {path[0]: value for path, value in draft.own.items() if len(path) == 1}
    labels = {"name": stem_of(draft.path), **labels}
    if draft.stands_alone:
        tables = {key: it for key, it in draft.rules.settings.items() if isinstance(it, dict)}
        for kind in ("house_rules", "customs") if draft.base else ():
            # One that is turned off is no part of the game, but may be wanted again.
            for name, table in nested(draft.own).get(kind, {}).items():
                if value_at(table, ("enabled",)) is False and len(table) > 1:
                    tables.setdefault(kind, {})[name] = table
        return writing.standalone(labels | tables)
    bids = {fold(str(bid)): str(bid) for bid in draft.rules.model.auction.bids}
    differing = nested({_respelt(path, bids): value for path, value in draft.differing.items()})
    in_order = {key: differing[key] for key in Settings.model_fields if key in differing}
    return {**labels, "extends": _extends(draft, file), **writing.abbreviated(in_order)}


def _respelt(path: KeyPath, bids: dict[str, str]) -> KeyPath:
    is_contract = path[:2] == ("auction", "contracts")
    return (*path[:2], bids.get(path[2], path[2]), *path[3:]) if is_contract else path


def _extends(draft: Draft, file: Path) -> str:
    """The shortest way for the file to name its parent: by name if that finds it, or by path."""
    parent = library.find(draft.parent)[0]
    name = fold(stem_of(parent.path))
    if parent.bundled:
        return name if library.is_bundled(name, file) else parent.reference
    with suppress(FileError):
        is_own = library.same_file(parent.path.parent, library.user_folder())
        if is_own and library.same_file(library.find(name, file)[0].path, parent.path):
            return name
    # Links to folders are followed, as they will be when ".." is.
    real = Path(os.path.realpath(parent.path.parent), parent.path.name)
    try:
        return Path(os.path.relpath(real, os.path.realpath(library.folder_of(file)))).as_posix()
    except ValueError:  # On another Windows drive.
        return real.as_posix()


def _meaning(path: KeyPath) -> str:
    is_plain = len(path) > 1 and path[0] not in ("house_rules", BY_PLAYERS)
    entries = find(".".join(path)) if is_plain else []
    return textwrap.fill(entries[0].setting.meaning, 76) if entries and entries[0].setting else ""
