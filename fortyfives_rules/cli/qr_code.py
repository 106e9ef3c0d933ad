"""Drawing a link's QR code in a terminal."""

import io
import os
import sys

import typer

from . import output


def can_draw() -> bool:
    is_unicode = sys.stdout.encoding.lower().startswith("utf")
    return sys.stdout.isatty() and is_unicode and not output.accessible()


def lines_of(link: str) -> list[str]:
    import segno

    segno.make_qr(link).terminal(drawn := io.StringIO(), compact=True, border=2)
    return drawn.getvalue().splitlines()


def draw(lines: list[str]) -> None:
    for line in lines:
        # The blocks are the code's light parts. A light terminal, as a Mac's is, would invert it.
        styled = typer.style(line, fg="bright_white", bg="black")
        typer.echo(line if os.environ.get("NO_COLOR") else styled)
