import re
import unicodedata
from pathlib import Path
from threading import Lock

from ...config import library
from ...config.extends import ancestry, open_layer
from ...config.merging.one_file import read_file, suffix_of
from ...config.reading.source import Place, Report, Source
from ...drafting.draft import Draft
from ...drafting.file_text import file_text
from ...english.games import own_files
from ...storage.files import replace_file
from ...words import fold, quoted
from ..refusals import RefusedError
from .work import Work, hides_a_bundled_game

_LONGEST_STEM = 50  # At four bytes a letter, still a name that every disk takes.
_WINDOWS_DEVICES = re.compile(r"con|prn|aux|nul|(com|lpt)\d")
_saving = Lock()


class AlreadyThereError(Exception):
    """Its text is the question to ask."""


def file_stem(name: str) -> str:
    folded = re.sub("['’]", "", fold(name))
    letters = "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded)
    stem = "-".join(letters.split())[:_LONGEST_STEM].strip("-") or "rules"
    is_taken = hides_a_bundled_game(stem) or stem == "none" or _WINDOWS_DEVICES.fullmatch(stem)
    return f"our-{stem}" if is_taken else stem


def save(work: Work, *, may_replace: bool) -> Path:
    with _saving:
        path = _file_for(work.draft.rules.name)
        if path.resolve() in _built_on(work.draft):
            raise RefusedError(f"these rules build on {path.name}, so give them another name")
        text = file_text(work.draft, work.remarks, suffix_of(path))
        if path.is_file() and path.read_bytes() == text.encode():
            return path
        if (path.exists() or path.is_symlink()) and not may_replace:
            theirs = f", which holds {quoted(name)}" if (name := _name_in(path)) else ""
            raise AlreadyThereError(
                f"You already have a file called {path.name}{theirs}. Replace it with these "
                "rules? To keep both, go back and change the name."
            )
        path.parent.mkdir(parents=True, exist_ok=True)
        replace_file(path, text)
        return path


def _file_for(name: str) -> Path:
    """Rules that were opened from the folder go back into their own file."""
    stem = file_stem(name)
    same_name = [path for path in own_files() if fold(_name_in(path)) == fold(name)]
    same_stem = library.users_files_named(stem)
    both = [path for path in same_name if path in same_stem]
    return [*both, *same_name, *same_stem, library.user_folder() / f"{stem}.toml"][0]


def _name_in(path: Path) -> str:
    layer = read_file(path, path.name, Report())
    return str(layer.tree.get("name", "")) if layer else ""


def _built_on(draft: Draft) -> list[Path]:
    report = Report()
    parent = open_layer(draft.parent, Path(), Place(Source(draft.parent)), report)
    layers = ancestry(parent, report) if parent else None
    return [layer.path.resolve() for layer in layers or () if layer.path]
