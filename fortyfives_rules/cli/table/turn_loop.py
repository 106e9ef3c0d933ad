"""The turn loop: bots move, people are asked, and every move is saved before it is shown."""

from collections.abc import Sequence

import typer

from ...engine.events import Event, NewDeal
from ...engine.game import moves, rewound
from ...engine.view import View
from ...errors import FortyFivesError
from ...simulation.seating import take_turn
from ...words import capital
from .. import output
from .display import Display
from .match import Match
from .menus import Question, describe, question, read_answer, rob_warning
from .prompt_commands import Asides


class _QuitError(Exception):
    """Someone typed quit."""


class _UndoneError(Exception):
    """The game was wound back, so whatever was being asked or shown is void."""


class Sitting:
    def __init__(self, match: Match, display: Display) -> None:
        self.match, self.display = match, display
        # Nobody can stop between the moves of a match watched at full speed.
        self._saves_each_move = bool(match.seats.humans) or display.paced
        self._last_to_move: int | None = None

    def run(self) -> None:
        status = 0
        try:
            self.display.catch_up()
            for note in self.match.notes:
                self.display.notice(note)
            self._save()
            while self.match.game.outcome is None:
                try:
                    self._turn()
                except _UndoneError:
                    self._save()
        except (_QuitError, EOFError, KeyboardInterrupt) as stop:
            status = output.INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0
            if len(self.match.seats.humans) > 1:
                self.display.conceal()
        finally:
            if self.match.file and not self._saves_each_move:
                # An interruption can land in mid-move, so save only the moves that were completed.
                self.match.game = rewound(self.match.game, len(moves(self.match.game)))
                self.match.save()
        self._farewell()
        raise typer.Exit(status)

    def _turn(self) -> None:
        game, seat = self.match.game, self.match.game.turn
        bot = self.match.bots.get(seat)
        events = take_turn(game, bot) if bot else self._persons_turn(seat)
        new_deal = any(type(event) is NewDeal for event in events)
        if self._saves_each_move or new_deal:
            self._save()
        # Everyone gathers round for a score sheet, so the next hand begins with a hand-over too.
        if bot is None and len(self.match.seats.humans) > 1 and (game.turn != seat or new_deal):
            self.display.conceal()
        self._show(events)

    def _show(self, events: Sequence[Event]) -> None:
        for event in events:
            if self.display.show(event):
                self._converse(Question("", "Press Enter for the next hand: "), None)

    def _persons_turn(self, seat: int) -> list[Event]:
        game, names = self.match.game, self.match.seats.names
        if self.display.viewer != seat:
            text = f"Pass the keyboard to {names[seat]}. Everyone else, look away."
            self._converse(Question(text, f"{names[seat]}, press Enter to see your cards: "), None)
            self.display.reveal(seat)
        view = game.view(seat)
        asked, answer = question(view, names, self.display.card), None
        warned = None
        while True:
            reply = self._converse(asked, view, answer)
            try:
                action = warned if warned and reply.lower() in ("y", "yes") else None
                action = action or read_answer(reply, asked, view)
                warning = rob_warning(view, action) if action in view.legal_actions() else None
                if warning and action != warned:
                    warned = action
                    answer = (
                        f'{warning} Type "yes" to {describe(action, self.display.card)} anyway.'
                    )
                    continue
                events = game.apply(action)
            except FortyFivesError as error:
                answer, warned = f"{capital(str(error))}.", None
            else:
                self._last_to_move = seat
                return events

    def _converse(self, asked: Question, view: View | None, answer: str | None = None) -> str:
        """Ask until the reply is something other than an aside."""
        while True:
            reply = self.display.ask(asked, view, answer)
            if reply.lower() in ("quit", "exit"):
                raise _QuitError
            try:
                if reply.lower() == "undo":
                    answer = self._undo(view.seat if view else self._last_to_move)
                else:
                    answer = Asides(self.match, self.display, asked, view).answer(reply)
            except FortyFivesError as error:
                answer = f"{capital(str(error))}."
            if answer is None:
                return reply

    def _undo(self, seat: int | None) -> str:
        made = moves(self.match.game)
        own = [count for count, (mover, _) in enumerate(made) if mover == seat]
        if seat is None or not own:
            return "There is no move of yours to take back."
        self.match.game = rewound(self.match.game, own[-1])
        self.display.catch_up()
        self.display.notice(f"{self.match.seats.names[seat]} took back a move.")
        raise _UndoneError

    def _save(self) -> None:
        if news := self.match.save():
            self.display.notice(news)

    def _farewell(self) -> None:
        match, over = self.match, self.match.game.outcome is not None
        if match.fault:
            output.say(f"\nThe match could not be saved: {match.fault}.")
        elif match.file:
            path, program = output.as_typed(match.file.path), output.program()
            if over:
                output.say(f"To go through it: {program} replay {path}")
            else:
                where = "" if match.seats.humans else f" {path}"
                output.say(f"\nSaved in {path}\nTo carry on: {program} play --resume{where}")
        elif not over:
            output.say("\nStopped.")
