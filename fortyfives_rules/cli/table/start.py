"""From the options of `play` to a match that is ready to sit down to."""

import os
import sys
from contextlib import closing
from pathlib import Path

import typer

from ...config.pipeline import resolve
from ...config.reading.source import Flagged
from ...config.reading.text import why_failed
from ...config.schema.keys import standard
from ...engine.game import Game
from ...errors import RecordError
from ...loading import Loaded
from ...records.autosave import InUseError, SaveFile, fresh_path, unfinished_matches
from ...records.reading import read_record
from ...records.seats import Seats
from ...rules.ruleset import Rules
from ...terms import DEFAULT_RULESET
from ...words import counted
from .. import keyboard, output
from ..options import load_rules, warm_up_expert
from ..shortcuts import seating, without_thirty_for_sixty
from .company import Company
from .display import Display, has_room
from .match import Match
from .transcript import Transcript
from .turn_loop import Sitting


def chosen_rules(
    ruleset: str | None, changes: dict[str, object], players: int | None, no_thirty_for_sixty: bool
) -> Loaded:
    seated: dict[str, object] = {} if players is None else {"table.players": players}
    bids: dict[str, object] = {}
    # These two flags depend on the game they change. If that has faults, loading reports them.
    if players is not None or no_thirty_for_sixty:
        name = DEFAULT_RULESET if ruleset is None else ruleset
        settings = resolve(name, changes).settings or resolve(name).settings
        if settings and players is not None and "table.teams" not in map(standard, changes):
            seated = seating(Rules(settings), players)
        if settings and no_thirty_for_sixty:
            bids = without_thirty_for_sixty(Rules(settings))
    for flag, made in (("--players", seated), ("--no-thirty-for-sixty", bids)):
        changes = changes | {key: Flagged(flag, value) for key, value in made.items()}
    return load_rules(ruleset, changes)


def new_match(loaded: Loaded, seed: int | None, company: Company, save: Path | None) -> Match:
    rules = loaded.rules
    match = _seated(Game(rules, seed), company.seats(rules.players))
    if warnings := len(loaded.resolved.diagnostics):
        match.notes.append(
            f'These rules have {counted(warnings, "warning")}: see "fortyfives validate".'
        )
    if save or match.seats.humans:
        match.keep_in(_claim(save or fresh_path(rules.name), new=True))
    return match


def resumed_match(path: Path | None, company: Company, save: Path | None) -> Match:
    file = _latest() if path is None else _claim(path, new=False)
    try:
        record = read_record(file.path)
        match = _seated(record.game, company.seats(record.game.rules.players, record.seats))
        if match.game.outcome is None and match.is_as_saved(record.text, record.seats):
            match.keep_in(file)
            if save:
                _move(match, save)
        else:
            file.close()
            if save or (match.seats.humans and match.game.outcome is None):
                match.keep_in(_claim(save or fresh_path(record.game.rules.name), new=True))
                if news := match.save():
                    match.notes.append(news)
                elif match.seats.humans:
                    file.pass_over()
    except BaseException:
        file.close()
        raise
    match.notes.append("Carrying on from where the match was saved.")
    return match


def _move(match: Match, path: Path) -> None:
    try:
        match.move_to(path)
    except (InUseError, OSError) as error:
        raise typer.BadParameter(why_failed(error), param_hint="--save") from None


def _seated(game: Game, seats: Seats) -> Match:
    warm_up_expert(seats.played_by)
    return Match(game, seats)


def _claim(path: Path, *, new: bool) -> SaveFile:
    try:
        return SaveFile(path, new=new)
    except InUseError as error:
        advice = ", or --resume it" if new and path.exists() else ""
        raise typer.BadParameter(f"{error}{advice}") from None


def _latest() -> SaveFile:
    busy = False
    for path in unfinished_matches():
        try:
            return SaveFile(path, new=False)
        except InUseError:
            busy = True
    if busy:
        raise RecordError("every unfinished match is being played in another window")
    raise RecordError('there is no unfinished match to resume; "fortyfives play" begins one')


def sit_down(match: Match, *, plain: bool, fast: bool, reactions: bool) -> None:
    terminal = sys.stdout.isatty()
    plain = plain or output.accessible() or not terminal or os.environ.get("TERM") == "dumb"
    if not plain and not has_room():
        plain = True
        match.notes.append("The table needs a window of 80 by 24, so here is the match in words.")
    paced = terminal and not fast
    display: Display
    if plain:
        display = Transcript(match, paced, reactions)
    else:
        from .screen import Screen

        display = Screen(match, paced, reactions)
    # One player's history would show the next their discards.
    keyboard.edit_lines(history=len(match.seats.humans) < 2)
    with closing(match):
        Sitting(match, display).run()
