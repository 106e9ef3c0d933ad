"""Saving a document at the place given as `--output`."""

from pathlib import Path

from ..errors import UnreadableError
from ..storage.outputs import OutputKind, check_output, write_output
from . import output

_FORMATS = {".html": "html", ".htm": "html", ".md": "markdown"}
_FORMATS |= {".toml": "toml", ".yaml": "yaml", ".yml": "yaml", ".json": "json"}
_NOT_MADE = (".pdf", ".doc", ".docx", ".odt", ".rtf", ".xls", ".xlsx")


def format_of(path: Path | None) -> str:
    """What the end of a file's name asks for."""
    return _FORMATS.get(path.suffix.lower(), "text") if path else "text"


def _check_ending(path: Path) -> None:
    if (ending := path.suffix.lower()) in _NOT_MADE:
        raise UnreadableError(
            f"fortyfives makes no {ending} files; choose a name ending in .html, and print that "
            "from a web browser, which can also save it as a PDF"
        )


def check(path: Path, kind: OutputKind | None, *, force: bool) -> None:
    """Refuse the name now, before a slow document is made."""
    _check_ending(path)
    check_output(path, kind, force=force)


def save(path: Path, text: str, kind: OutputKind | None, *, force: bool) -> None:
    _check_ending(path)
    say_kept(write_output(path, text, kind, force=force))


def say_kept(copy: Path | None) -> None:
    if copy:
        output.say(f"The file that was there is kept as {copy}", err=True)


def deliver(
    text: str, path: Path | None, form: str, kind: OutputKind | None, *, force: bool
) -> None:
    """Save the text in the file and say so or, with no file, print it."""
    if path is None:
        (output.say if form == "text" else output.document)(text)
        return
    save(path, text.removesuffix("\n") + "\n", kind, force=force)
    advice = " Open it in a web browser, and print from there." if form == "html" else ""
    output.say(output.wrapped(f"Saved in {path}.{advice}"))
