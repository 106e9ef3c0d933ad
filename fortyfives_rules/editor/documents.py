"""The rules being edited, as a document: starting one, opening a file, resuming, and saving."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from hashlib import sha256
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from pydantic import BaseModel, ValidationError

from ..config.layer import Layer, read_source, stem_of, suffix_of
from ..config.library import bundled_named
from ..config.reading.source import KeyPath, Report, Source
from ..config.schema.outline import BY_PLAYERS
from ..config.writing import standalone, to_toml
from ..english.rulebook import summary
from ..errors import Diagnostic, FortyFivesError, RulesetError
from ..prompts import Option, Prompt
from ..rules.ruleset import Rules
from ..storage.files import saving
from ..storage.store import Store
from ..terms import DEFAULT_RULESET
from ..words import capital, fold, printable, quoted
from .draft import NAME, Draft, Parent, nested, settings_in, settings_of
from .edits import NAMED_TABLES
from .file_text import Comment, comments_in, file_text
from .prompts import Fault, MendPrompt, RowGroup, RuleRow, SavedPrompt, command

_LONGEST_NAME = 100
_LONGEST_STEM = 50  # At four bytes a letter, still a name that every disk takes.
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")


class ListedGame(NamedTuple):
    id: str
    rules: Rules
    is_bundled: bool
    path: Path | None = None  # If it is in a file of the user's.


class Library(Protocol):
    """All that the editor knows of games and files. It opens no path, but asks for it here."""

    @property
    def folder(self) -> Path:
        """Where the user's own games are saved."""

    def games(self) -> list[ListedGame]: ...

    def game(self, id: str) -> ListedGame:
        """That game, or the usual one for an empty id. Raises FortyFivesError."""

    def parent(self, id: str) -> Parent:
        """That game, ready to build on. Raises FortyFivesError."""

    def extended_by(self, extends: str, file_name: str) -> str | None:
        """The id of the game that a file's `extends` means, if that is on offer."""

    def extends_for(self, game: str | Parent, path: Path | None = None) -> str:
        """What a file should give as `extends` for a game's id or a parent, if saved at `path`."""

    def read(self, path: Path) -> Layer | None:
        """A file's own settings, as far as they can be read."""

    def parent_of(self, path: Path) -> Parent | None:
        """The game that a file builds on."""

    def files_named(self, stem: str) -> list[Path]:
        """The rules files in the folder that have this name, with any ending."""

    def exists(self, path: Path) -> bool: ...

    def id_of(self, path: Path) -> str:
        """What a document calls its file, since a client may be told no path."""

    def file_with(self, id: str) -> Path | None: ...

    def check(self, text: str, path: Path, parent: Parent) -> None:
        """Raises FortyFivesError unless the text would load once it was saved there."""

    def store(self, path: Path) -> Store: ...


class FileOrigin(BaseModel):
    """The file that the rules were opened from, or last saved in."""

    stem: str = ""
    id: str = ""  # If it is in the library.
    digest: str = ""  # Of its text as the editor writes it.


class _State(BaseModel):
    """A document as a client keeps it. What any release has kept must still be read."""

    game: str | dict[str, Any]  # What it builds on: a game's id, or a whole game.
    own: dict[str, Any]
    remarks: list[tuple[KeyPath, str]] = []  # Its comments.
    origin: FileOrigin = FileOrigin()


class Document(NamedTuple):
    draft: Draft
    comments: Sequence[Comment] = ()
    origin: FileOrigin = FileOrigin()

    @property
    def state(self) -> str:
        """The text from which `resumed` makes it again."""
        rules = {"game": self.draft.parent.stored_as, "own": nested(self.draft.own)}
        rest = {"remarks": self.comments, "origin": self.origin.model_dump()}
        return json.dumps({**rules, **rest}, ensure_ascii=False)

    @property
    def stem(self) -> str:
        """Its file's usual name, without the ending."""
        return file_stem(self.origin.stem or self.draft.rules.name)

    def text(self, library: Library, path: Path | None = None) -> str:
        """Its file, as written for this path, or else to be taken away."""
        parent = self.draft.parent
        extends = library.extends_for(parent, path) if parent.reference else ""
        return file_text(self.draft, self.comments, suffix_of(path) if path else ".toml", extends)

    def text_to_save(self, library: Library, path: Path) -> str:
        """Its file, for this path. Raises FortyFivesError unless it would load from there."""
        text = self.text(library, path)
        library.check(text, path, self.draft.parent)
        return text

    def kept_in(self, library: Library, path: Path, text: str) -> "Document":
        origin = FileOrigin(stem=stem_of(path), id=library.id_of(path), digest=_digest(text))
        return self._replace(origin=origin)


class GarbledStateError(FortyFivesError):
    """A state that is not one of the editor's."""


class StaleStateError(FortyFivesError):
    """A state that cannot be played, as when the file that it builds on has gone or changed."""

    def __init__(self, text: str) -> None:
        super().__init__("the game that these rules build on has changed; reload the page")
        self.text = text  # Its settings as a file, to be mended.


def resumed(state: str, library: Library) -> Document:
    try:
        kept = _State.model_validate_json(state)
        own = settings_in(kept.own)
    except (ValidationError, FortyFivesError):
        raise GarbledStateError("the rules kept in this browser cannot be read") from None
    game = kept.game
    try:
        draft = Draft(library.parent(game) if isinstance(game, str) else Parent.of_table(game), own)
    except FortyFivesError:
        # The error itself may tell of the host's paths.
        extends = {"extends": library.extends_for(game)} if isinstance(game, str) else {}
        raise StaleStateError(to_toml(extends | nested(own))) from None
    return Document(draft, [Comment(*each) for each in kept.remarks], kept.origin)


def game_menu(library: Library) -> list[RowGroup]:
    groups: dict[str, list[RuleRow]] = {
        "Your own": [],
        "With bidding": [],
        "With a turned card": [],
    }
    own, with_bidding, turn_up = groups.values()
    for id, rules, is_bundled, _ in library.games():
        start = command("start", game=id)
        row = RuleRow(printable(rules.name), capital(summary(rules)), start, name=id)
        (own if not is_bundled else with_bidding if rules.bidding else turn_up).append(row)
    return [RowGroup(heading, rows) for heading, rows in groups.items() if rows]


def begun(game: str, library: Library, path: Path | None = None) -> Document:
    """New rules that build on a game, named after their file if they have one."""
    return Document(Draft(library.parent(game), {NAME: stem_of(path)} if path else {}))


def started(game: ListedGame, library: Library, *, is_owner: bool) -> Document:
    """New rules that build on a bundled game, or else the game itself.

    Only a file's owner is shown its comments, and saves back into it.
    """
    if game.is_bundled:
        return begun(game.id, library)
    layer = library.read(game.path) if game.path else None
    draft = _draft_of(game, layer, library)
    if not (game.path and is_owner):
        return Document(draft)
    document = Document(draft, [*comments_in(layer)] if layer else [])
    return document.kept_in(library, game.path, document.text(library, game.path))


def _draft_of(game: ListedGame, layer: Layer | None, library: Library) -> Draft:
    if game.path and layer:
        own = {NAME: game.rules.name} | settings_of(layer)
        with suppress(RulesetError):
            if _extends(layer) == "none":
                return _standing_alone(own)
            if parent := library.parent_of(game.path):
                return Draft(parent, own)
    return _standing_alone(settings_in(standalone(game.rules.settings)))


def opened(name: str, text: str, library: Library, build_on: str = "") -> Document | MendPrompt:
    """A file's text as a document. `name` tells TOML from YAML, and is never used as a path."""
    name = printable(name).replace("\\", "/").rpartition("/")[2][-_LONGEST_NAME:]
    report = Report()
    layer = read_source(Source(name, text), Path(name), report)

    def to_mend(found: Sequence[Diagnostic], *more: Fault, asks_game: bool = False) -> MendPrompt:
        errors = [each for each in found if each.severity == "error"]
        return MendPrompt(
            name=name,
            text=text,
            faults=[*_faults(errors, layer), *more],
            has_curly_quotes=any(each.code == "curly-quotes" for each in errors),
            games=game_menu(library) if asks_game else [],
            game=(build_on or library.game("").id) if asks_game else "",
        )

    if layer is None or report.errors:
        return to_mend(report.diagnostics)
    own, extends, stem = settings_of(layer), _extends(layer), stem_of(Path(name))
    if named := own.pop(NAME, "") or stem:
        own[NAME] = named
    try:
        if extends == "none":
            draft = _standing_alone(own)
        elif id := build_on or library.extended_by(extends, name):
            draft = Draft(library.parent(id), own)
        else:
            lack = f"It builds on {quoted(extends)}, which is not one of the games here."
            return to_mend([], Fault(None, "", lack), asks_game=True)
    except RulesetError as error:
        return to_mend(error.diagnostics, asks_game=bool(build_on))
    return Document(draft, [*comments_in(layer)], FileOrigin(stem=stem))


def _extends(layer: Layer) -> str:
    return str(layer.tree.get("extends", DEFAULT_RULESET))


def _standing_alone(own: dict[KeyPath, Any]) -> Draft:
    """A whole game. Its named rules are the draft's own where they can be, to be taken out."""
    labels: dict[KeyPath, Any] = {path: it for path, it in own.items() if len(path) == 1}
    added = {path: value for path, value in own.items() if path[0] in (*NAMED_TABLES, BY_PLAYERS)}
    with suppress(RulesetError):
        base = {path: value for path, value in own.items() if path not in added}
        return Draft(Parent.of_table(nested(base)), labels | added)
    return Draft(Parent.of_table(nested(own)), labels)


def _faults(errors: Iterable[Diagnostic], layer: Layer | None) -> Iterator[Fault]:
    for each in errors:
        is_ours = layer is None or each.file == layer.source.name
        line, source = (each.line, each.source) if is_ours else (None, "")
        spot = layer.spots.get(tuple(str(each.key).split("."))) if layer else None
        if line is None and layer and spot and (line := spot.key.line):
            source = layer.source.text.split("\n")[line - 1]
        text = printable(each.message)
        text = text if each.key and text.startswith(each.key) else capital(text)
        yield Fault(line, source.strip()[:200], text if text.endswith("?") else f"{text}.")


def file_stem(name: str) -> str:
    """A safe name for a file, and never a bundled game's, which the file would stand in for."""
    folded = re.sub("['’]", "", fold(name))
    letters = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    stem = "-".join(letters.split())[:_LONGEST_STEM].strip("-") or "rules"
    is_taken = bundled_named(stem) or stem == "none" or _WINDOWS_DEVICES.fullmatch(stem)
    return f"our-{stem}" if is_taken else stem


def usual_path(document: Document, library: Library) -> Path:
    """The file that the rules were opened from, or else one among the user's own."""
    if opened := library.file_with(document.origin.id):
        return opened
    named = [*library.files_named(document.origin.stem), *library.files_named(document.stem)]
    return named[0] if named else library.folder / f"{document.stem}.toml"


def unused_path(document: Document, library: Library) -> Path:
    """A new file, named after the game."""
    first = file_stem(document.draft.rules.name)
    stems = (first if number == 1 else f"{first}-{number}" for number in count(1))
    paths = (library.folder / f"{stem}.toml" for stem in stems if not library.files_named(stem))
    return next(path for path in paths if not library.exists(path))


def saved(
    document: Document, library: Library, path: Path, *, may_replace: bool
) -> tuple[Document, Prompt]:
    """Save the document, or ask first. A file that the editor did not write is kept as a copy."""
    text, store, copy = document.text_to_save(library, path), library.store(path), ""
    needs_copy = False
    with saving(path):
        old = store.load() if library.exists(path) else None
        if old is not None and old != text:
            was_opened = document.origin.id == library.id_of(path)
            needs_copy = bool(old) and not (was_opened and _digest(old) == document.origin.digest)
            if not may_replace:
                return document, _whether_to_replace(library, path, was_opened, needs_copy)
        if needs_copy:
            copy = store.save_keeping_copy(text)
        elif old != text:
            store.save(text)
    said = f"Saved as {path.name}. {quoted(document.draft.rules.name)} is now among your own games."
    if copy:
        said += f" The old file is kept as {Path(copy).name}."
    return document.kept_in(library, path, text), SavedPrompt(text=printable(said), old_copy=copy)


def _whether_to_replace(library: Library, path: Path, was_opened: bool, needs_copy: bool) -> Prompt:
    layer = library.read(path)
    name = layer.tree.get("name") if layer else None
    file = f"{path.name} ({quoted(name)})" if name else path.name
    said = [] if was_opened else ["You already have a file of this name."]
    said.append(f"Replace {file} with these rules?")
    if needs_copy:
        said.append("A copy of the old file will be kept.")
    said.append("To have both games, choose No, and Save as another game.")
    yes = Option(command("save", sure="yes"), "Yes")
    return Prompt(id="replace", text=printable(" ".join(said)), options=(yes,))


def _digest(text: str) -> str:
    return sha256(text.encode()).hexdigest()[:16]
