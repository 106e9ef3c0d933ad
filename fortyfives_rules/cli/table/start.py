"""From the options of `play` to a match that is ready to sit down to."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import typer

from ...config.reading.text import why_failed
from ...engine.game import Game
from ...loading import Loaded
from ...records.autosave import InUseError
from ...records.seats import Seats
from ...room.new_or_resumed import new_room, resumed_room
from ...room.room import Room
from ...words import counted
from .. import keyboard, output
from ..options import warm_up_expert
from .display import Display, window_is_big_enough
from .transcript import Transcript
from .turn_loop import TurnLoop
from .who_plays import WhoPlays


def new_match(
    loaded: Loaded, seed: int | None, scores: list[int] | None, who: WhoPlays, save: Path | None
) -> Room:
    game = Game(loaded.rules, seed, scores=scores)
    with _claiming(save):
        room = new_room(game, _seated(who, game), save)
    if warnings := len(loaded.resolved.diagnostics):
        note = f'These rules have {counted(warnings, "warning")}: see "fortyfives validate".'
        room.news.append(note)
    return room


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


def sit_down(room: Room, *, plain: bool, fast: bool, reactions: bool) -> None:
    terminal = sys.stdout.isatty()
    plain = plain or output.accessible() or not terminal or os.environ.get("TERM") == "dumb"
    if not plain and not window_is_big_enough():
        plain = True
        room.news.append("The table needs a window of 80 by 24, so here is the match in words.")
    paced = terminal and not fast
    # Nobody can stop between the moves of a match watched at full speed.
    room.saves_each_move = bool(room.seats.humans) or paced
    display: Display
    if plain:
        display = Transcript(room, paced, reactions)
    else:
        from .screen import Screen

        display = Screen(room, paced, reactions)
    # One player's history would show the next their discards.
    keyboard.edit_lines(history=len(room.seats.humans) < 2)
    TurnLoop(room, display).run()
