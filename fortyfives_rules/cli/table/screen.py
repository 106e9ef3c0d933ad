"""The match as a table that is redrawn in place. It fits 80 by 24."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial

from rich.console import Console
from rich.text import Text

from ...cards import Style
from ...engine import events
from ...engine.view import View
from ...table.controller import TableController
from ...table.playback import BEFORE_FACES
from ...table.sheets import hand_notes, last_trick
from ...table.viewer import Happening
from ...words import printable
from .. import keyboard
from .display import Display, erase_screen_and_scrollback, window_is_big_enough
from .layout import WIDTH, Layout
from .menus import Question

# The table itself shows these, and the score sheet the last.
_UNLOGGED = (events.Cut, events.Dealt, events.Discarded, events.Played, events.HandScored)
_TIP = "hint  why CARD  undo  last  score  rank  rules  save  help  quit"
_COMMANDS = (*_TIP.split(), "review", "skip")


def _logged(happening: Happening) -> list[str]:
    event = happening.event
    drawn = isinstance(event, events.Received) and event.source in ("draw", "reserve")
    shown_anyway = drawn or isinstance(event, _UNLOGGED)
    return [] if shown_anyway and not getattr(event, "demoted", False) else happening.told_aloud


class Screen(Display):
    style = Style.SYMBOLS
    clears_between_hands = True

    def __init__(self, table: TableController, pace: float) -> None:
        super().__init__(table, pace)
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._notices: list[str] = []
        self._notices_shown = 0  # The rest wait for a question that leaves room.
        self._overdue: list[str] = []  # Notices too long to sit beside a question.
        self._typed_ahead: list[str] = []  # A word such as quit, typed at the foot of a page.
        self._faces_to_come: Collection[int] = ()

    def width(self) -> int:
        return max(min(WIDTH, self._console.width - 1), 10)

    def catch_up(self) -> None:
        self._draw()

    def show(self, happening: Happening, pause: float) -> None:
        kind, is_watched = type(happening.event), not self.match.seats.humans
        self._faces_to_come = happening.moods
        if self.pace or kind is events.MatchEnded or (kind is events.HandScored and is_watched):
            self._draw()
        self._faces_to_come = ()
        if happening.moods:
            self.pause(BEFORE_FACES)
            self._draw()
        self.pause(pause - BEFORE_FACES if happening.moods else pause)

    def ask(self, question: Question, view: View | None, answer: str | None) -> str:
        room = min(3, 5 - len(self._wrapped([question.text])))
        if answer and len(self._wrapped([answer])) > room:
            self.page([answer])
            answer = None
        if self._overdue:
            self.page(self._overdue, "go on")
            self._overdue = []
        if self._typed_ahead:
            return self._typed_ahead.pop()
        reply = self._prompt(partial(self._draw, question, view, answer), question.prompt)
        shown, self._notices = self._notices_shown, self._notices[self._notices_shown :]
        if self._notices and not shown:
            self._overdue, self._notices = self._notices, []
        return reply

    def _prompt(self, draw: Callable[[], None], prompt: str) -> str:
        def redraw() -> None:
            draw()
            print(printable(prompt + keyboard.typed_so_far()), end="", flush=True)

        self.clear_keyboard()
        draw()
        with keyboard.on_resize(redraw):
            return self.read_reply(prompt)

    def notice(self, text: str) -> None:
        self._notices.append(text)

    def page(self, lines: Sequence[str], then: str = "go back") -> None:
        wrapped = self._wrapped(lines)
        while wrapped:
            room = max(self._console.height - 2, 1)
            shown, wrapped = wrapped[:room], wrapped[room:]
            prompt = f"Enter for more, or q to {then}: " if wrapped else f"Press Enter to {then}: "
            gap = [Text()] if self._console.height > 2 else []
            if reply := self._prompt(partial(self._put, shown + gap), prompt):
                if reply.lower().split()[0] in _COMMANDS:
                    self._typed_ahead.append(reply)
                return

    def conceal(self) -> None:
        self.reveal(None)
        erase_screen_and_scrollback()
        self._draw()

    def reveal(self, seat: int | None) -> None:
        self.seat = seat

    def _draw(
        self, question: Question | None = None, view: View | None = None, answer: str | None = None
    ) -> None:
        scene, ascii_only = self.viewer.scene, not self._console.encoding.startswith("utf")
        moods = {seat: it for seat, it in scene.moods.items() if seat not in self._faces_to_come}
        layout = Layout(scene, self.match.seats.names, moods, ascii_only)
        foot = self._wrapped([answer] if answer else [], "bold")
        foot += self._wrapped([question.text] if question and question.text else [])
        demoted = view.demoted if view else scene.demoted
        hand = layout.hand(question.open_cards if question else (), demoted)
        heading = layout.heading(self.match.series.wins)
        if not window_is_big_enough():
            brief = layout.in_brief(demoted)
            brief += self._sheet_notes(layout) if scene.scored else []
            brief[1:1] = self._notices  # The cards come before any news.
            self._notices_shown = len(self._notices)
            room = max(self._console.height - 1, 1)
            shown = self._fitting(brief[::-1], room - len(foot), from_end=True)
            self._put([*shown, *foot][-room:])
            return
        if scene.scored:
            top = [heading, Text(), *layout.score_sheet(), Text()]
            hand = []
        else:
            top = [heading, *layout.scores(), *layout.table(view.seat if view else None)]
        # Leave a line for the prompt, and one for Enter to move to without scrolling the table.
        spare = min(self._console.height, 28) - 2 - len(top) - len(hand) - len(foot)
        notices = self._notices_within(spare)
        foot[:0], spare = notices, spare - len(notices)
        bottom = [*hand, *foot]
        if view and spare > 2:
            bottom.insert(len(bottom) - len(foot), Text(_TIP.center(WIDTH), "dim"))
            spare -= 1
        if scene.scored:
            middle = self._fitting([*self._sheet_notes(layout), ""], spare)
        else:
            log = [line for happening in self.viewer.happenings for line in _logged(happening)]
            middle = self._fitting(log, spare, from_end=True)
            middle[:0] = [Text()] * (spare - len(middle))
        self._put([*top, *middle, *bottom])

    def _notices_within(self, room: int) -> list[Text]:
        shown = list(self._notices)
        while shown and len(self._wrapped(shown)) > room:
            shown.pop()
        self._notices_shown = len(shown)
        return self._wrapped(shown, "bold")

    def _fitting(self, messages: Sequence[str], room: int, *, from_end: bool = False) -> list[Text]:
        """As many whole messages as there are lines for."""
        lines: list[Text] = []
        for message in reversed(messages) if from_end else messages:
            more = self._wrapped([message])
            if len(lines) + len(more) > room:
                break
            lines = more + lines if from_end else lines + more
        return lines

    def _sheet_notes(self, layout: Layout) -> Iterable[str]:
        """The notes under a hand's score, most important first, since some may not fit."""
        yield from hand_notes(self.viewer)
        if faces := layout.faces():
            yield faces
        yield from last_trick(self.viewer)

    def _wrapped(self, lines: Iterable[str], style: str = "") -> list[Text]:
        # A menu number stays with its choice. Rich would break at a no-break space.
        texts = [Text(printable(line).replace(" (#", "_(#"), style) for line in lines]
        parts = [part for text in texts for part in text.wrap(self._console, self.width())]
        for part in parts:
            part.plain = part.plain.replace("_(#", " (#")
        return parts

    def _put(self, lines: Sequence[Text]) -> None:
        if self._console.legacy_windows:
            # Rich's own clear does nothing there, which would leave hands showing.
            os.system("cls")
        with self._console:  # One write, so that nothing flickers.
            self._console.clear()
            for line in lines:
                line.rstrip()
                self._console.print(line, soft_wrap=True)
