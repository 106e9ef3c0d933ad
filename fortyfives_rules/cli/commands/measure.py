"""Commands that measure rules and bots: simulate and duel."""

from collections.abc import Callable
from typing import Annotated, Any

import typer

from ...terms import DEFAULT_RULESET, MAX_DEALS
from .. import output
from ..completion import bot_lists, bot_names, ruleset_names
from ..options import Json, Players, RulesetOption, Set, chosen_rules, overrides, split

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
            help="Rulesets. Each is compared with the first.", autocompletion=ruleset_names
        ),
    ] = None,
    more: Annotated[
        list[str] | None,
        typer.Option(
            "--ruleset",
            "-r",
            metavar="RULESET",
            help="The same as naming it. May be repeated.",
            autocompletion=ruleset_names,
        ),
    ] = None,
    matches: Matches = 1000,
    seed: Seed = 0,
    bots: Annotated[
        str,
        typer.Option(
            metavar="BOT", help="One bot, or one a seat with commas.", autocompletion=bot_lists
        ),
    ] = "standard",
    jobs: Jobs = None,
    max_deals: MaxDeals = MAX_DEALS,
    players: Players = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """See what a rule does to the game, by playing rulesets on the same deals.

    --set changes every ruleset. Name one twice to see it both ways: simulate pei pei --set
    deal.kiddie=5
    """
    from ...analysis.simulation import Simulation
    from ...config.pipeline import resolve
    from ..figures import simulation_report
    from ..workers import run

    if rulesets and more:  # Their order would be lost, and the first is what all are compared with.
        raise typer.BadParameter("name the rulesets either all with -r or all without")
    names, changes = rulesets or more or [DEFAULT_RULESET], overrides(settings)
    unchanged = [resolve(name).settings for name in names]
    games = []
    for place, (name, same) in enumerate(zip(names, unchanged, strict=True)):
        own = {} if same in unchanged[place + 1 :] else changes
        if own and same and same in unchanged[:place]:
            own = {"name": f"{same.name} (changed)"} | own
        games.append(chosen_rules(name, own, players).rules)
    simulation = Simulation(games, matches, seed, split(bots), max_deals)
    finished = run(simulation, split(bots), jobs)
    _report(simulation.result(), simulation_report, finished, as_json)


def duel(
    first: Annotated[
        str,
        typer.Argument(
            help="random, steady, standard, expert or module:Class.", autocompletion=bot_names
        ),
    ],
    second: Annotated[
        str, typer.Argument(help="The bot it plays against.", autocompletion=bot_names)
    ],
    ruleset: RulesetOption = None,
    matches: Matches = 1000,
    seed: Seed = 0,
    jobs: Jobs = None,
    max_deals: MaxDeals = MAX_DEALS,
    players: Players = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Play one bot against another, on every deal from each side."""
    from ...analysis.simulation import Duel
    from ..figures import duel_report
    from ..workers import run

    rules = chosen_rules(ruleset, overrides(settings), players).rules
    contest = Duel(first, second, rules, matches, seed, max_deals)
    finished = run(contest, [first, second], jobs)
    _report(contest.result(), duel_report, finished, as_json)


def _report(
    result: dict[str, Any], in_text: Callable[[dict[str, Any]], str], finished: bool, as_json: bool
) -> None:
    if as_json:
        output.as_json(result)
    else:
        output.say(in_text(result))
    if not finished:
        output.say("Interrupted: these figures are for the matches played so far.", err=True)
        raise typer.Exit(output.INTERRUPTED)
