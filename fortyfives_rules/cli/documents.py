"""Saving a document at the place given as `--output`."""

import os
from pathlib import Path

from ..config.reading.text import why_failed
from ..errors import RecordError, UnreadableError
from ..records.files import replace_file
from . import output

_FORMATS = {".html": "html", ".htm": "html", ".md": "markdown", ".txt": "text"}
_SETTINGS_FORMATS = {".toml": "toml", ".yaml": "yaml", ".yml": "yaml", ".json": "json"}
_NOT_MADE = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx")


def format_of(path: Path | None) -> str:
    """What the end of a file's name asks for."""
    return (_FORMATS | _SETTINGS_FORMATS).get(path.suffix.lower(), "text") if path else "text"


def check_kind(path: Path) -> None:
    if (ending := path.suffix.lower()) in _NOT_MADE:
        raise UnreadableError(
            f"fortyfives makes no {ending} files; choose a name ending in .html, and print that "
            "from a web browser, which can also save it as a PDF"
        )


def check(path: Path) -> None:
    check_kind(path)
    # A slip of the keyboard must not write over rules, a match or a tournament.
    is_rules = Path(path.stem).suffix.lower() in _SETTINGS_FORMATS  # As Notepad saves: a.toml.txt.
    if os.path.lexists(path) and (path.suffix.lower() not in _FORMATS or is_rules):
        raise UnreadableError(f"{path} is already there, and is left as it is; choose another name")


def deliver(text: str, path: Path | None, form: str) -> None:
    """To the file, or else to standard output."""
    if path is None:
        (output.say if form == "text" else output.document)(text)
        return
    check(path)
    try:
        replace_file(path, text.removesuffix("\n") + "\n")
    except OSError as error:
        raise RecordError(f"{path} could not be saved: {why_failed(error)}") from None
    advice = " Open it in a web browser, and print from there." * (form == "html")
    output.say(output.wrapped(f"Saved in {path}.{advice}"))
