"""The games and rules files on this computer, to hand to the editor, which touches no file."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from ..config import library
from ..config.layer import MAX_BYTES, read_file, read_mapping, stem_of, suffix_of
from ..config.pipeline import (
    ancestry,
    choice_note,
    open_layer,
    resolve,
    resolve_layers,
    resolve_text,
)
from ..config.reading.source import FileError, Report
from ..config.reading.text import read_bytes, tidied
from ..config.writing import standalone
from ..english.rulebook import bundled_games
from ..errors import FortyFivesError, RulesetError
from ..loading import compile_rules
from ..rules.ruleset import Rules
from ..storage.files import check_writable, create_file, folder_for
from ..storage.store import AS_BYTES, FileStore, Store
from ..terms import BUNDLED_PREFIX, DEFAULT_RULESET
from ..words import fold, quoted
from .draft import UNNAMED, Parent
from .library import ListedGame


class DiskLibrary:
    """A `Library` in which a game's id is any name or path, as typed in a terminal.

    A name is looked for as the file at `near` would look. A path starts from the working folder.
    """

    def __init__(self, near: Path | None = None) -> None:
        self._near = near

    @property
    def folder(self) -> Path:
        return library.user_folder()

    def games(self) -> list[ListedGame]:
        games = bundled_games().items()
        return [ListedGame(BUNDLED_PREFIX + name, rules.name, rules, True) for name, rules in games]

    def game(self, id: str) -> ListedGame:
        parent = self.parent(id)
        own = parent.layers[-1]
        path = None if own.bundled else own.path
        return ListedGame(id, parent.rules.name, parent.rules, own.bundled, path)

    def bundled(self, name: str) -> str:
        return BUNDLED_PREFIX + name

    def parent(self, id: str) -> Parent:
        if fold(id) == "none":
            return self.parent(DEFAULT_RULESET)._replace(stored_as=id, reference="")
        name = id or DEFAULT_RULESET
        is_path = os.path.isfile(os.path.expanduser(name)) or suffix_of(Path(name))  # noqa: PTH111, PTH113
        try:
            taken, *others = library.find(name, None if is_path else self._near)
        except FileError:  # Reading it says what is wrong.
            return read_parent(name, id)
        parent = read_parent(taken.reference, id)
        notes = [choice_note(quoted(name), taken, other) for other in others[:1]]
        return parent._replace(notes=[*notes, *parent.notes])

    def extended_by(self, extends: str, file_name: str) -> str | None:
        return extends

    def extends_for(self, game: str | Parent, path: Path | None = None) -> str:
        """The game's name if that finds it, or else its path."""
        if isinstance(game, str):
            is_hidden = game in library.bundled() and not library.is_bundled(game)
            return BUNDLED_PREFIX + game if is_hidden else game
        # In no real folder, so that it is never the very file that it extends.
        file = path or self.folder / "unsaved" / f"{UNNAMED}.toml"
        parent = library.find(game.reference)[0]
        name = fold(stem_of(parent.path))
        if parent.link:
            return parent.link
        if parent.bundled:
            return name if library.is_bundled(name, file) else parent.reference
        with suppress(FileError):
            is_own = library.same_file(parent.path.parent, self.folder)
            if is_own and library.same_file(library.find(name, file)[0].path, parent.path):
                return name
        # Links to folders are followed, as they will be when ".." is.
        real = Path(os.path.realpath(parent.path.parent), parent.path.name)
        try:
            return Path(os.path.relpath(real, os.path.realpath(library.folder_of(file)))).as_posix()
        except ValueError:  # On another Windows drive.
            return real.as_posix()

    def parent_of(self, path: Path, extends: str) -> Parent | None:
        above = _extended_by(path, extends)
        if above and (id := self.game_at(above)):
            return self.parent(id)
        if above and (settings := resolve(above).settings):
            return Parent.of_table(standalone(settings.spelt()))
        return None

    def built_on(self, path: Path) -> Sequence[tuple[Path, str]]:
        found = [(file, extends_in(file)) for file in sorted(self.files())]
        return [
            (file, extends)
            for file, extends in found
            if (above := _extended_by(file, extends)) and library.same_file(above, path)
        ]

    def game_at(self, path: Path) -> str | None:
        """The id of the game in this file, if it is on offer."""
        return BUNDLED_PREFIX + path.stem if path in library.bundled().values() else str(path)

    def files_named(self, stem: str) -> list[Path]:
        return library.files_named(stem, self.folder)

    def exists(self, path: Path) -> bool:
        return os.path.lexists(path)

    def id_of(self, path: Path) -> str:
        return sha256(os.fsencode(path.absolute())).hexdigest()[:16]

    def file_with(self, id: str) -> Path | None:
        return next((path for path in self.files() if self.id_of(path) == id), None)

    def files(self) -> Iterable[Path]:
        """The user's files that rules may be saved back into."""
        return library.own_files()

    def content(self, path: Path) -> bytes:
        return read_bytes(path, MAX_BYTES + 1)

    def load(self, data: bytes, path: Path, parent: Parent | None) -> Rules:
        layers = parent.layers if parent and parent.reference else ()
        if any(layer.path and library.same_file(path, layer.path) for layer in layers):
            raise FortyFivesError(
                f"a file cannot extend itself: these rules build on {path.name}, so give them "
                "another name"
            )
        try:
            return compile_rules(resolve_text(tidied(data, MAX_BYTES), path)).rules
        except FileError as error:
            raise FortyFivesError(f"{path.name} would not load: {error}") from None

    def move(self, path: Path, to: Path) -> None:
        with folder_for(to):
            create_file(to, b"")  # Of two programs that want the name, one fails here.
            try:
                path.replace(to)
            except OSError:
                to.unlink()
                raise

    def files_in(self, folder: Path) -> list[Path]:
        return sorted(library.rules_files(folder), key=lambda path: -path.lstat().st_ctime)

    def store(self, path: Path) -> Store:
        return _RulesFile(path, MAX_BYTES)


def extends_in(path: Path) -> str:
    layer = read_file(path, path.name, Report())
    return str((layer.tree if layer else {}).get("extends", DEFAULT_RULESET))


def _extended_by(path: Path, extends: str) -> Path | None:
    """The file that this one would build on, whatever else is wrong with it."""
    layer = read_mapping({"extends": extends}, path.name, Report(), path)
    layers = ancestry(layer, Report()) if layer else None
    return layers[-2].path if layers and layers[1:] else None


def read_parent(reference: str, id: str) -> Parent:
    """Read a game's file and all that it extends. Raises RulesetError."""
    report = Report()
    layer = open_layer(reference, report)
    layers = ancestry(layer, report) if layer else None
    if layers is None or report.errors:
        raise RulesetError(resolve(reference).diagnostics)  # Which has every fault, in order.
    return Parent(layers, compile_rules(resolve_layers(layers)).rules, id, reference, report.notes)


class _RulesFile(FileStore):
    """A file that is loaded only to be replaced, so it may hold anything."""

    def load(self) -> str:
        check_writable(self.path)
        self.accept()
        with self.path.open("rb") as file:
            return file.read(MAX_BYTES + 1).decode(errors=AS_BYTES)

    def save(self, text: str) -> None:
        with folder_for(self.path):
            super().save(text)
