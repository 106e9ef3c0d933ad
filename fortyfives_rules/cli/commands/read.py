"""Commands that read rules: list, show, diff, explain and schema."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from ...errors import RulesetError
from ...words import printable
from .. import output
from ..completion import explained_keys
from ..options import (
    Find,
    Force,
    Game,
    Json,
    Output,
    Plain,
    Players,
    RulesetArgument,
    RulesetOption,
    Set,
    chosen_rules,
    lineage,
    load_rules,
    one_ruleset,
    overrides,
)

if TYPE_CHECKING:
    from ...english.differences import Difference


class Format(StrEnum):
    text = "text"
    markdown = "markdown"
    html = "html"
    toml = "toml"
    yaml = "yaml"
    json = "json"


def list_rulesets(as_json: Json = False) -> None:
    """List the bundled games and your own."""
    from ..catalogue import catalogue, catalogue_json

    if as_json:
        output.as_json(catalogue_json())
    else:
        output.say("\n".join(catalogue()))


def show(
    game: Game = None,
    ruleset: RulesetOption = None,
    form: Annotated[
        Format | None,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="text, markdown and html give the rules in English; the others, the settings.",
        ),
    ] = None,
    to: Output = None,
    force: Force = False,
    origins: Annotated[
        bool, typer.Option("--origins", help="List the settings with the file and line of each.")
    ] = False,
    players: Players = None,
    settings: Set = None,
    plain: Plain = False,
) -> None:
    """Show a game's complete rules.

    For a sheet to print: fortyfives show pei -o pei.html
    """
    from ...config import writing
    from ...config.layer import suffix_of
    from ...config.pipeline import resolve_text
    from ...english import rulebook
    from ...storage.outputs import OutputKind
    from .. import documents

    output.use_words(plain)
    form = form or Format(documents.format_of(to))
    if origins and form not in (Format.text, Format.toml, Format.yaml):
        raise typer.BadParameter("it goes with --format toml or yaml", param_hint="--origins")
    rules, resolved = chosen_rules(one_ruleset(game, ruleset), overrides(settings), players)
    note = f"This file {lineage(None)}." if resolved.parent is None else ""

    def origin_of(path: tuple[str, ...]) -> str:
        return str(resolved.origins.get(path, "the default" if len(path) > 1 else ""))

    is_settings = origins or form in (Format.toml, Format.yaml, Format.json)
    table = writing.standalone(rules.model.spelt())
    if form is Format.json:
        text = writing.to_json(table)
    elif is_settings:
        write = writing.to_yaml if form is Format.yaml else writing.to_toml
        text = write(table, origin_of) if origins else write(table)
    elif form is Format.html:
        text = rulebook.as_html(rules)
    elif form is Format.markdown:
        text = rulebook.as_markdown(rules)
    else:
        text = rulebook.as_text(rules, note, output.width(), output.style())
    if to and suffix_of(to) and is_settings and not (written := resolve_text(text, to)).settings:
        fault = written.diagnostics[0].problem
        raise typer.BadParameter(
            f"{to} would not load in that format, so it is not written: {fault}"
        )
    # Settings are a rules file that somebody may be playing by, even if this command wrote it.
    kind = None if is_settings or not to else OutputKind("a rules sheet", rulebook.mark_of(form))
    documents.deliver(text, to, "toml" if origins else form, kind, force=force)
    if note and (origins or form is not Format.text):
        output.say(f"note: {note}", err=True)


def diff(
    first: RulesetArgument,
    second: RulesetArgument,
    settings: Set = None,
    as_json: Json = False,
    exit_code: Annotated[
        bool,
        typer.Option(
            "--exit-code", help="Exit with 1 if they differ, 0 if not, and 2 if one does not load."
        ),
    ] = False,
) -> None:
    """Compare two rulesets, with positions where they disagree.

    --set changes the second alone, so "diff pei pei --set deal.kiddie=5" shows what a change does.
    """
    from ...config.library import A_LINK, called
    from ...english.differences import differences_by_topic, positions

    try:
        both = [load_rules(first, {}).rules, load_rules(second, overrides(settings)).rules]
    except RulesetError as error:
        if not exit_code:
            raise
        output.report(error)
        raise typer.Exit(2) from None  # The usual 1 would say that they differ.
    names = [printable(rules.name) for rules in both]
    if names[0] == names[1]:
        names = [called(first), called(second)]
        if settings:
            names[1] += " (changed)"
        elif names[0] == names[1] == A_LINK:
            names = ["the first link", "the second link"]
    found = differences_by_topic(*both)
    examples = positions(*both) if found else []
    if as_json:
        output.as_json(
            {
                "rulesets": names,
                "same": not found,
                "differences": [{"id": id, **each._asdict()} for id, each in found.items()],
                "positions": [each._asdict() for each in examples],
            }
        )
    elif found:
        _say_differences("DIFFERENCES", [*found.values()], names)
        _say_differences("FOR EXAMPLE", examples, names)
    else:
        output.say(f"{names[0]} and {names[1]} play the same game.")
    if exit_code and found:
        raise typer.Exit(1)


def _say_differences(heading: str, found: list["Difference"], names: list[str]) -> None:
    if found:
        output.say(f"{heading}\n")
    for each in found:
        output.say(output.wrapped(each.subject))
        for name, text in zip(names, (each.first, each.second), strict=True):
            output.say(output.wrapped(f"{name}: {text}", "  ", "    "))
        output.say()


def explain(
    key: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="WORDS",
            help="A setting such as play.renege, a table, or a rule in your own words.",
            autocompletion=explained_keys,
        ),
    ] = None,
    ruleset: RulesetOption = None,
    as_json: Json = False,
    find: Find = False,
) -> None:
    """Explain a setting, or find the changes that a rule in your own words may mean.

    As in: fortyfives explain two sets and you lose -r ours.toml. With no words, list every setting.
    """
    from ..explaining import explanation, explanation_json

    words = " ".join(key or ()).strip()
    if find and (words or as_json):
        raise typer.BadParameter(
            "it asks questions, so give no words or --json", param_hint="--find"
        )
    if find:
        from ..interview import show_found

        show_found(ruleset)
    elif as_json:
        output.as_json(explanation_json(words, ruleset))
    else:
        output.say("\n".join(explanation(words, ruleset)))


def schema() -> None:
    """Print the JSON Schema of rules files, for editors."""
    from ...config.schema.json_schema import json_schema

    output.as_json(json_schema())
