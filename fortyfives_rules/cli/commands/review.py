"""The `review` command."""

from enum import StrEnum
from typing import Annotated

import typer

from .. import output
from ..options import Force, Json, Match, Output, Plain, match_file


class ReviewFormat(StrEnum):
    text = "text"
    html = "html"


def review(
    file: Match = None,
    form: Annotated[
        ReviewFormat | None,
        typer.Option(
            "--format", case_sensitive=False, help="html adds a chart, and every hand face up."
        ),
    ] = None,
    to: Output = None,
    force: Force = False,
    seat: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Judge this player's moves. May be repeated."),
    ] = None,
    everyone: Annotated[
        bool, typer.Option("--all", help="Judge the computer's moves as well as the people's.")
    ] = False,
    plain: Plain = False,
    as_json: Json = False,
) -> None:
    """See where a match was won and lost, and what would have been better.

    For a page to open or print: fortyfives review -o review.html
    """
    import json

    from ...analysis import review_page, review_text
    from ...errors import RecordError
    from ...records.reading import read_record
    from ...storage.outputs import OutputKind
    from .. import documents
    from ..reviewing import reviewed

    if as_json and form is ReviewFormat.html:
        raise typer.BadParameter("choose --json or --format html, not both")
    if everyone and seat:
        raise typer.BadParameter("choose --all or --seat, not both")
    output.use_words(plain)
    wanted = "json" if as_json else form or documents.format_of(to)
    kind = OutputKind("a review", review_page.MARK)
    if to:
        documents.check(to, kind, force=force)
    record = read_record(match_file(file))
    try:
        seats = (
            range(len(record.seats.names)) if everyone else [*map(record.seats.seat, seat or ())]
        )
    except RecordError as error:
        raise typer.BadParameter(str(error), param_hint="--seat") from None
    found = reviewed(record, seats)
    if wanted == "json":
        text = json.dumps(review_text.as_json(found), indent=2) + "\n"
    elif wanted == "html":
        text = review_page.as_html(found)
    else:
        wanted, text = "text", review_text.as_text(found, output.style(), output.width())
    documents.deliver(text, to, wanted, kind, force=force)
