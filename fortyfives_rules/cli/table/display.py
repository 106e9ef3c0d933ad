"""What the table needs of a way of showing a match, and what the two ways share."""

import shutil
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence

from ...cards import Card
from ...engine.events import Event
from ...engine.view import View
from ...english.narration import Narrator
from .. import keyboard
from .match import Match
from .menus import Question
from .reactions import Reactions

_SMALLEST_SCREEN = (80, 24)
_BOUNCE = 0.35  # Seconds. A second Enter this soon is a slip of the finger.


def has_room() -> bool:
    """Whether the window is big enough to draw the table in."""
    size = shutil.get_terminal_size()
    return size.columns >= _SMALLEST_SCREEN[0] and size.lines >= _SMALLEST_SCREEN[1]


class Display(ABC):
    card: Callable[[Card], str]

    def __init__(self, match: Match, paced: bool, reactions: bool) -> None:
        self.match = match
        self.paced = paced
        self.narrator = Narrator(match.game.rules, match.seats.names, self.card)
        self.reactions = Reactions(match.game.rules, match.game.seed, enabled=reactions)
        # Whose cards may be shown. With several people, nobody's until one takes the keyboard.
        self.viewer = match.seats.humans[0] if len(match.seats.humans) == 1 else None
        self._last_reply = 0.0

    def pause(self, seconds: float) -> None:
        if self.paced:
            time.sleep(seconds)

    def clear_keyboard(self) -> None:
        """Call this just before putting a question up."""
        self.pause(max(0.0, self._last_reply + _BOUNCE - time.monotonic()))
        keyboard.forget_early_keys()

    def read_reply(self, prompt: str) -> str:
        reply = keyboard.read_line(prompt)
        self._last_reply = time.monotonic()
        return reply

    @abstractmethod
    def catch_up(self) -> None:
        """Show where the game stands, at the start and after an undo."""

    @abstractmethod
    def show(self, event: Event) -> bool:
        """Show an event as the viewer may see it. True if it is left up for people to read."""

    @abstractmethod
    def ask(self, question: Question, view: View | None, answer: str | None) -> str:
        """Read a reply. `answer` responds to the last one, and is None at the first asking."""

    @abstractmethod
    def notice(self, text: str) -> None:
        """Tell the table something that is not an event."""

    @abstractmethod
    def page(self, lines: Sequence[str]) -> None:
        """Show something too long to sit beside the question."""

    @abstractmethod
    def conceal(self) -> None:
        """Get the viewer's cards out of sight before the keyboard changes hands."""

    @abstractmethod
    def reveal(self, seat: int) -> None:
        """Make this seat the viewer."""
