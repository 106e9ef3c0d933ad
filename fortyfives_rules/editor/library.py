"""All that the editor knows of games and files. It opens no path, but asks for it here."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from ..rules.ruleset import Rules
from ..storage.store import Store
from .draft import Parent


class ListedGame(NamedTuple):
    id: str
    name: str
    rules: Rules | None  # None if its file has a mistake.
    is_bundled: bool = False
    path: Path | None = None  # If it is in a file of the user's.


class Library(Protocol):
    @property
    def folder(self) -> Path:
        """Where the user's own games are saved."""

    def games(self) -> list[ListedGame]: ...

    def game(self, id: str) -> ListedGame:
        """That game, or the usual one for an empty id. Raises FortyFivesError."""

    def bundled(self, name: str) -> str:
        """The id of the bundled game of this name."""

    def parent(self, id: str) -> Parent:
        """That game, ready to build on. Raises FortyFivesError."""

    def extended_by(self, extends: str, file_name: str) -> str | None:
        """The id of the game that a file's `extends` means, if that is on offer."""

    def extends_for(self, game: str | Parent, path: Path | None = None) -> str:
        """What a file should give as `extends` for a game's id or a parent, if saved at `path`."""

    def parent_of(self, path: Path, extends: str) -> Parent | None:
        """The game that one of the user's files would build on with this `extends`, if any."""

    def built_on(self, path: Path) -> Sequence[tuple[Path, str]]:
        """The user's files that extend this one, each with what it calls it."""

    def files_named(self, stem: str) -> list[Path]:
        """The rules files in the folder that have this name, with any ending."""

    def exists(self, path: Path) -> bool: ...

    def id_of(self, path: Path) -> str:
        """What a document calls its file, since a client may be told no path."""

    def file_with(self, id: str) -> Path | None: ...

    def content(self, path: Path) -> bytes:
        """A file's bytes. Raises FileError."""

    def load(self, data: bytes, path: Path, parent: Parent | None) -> Rules:
        """The rules that the file would give once it was saved there. Raises FortyFivesError."""

    def store(self, path: Path) -> Store: ...

    def move(self, path: Path, to: Path) -> None:
        """Move a file, without replacing another. Raises OSError."""

    def files_in(self, folder: Path) -> list[Path]:
        """The rules files in a folder, the latest first."""
