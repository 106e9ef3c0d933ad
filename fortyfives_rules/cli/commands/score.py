from pathlib import Path
from typing import Annotated

import typer

from ..options import Json, RulesetOption, Set, numbers, overrides, split


def score(
    ruleset: RulesetOption = None,
    names: Annotated[
        str | None, typer.Option(help="A name for each side, or for each player, with commas.")
    ] = None,
    scores: Annotated[
        str | None, typer.Option(metavar="N,N", help="Each side's score, to join in mid-match.")
    ] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", help="How many play, from 2 to 10.")
    ] = None,
    save: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the pad here.")] = None,
    resume: Annotated[
        str | None, typer.Option(metavar="[FILE]", help="Carry on the latest pad, or this one.")
    ] = None,
    settings: Set = None,
    as_json: Json = False,
) -> None:
    """Keep score for a game with real cards. It is saved after every line."""
    from ...errors import RecordError
    from ...scorepad.keeper import Keeper
    from ...scorepad.pad import Pad
    from ...scorepad.pad_file import PadFile, latest_pad
    from ..scorekeeping import Scorekeeping
    from ..shortcuts import chosen_rules

    if resume is None:
        rules = chosen_rules(ruleset, overrides(settings), players).rules
        try:
            pad = Pad(rules, None if names is None else split(names), numbers(scores, "--scores"))
        except RecordError as error:
            raise typer.BadParameter(str(error), param_hint="--names") from None
        file, keeper = PadFile.begun(save, pad), Keeper(pad)
    elif settings or {ruleset, names, scores, players, save} != {None}:
        keeps = "a saved pad keeps its own rules, names, scores and file"
        raise typer.BadParameter(keeps, param_hint="--resume")
    else:
        file, pad, sheet = PadFile.resumed(Path(resume) if resume else latest_pad())
        keeper = Keeper(pad, sheet)
    Scorekeeping(keeper, file, as_json=as_json).run()
