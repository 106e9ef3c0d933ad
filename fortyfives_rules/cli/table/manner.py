import os
import sys
from typing import NamedTuple

import typer

from ...table.pace import PACES
from ...table.room import Room
from ...words import fold, listed, quoted
from .. import keyboard, output
from .display import Display, window_is_big_enough
from .transcript import Transcript

_SLOWEST = 10


def read_pace(text: str | None, *, fast: bool) -> float:
    """How many times their usual length the pauses are."""
    if text is None:
        return PACES["fast" if fast else "normal"]
    if fast:
        raise typer.BadParameter("give --fast or --pace, not both", param_hint="--pace")
    try:
        pace = PACES[fold(text)] if fold(text) in PACES else float(text)
    except ValueError:
        pace = -1
    if not 0 <= pace <= _SLOWEST:
        choices = listed([*PACES, f"a number from 0 to {_SLOWEST}"], "or")
        raise typer.BadParameter(f"{quoted(text)} is no pace: give {choices}", param_hint="--pace")
    return pace


class Manner(NamedTuple):
    """How a match is shown, as the options say."""

    pace: float
    reactions: bool

    @property
    def in_words(self) -> bool:
        dumb = not sys.stdout.isatty() or os.environ.get("TERM") == "dumb"
        return output.accessible() or dumb

    def display(self, room: Room) -> Display:
        pace = self.pace if sys.stdout.isatty() else 0
        # One player's history would show the next their discards.
        keyboard.edit_lines(history=len(room.seats.humans) < 2)
        if not self.in_words:
            if window_is_big_enough():
                from .screen import Screen

                return Screen(room, pace, self.reactions)
            room.news.append("The table needs a window of 80 by 24, so here is the match in words.")
        return Transcript(room, pace, self.reactions)
