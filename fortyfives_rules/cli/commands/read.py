"""Commands that read rules: list, show, diff, explain and schema."""

from enum import StrEnum
from typing import Annotated

import typer

from ...terms import DEFAULT_RULESET
from ...words import capital, closest, listed, printable, quoted
from .. import output
from ..options import RulesetArgument, Set, lineage, load_rules, overrides


class Format(StrEnum):
    text = "text"
    markdown = "markdown"
    html = "html"
    toml = "toml"
    yaml = "yaml"
    json = "json"


def list_rulesets() -> None:
    """List the bundled games and your own."""
    from ..catalogue import catalogue

    output.say("\n".join(catalogue()))


def show(
    ruleset: RulesetArgument = DEFAULT_RULESET,
    form: Annotated[
        Format,
        typer.Option(
            "--format",
            case_sensitive=False,
            help="text, markdown and html give the rules in English; the others, the settings.",
        ),
    ] = Format.text,
    origins: Annotated[
        bool, typer.Option("--origins", help="List the settings with the file and line of each.")
    ] = False,
    settings: Set = None,
) -> None:
    """Show a game's complete rules.

    For a sheet to print: fortyfives show pei --format html > pei.html
    """
    from ...config import writing
    from ...english import rulebook

    if origins and form not in (Format.text, Format.toml, Format.yaml):
        raise typer.BadParameter("it goes with --format toml or yaml", param_hint="--origins")
    rules, resolved = load_rules(ruleset, overrides(settings))
    note = f"This file {lineage(None)}." if resolved.parent is None else ""

    def origin_of(path: tuple[str, ...]) -> str:
        return str(resolved.origins.get(path, "the default" if len(path) > 1 else ""))

    if origins or form in (Format.toml, Format.yaml):
        write = writing.to_yaml if form is Format.yaml else writing.to_toml
        table = writing.standalone(rules.settings)
        output.document(write(table, origin_of) if origins else write(table))
    elif form is Format.json:
        output.document(writing.to_json(writing.standalone(rules.settings)))
    elif form is Format.html:
        output.document(rulebook.as_html(rules))
    elif form is Format.markdown:
        output.document(rulebook.as_markdown(rules))
    else:
        output.say(rulebook.as_text(rules, note, output.width(), output.style()))
    if note and (origins or form is not Format.text):
        output.say(f"note: {note}", err=True)


def diff(first: RulesetArgument, second: RulesetArgument, settings: Set = None) -> None:
    """Compare two rulesets, with positions where they disagree.

    --set changes the second alone, so "diff pei pei --set deal.kiddie=5" shows what a change does.
    """
    from ...english.differences import differences, positions

    both = [load_rules(first, {}).rules, load_rules(second, overrides(settings)).rules]
    names = [printable(rules.name) for rules in both]
    if names[0] == names[1]:
        names = [first, f"{second} (changed)" if settings else second]
    found = differences(*both)
    if not found:
        output.say(f"{names[0]} and {names[1]} play the same game.")
        return
    examples = positions(*both)
    for heading, items in (("DIFFERENCES", found), ("FOR EXAMPLE", examples)):
        if items:
            output.say(f"{heading}\n")
        for subject, *says in items:
            output.say(output.wrapped(subject))
            for name, text in zip(names, says, strict=True):
                output.say(output.wrapped(f"{name}: {text}", "  ", "    "))
            output.say()


def _keys(incomplete: str) -> list[str]:
    from ...config.schema.outline import SETTINGS

    return [key for key in SETTINGS if key.startswith(incomplete)]


def explain(
    key: Annotated[
        str,
        typer.Argument(help="A setting such as play.renege, or a table.", autocompletion=_keys),
    ] = "",
) -> None:
    """Explain a setting: its meaning, values and default, with an example.

    With no key, list every setting.
    """
    from ...config.schema import keys
    from ...config.schema.outline import OUTLINE, SETTINGS
    from ...english import reference

    found = keys.find(key) if key else [OUTLINE]
    if not found and not closest(key, (entry.path[-1] for entry in SETTINGS.values())):
        found = reference.mentioning(key)
    if not found:
        meant = keys.guess(OUTLINE, key.rpartition(".")[2]).meant
        near = ".".join(meant) or closest(key, SETTINGS)
        fix = f'did you mean "{near}"?' if near else '"fortyfives explain" lists them all'
        raise typer.BadParameter(f"{quoted(key)} is not a setting; {fix}")
    for entry in found:
        if entry.setting is None:
            for each in entry.walk():
                if each.setting:
                    output.say(each.key + "\n" + output.wrapped(each.setting.meaning, "    "))
            if entry.path[:1] in ((), ("house_rules",)):
                output.say(f"\nHouse rules, for example:\n\n{reference.HOUSE_RULE_EXAMPLE}")
            output.say("\nFor values and an example: fortyfives explain KEY")
            continue
        output.say(entry.key)
        for line in (
            f"{entry.setting.meaning} {reference.scope_of(entry)}",
            f"Values: {capital(entry.setting.kind.values())}",
            f"Default: {reference.default_of(entry)}",
        ):
            output.say(output.wrapped(line, "  "))
        example = reference.example_text(entry).replace("\n", "\n    ")
        output.say(f"  Example:\n\n    {example}\n")
    if len(found) > 1:
        output.say(f"{quoted(key)} matches {listed(entry.key for entry in found)}.")


def schema() -> None:
    """Print the JSON Schema of rules files, for editors."""
    from ...config.schema.json_schema import json_schema

    output.as_json(json_schema())
