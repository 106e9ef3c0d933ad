"""The `learn` command."""

from typing import Annotated

import typer

from .. import output
from ..options import Game, Plain, Players, RulesetOption, Set, chosen_rules, one_ruleset, overrides
from .play import Fast, Pace


def learn(
    game: Game = None,
    ruleset: RulesetOption = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same lesson.")
    ] = None,
    plain: Plain = False,
    fast: Fast = False,
    pace: Pace = None,
    players: Players = None,
    settings: Set = None,
) -> None:
    """Learn the game: the cards, a guided hand, then practice."""
    from ...engine.game import fresh_seed
    from ..classroom import Classroom
    from ..table.start import DisplayOptions, read_pace

    output.use_words(plain)
    ruleset = one_ruleset(game, ruleset)
    shown = DisplayOptions(read_pace(pace, fast=fast), reactions=False)
    rules = chosen_rules(ruleset, overrides(settings), players).rules
    Classroom(rules, fresh_seed() if seed is None else seed, shown).run()
    which = "" if ruleset is None else f" -r {output.as_typed(ruleset)}"
    which += "" if players is None else f" --players {players}"
    which += "".join(f" --set {output.as_typed(each)}" for each in settings or ())
    which += " --plain" if plain else ""
    output.say(f"To play a match: {output.program()} play{which}")
