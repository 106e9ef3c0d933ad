"""What the table needs of a way of showing a match, and what the two ways share."""

import os
import shutil
import sys
import time
from abc import ABC, abstractmethod
from collections.abc import Sequence

from rich.console import Console

from ...cards import Style
from ...engine.view import View
from ...table.controller import TableController
from ...table.viewer import Happening, Viewer
from .. import keyboard, output
from .menus import Question

_SMALLEST_SCREEN = (80, 24)
_BOUNCE = 0.35  # Seconds. A second Enter this soon is a slip of the finger.


def window_is_big_enough() -> bool:
    """Whether the window is big enough to draw the table in."""
    size = shutil.get_terminal_size()
    return size.columns >= _SMALLEST_SCREEN[0] and size.lines >= _SMALLEST_SCREEN[1]


def erase_screen_and_scrollback() -> None:
    sys.stdout.flush()
    if Console().legacy_windows:
        os.system("cls")
    elif os.environ.get("TERM") == "dumb":  # It can erase nothing, so scroll.
        print("\n" * shutil.get_terminal_size().lines)
    else:
        # The scrollback goes last, since some terminals move a cleared screen into it.
        print("\x1b[H\x1b[2J\x1b[3J", end="", flush=True)


class Display(ABC):
    """A way of showing a table in a terminal."""

    style: Style
    clears_between_hands: bool  # If so, people say when they have read a hand's result.

    def __init__(self, table: TableController, pace: float) -> None:
        self.table, self.match = table, table.match
        self.pace = pace  # How many times their usual length the pauses are.
        self.seat = table.seat_in_sight  # Whose cards may be on the screen.
        self._last_reply = 0.0

    @property
    def viewer(self) -> Viewer:
        return self.table.playback.viewers[self.seat]

    def width(self) -> int:
        return output.width()

    def pause(self, seconds: float) -> None:
        if self.pace and seconds > 0:
            time.sleep(seconds * self.pace)

    def clear_keyboard(self) -> None:
        """Throw away early and bounced keys. Call this just before putting a question up."""
        if self.pace:
            time.sleep(max(0.0, self._last_reply + _BOUNCE - time.monotonic()))
        keyboard.forget_early_keys()

    def read_reply(self, prompt: str) -> str:
        reply = keyboard.read_line(prompt)
        self._last_reply = time.monotonic()
        return reply

    @abstractmethod
    def catch_up(self) -> None:
        """Show where the game stands, at the start, after an undo, and for a new match."""

    @abstractmethod
    def show(self, happening: Happening, pause: float) -> None:
        """Show one event, and wait out the pause after it."""

    @abstractmethod
    def ask(self, question: Question, view: View | None, answer: str | None) -> str:
        """Read a reply. `answer` responds to the last one, and is None at the first asking."""

    @abstractmethod
    def notice(self, text: str) -> None:
        """Tell the table something that is not an event."""

    @abstractmethod
    def page(self, lines: Sequence[str], then: str = "go back") -> None:
        """Show something too long to sit beside the question. `then` is what Enter does."""

    @abstractmethod
    def conceal(self) -> None:
        """Get the viewer's cards out of sight before the keyboard changes hands."""

    @abstractmethod
    def reveal(self, seat: int) -> None:
        """Show this seat's cards from here on."""
