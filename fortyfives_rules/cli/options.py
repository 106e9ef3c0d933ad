"""Options that several commands share, and loading the rules they name."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from ..errors import RecordError
from ..terms import DEFAULT_NAME, DEFAULT_RULESET
from ..words import fold, quoted
from . import output
from .completion import ruleset_names as ruleset_names
from .completion import setting_changes
from .help import PlainHelp

if TYPE_CHECKING:
    from ..config.pipeline import Resolved
    from ..loading import Loaded


_RULESET_HELP = "A ruleset's name (see: fortyfives list), the path of a rules file, or a link."
RulesetOption = Annotated[
    str | None,
    typer.Option(
        "--ruleset",
        "-r",
        metavar="RULESET",
        help=f"{_RULESET_HELP} The default is {DEFAULT_NAME}.",
        autocompletion=ruleset_names,
    ),
]
RulesetArgument = Annotated[str, typer.Argument(help=_RULESET_HELP, autocompletion=ruleset_names)]
Game = Annotated[
    str | None,
    typer.Argument(metavar="RULESET", help="The same as --ruleset.", autocompletion=ruleset_names),
]
Players = Annotated[
    int | None, typer.Option(metavar="N", help="How many play at a table, from 2 to 10.")
]
Set = Annotated[
    list[str] | None,
    typer.Option(
        "--set",
        metavar="KEY=VALUE",
        help="Change a setting, as in deal.kiddie=2. May be repeated.",
        autocompletion=setting_changes,
    ),
]
Find = Annotated[
    bool, typer.Option("--find", help="Work the rules out from what you say happens at your table.")
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, for programs.")]
Plain = Annotated[bool, typer.Option("--plain", help="All in words, for screen readers.")]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Save it in this file.")
]
Force = Annotated[
    bool,
    typer.Option("--force", help="Replace whatever file is there, and keep it as a .bak file."),
]
Match = Annotated[
    Path | None, typer.Argument(metavar="FILE", help="A saved match. The default is the latest.")
]


def one_ruleset(argument: str | None, option: str | None) -> str | None:
    if argument is not None and option is not None:
        raise typer.BadParameter("name one ruleset, not two")
    return option if argument is None else argument


def match_file(given: Path | None) -> Path:
    from ..records.autosave import latest_match

    if (path := given or latest_match()) is None:
        raise RecordError(f"no match has been saved yet; to begin one: {output.program()} play")
    return path


def overrides(settings: Sequence[str] | None) -> dict[str, object]:
    found: dict[str, object] = {}
    for setting in settings or ():
        key, equals, text = (part.strip() for part in setting.partition("="))
        if not key or not equals:
            fix = "write KEY=VALUE, as in match.target=150"
            raise typer.BadParameter(f"{quoted(setting)} sets nothing; {fix}", param_hint="--set")
        found[key] = _value(key, text)
    return found


def _value(key: str, text: str) -> object:
    """TOML if it reads as TOML, and otherwise text, so that quotes can be left off."""
    import tomli

    from ..config.schema.keys import takes_text

    try:
        (value,) = tomli.loads(f"value = {text}").values()
    except (ValueError, RecursionError):
        value = None
    if takes_text(key):
        is_quoted = isinstance(value, str) and text[0] == text[-1]
        return value if is_quoted else text
    if "#" in text and text[0] not in "\"'[{":
        return text  # TOML would have dropped the rest as a comment.
    items = value if isinstance(value, list) else [value]
    if value is None or (fold(key) == "aliases" and any(type(it) is not str for it in items)):
        return re.sub(r"^\[(.*)\]$", r"\1", text)  # A shell eats the quotes inside a list.
    return value


def load_rules(ruleset: str | None, changes: Mapping[str, object]) -> "Loaded":
    """Load, and print any notes and warnings."""
    from ..config.pipeline import resolve
    from ..loading import compile_rules

    resolved = resolve(DEFAULT_RULESET if ruleset is None else ruleset, changes)
    output.notes(resolved.notes)
    loaded = compile_rules(resolved)
    output.diagnostics(resolved.diagnostics)
    if not resolved.layers[-1].bundled:
        warn_of_examples(resolved)
    return loaded


def warn_of_examples(resolved: "Resolved") -> None:
    """Warn of each example that does not hold, which is an error only to `validate`."""
    from ..validating import bad_examples

    output.diagnostics(replace(each, severity="warning") for each in bad_examples(resolved))


def chosen_rules(
    ruleset: str | None,
    changes: dict[str, object],
    players: int | None,
    no_thirty_for_sixty: bool = False,
) -> "Loaded":
    """As `load_rules`, with the overrides for `--players` and `--no-thirty-for-sixty`."""
    from ..config.pipeline import for_players, resolve
    from ..config.reading.source import Flagged

    name = DEFAULT_RULESET if ruleset is None else ruleset
    if players is not None:
        changes = for_players(partial(resolve, name), changes, players, "--players")
    # If the game has faults, loading reports them.
    if no_thirty_for_sixty and (game := resolve(name, changes).settings or resolve(name).settings):
        kept = [bid for bid in game.auction.bids if fold(str(bid)) != "30-for-60"]
        if len(kept) < len(game.auction.bids):
            changes = changes | {"auction.bids": Flagged("--no-thirty-for-sixty", kept)}
    return load_rules(ruleset, changes)


def lineage(parent: str | None) -> str:
    """What a file builds on, given what it says it extends."""
    if parent is None:
        return f'has no "extends", so it builds on {DEFAULT_NAME}'
    return "stands alone" if parent == "none" else f"builds on {parent}"


def numbers(text: str | None, option: str) -> list[int] | None:
    from ..config.schema.written_values import whole_number

    if text is None:
        return None
    found = [whole_number(word) for word in text.replace(",", " ").split()]
    if None in found:
        raise typer.BadParameter("give a number for each side, like 100,90", param_hint=option)
    return [number for number in found if number is not None]


def split(text: str) -> list[str]:
    return [part.strip() for part in text.split(",")]


def warm_up_expert(bots: Sequence[str]) -> None:
    """Compile the expert's search now, with a word of warning, if one is playing."""
    from ..bots import hints, readiness

    if any(fold(name) == "expert" for name in bots):
        if hints.needs_compiling():
            output.say(COMPILING, err=True)
        if news := readiness.ready_expert().news:
            output.say(news, err=True)


COMPILING = "Getting the expert ready. This takes ten seconds or so, the first time only."


class Resumable(PlainHelp):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        """Typer has no option whose value may be left out, so give a bare --resume an empty one."""
        if "--resume" in args:
            after = args.index("--resume") + 1
            if after == len(args) or args[after].startswith("-"):
                args = [*args[:after], "", *args[after:]]
        return super().parse_args(ctx, args)
