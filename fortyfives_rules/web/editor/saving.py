import os
import re
import unicodedata
from itertools import count
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from ...config import library
from ...config.layer import MAX_BYTES, read_file
from ...config.reading.source import Report
from ...editor.file_text import text_to_save
from ...storage.files import (
    check_writable,
    create_file,
    folder_for,
    replace_file,
    replace_keeping_copy,
    saving,
)
from ...words import fold, quoted
from ..catalog import RulesetCatalog
from .work import Work, digest

_LONGEST_STEM = 50  # At four bytes a letter, still a name that every disk takes.
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_one_at_a_time = Lock()


class AlreadyThereError(Exception):
    """Its text is the question to ask."""


class Saved(NamedTuple):
    work: Work
    path: Path
    old_file: Path | None = None


def file_stem(name: str) -> str:
    """Never a bundled game's name, which the file would then stand in for."""
    folded = re.sub("['’]", "", fold(name))
    letters = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    stem = "-".join(letters.split())[:_LONGEST_STEM].strip("-") or "rules"
    is_taken = library.bundled_named(stem) or stem == "none" or _WINDOWS_DEVICES.fullmatch(stem)
    return f"our-{stem}" if is_taken else stem


def usual_stem(work: Work) -> str:
    return file_stem(work.origin.stem or work.draft.rules.name)


def save(work: Work, catalog: RulesetCatalog, *, may_replace: bool) -> Saved:
    """In the file that the rules were opened from, or else among the host's own."""
    opened, stem = catalog.file_with(work.origin.id), usual_stem(work)
    path = opened or [*_own_files(work.origin.stem), *_own_files(stem), _own_path(stem)][0]
    text = text_to_save(work.draft, work.remarks, path)
    saved = Saved(work.kept_in(path, text), path)
    with _one_at_a_time, saving(path), folder_for(path):
        if not os.path.lexists(path):
            create_file(path, text)
            return saved
        check_writable(path)
        with path.open("rb") as file:
            old = file.read(MAX_BYTES + 1)
        if old == text.encode():
            return saved
        is_as_written = opened is not None and digest(old) == work.origin.digest
        if not may_replace:
            raise AlreadyThereError(_question(path, bool(opened), is_as_written))
        if not is_as_written:
            return saved._replace(old_file=replace_keeping_copy(path, text))
        replace_file(path, text)
        return saved


def save_as_another(work: Work) -> Saved:
    """In a new file, named after the game."""
    stem = file_stem(work.draft.rules.name)
    with _one_at_a_time:
        stems = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
        free = (it for it in stems if not (_own_files(it) or os.path.lexists(_own_path(it))))
        path = _own_path(next(free))
        text = text_to_save(work.draft, work.remarks, path)
        with saving(path), folder_for(path):
            create_file(path, text)
    return Saved(work.kept_in(path, text), path)


def _own_files(stem: str) -> list[Path]:
    return library.files_named(stem, library.user_folder())


def _own_path(stem: str) -> Path:
    return library.user_folder() / f"{stem}.toml"


def _question(path: Path, was_opened: bool, is_as_written: bool) -> str:
    layer = read_file(path, path.name, Report())
    name = layer.tree.get("name") if layer else None
    file = f"{path.name} ({quoted(name)})" if name else path.name
    said = [] if was_opened else ["You already have a file of this name."]
    said.append(f"Replace {file} with these rules?")
    if not is_as_written:
        said.append("A copy of the old file will be kept.")
    return " ".join([*said, "To have both games, choose No, and Save as another game."])
