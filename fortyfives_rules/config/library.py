"""Finding a ruleset by name: the bundled games, then the user's own folder."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import platformdirs
import tomli

from ..words import closest, fold, quoted
from .merging.one_file import SUFFIXES, read_file, stem_of, suffix_of
from .reading.source import FileError, Report

_PACKAGE = Path(__file__).parent.parent
# A wheel carries the rulesets inside the package; a checkout has them beside it.
BUNDLED = next(filter(Path.is_dir, (_PACKAGE / "rulesets", _PACKAGE.parent / "rulesets")))


class Found(NamedTuple):
    path: Path
    bundled: bool = False

    @property
    def label(self) -> str:
        return f"rulesets/{self.path.name}" if self.bundled else str(self.path)


def user_folder() -> Path:
    return platformdirs.user_config_path("fortyfives", appauthor=False)


def rules_files(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".")]
        return sorted(path for path in paths if suffix_of(path) and not path.is_dir())
    except OSError:
        return []


@cache
def bundled() -> dict[str, Path]:
    return {path.stem: path for path in sorted(rules_files(BUNDLED), key=lambda path: path.stem)}


@cache
def bundled_aliases() -> dict[str, Path]:
    return {
        fold(alias): path
        for path in bundled().values()
        for file in [tomli.loads(path.read_text(encoding="utf-8"))]
        for alias in (file["name"], *file.get("aliases", ()))
    }


def _user_aliases() -> Iterator[tuple[str, Path]]:
    for path in rules_files(user_folder()):
        if layer := read_file(path, path.name, Report()):
            for alias in (layer.tree.get("name", ""), *layer.tree.get("aliases", ())):
                yield fold(alias), path


def names() -> list[str]:
    return [*bundled(), *(fold(stem_of(path)) for path in rules_files(user_folder()))]


def users_files_named(name: str) -> list[Path]:
    return [path for path in rules_files(user_folder()) if fold(stem_of(path)) == fold(name)]


def find(wanted: str | os.PathLike[str], folder: Path) -> Found:
    """The file that a name or a path, relative to `folder`, stands for."""
    if not isinstance(wanted, str):
        return Found(Path(wanted))
    name = fold(wanted)
    if name in bundled():
        return Found(bundled()[name], bundled=True)
    # Unlike Path's, this expanduser never raises. A path saved on Windows works elsewhere too.
    spellings = (wanted, wanted.replace("\\", "/"))
    paths = [folder / os.path.expanduser(each) for each in spellings]  # noqa: PTH111
    existing = next((path for path in paths if wanted and os.path.lexists(path)), None)
    if existing and suffix_of(existing):
        return Found(existing)
    if name in bundled_aliases():
        return Found(bundled_aliases()[name], bundled=True)
    if existing and not os.path.isdir(existing):  # noqa: PTH112
        return Found(existing)
    own = users_files_named(wanted) or [p for alias, p in _user_aliases() if name and alias == name]
    if len(set(own)) > 1:
        both = " and ".join(path.name for path in own)
        raise FileError(f"{quoted(wanted)} could be {both} in {user_folder()}", "rename one")
    if own or existing:
        return Found(own[0] if own else paths[0])
    raise _not_found(wanted, paths[-1])


def _not_found(wanted: str, path: Path) -> FileError:
    is_path = wanted.lower().endswith((*SUFFIXES, ".txt")) or "/" in wanted or "\\" in wanted
    beside = [str(Path(wanted).parent / each.name) for each in rules_files(path.parent)]
    stem = stem_of(path)
    same = [each for each in beside if fold(stem_of(Path(each))) == fold(stem)]
    near_name = closest(stem, [*names(), *bundled_aliases()], cutoff=0.65)
    meant = same[0] if same else (closest(wanted, beside, 0.8) if is_path else None) or near_name
    problem = "there is no file" if is_path else "there is no ruleset called"
    fix = f'did you mean "{meant}"?' if meant else '"fortyfives list" shows the rulesets there are'
    return FileError(f"{problem} {quoted(wanted, 200)}", fix)
