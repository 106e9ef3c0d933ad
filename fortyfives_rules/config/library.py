"""Finding a ruleset by name: beside the file that names it, in the user's folder, or bundled."""

import os
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

import platformdirs
import tomli

from ..terms import BUNDLED_PREFIX, DEFAULT_NAME
from ..words import closest, fold
from .layer import SUFFIXES, holds_instead, read_file, stem_of, suffix_of
from .reading.links import is_link
from .reading.source import FileError, Report

A_LINK = "the link"
_PACKAGE = Path(__file__).parent.parent
# A wheel carries the rulesets inside the package; a checkout has them beside it.
BUNDLED = next(filter(Path.is_dir, (_PACKAGE / "rulesets", _PACKAGE.parent / "rulesets")))


class Found(NamedTuple):
    path: Path
    bundled: bool = False
    link: str = ""  # The link that holds the rules, if any. `path` is then only what to call it.

    @property
    def label(self) -> str:
        return f"rulesets/{self.path.name}" if self.bundled else str(self.path)

    @property
    def reference(self) -> str:
        """What finds this very file from the working folder, whatever other files there are."""
        return BUNDLED_PREFIX + self.path.stem if self.bundled else self.link or str(self.path)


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
def _bundled_aliases() -> dict[str, Path]:
    return {
        fold(alias): path
        for path in bundled().values()
        for file in [tomli.loads(path.read_text(encoding="utf-8"))]
        for alias in (file["name"], *file.get("aliases", ()))
    }


def own_files() -> list[Path]:
    return [path for path in rules_files(user_folder()) if not holds_instead(path)]


def title_of(path: Path) -> str:
    """What the game in a file is called, as far as the file can be read."""
    layer = read_file(path, path.name, Report())
    return str((layer.tree.get("name") if layer else None) or stem_of(path))


def names() -> list[str]:
    return [*dict.fromkeys([*bundled(), *(fold(stem_of(path)) for path in own_files())])]


def bundled_named(name: str) -> Found | None:
    name = fold(name).removeprefix(BUNDLED_PREFIX).lstrip("-")
    path = bundled().get(name) or _bundled_aliases().get(name)
    return Found(path, bundled=True) if path else None


def files_named(name: str, folder: Path) -> list[Path]:
    named = [path for path in rules_files(folder) if fold(stem_of(path)) == fold(name)]
    return [path for path in named if not holds_instead(path)]


def same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except (OSError, ValueError):  # One of them is yet to be written.
        return os.path.realpath(one) == os.path.realpath(other)


def folder_of(file: Path) -> Path:
    """Where a file's names and paths start from: for a symbolic link, beside its target."""
    return Path(os.path.realpath(file)).parent if os.path.islink(file) else file.parent  # noqa: PTH114


def find(wanted: str | os.PathLike[str], named_in: Path | None = None) -> list[Found]:
    """The files that a name or a path could stand for, nearest first. Raises if there is none.

    A name is never the file that it is `named_in`. With no such file, paths start from the working
    folder.
    """
    if not isinstance(wanted, str):
        return [Found(Path(wanted))]
    if is_link(wanted) or wanted.startswith(("http://", "https://")):
        return [Found(Path(A_LINK), link=wanted)]
    folder = folder_of(named_in) if named_in else Path()
    # Unlike Path's, this expanduser never raises. A path saved on Windows works elsewhere too.
    spellings = (wanted, wanted.replace("\\", "/"))
    paths = [folder / os.path.expanduser(each) for each in spellings]  # noqa: PTH111
    if not os.path.isdir(folder):  # It is yet to be made, so ".." leads nowhere.  # noqa: PTH112
        paths = [Path(os.path.realpath(path)) for path in paths]
    existing = next((path for path in paths if wanted and os.path.lexists(path)), None)
    if existing and suffix_of(existing):
        return [Found(existing)]
    # With no ending it may not be rules at all, and must not then hide a bundled game.
    is_exact = existing and (
        _is_readable(existing) if bundled_named(wanted) else not os.path.isdir(existing)  # noqa: PTH112
    )
    found = find_name(wanted, named_in, existing if is_exact else None)
    if not (found or existing):
        raise _not_found(wanted, paths[-1])
    return found or [Found(paths[0])]


def is_bundled(name: str, named_in: Path | None = None) -> bool:
    """Whether the name finds a bundled game, with no file of the user's in the way."""
    try:
        return find(name, named_in)[0].bundled
    except FileError:
        return False


def find_name(name: str, named_in: Path | None, exact: Path | None = None) -> list[Found]:
    """As `find`, but it is never tried as a path. `exact` is a file that is nearest of all."""
    game = bundled_named(name)
    last = [game] if game else []
    if fold(name).startswith(BUNDLED_PREFIX):
        return last
    beside = [exact] if exact else files_named(name, folder_of(named_in)) if named_in else []
    seen = [path for path in (named_in, game.path if game else None) if path]
    found: list[Path] = []
    for paths in (beside, files_named(name, user_folder()) or [*_own_files_titled(name)]):
        here: list[Path] = []
        for path in paths:
            if not any(same_file(path, each) for each in (*seen, *found, *here)):
                here.append(path)
        if len(here) > 1 and not found:
            files, folder = [path.name for path in here], str(here[0].parent.absolute())
            raise FileError("ambiguous-name", name=name, files=files, folder=folder)
        found += here
    return [*map(Found, found), *last]


def _is_readable(path: Path) -> bool:
    report = Report()
    return read_file(path, path.name, report) is not None and not report.errors


def _own_files_titled(name: str) -> Iterator[Path]:
    """The user's files that have this as their `name`, or among their `aliases`."""
    game = bundled_named(name)
    for path in rules_files(user_folder()) if fold(name) else ():
        if layer := read_file(path, path.name, Report()):
            titles = (layer.tree.get("name", ""), *layer.tree.get("aliases", ()))
            # One that has kept the title of the game that it extends does not stand in for it.
            is_variation = game and game == bundled_named(layer.tree.get("extends", DEFAULT_NAME))
            if fold(name) in map(fold, titles) and not is_variation:
                yield path


def _not_found(wanted: str, path: Path) -> FileError:
    is_path = wanted.lower().endswith((*SUFFIXES, ".txt")) or "/" in wanted or "\\" in wanted
    beside = [str(Path(wanted).parent / each.name) for each in rules_files(path.parent)]
    stem = stem_of(path).removeprefix(BUNDLED_PREFIX)
    same = [each for each in beside if fold(stem_of(Path(each))) == fold(stem)]
    near_name = closest(stem, [*names(), *_bundled_aliases()], cutoff=0.65)
    meant = same[0] if same else (closest(wanted, beside, 0.8) if is_path else None) or near_name
    if any(character < " " for character in wanted):  # As "C:\rules" has, in double quotes.
        return FileError("no-such-file", name=wanted, advice="backslash")
    if is_path:
        return FileError("no-such-file", name=wanted, meant=meant, advice="list")
    return FileError("no-such-ruleset", name=wanted, meant=meant)


def called(wanted: str) -> str:
    """What a message calls a ruleset that was asked for so. A link is too long to repeat."""
    return A_LINK if is_link(wanted) else wanted
