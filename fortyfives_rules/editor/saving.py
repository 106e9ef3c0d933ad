"""Saving a document, without losing what has been written to its file from elsewhere."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from ..config.layer import suffix_of
from ..config.reading.source import FileError, Report
from ..errors import FortyFivesError
from ..prompts import Option, Prompt
from ..storage.files import saving
from ..storage.store import AS_BYTES
from ..words import printable, quoted
from .documents import Document, digest, extending, file_stem, from_library, read_layer
from .draft import Draft
from .file_text import FileBytes, differs, written
from .library import Library
from .prompts import SavedPrompt, command

CAUGHT_UP = "The file had been changed elsewhere, and those changes are now here too."


def caught_up(document: Document, library: Library) -> Document | None:
    """The document's file as it now stands, with the changes made here since it was last saved.

    None if the file has not changed, has a mistake, or has another value for a changed setting.
    """
    origin, draft = document.origin, document.draft
    if origin.settings is None or (path := library.file_with(origin.id)) is None:
        return None
    with suppress(FortyFivesError, FileError):
        if digest(library.content(path)) == origin.digest:
            return None
        newer = from_library(path, library)
        then, ours, theirs = dict(origin.settings), written(draft), written(newer.draft)
        changed = [at for at in {**then, **ours} if differs(then.get(at), ours.get(at))]
        if any(all(differs(theirs.get(at), it.get(at)) for it in (then, ours)) for at in changed):
            return None
        own = {at: it for at, it in newer.draft.own.items() if at in ours or at not in changed}
        own |= {at: ours[at] for at in changed if at in ours}
        names = newer.draft.names | {
            at: it
            for at, it in draft.names.items()
            if at in document.renamed or at not in newer.draft.names
        }
        merged = Draft(newer.draft.parent, own, newer.draft.pinned, names)
        return newer._replace(renamed=document.renamed).after(merged)
    return None


def usual_path(document: Document, library: Library) -> Path:
    """The file that the rules were opened from, or else one among the user's own."""
    if opened := library.file_with(document.origin.id):
        return opened
    named = [*library.files_named(document.origin.stem), *library.files_named(document.stem)]
    return named[0] if named else library.folder / f"{document.stem}{document.suffix}"


def unused_path(name: str, suffix: str, library: Library) -> Path:
    """A new file, named after a game."""
    first = file_stem(name)
    stems = (first if number == 1 else f"{first}-{number}" for number in count(1))
    paths = (library.folder / f"{stem}{suffix}" for stem in stems if not library.files_named(stem))
    return next(path for path in paths if not library.exists(path))


def data_to_save(document: Document, library: Library, path: Path) -> bytes:
    """What to write at this path. Raises FortyFivesError unless it would load from there."""
    draft = document.draft
    if document.base and document.origin.id != library.id_of(path):
        # From another folder, the same `extends` may find another game or none.
        for data in _copies(document, library, path):
            with suppress(FortyFivesError):
                if library.load(data, path, draft.parent) == draft.rules:
                    return data
        document = document._replace(base=None)
    library.load(data := document.data(library, path), path, draft.parent)
    return data


def _copies(document: Document, library: Library, path: Path) -> Iterator[bytes]:
    """The document's own file as it is, and then with `extends` as seen from this path."""
    if (document.suffix == ".toml") == (suffix_of(path) == ".toml"):
        yield (file := document.edited_base()).data
        if document.draft.parent.reference:
            yield extending(file, library.extends_for(document.draft.parent, path)).data


def saved(
    document: Document, library: Library, path: Path, *, may_replace: bool
) -> tuple[Document, Prompt]:
    """Save the document, or ask first if that would lose anything, which is then kept as a copy."""
    store, copy = library.store(path), ""
    was_opened = document.origin.id == library.id_of(path)
    with saving(path):
        old = store.load().encode(errors=AS_BYTES) if library.exists(path) else None
        newer = caught_up(document, library) if was_opened else None
        document = newer or document
        data = data_to_save(document, library, path)
        is_known = was_opened and digest(old or b"") == document.origin.digest
        if old is not None and old != data and not is_known and not may_replace:
            return document, _whether_to_replace(path, old, was_opened)
        if old and old != data and not is_known:
            copy = store.save_keeping_copy(data.decode(errors=AS_BYTES))
        elif old != data:
            store.save(data.decode(errors=AS_BYTES))
    said = f"Saved as {path.name}. {quoted(document.draft.rules.name)} is now among your own games."
    if was_opened:
        said = f"Saved as {path.name}." if old != data else f"{path.name} has these rules already."
    said += f" {CAUGHT_UP}" if newer else ""
    said += f" The old file is kept as {Path(copy).name}." if copy else ""
    prompt = SavedPrompt(text=printable(said), old_copy=copy, has_caught_up=bool(newer))
    return document.kept_in(library, path, data), prompt


def _whether_to_replace(path: Path, old: bytes, was_opened: bool) -> Prompt:
    file = path.name
    with suppress(FortyFivesError):
        layer = read_layer(FileBytes(path.name, old), Report())
        file += f" ({quoted(name)})" if layer and (name := layer.tree.get("name")) else ""
    said = [
        "The file has been changed elsewhere, in a way that does not fit with your changes here."
        if was_opened
        else "You already have a file of this name.",
        f"Replace {file} with these rules?",
        *(["A copy of the old file will be kept."] if old else []),
        "To have both games, choose No, and Save as another game.",
    ]
    yes = Option(command("save", sure="yes"), "Yes")
    return Prompt(id="replace", text=printable(" ".join(said)), options=(yes,))
