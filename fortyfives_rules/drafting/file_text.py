"""A draft as a file: only the differences from its parent, each with a comment."""

import os
import textwrap
from pathlib import Path
from typing import Any

from ..config import library, writing
from ..config.merging.one_file import stem_of
from ..config.reading.source import KeyPath
from ..config.schema.keys import find
from ..config.schema.outline import BY_PLAYERS
from ..config.schema.settings import Settings
from ..errors import FortyFivesError
from ..words import fold
from .draft import Draft, nested, value_at

_HEADING = """\
# Forty-Fives house rules. Whatever is not written here is as in the game this extends.
# To see every setting: fortyfives explain
# To find a rule by your own words: fortyfives explain bagged dealer

"""


def file_text(draft: Draft) -> str:
    write = writing.to_toml if draft.path.suffix.lower() == ".toml" else writing.to_yaml
    return _HEADING + write(_table(draft), _meaning, above=True)


def _table(draft: Draft) -> dict[str, Any]:
    labels = {path[0]: value for path, value in draft.own.items() if len(path) == 1}
    labels = {"name": stem_of(draft.path), **labels}
    if draft.stands_alone:
        tables = {key: it for key, it in draft.rules.settings.items() if isinstance(it, dict)}
        return writing.standalone(labels | tables)
    inherited = draft.inherited.settings
    bids = {fold(str(bid)): str(bid) for bid in draft.rules.model.auction.bids}
    differing = nested(
        {
            _respelt(path, bids): value
            for path, value in draft.own.items()
            if len(path) > 1 and not _goes_without_saying(path, value, inherited)
        }
    )
    in_order = {key: differing[key] for key in Settings.model_fields if key in differing}
    return {**labels, "extends": _extends(draft), **writing.abbreviated(in_order)}


def _goes_without_saying(path: KeyPath, value: object, inherited: dict[str, Any]) -> bool:
    # Written out, it overrules what the parent has for other numbers of players.
    varies = any(value_at(it, path) is not None for it in inherited.get(BY_PLAYERS, {}).values())
    return path[0] != BY_PLAYERS and not varies and value_at(inherited, path) == value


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
