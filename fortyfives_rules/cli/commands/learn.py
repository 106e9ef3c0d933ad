from typing import Annotated

import typer

from .. import output
from ..options import RulesetOption, Set, load_rules, overrides
from .play import Fast, Pace, Plain


def learn(
    ruleset: RulesetOption = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="The same seed gives the same lesson.")
    ] = None,
    plain: Plain = False,
    fast: Fast = False,
    pace: Pace = None,
    settings: Set = None,
) -> None:
    """Learn the game: the cards, a guided hand, then practice."""
    from ...engine.game import fresh_seed
    from ..classroom import Classroom
    from ..table.manner import Manner, read_pace

    manner = Manner(plain, read_pace(pace, fast=fast), reactions=False)
    rules = load_rules(ruleset, overrides(settings)).rules
    Classroom(rules, fresh_seed() if seed is None else seed, manner).run()
    which = "" if ruleset is None else f" -r {output.as_typed(ruleset)}"
    output.say(f"To play a match: {output.program()} play{which}")
