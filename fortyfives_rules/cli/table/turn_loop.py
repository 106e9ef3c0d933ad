import sys

import typer

from ...bots import LEVELS
from ...bots.readiness import expert_installed
from ...editor.answers import is_yes
from ...engine.game import deals
from ...engine.view import View
from ...english.moves import describe, rob_warning
from ...errors import FortyFivesError, UnreadableError
from ...records.seats import HUMAN
from ...table.move_prompt import MovePrompt, move_prompt
from ...table.room import Room
from ...words import capital, fold
from .. import output
from .display import Display
from .menus import Question, question, read_answer
from .prompt_commands import PromptCommands


class QuitError(Exception):
    """Someone typed quit."""


class _UndoneError(Exception):
    """The game was wound back, so whatever was being asked or shown is void."""


class TurnLoop:
    def __init__(self, room: Room, display: Display) -> None:
        self.room, self.display = room, display
        self._last_to_move: int | None = None
        self._again = False

    def run(self) -> bool:
        """Play to the end, or until someone stops. True if another match is wanted."""
        status = 0
        try:
            self._play()
        except (QuitError, EOFError, KeyboardInterrupt) as stop:
            status = output.INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0
        finally:
            self.room.close()
            if len(self.room.seats.humans) > 1 and self.display.viewer.seat is not None:
                self.display.conceal()
        self._farewell()
        if status:
            raise typer.Exit(status)
        return self._again

    def _play(self) -> None:
        self._catch_up()
        while True:
            try:
                if self._is_over():
                    self._at_the_end()
                    return
                if self.room.game.outcome is None:
                    self._turn()
                    self._show()
                else:
                    self._next_match()
            except _UndoneError:
                self._catch_up()

    def _is_over(self) -> bool:
        return self.room.series.is_over

    def _at_the_end(self) -> None:
        if self.room.seats.humans:
            offer = 'Type "review" to see where it was won and lost. ' * expert_installed()
            self._again = self._agrees(f'{offer}Another match? Type "yes", or press Enter to stop.')

    def _agrees(self, text: str) -> bool:
        answer = None
        while reply := self._converse(Question(text), None, answer):
            try:
                return is_yes(reply)
            except UnreadableError as mistake:
                if not sys.stdin.isatty():
                    break  # A script's moves to spare are no answer.
                answer = f"Please {mistake}."
        return False

    def _catch_up(self) -> None:
        self.display.catch_up()
        self._tell_news()

    def _tell_news(self) -> None:
        for news in self.display.viewer.news():
            failed = (fault := self.room.saving.fault) and fault in news
            self.display.notice(f'{news} "save FILE" saves it somewhere else.' if failed else news)

    def _next_match(self) -> None:
        if self.room.seats.humans:
            self._converse(Question("", "Press Enter for the next match: "), None)
        else:
            self.display.pause(4)
        self.room.next_match()
        self._catch_up()

    def _turn(self) -> None:
        room, game = self.room, self.room.game
        if turn := room.bots_turn():
            room.move_bot(turn, turn.think())
            return
        seat, deal = game.turn, deals(game)[-1]
        self._persons_turn(seat)
        # Everyone gathers round for a score sheet, so the next hand begins with a hand-over too.
        same_hand = game.outcome is None and deals(game)[-1] is deal
        plays_on = same_hand and game.turn == seat and not room.bots_turn()
        if len(room.seats.humans) > 1 and not plays_on:
            self.display.conceal()

    def _show(self) -> None:
        self._tell_news()
        while happening := self.display.viewer.next():
            if self.display.show(happening):
                self._converse(Question("", "Press Enter for the next hand: "), None)

    def _persons_turn(self, seat: int) -> None:
        names, style = self.room.seats.names, self.display.style
        if self.display.viewer.seat != seat:
            text = f"Pass the keyboard to {names[seat]}. Everyone else, look away."
            self._converse(Question(text, f"{names[seat]}, press Enter to see your cards: "), None)
            self.display.reveal(seat)
        view = self.room.game.view(seat)
        prompt = self._prompt(view)
        asked, answer = question(prompt), None
        warned = None
        while True:
            reply = self._converse(asked, view, answer)
            try:
                action = warned if warned and reply.lower() in ("y", "yes") else None
                action = action or read_answer(reply, prompt)
                warning = rob_warning(view, action) if action in view.legal_actions() else None
                if warning and action != warned:
                    warned = action
                    answer = f'{warning} Type "yes" to {describe(action, style)} anyway.'
                    continue
                self.room.move(seat, action)
            except FortyFivesError as error:
                answer, warned = f"{capital(str(error))}.", None
            else:
                self._last_to_move = seat
                return

    def _prompt(self, view: View) -> MovePrompt:
        return move_prompt(view, self.room.seats.names, self.display.style)

    def _converse(self, asked: Question, view: View | None, answer: str | None = None) -> str:
        """Ask until the reply is something other than a command."""
        while True:
            reply = self.display.ask(asked, view, answer)
            if reply.lower() in ("quit", "exit"):
                raise QuitError
            try:
                if reply.lower() == "undo":
                    self.room.undo(view.seat if view else self._last_to_move)
                    raise _UndoneError
                answer = PromptCommands(self.display, asked, view).answer(reply)
            except FortyFivesError as error:
                answer = f"{capital(str(error))}."
            if answer is None:
                return reply

    def _farewell(self) -> None:
        saving, over = self.room.saving, self.room.series.is_over
        if saving.fault:
            output.say(f"\nThe match could not be saved: {saving.fault}.")
        elif saving.file:
            # In full, so that the commands open this file from any folder, whatever is saved next.
            path, program = output.as_typed(saving.file.path.resolve()), output.program()
            if over:
                output.say(f"Saved in {saving.file.path}")
                output.say(f"To go through it: {program} replay {path}")
                if expert_installed():
                    output.say(f"To see where it was won and lost: {program} review {path}")
            else:
                output.say(f"\nSaved in {saving.file.path}")
                output.say(f"To carry on: {program} play --resume {path}{self._own_bots()}")
        elif not over:
            output.say("\nStopped.")

    def _own_bots(self) -> str:
        """The option that names a person's own bots again, since a record imports no code."""
        played_by = self.room.seats.played_by
        if all(player == HUMAN or fold(player) in LEVELS for player in played_by):
            return ""
        return f" --bots {output.as_typed(','.join(played_by))}"
