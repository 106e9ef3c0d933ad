"""Commands that measure rules and bots: simulate and duel."""

from typing import Annotated

import typer

from .. import output
from ..options import (
    DEFAULT_RULESET,
    Json,
    RulesetOption,
    Set,
    load_rules,
    overrides,
    ruleset_names,
    split,
)

Matches = Annotated[int, typer.Option(min=1, metavar="N", help="How many matches to play.")]
Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same figures.")]
Jobs = Annotated[
    int | None,
    typer.Option(min=1, max=60, metavar="N", help="Processes to use; by default, every core."),
]
MaxDeals = Annotated[
    int, typer.Option(min=1, metavar="N", help="A match this long counts as unfinished.")
]


def simulate(
    rulesets: Annotated[
        list[str] | None,
        typer.Argument(
            help="The rulesets to compare with the first.", autocompletion=ruleset_names
        ),
    ] = None,
    matches: Matches = 1000,
    seed: Seed = 0,
    bots: Annotated[str, typer.Option(help="One bot, or one a seat with commas.")] = "standard",
    jobs: Jobs = None,
    max_deals: MaxDeals = 1000,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """See what a rule does to the game, by playing rulesets on the same deals.

    --set changes every ruleset. Name one twice to see it both ways: simulate pei pei --set
    deal.kiddie=5
    """
    from ...rules.ruleset import Rules
    from ...simulation.survey import Survey
    from ..figures import survey_report
    from ..running import run

    names, changes = rulesets or [DEFAULT_RULESET], overrides(settings)
    games: list[Rules] = []
    for place, name in enumerate(names):
        own = {} if name in names[place + 1 :] else changes
        if own and name in names[:place]:
            own = {"name": f"{games[names.index(name)].name} (changed)"} | own
        games.append(load_rules(name, own).rules)
    survey = Survey(games, matches, seed, split(bots), max_deals)
    finished = run(survey, split(bots), jobs)
    _report(survey.result(), survey_report(survey.result()), finished, as_json)


def duel(
    first: Annotated[str, typer.Argument(help="random, standard, expert or module:Class.")],
    second: Annotated[str, typer.Argument(help="The bot it plays against.")],
    ruleset: RulesetOption = None,
    matches: Matches = 1000,
    seed: Seed = 0,
    jobs: Jobs = None,
    max_deals: MaxDeals = 1000,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Play one bot against another, on every deal from each side."""
    from ...simulation.duels import Duel
    from ..figures import duel_report
    from ..running import run

    rules = load_rules(ruleset, overrides(settings)).rules
    contest = Duel(first, second, rules, matches, seed, max_deals)
    finished = run(contest, [first, second], jobs)
    _report(contest.result(), duel_report(contest.result()), finished, as_json)


def _report(result: dict[str, object], text: str, finished: bool, as_json: bool) -> None:
    if as_json:
        output.as_json(result)
    else:
        output.say(text)
    if not finished:
        output.say("Interrupted: these figures are for the matches played so far.", err=True)
        raise typer.Exit(output.INTERRUPTED)
