"""The `fortyfives` command. Commands import what they need when run, to keep start-up short."""

import os
import sys
import warnings
from typing import Annotated

import typer

from .. import __version__
from ..errors import FortyFivesError, RecordError, RulesetError
from ..words import printable
from . import completion, output
from .commands import (
    ask,
    learn,
    link,
    measure,
    play,
    read,
    review,
    score,
    serve,
    stats,
    tournament,
    write,
)
from .help import ByPurpose, PlainHelp
from .options import Resumable

app = typer.Typer(
    help="Forty-Fives by your table's rules. To begin: fortyfives play",
    cls=ByPurpose,
    epilog="For more on any of them: fortyfives COMMAND --help",
    no_args_is_help=True,
    rich_markup_mode=None,  # Markup would swallow [scoring].
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)
app.command(cls=Resumable)(play.play)
app.command()(serve.serve)
app.command()(learn.learn)
app.command(cls=Resumable)(score.score)
app.command()(play.replay)
app.command()(review.review)
app.command()(stats.stats)
app.command("list")(read.list_rulesets)
for _command in (read.show, read.diff, read.explain, read.schema):
    app.command()(_command)
for _writing in (write.new, write.edit, write.validate):
    app.command()(_writing)
app.command()(link.link)
app.add_typer(ask.app, name="ask")
app.add_typer(tournament.app, name="tournament")
app.command()(measure.simulate)
app.command()(measure.duel)
for _group in (app, ask.app, tournament.app):
    for _each in _group.registered_commands:
        _each.cls = _each.cls if _each.cls is Resumable else PlainHelp


def _version(wanted: bool) -> None:
    if wanted:
        output.say(f"fortyfives {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Options that come before any command."""


def main() -> None:
    output.prepare_streams()
    completion.rejoin_bash_words()
    warnings.formatwarning = lambda message, *_, **__: f"note: {printable(str(message))}\n"
    try:
        try:
            app(prog_name="fortyfives")
        finally:
            sys.stdout.flush()
    except FortyFivesError as error:
        output.report(error)
        sys.exit(1 if isinstance(error, RulesetError | RecordError) else 2)
    except KeyboardInterrupt:
        sys.exit(output.INTERRUPTED)
    except OSError as error:
        # Python flushes once more on the way out, and must find somewhere to do it.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            output.say(f"error: {error.strerror or error}", err=True)
        sys.exit(1)
