"""The rules being edited, as a document: starting one, opening a file, and resuming."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import BaseModel

from ..config.editing.saved_text import SavedText
from ..config.layer import Layer, read_source, stem_of, suffix_of
from ..config.library import bundled_named
from ..config.reading.links import is_link, text_in
from ..config.reading.source import FileError, KeyPath, Report, Source
from ..config.schema.example import EXAMPLES
from ..config.schema.outline import BY_PLAYERS
from ..config.writing import standalone, to_toml
from ..errors import Diagnostic, FortyFivesError, RulesetError, UnreadableError
from ..terms import DEFAULT_RULESET, NAMED_TABLES
from ..words import fold, printable, quoted
from .draft import NAME, UNNAMED, Draft, Parent, nested, read_changes, settings_of, with_names
from .edits import Edit
from .file_text import Comment, FileBytes, amended, differs, fresh_text, rewritten, written
from .library import Library, ListedGame

_LONGEST_NAME = 100
_LONGEST_STEM = 50  # At four bytes a letter, still a name that every disk takes.
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class FileOrigin(BaseModel):
    """The file that the rules were opened from, or last saved in, as it was then."""

    stem: str = ""
    id: str = ""  # If it is in the library.
    digest: str = ""
    settings: list[tuple[KeyPath, Any]] | None = None  # None if it had a mistake.


class _State(BaseModel):
    """A document as a client keeps it. What any release has kept must still be read."""

    game: str | dict[str, Any]  # What it builds on: a game's id, or a whole game.
    own: dict[str, Any]
    stands_alone: bool = False
    pinned: list[KeyPath] = []
    base: tuple[str, str] | None = None
    renamed: list[tuple[KeyPath, KeyPath]] = []
    remarks: list[tuple[KeyPath, str]] = []
    origin: FileOrigin = FileOrigin()
    finding: dict[str, list[str]] = {}


class Document(NamedTuple):
    """A draft, and the file that it came from.

    What is saved is that `base` with the changes made since, so undoing one leaves no trace.
    """

    draft: Draft
    base: FileBytes | None = None  # The file as it was opened. With none, one is written afresh.
    renamed: Mapping[KeyPath, KeyPath] = {}  # For a rule with a new name, its path in the base.
    comments: Sequence[Comment] = ()
    origin: FileOrigin = FileOrigin()
    schema: str = ""  # Where a text editor will find the JSON Schema, from a fresh file.
    finding: Mapping[str, Sequence[str]] = {}  # The replies so far to Find my game, by its start.

    @property
    def state(self) -> str:
        """The text from which `resumed` makes it again."""
        draft = self.draft
        state = {
            "game": draft.parent.stored_as,
            "own": nested({with_names(path, draft.names): it for path, it in draft.own.items()}),
            "stands_alone": draft.parent.is_in_same_file,
            "pinned": sorted(draft.pinned),
            "base": self.base and (self.base.name, self.base.encoded),
            "renamed": [*self.renamed.items()],
            "remarks": self.comments,
            "origin": self.origin.model_dump(),
            "finding": self.finding,
        }
        return json.dumps(state, ensure_ascii=False, default=str)

    @property
    def is_unsaved(self) -> bool:
        """Whether it has rules of its own that no file in the library has."""
        if not self.origin.id:  # Even a game with no changes is given a name.
            return any(at != ("name",) for at in self.draft.own)
        then, now = dict(self.origin.settings or ()), written(self.draft)
        return any(differs(then.get(at), now.get(at)) for at in then | now)

    @property
    def stem(self) -> str:
        """Its file's usual name, without the ending."""
        return file_stem(self.origin.stem or self.draft.rules.name)

    @property
    def suffix(self) -> str:
        return self.base.suffix if self.base else ".toml"

    def after(self, draft: Draft, edit: Edit | None = None) -> "Document":
        """The document with a new draft. Raises FortyFivesError if its file cannot take that."""
        renamed = dict(self.renamed)
        if edit and edit.renamed:
            new, old = edit.renamed
            renamed[new] = renamed.pop(old, old)
        # Replies that began from the draft are to other questions, once it has changed.
        finding = {start: replies for start, replies in self.finding.items() if start != "draft"}
        document = self._replace(draft=draft, renamed=renamed, finding=finding)
        if self.base:
            document.edited_base()
        return document

    def edited_base(self) -> FileBytes:
        assert self.base is not None
        layer = _layer_of(self.base)
        before = _own_settings(layer, self.base.name)
        if self.draft.parent.is_in_same_file:
            before = written(_standing_alone(before, layer))
        with file_faults():
            return rewritten(self.base, before, written(self.draft), self.draft.spelt, self.renamed)

    def data(self, library: Library, path: Path | None = None) -> bytes:
        """Its file, as written for this path, or else to be taken away."""
        if self.base:
            return self.edited_base().data
        parent = self.draft.parent
        extends = library.extends_for(parent, path) if parent.reference else ""
        suffix = suffix_of(path) if path else ".toml"
        mark = "#:schema " if suffix == ".toml" else "# yaml-language-server: $schema="
        line = f"{mark}{self.schema}\n" if self.schema else ""
        return (line + fresh_text(self.draft, suffix, extends, self.comments)).encode()

    def kept_in(self, library: Library, path: Path, data: bytes) -> "Document":
        """The document, once the file at this path is known to hold it as this data."""
        settings = [*written(self.draft).items()]
        origin = _origin(library, path, data).model_copy(update={"settings": settings})
        return self._replace(origin=origin)


def _origin(library: Library, path: Path, data: bytes) -> FileOrigin:
    return FileOrigin(stem=stem_of(path), id=library.id_of(path), digest=digest(data))


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()[:16]


@contextmanager
def file_faults(lead: str = "") -> Iterator[None]:
    """Turn a FileError into an error that is fit to show, with its fix."""
    try:
        yield
    except FileError as error:
        raise UnreadableError(lead + "; ".join(filter(None, (error.problem, error.fix)))) from None


class GarbledStateError(FortyFivesError):
    """A state that is not one of the editor's."""

    def __init__(self) -> None:
        super().__init__("the rules kept in this browser cannot be read")


class StaleStateError(FortyFivesError):
    """A state that cannot be played, as when the file that it builds on has gone or changed."""

    def __init__(self, file: FileBytes) -> None:
        super().__init__("the game that these rules build on has changed; reload the page")
        self.file = file  # Its settings, to be mended.


class UnopenedError(RulesetError):
    """A file with mistakes, or with an `extends` that is `lacking` from the games on offer."""

    def __init__(
        self, file: FileBytes, found: Iterable[Diagnostic], layer: Layer | None, lacking: str = ""
    ) -> None:
        super().__init__(found)
        self.file, self.layer, self.lacking = file, layer, lacking

    def __str__(self) -> str:
        lack = f"it builds on {quoted(self.lacking)}, which is not one of the games here"
        return lack if self.lacking else super().__str__()


def resumed(state: str, library: Library) -> Document:
    """The document that a client kept. Raises GarbledStateError or StaleStateError."""
    try:
        kept = _State.model_validate_json(state)
        layer = read_changes(kept.own)
        base = kept.base and FileBytes.decoded(*kept.base)
    except ValueError:
        raise GarbledStateError from None
    game, own = kept.game, settings_of(layer)
    try:
        parent = library.parent(game) if isinstance(game, str) else Parent.of_table(game)
        parent = parent._replace(is_in_same_file=kept.stands_alone)
        draft = Draft(parent, own, frozenset(kept.pinned), layer.spellings)
    except FortyFivesError:
        # The error itself may tell of the host's paths.
        extends = {"extends": library.extends_for(game)} if isinstance(game, str) else {}
        file = FileBytes("", to_toml(extends | kept.own).encode())
        with suppress(FileError, FortyFivesError):
            if base and extends:
                before = _own_settings(_layer_of(base), base.name)
                file = rewritten(base, before, own, lambda at: with_names(at, layer.spellings))
        raise StaleStateError(file) from None
    comments = [Comment(*each) for each in kept.remarks]
    return Document(draft, base, dict(kept.renamed), comments, kept.origin, finding=kept.finding)


def begun(game: str, library: Library, path: Path | None = None) -> Document:
    """New rules that build on a game, named after their file if they have one.

    Given a link, they are a copy of its rules, since nobody could read a link in `extends`.
    """
    if is_link(game):
        library.parent(game)  # Which says what is wrong with it.
        return opened(FileBytes("link.toml", text_in(game).encode()), library)
    return Document(Draft(library.parent(game), {NAME: stem_of(path)} if path else {}))


def started(game: ListedGame, library: Library, *, is_owner: bool) -> Document:
    """New rules that build on a bundled game, or else the game itself. Raises UnopenedError.

    Only a file's owner is shown its text, and saves back into it.
    """
    if game.is_bundled:
        return begun(game.id, library)
    if game.path and is_owner:
        return from_library(game.path, library)
    if game.rules is None:
        raise UnreadableError("that game has a mistake in its file, which only the host can mend")
    with suppress(UnopenedError):
        if game.path:
            draft = from_library(game.path, library).draft
            return Document(Draft(draft.parent, draft.own, names=draft.names))
    layer = read_changes(standalone(game.rules.model.spelt()))
    return Document(_standing_alone(settings_of(layer), layer))


def from_library(
    path: Path, library: Library, mended: FileBytes | None = None, build_on: str = ""
) -> Document:
    """One of the user's files, or what is to take its place. Raises UnopenedError."""
    with file_faults():
        data = library.content(path)
    document = opened(mended or FileBytes(path.name, data), library, build_on, path)
    if document.base is None:  # Saving it would lose the file's comments, so it must ask first.
        return document
    if mended and mended.data != data:
        return document._replace(origin=_origin(library, path, data))
    return document.kept_in(library, path, data)


def opened(
    file: FileBytes, library: Library, build_on: str = "", path: Path | None = None
) -> Document:
    """A file as a document. Raises UnopenedError, or FortyFivesError if it is no text."""
    name = printable(file.name).replace("\\", "/").rpartition("/")[2][-_LONGEST_NAME:]
    file, report = file._replace(name=name), Report()
    layer = read_layer(file, report)
    if layer is None or report.errors:
        raise UnopenedError(file, report.diagnostics, layer)
    own, extends = _own_settings(layer, name), str(layer.tree.get("extends", DEFAULT_RULESET))
    draft: Draft | None
    try:
        if extends == "none":
            draft = _standing_alone(own, layer)
        else:
            parent = library.parent_of(path, extends) if path and not build_on else None
            if parent is None and (id := build_on or library.extended_by(extends, name)):
                parent = library.parent(id)
            draft = Draft(parent, own, frozenset(own), layer.spellings) if parent else None
    except RulesetError as error:
        raise UnopenedError(file, error.diagnostics, layer) from None
    if draft is None:
        raise UnopenedError(file, [], layer, extends)
    origin = FileOrigin(stem=stem_of(Path(name)))
    if build_on and not draft.parent.reference:  # A game that is in no file cannot be extended.
        return Document(draft, origin=origin)
    if build_on:
        file = extending(file, library.extends_for(draft.parent, path))
    return Document(draft, file, origin=origin)


def extending(file: FileBytes, extends: str) -> FileBytes:
    with file_faults():
        return amended(file, {"extends": extends})


def retyped(file: FileBytes, text: str) -> FileBytes:
    """The file with this text, in its own encoding and line ends if those can hold it."""
    fresh = file._replace(data=text.encode(errors="replace"))
    with suppress(FileError):
        return file._replace(data=SavedText(file.data).with_plain(fresh.text).data)
    return fresh


def read_layer(file: FileBytes, report: Report) -> Layer | None:
    with file_faults():
        return read_source(Source(file.name, file.text), Path(file.name), report)


def _layer_of(base: FileBytes) -> Layer:
    report = Report()
    if (layer := read_layer(base, report)) is None or report.errors:
        raise GarbledStateError
    return layer


def _own_settings(layer: Layer, file_name: str) -> dict[KeyPath, Any]:
    """A file's settings, less `extends`, and with a name even if the file gives none."""
    own = {path: value for path, value in settings_of(layer).items() if path != ("extends",)}
    return {NAME: own.pop(NAME, "") or stem_of(Path(file_name)) or UNNAMED} | own


def _standing_alone(own: dict[KeyPath, Any], layer: Layer) -> Draft:
    """A draft of a file that extends nothing, with most of that file as its parent.

    Its named rules stay out of the parent where they can, so that they can be taken out.
    """

    def draft(tables: Sequence[str]) -> Draft:
        added = {path: it for path, it in own.items() if len(path) == 1 or path[0] in tables}
        rest = {
            with_names(at, layer.spellings): it for at, it in own.items() if at[0] not in tables
        }
        parent = Parent.of_table(nested(rest))._replace(is_in_same_file=True)
        return Draft(parent, added, frozenset(added), layer.spellings)

    with suppress(RulesetError):
        return draft((*NAMED_TABLES, BY_PLAYERS, EXAMPLES))
    return draft((EXAMPLES,))


def file_stem(name: str) -> str:
    """A safe name for a file, and never a bundled game's, which the file would stand in for."""
    folded = re.sub("['’]", "", fold(name))
    letters = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    stem = "-".join(letters.split())[:_LONGEST_STEM].strip("-") or "rules"
    is_taken = bundled_named(stem) or stem == "none" or _WINDOWS_DEVICES.fullmatch(stem)
    return f"our-{stem}" if is_taken else stem
