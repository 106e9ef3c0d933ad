"""The `link` command."""

import re
import shutil
from importlib.util import find_spec
from typing import Annotated

import typer

from ...words import quoted
from .. import output, qr_code
from ..options import Game, Players, RulesetOption, Set, chosen_rules, one_ruleset, overrides

_LONGEST_QR = 2900  # Letters: nearly all that a code holds.


def link(
    game: Game = None,
    ruleset: RulesetOption = None,
    app: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Where the phone app is, so that a tap opens the link."),
    ] = None,
    players: Players = None,
    settings: Set = None,
) -> None:
    """Make a link that carries your rules, to send to someone.

    Any command takes such a link in place of a ruleset, and fetches nothing.
    """
    from ...config.pipeline import base_of
    from ...config.reading.links import NO_ADDRESS
    from ...editor.sharing import make_link

    if app is not None and not re.fullmatch(r"https?://[^\s/#]+(/[^\s#]*)?", app):
        text = f"{quoted(app)} is no address: give one like https://example.org/cards/"
        raise typer.BadParameter(text, param_hint="--app")
    rules, resolved = chosen_rules(one_ruleset(game, ruleset), overrides(settings), players)
    typer.echo(made := make_link(rules, base_of(resolved.layers), app or NO_ADDRESS))
    if app is None:
        output.notes(["this link can be pasted; for one that a phone opens, add --app URL"])
    elif qr_code.can_draw() and find_spec("segno") and len(made) <= _LONGEST_QR:
        lines = qr_code.lines_of(made)
        if len(lines[0]) <= shutil.get_terminal_size().columns:
            qr_code.draw(lines)
        else:
            output.notes([f"its QR code needs a window {len(lines[0])} letters wide"])
