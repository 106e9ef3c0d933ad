from pathlib import Path
from typing import Annotated

import typer

from .. import output
from ..options import (
    Game,
    Json,
    Plain,
    Players,
    RulesetOption,
    Set,
    numbers,
    one_ruleset,
    overrides,
    split,
)


def score(
    game: Game = None,
    ruleset: RulesetOption = None,
    names: Annotated[
        str | None,
        typer.Option(metavar="A,B", help="A name for each side, or for each player, with commas."),
    ] = None,
    scores: Annotated[
        str | None, typer.Option(metavar="N,N", help="Each side's score, to join in mid-match.")
    ] = None,
    players: Players = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the pad here.")] = None,
    resume: Annotated[
        str | None, typer.Option(metavar="[FILE]", help="Carry on the latest pad, or this one.")
    ] = None,
    settings: Set = None,
    plain: Plain = False,
    as_json: Json = False,
) -> None:
    """Keep score for a game with real cards. It is saved after every line."""
    from ...errors import RecordError
    from ...scorepad.keeper import Keeper
    from ...scorepad.pad import Pad
    from ...scorepad.pad_file import PadFile, latest_pad
    from ..carrying_on import pad_to_carry_on
    from ..scorekeeping import Scorekeeping
    from ..shortcuts import chosen_rules

    output.use_words(plain)
    ruleset = one_ruleset(game, ruleset)
    if resume is None:
        rules = chosen_rules(ruleset, overrides(settings), players).rules
        given = None if names is None else split(names)
        try:
            pad = Pad(rules, given, numbers(scores, "--scores"))
        except RecordError as error:
            raise typer.BadParameter(str(error), param_hint="--names") from None
        is_usual = {scores, save} == {None} and not as_json
        left = pad_to_carry_on(rules, given) if is_usual else None
        file, pad, sheet = (
            PadFile.resumed(left) if left else (PadFile.begun(save, pad), pad, pad.blank)
        )
    elif settings or {ruleset, names, scores, players, save} != {None}:
        keeps = "a saved pad keeps its own rules, names, scores and file"
        raise typer.BadParameter(keeps, param_hint="--resume")
    else:
        file, pad, sheet = PadFile.resumed(Path(resume) if resume else latest_pad())
    Scorekeeping(Keeper(pad, sheet), file, as_json=as_json).run()
