"""From the options of `play` to a match that is ready to sit down to."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from ...config.reading.text import why_failed
from ...engine.game import Game
from ...loading import Loaded
from ...records.autosave import saved_matches
from ...records.seats import Seats
from ...storage.store import InUseError
from ...table.new_or_resumed import another_room, new_room, resumed_room, secret_seed
from ...table.room import Room
from ...words import counted
from .. import output
from ..options import warm_up_expert
from .manner import Manner
from .turn_loop import TurnLoop
from .who_plays import WhoPlays


def new_match(
    loaded: Loaded,
    ruleset: str | None,
    seed: int | None,
    scores: list[int] | None,
    who: WhoPlays,
    save: Path | None,
) -> Room:
    game = Game(loaded.rules, secret_seed() if seed is None else seed, scores=scores)
    is_the_first = not saved_matches()
    with _claiming(save):
        room = new_room(game, _seated(who, game), save)
    if is_the_first and room.seats.humans:
        room.news += _welcome(room, ruleset, who)
    if warnings := len(loaded.resolved.diagnostics):
        note = f'These rules have {counted(warnings, "warning")}: see "fortyfives validate".'
        room.news.append(note)
    return room


def _welcome(room: Room, ruleset: str | None, who: WhoPlays) -> Iterator[str]:
    rules = "" if ruleset is None else f" -r {output.as_typed(ruleset)}"
    yield f'New to the game? Type "help", or quit and run: {output.program()} learn{rules}'
    if who.bots is None and len(room.seats.humans) < room.game.rules.players:
        yield "For a computer that bids like a club player, play with: --bots steady"


def resumed_match(path: Path | None, who: WhoPlays, save: Path | None) -> Room:
    with _claiming(save):
        return resumed_room(path, lambda record: _seated(who, record.game, record.seats), save)


def _seated(who: WhoPlays, game: Game, saved: Seats | None = None) -> Seats:
    seats = who.seats(game.rules.players, saved)
    warm_up_expert(seats.played_by)
    return seats


@contextmanager
def _claiming(save: Path | None) -> Iterator[None]:
    try:
        yield
    except InUseError as error:
        advice = ", or --resume it" if save and save.exists() else ""
        raise typer.BadParameter(f"{error}{advice}") from None
    except OSError as error:
        raise typer.BadParameter(why_failed(error), param_hint="--save") from None


def sit_down(room: Room, manner: Manner, *, play_forced: bool) -> None:
    """Play match after match, until the people have had enough."""
    while True:
        display = manner.display(room)
        # Nobody can stop between the moves of a match watched at full speed.
        room.saves_each_move = bool(room.seats.humans or display.pace)
        room.plays_forced_cards = play_forced
        if room.saving.file and not room.seats.humans:
            room.saving.file.remember_watching()
        if not TurnLoop(room, display).run():
            return
        with _claiming(None):
            room = another_room(room)
