from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from .. import output
from ..options import Json


class Format(StrEnum):
    text = "text"
    html = "html"


def review(
    file: Annotated[
        Path | None, typer.Argument(help="A saved match. The default is the latest.")
    ] = None,
    form: Annotated[
        Format,
        typer.Option(
            "--format", case_sensitive=False, help="html adds a chart, and every hand face up."
        ),
    ] = Format.text,
    seat: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Judge this player's moves. May be repeated."),
    ] = None,
    everyone: Annotated[
        bool, typer.Option("--all", help="Judge the computer's moves as well as the people's.")
    ] = False,
    as_json: Json = False,
) -> None:
    """See where a match was won and lost, and what would have been better.

    For a page to open or print: fortyfives review --format html > review.html
    """
    from ...errors import RecordError
    from ...records.autosave import saved_matches
    from ...records.reading import read_record
    from ...review import page, plain_json
    from ...review.text import as_text
    from ..reviewing import reviewed

    if as_json and form is Format.html:
        raise typer.BadParameter("choose --json or --format html, not both")
    if everyone and seat:
        raise typer.BadParameter("choose --all or --seat, not both")
    if (file := file or next(iter(saved_matches()), None)) is None:
        raise RecordError(f"no match has been saved yet; to begin one: {output.program()} play")
    record = read_record(file)
    try:
        seats = (
            range(len(record.seats.names)) if everyone else [*map(record.seats.seat, seat or ())]
        )
    except RecordError as error:
        raise typer.BadParameter(str(error), param_hint="--seat") from None
    if as_json:
        output.as_json(plain_json.as_json(reviewed(record, seats)))
    elif form is Format.html:
        output.document(page.as_html(reviewed(record, seats)))
    else:
        output.say(as_text(reviewed(record, seats), output.style(), output.width()))
