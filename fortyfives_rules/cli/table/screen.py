"""The match as a table that is redrawn in place. It fits 80 by 24."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from functools import partial

from rich.console import Console
from rich.text import Text

from ...cards import in_symbols
from ...engine import events
from ...engine.game import deals
from ...engine.view import View
from ...english.house import firing_sentence
from ...english.narration import line_words
from ...rules.house import Firing
from ...words import printable
from .. import keyboard
from .display import Display, has_room
from .layout import WIDTH, Layout
from .match import Match
from .menus import Question
from .scene import Scene

_PAUSES = {
    events.Dealt: 0.6,
    events.Called: 0.8,
    events.Redeal: 1.5,
    events.TrumpSet: 0.9,
    events.Discarded: 0.4,
    events.Robbed: 1.0,
    events.Played: 0.7,
    events.TrickWon: 1.6,
    events.HouseRuleFired: 1.0,
}
# The table itself shows these, and the score sheet the last.
_UNLOGGED = (events.Cut, events.Dealt, events.Discarded, events.Played, events.HandScored)
_TIP = "hint  why CARD  undo  last  score  rank  rules  save  help  quit"


class Screen(Display):
    card = staticmethod(in_symbols)

    def __init__(self, match: Match, paced: bool, reactions: bool) -> None:
        super().__init__(match, paced, reactions)
        self._console = Console(highlight=False, markup=False, emoji=False)
        self._log: deque[str] = deque(maxlen=12)
        self._notices: list[str] = []
        self._typed_ahead: list[str] = []  # A word such as quit, typed at the foot of a page.
        self._scene = Scene(match.game.rules, self.viewer, match.game.scores)
        self._shown: list[events.Event] = []  # This deal's, hidden cards included.

    def catch_up(self) -> None:
        deal = deals(self.match.game)[-1]
        self._scene = Scene(deal.rules, self.viewer, deal.scores)
        for event in deal.events:
            self._take(event)
            self._scene.moods |= self.reactions.to(event)
        self._draw()

    def _take(self, event: events.Event) -> None:
        if type(event) is events.NewDeal:
            self._shown = []
            self._log.clear()
        self._shown.append(event)
        self._scene.take(event.seen_by(self.viewer))
        told = self.narrator.tell(event.seen_by(None))
        if isinstance(event, events.Received) and event.source == "draw":
            return
        if not isinstance(event, _UNLOGGED) or getattr(event, "demoted", False):
            self._log += told

    def show(self, event: events.Event) -> bool:
        self._take(event)
        moods = self.reactions.to(event)
        scored = type(event) is events.HandScored
        if (
            self.paced
            or type(event) is events.MatchEnded
            or (scored and not self.match.seats.humans)
        ):
            self._draw()
        if moods:
            self.pause(0.7)
            self._scene.moods |= moods
            self._draw()
        if not scored:
            own = self.viewer is not None and getattr(event, "seat", None) == self.viewer
            self.pause(0.3 if own else _PAUSES.get(type(event), 0))
            return False
        if self.match.game.outcome is not None:
            return False
        self.pause(0 if self.match.seats.humans else 4)
        return bool(self.match.seats.humans)

    def ask(self, question: Question, view: View | None, answer: str | None) -> str:
        if answer and len(self._wrapped([answer])) > 3:
            self.page([answer])
            answer = None
        if self._typed_ahead:
            return self._typed_ahead.pop()
        reply = self._prompt(partial(self._draw, question, view, answer), question.prompt)
        self._notices.clear()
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

    def page(self, lines: Sequence[str]) -> None:
        wrapped = self._wrapped(lines)
        while wrapped:
            room = max(self._console.height - 2, 1)
            shown, wrapped = wrapped[:room], wrapped[room:]
            prompt = "Enter for more, or q to go back: " if wrapped else "Press Enter to go back: "
            gap = [Text()] * (self._console.height > 2)
            if reply := self._prompt(partial(self._put, shown + gap), prompt):
                self._typed_ahead += [reply] * (reply.lower().split()[0] in _TIP.split())
                return

    def conceal(self) -> None:
        self.reveal(None)
        self._draw()
        if not self._console.legacy_windows:
            sys.stdout.write("\x1b[3J")  # Some terminals keep cleared screens in the scrollback.

    def reveal(self, seat: int | None) -> None:
        old, self.viewer = self._scene, seat
        self._scene = Scene(old.rules, seat, old.scores)
        for event in self._shown:
            self._scene.take(event.seen_by(seat))
        self._scene.keep_faces(old)

    def _draw(
        self, question: Question | None = None, view: View | None = None, answer: str | None = None
    ) -> None:
        scene = self._scene
        layout = Layout(scene, self.match.seats.names, not self._console.encoding.startswith("utf"))
        foot = self._wrapped(filter(None, [*self._notices, answer]), "bold")
        foot += self._wrapped([question.text] if question and question.text else [])
        hand = layout.hand(
            question.open_cards if question else (), view.demoted if view else scene.demoted
        )
        if not has_room():
            brief = layout.in_brief(view.demoted if view else scene.demoted)
            brief += self._sheet_notes(scene.scored, layout) if scene.scored else []
            room = max(self._console.height - 1, 1)
            shown = self._fitting(brief[::-1], room - len(foot), from_end=True)
            self._put([*shown, *foot][-room:])
            return
        if scene.scored:
            top = [layout.heading(), Text(), *layout.score_sheet(), Text()]
            bottom = foot
        else:
            top = [
                layout.heading(),
                *layout.scores(),
                *layout.table(view.seat if view else None),
            ]
            bottom = [*hand, *foot]
        # Leave a line for the prompt, and one for Enter to move to without scrolling the table.
        spare = min(self._console.height, 28) - 2 - len(top) - len(bottom)
        if view and spare > 2:
            bottom.insert(len(bottom) - len(foot), Text(_TIP.center(WIDTH), "dim"))
            spare -= 1
        if scene.scored:
            middle = self._fitting([*self._sheet_notes(scene.scored, layout), ""], spare)
        else:
            middle = self._fitting(self._log, spare, from_end=True)
            middle[:0] = [Text()] * (spare - len(middle))
        self._put([*top, *middle, *bottom])

    def _fitting(self, messages: Sequence[str], room: int, *, from_end: bool = False) -> list[Text]:
        """As many whole messages as there are lines for."""
        lines: list[Text] = []
        for message in reversed(messages) if from_end else messages:
            more = self._wrapped([message])
            if len(lines) + len(more) > room:
                break
            lines = more + lines if from_end else lines + more
        return lines

    def _sheet_notes(self, scored: events.HandScored, layout: Layout) -> Iterable[str]:
        """Most important first, since a big table may not leave room for all."""
        score, narrator = scored.score, self.narrator
        if type(self._shown[-1]) is events.MatchEnded:
            yield from narrator.tell(self._shown[-1])
        yield from narrator.verdict(score)
        yield from narrator.hand_summary(scored)
        for line in score.lines:
            if line.kind in ("contract", "back-to-zero"):
                yield f"{line.points:+} is for {line_words(line, score, narrator.rules)}."
        alike: dict[Firing, list[int]] = {}
        for firing in score.firings:
            alike.setdefault(firing._replace(side=0), []).append(firing.side)
        for firing, sides in alike.items():
            yield firing_sentence(firing, ", ".join(map(narrator.side, sides)))
        if faces := layout.faces():
            yield faces
        names, trick = self.match.seats.names, self._scene.trick
        cards = ", ".join(f"{names[seat]} {self.card(card)}" for seat, card in trick.items())
        yield f"Last trick: {cards}."
        yield from narrator.tell(
            next(e for e in reversed(self._shown) if type(e) is events.TrickWon)
        )

    def _wrapped(self, lines: Iterable[str], style: str = "") -> list[Text]:
        texts = [Text(printable(line), style) for line in lines]
        width = max(min(WIDTH, self._console.width - 1), 10)
        return [part for text in texts for part in text.wrap(self._console, width)]

    def _put(self, lines: Sequence[Text]) -> None:
        if self._console.legacy_windows:
            os.system(
                "cls"
            )  # Rich's own clear does nothing there, which would leave hands showing.
        with self._console:  # One write, so that nothing flickers.
            self._console.clear()
            for line in lines:
                line.rstrip()
                self._console.print(line, soft_wrap=True)
