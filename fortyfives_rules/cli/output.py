"""Printing, on any terminal and with anyone's text in it."""

import codecs
import io
import json
import os
import re
import shlex
import shutil
import sys
import textwrap
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from ..cards import SUIT_SYMBOLS, Style
from ..errors import Diagnostic, FortyFivesError, RulesetError
from ..words import printable

if TYPE_CHECKING:
    from rich.console import RenderableType

INTERRUPTED = 130
_plain = False
_STAND_INS = {symbol: suit for suit, symbol in SUIT_SYMBOLS.items()} | {"█": "#", "…": "."}


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """A plain letter for each character that the terminal lacks."""
    assert isinstance(error, UnicodeEncodeError)
    letters = [
        _STAND_INS.get(c) or unicodedata.normalize("NFKD", c).encode("ascii", "ignore").decode()
        for c in error.object[error.start : error.end]
    ]
    return "".join(letter or "?" for letter in letters), error.end


def prepare_streams() -> None:
    use_words(False)
    codecs.register_error("stand-in", _stand_in)
    for name, errors in (("stdin", "replace"), ("stdout", "stand-in"), ("stderr", "stand-in")):
        stream = getattr(sys, name)
        if stream is None:  # Closed by the shell.
            setattr(sys, name, open(os.devnull, "r+"))  # noqa: SIM115, PTH123
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def use_words(wanted: bool) -> None:
    """`--plain`, which does for one run what ACCESSIBLE=1 does for all."""
    global _plain
    _plain = wanted


def accessible() -> bool:
    return _plain or os.environ.get("ACCESSIBLE", "").lower() not in ("", "0", "false", "no")


def is_interactive() -> bool:
    """Whether a person is typing at a terminal, and not a script."""
    return sys.stdin.isatty() and sys.stdout.isatty()


def style() -> Style:
    return Style.WORDS if accessible() else Style.SYMBOLS


def width() -> int:
    return max(40, min(shutil.get_terminal_size().columns, 100) - 1)


def say(text: str = "", *, err: bool = False) -> None:
    lines = map(printable, text.removesuffix("\n").split("\n"))
    print(*lines, sep="\n", file=sys.stderr if err else sys.stdout)


def wrapped(text: str, indent: str = "", hang: str = "") -> str:
    return textwrap.fill(
        printable(text),
        width(),
        initial_indent=indent,
        subsequent_indent=indent + hang,
        break_on_hyphens=False,
        break_long_words=False,
    )


def columns(
    rows: Iterable[Sequence["RenderableType"]],
    layout: Sequence[Mapping[str, Any]] = (),
    *,
    gap: int = 2,
    most: int | None = None,
) -> list[str]:
    """Rows of anyone's text as lines, in columns that fit `most` cells or the terminal.

    `layout` has the arguments of each column's `rich.table.Column`, such as `justify`.
    """
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    table = Table.grid(*(Column(**each) for each in layout), padding=(0, gap, 0, 0))
    for row in rows:
        # A str would be taken for markup.
        table.add_row(*(Text(printable(it)) if isinstance(it, str) else it for it in row))
    console = Console(file=io.StringIO(), width=most or width(), legacy_windows=False)
    lines = console.render_lines(table, pad=False)
    return ["".join(segment.text for segment in line).rstrip() for line in lines]


def document(text: str) -> None:
    """Print a whole file's text. Redirected, it is UTF-8 whatever the system's own encoding."""
    if sys.stdout.isatty():
        print(text, end="")
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(text.encode(errors="replace"))


def as_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def diagnostics(found: Iterable[Diagnostic], *, err: bool = True) -> None:
    stream = sys.stderr if err else sys.stdout
    coloured = stream.isatty() and not (os.environ.get("NO_COLOR") or accessible())
    for each in found:
        label: str = each.severity
        if coloured:
            label = typer.style(label, fg="red" if label == "error" else "magenta", bold=True)
        typer.echo(f"{label}: {each.report()}\n", file=stream)


def notes(texts: Iterable[str]) -> None:
    for text in texts:
        say(f"note: {text}", err=True)


def report(error: FortyFivesError) -> None:
    if isinstance(error, RulesetError):
        diagnostics(error.diagnostics)
    else:
        say(f"error: {error}", err=True)


def program() -> str:
    """What to type to run this program again, even from an environment that is not active."""
    if shutil.which("fortyfives"):
        return "fortyfives"
    if Path(sys.argv[0]).stem == "fortyfives":
        return as_typed(sys.argv[0].removeprefix(f"{Path.cwd()}{os.sep}"))
    return "python -m fortyfives_rules"


def as_typed(path: object) -> str:
    """A path as it must be typed in a command."""
    text = str(path)
    if text.startswith("-"):  # It would be taken for an option.
        text = f".{os.sep}{text}"
    if re.fullmatch(r"[\w.:/+=,@-]+" if os.name == "posix" else r"[\w.:/\\+=-]+", text):
        return text
    if os.name == "posix" and printable(text) != text:  # It cannot be shown, so spell its bytes.
        return "$'" + "".join(f"\\x{byte:02x}" for byte in os.fsencode(text)) + "'"
    # Double quotes are all that Windows has, but a Unix shell still reads some signs inside them.
    if os.name == "posix" and re.search(r"[\"$`\\!]", text):
        return shlex.quote(text)
    return f'"{text}"'
