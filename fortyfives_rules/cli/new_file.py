"""A new rules file: only the differences from its parent, each with a comment."""

import os
import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import typer

from ..config import library, writing
from ..config.merging.one_file import read_mapping, stem_of
from ..config.pipeline import OVERRIDES, resolve
from ..config.reading.source import KeyPath, Report
from ..config.reading.text import why_failed
from ..config.schema.keys import find
from ..errors import Diagnostic
from ..loading import compile_rules
from ..records.files import replace_file
from ..rules.ruleset import Rules
from ..terms import DEFAULT_RULESET
from ..validating import diagnose
from ..words import fold

_HEADING = """\
# Forty-Fives house rules. Whatever is not written here is as in the game this extends.
# To see every setting: fortyfives explain
# For rules that depend on the score: fortyfives explain house_rules

"""


class Draft:
    def __init__(self, path: Path, extends: str | None) -> None:
        self.path = path
        self._alone = extends is not None and fold(extends) == "none"
        self._parent = DEFAULT_RULESET if extends is None or self._alone else extends
        self._changes: dict[str, object] = {}
        self.rules: Rules = compile_rules(resolve(self._parent)).rules
        self._inherited = self.rules.settings

    def change(self, changes: Mapping[str, object]) -> None:
        """Take the changes, or raise and take none."""
        self.rules = compile_rules(resolve(self._parent, {**self._changes, **changes})).rules
        self._changes |= changes

    def write(self, *, replace: bool) -> list[Diagnostic]:
        """Write the file, and return its warnings."""
        table = self._table()
        write = writing.to_toml if self.path.suffix.lower() == ".toml" else writing.to_yaml
        text = _HEADING + write(table, _meaning, above=True)
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
            if replace:
                replace_file(self.path, text)
            else:
                with self.path.open("x", encoding="utf-8") as file:
                    file.write(text)
        except OSError as error:
            raise typer.BadParameter(
                f"{self.path} cannot be written: {why_failed(error)}"
            ) from None
        return diagnose(resolve(self.path), quick=False)

    def _table(self) -> dict[str, Any]:
        layer = read_mapping(self._changes, OVERRIDES, Report())
        written = layer.tree if layer else {}
        labels = {key: value for key, value in written.items() if not isinstance(value, dict)}
        labels = {"name": stem_of(self.path), **labels}
        if self._alone:
            tables = {k: v for k, v in self.rules.settings.items() if isinstance(v, dict)}
            return writing.standalone(labels | tables)
        changed = writing.abbreviated(_without(written, self._inherited))
        return {**labels, "extends": self._extends(), **changed, **labels}

    def _extends(self) -> str:
        found = library.find(self._parent, Path())
        if found.path.resolve() == self.path.resolve():
            raise typer.BadParameter("a file cannot extend itself", param_hint="--extends")
        if found.bundled or found.path in library.users_files_named(stem_of(found.path)):
            return fold(stem_of(found.path))
        try:
            return Path(os.path.relpath(found.path, self.path.parent)).as_posix()
        except ValueError:  # On another Windows drive.
            return found.path.resolve().as_posix()


def _without(written: Mapping[str, Any], inherited: Mapping[str, Any]) -> dict[str, Any]:
    """The written settings that differ from the inherited ones."""
    differing = {}
    for key, value in written.items():
        if isinstance(value, dict) and isinstance(inherited.get(key), dict) and key != "off_suit":
            if inner := _without(value, inherited[key]):
                differing[key] = inner
        elif key not in inherited or value != inherited[key]:
            differing[key] = value
    return differing


def _meaning(path: KeyPath) -> str:
    entries = find(".".join(path)) if len(path) > 1 and path[0] != "house_rules" else []
    return textwrap.fill(entries[0].setting.meaning, 76) if entries and entries[0].setting else ""
