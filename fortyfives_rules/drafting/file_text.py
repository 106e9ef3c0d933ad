"""A draft as a file: only the differences from its parent, each with a comment."""

import os
import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..config import library, writing
from ..config.merging.layer import Layer
from ..config.merging.one_file import stem_of
from ..config.reading.source import KeyPath
from ..config.schema.keys import find
from ..config.schema.outline import BY_PLAYERS, SETTINGS
from ..config.schema.settings import Settings
from ..errors import FortyFivesError
from ..words import fold, printable
from .draft import Draft, nested, value_at
from .remarks import Remark, Unplaced, remarks_in

_HEADING = """\
# Forty-Fives house rules. Whatever is not written here is as in the game this extends.
# To see every setting: fortyfives explain
# To find a rule by your own words: fortyfives explain bagged dealer

"""


def file_text(draft: Draft, remarks: Sequence[Remark] = (), suffix: str = "") -> str:
    """Each remark goes above its setting, or at the top if that is not written."""
    suffix, unplaced = suffix or draft.path.suffix.lower(), Unplaced(remarks)
    if suffix == ".json":
        return writing.to_json(_table(draft))

    def comment(path: KeyPath) -> str:
        return "\n".join(filter(None, [_meaning(path), *unplaced.take(path)]))

    write = writing.to_toml if suffix == ".toml" else writing.to_yaml
    body = write(_table(draft), comment, above=True)
    return _HEADING + "".join(f"# {printable(each)}\n" for each in unplaced.take(())) + body


def own_remarks(layer: Layer) -> list[Remark]:
    """The comments in a file, other than those that `file_text` writes by itself."""
    meanings = [_meaning(entry.path) for entry in SETTINGS.values()]
    ours = {line.removeprefix("# ") for text in (_HEADING, *meanings) for line in text.splitlines()}
    return [each for each in remarks_in(layer) if each.text not in ours]


def _table(draft: Draft) -> dict[str, Any]:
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
    return {**labels, "extends": _extends(draft), **writing.abbreviated(in_order)}


def _respelt(path: KeyPath, bids: dict[str, str]) -> KeyPath:
    is_contract = path[:2] == ("auction", "contracts")
    return (*path[:2], bids.get(path[2], path[2]), *path[3:]) if is_contract else path


def _extends(draft: Draft) -> str:
    found = library.find(draft.parent, Path())
    if found.path.resolve() == draft.path.resolve():
        raise FortyFivesError("a file cannot extend itself")
    if found.bundled or found.path in library.users_files_named(stem_of(found.path)):
        return fold(stem_of(found.path))
    try:
        return Path(os.path.relpath(found.path, draft.path.parent)).as_posix()
    except ValueError:  # On another Windows drive.
        return found.path.resolve().as_posix()


def _meaning(path: KeyPath) -> str:
    is_plain = len(path) > 1 and path[0] not in ("house_rules", BY_PLAYERS)
    entries = find(".".join(path)) if is_plain else []
    return textwrap.fill(entries[0].setting.meaning, 76) if entries and entries[0].setting else ""
