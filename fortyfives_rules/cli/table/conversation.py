"""The table in a terminal: showing what the controller gives, and reading what is typed."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from textwrap import fill

import typer

from ...bots import LEVELS, hints
from ...bots.readiness import expert_installed
from ...cards import Style
from ...config.reading.text import why_failed
from ...editor.answers import is_yes
from ...engine.game import Game
from ...engine.notation import read_held, spelt_out
from ...english import rulebook
from ...english.looking_up import asked_about, ranking, word_or_rule
from ...english.moves import about_card
from ...errors import FortyFivesError, UnreadableError
from ...lessons.course import introductions
from ...prompts import Prompt
from ...records.seats import HUMAN
from ...table import sheets
from ...table.match_files import file_of, move_match
from ...table.move_prompt import MovePrompt
from ...table.table_prompts import Command, PromptId
from ...words import as_sentence, fold
from .. import output
from ..options import COMPILING
from ..score_sheet import match_sheet_lines
from .display import Display
from .menus import MOVES_HELP, Question, question, read_answer

HELP = f"""\
{MOVES_HELP}
Enter      takes the suggestion, where the question offers one

hint       a good move, why, and your chance of the match
why CARD   whether a card may be played, and how it ranks
undo       take back your last move
last       every trick of this hand
score      the score sheet, hand by hand, and the tricks so far
rank       how the cards rank; rank SUIT, if that suit were trump
rules      this table's complete rules
review     once a match is over, where it was won and lost
save       where the match is saved; save FILE moves it there
help       this list; help WORD, like help trump, explains a word or a rule
quit       stop, and see the command that carries on"""


class QuitError(Exception):
    """Someone typed quit."""


class _UndoError(Exception):
    """Someone typed undo, so whatever was being asked is void."""


class Conversation:
    """Puts each of the controller's prompts to the people at the keyboard, match after match."""

    def __init__(self, display: Display) -> None:
        self.display, self.table, self.match = display, display.table, display.table.match
        self._game_shown: Game | None = None
        self._news_told = 0

    def run(self) -> None:
        """Play until someone stops, or nobody wants another match."""
        status = 0
        try:
            self._play()
        except (QuitError, EOFError, KeyboardInterrupt) as stop:
            status = output.INTERRUPTED if isinstance(stop, KeyboardInterrupt) else 0
        finally:
            self.match.close()
            if len(self.match.seats.humans) > 1 and self.display.seat is not None:
                self.display.conceal()
        self._farewell()
        if status:
            raise typer.Exit(status)

    def _play(self) -> None:
        table = self.table
        while True:
            self._show()
            if job := table.bot_job():
                table.finish_bot_job(job, job.run())
                continue
            seat = table.seat_to_ask
            with suppress(_UndoError):
                self._put(table.prompt(seat), seat)

    def _show(self) -> None:
        table, match, display = self.table, self.match, self.display
        if display.seat is not None and display.seat != table.seat_in_sight:
            display.conceal()
        if table.seat_in_sight is not None and display.seat is None:
            display.reveal(table.seat_in_sight)
        if self._game_shown is not match.game:  # The start, an undo or a new match.
            self._game_shown = match.game
            display.catch_up()
        for number in range(self._news_told, len(match.news)):
            failed = number == match.news_of_fault
            advice = ' "save FILE" saves it somewhere else.' if failed else ""
            display.notice(match.news[number] + advice)
        self._news_told = len(match.news)
        while shown := table.show_next():
            display.show(shown.by_seat[display.seat], shown.pause)

    def _put(self, prompt: Prompt, seat: int | None) -> None:
        """Ask, and send the answer."""
        if isinstance(prompt, MovePrompt):
            self._ask_for_a_move(prompt, seat)
            return
        if not prompt.options:  # A watched match is over.
            raise QuitError
        option = prompt.options[0]
        name = "" if seat is None else self.match.seats.names[seat]
        match prompt.id:
            case PromptId.HAND_OVER:
                self._converse(Question(prompt.text, f"{name}, press Enter to see your cards: "))
            case PromptId.NEXT_HAND if self.display.clears_between_hands:
                self._converse(Question("", "Press Enter for the next hand: "))
            case PromptId.NEXT_MATCH if seat is not None:
                self._converse(Question("", "Press Enter for the next match: "))
            case PromptId.UNDO:
                how = 'Type "yes", or press Enter to let the move stand.'
                if not self._agrees(f"{prompt.text} {name}, do you allow it? {how}"):
                    option = prompt.options[1]
            case PromptId.ANOTHER_MATCH:
                offer = 'Type "review" to see where it was won and lost. '
                text = 'Another match? Type "yes", or press Enter to stop.'
                if not self._agrees(offer + text if expert_installed() else text):
                    raise QuitError
                self._farewell()
        self.table.send(seat, option.command)

    def _ask_for_a_move(self, prompt: MovePrompt, seat: int | None) -> None:
        asked, answer = question(prompt), None
        confirming: dict[str, str] = {}  # After a warning, the command for a yes or the same move.
        while True:
            reply = self._converse(asked, answer)
            try:
                move = confirming.get(reply.lower()) or str(read_answer(reply, prompt))
                warning = self.table.send(seat, confirming.get(move, move))
            except FortyFivesError as error:
                answer, confirming = as_sentence(error), {}
                continue
            if warning is None:
                return
            [anyway] = warning.options
            answer = f'{warning.text} Type "yes" to {anyway.label} anyway.'
            confirming = dict.fromkeys(("y", "yes", move), anyway.command)

    def _agrees(self, text: str) -> bool:
        answer = None
        while reply := self._converse(Question(text), answer):
            try:
                return is_yes(reply)
            except UnreadableError as mistake:
                if not sys.stdin.isatty():
                    break  # A script's moves to spare are no answer.
                answer = f"Please {mistake}."
        return False

    def _converse(self, asked: Question, answer: str | None = None) -> str:
        """Ask until the reply is something other than a word that works at any prompt."""
        seat = self.table.seat_to_ask
        while True:
            reply = self.display.ask(asked, self.table.view_to_move(seat), answer)
            if reply.lower() in ("quit", "exit"):
                raise QuitError
            try:
                if reply.lower() == "undo":
                    self.table.send(seat, Command.UNDO)
                    raise _UndoError
                answer = _Lookups(self.display, asked).answer(reply)
            except FortyFivesError as error:
                answer = as_sentence(error)
            if answer is None:
                return reply

    def _farewell(self) -> None:
        fault, file, over = self.match.saving.fault, file_of(self.match), self.match.series.is_over
        if fault:
            output.say(f"\nThe match could not be saved: {fault}.")
        elif file:
            # In full, so that the commands open this file from any folder, whatever is saved next.
            path, program = output.as_typed(file.path.resolve()), output.program()
            if over:
                output.say(f"Saved in {file.path}")
                output.say(f"To go through it: {program} replay {path}")
                if expert_installed():
                    output.say(f"To see where it was won and lost: {program} review {path}")
            else:
                output.say(f"\nSaved in {file.path}")
                output.say(f"To carry on: {program} play --resume {path}{self._own_bots()}")
        elif not over:
            output.say("\nStopped.")

    def _own_bots(self) -> str:
        """The option that names a person's own bots again, since a record imports no code."""
        played_by = self.match.seats.played_by
        if all(player == HUMAN or fold(player) in LEVELS for player in played_by):
            return ""
        return f" --bots {output.as_typed(','.join(played_by))}"


class GuidedHand(Conversation):
    """The lesson's one hand at the real table, with each decision explained as it first comes."""

    def __init__(self, display: Display) -> None:
        super().__init__(display)
        self.goes_on = False  # Whether the learner wants the rest of the lesson.
        self._explained: set[str] = set()

    def _put(self, prompt: Prompt, seat: int | None) -> None:
        if (view := self.table.view_to_move(seat)) is None:
            self._converse(Question("That was a whole hand. Press Enter to go on."))
            self.goes_on = True
            raise QuitError
        for id, paragraphs in introductions(view).items():
            if id not in self._explained:
                self._explained.add(id)
                text = "\n\n".join(fill(each, self.display.width()) for each in paragraphs)
                self.display.page(["", *text.splitlines()], then="go on")
        super()._put(prompt, seat)

    def _converse(self, asked: Question, answer: str | None = None) -> str:
        reply = super()._converse(asked, answer)
        if reply.lower() == "skip":
            self.goes_on = True
            raise QuitError
        return reply

    def _farewell(self) -> None:
        """The lesson has its own."""


class _Lookups:
    """The words that work at any prompt and make no move. Each is given what was typed after it."""

    def __init__(self, display: Display, asked: Question) -> None:
        self._display, self._asked, self._table = display, asked, display.table
        self._style, self._rules = display.style, display.table.match.game.rules

    def answer(self, reply: str) -> str | None:
        """The answer to show, or None if the reply is not one of these words."""
        if words := asked_about(reply):
            return self._help(words)
        word, _, rest = reply.partition(" ")
        lookups: dict[str, Callable[[str], str]] = {
            "hint": self._hint,
            "why": self._why,
            "last": self._last,
            "score": self._score,
            "scores": self._score,
            "rank": self._rank,
            "ranks": self._rank,
            "review": self._review,
            "rules": self._show_rules,
            "save": self._save,
            "help": self._help,
            "?": self._help,
        }
        lookup = lookups.get(word.lower())
        return lookup(rest.strip()) if lookup else None

    def _hint(self, _: str) -> str:
        job = self._table.hint_job(self._table.seat_to_ask)
        if hints.needs_compiling():
            output.say(COMPILING)
        news, hint = hints.warm_up(), job.run()
        return f"{hint.text} {news}" if news else hint.text

    def _why(self, text: str) -> str:
        if (view := self._table.view_to_move(self._display.seat)) is None:
            return "Ask about a card when it is your turn."
        if not text:
            raise UnreadableError("name the card to ask about, as in: why 5h")
        card = read_held(spelt_out(text, self._asked.choices), view.hand)
        return about_card(view, card, self._style)

    def _last(self, _: str) -> str:
        tricks = sheets.tricks(self._display.viewer)
        return self._page("\n".join(tricks)) if tricks else "No trick has been played yet."

    def _score(self, _: str) -> str:
        viewer, in_words = self._display.viewer, self._style is Style.WORDS
        sheet = match_sheet_lines(viewer, self._display.width(), in_words=in_words)
        scores = sheets.scores(viewer)
        return self._page("\n".join([*sheet, "", scores])) if sheet else scores

    def _rank(self, text: str) -> str:
        trump, demoted = self._table.ranking_in_force(self._display.seat)
        return self._page("\n".join(ranking(self._rules, self._style, text, trump, demoted)))

    def _review(self, _: str) -> str:
        self._table.match_to_review()
        from ...analysis.review_text import as_text
        from ..reviewing import review_progress

        with review_progress() as progress:
            review = self._table.review_job(progress).run()
        return self._page(as_text(review, self._style, self._display.width()))

    def _show_rules(self, _: str) -> str:
        return self._page(rulebook.as_text(self._rules, "", self._display.width(), self._style))

    def _save(self, text: str) -> str:
        match = self._table.match
        if text:
            try:
                move_match(match, Path(os.path.expanduser(text.strip("\"'"))))  # noqa: PTH111
            except (OSError, ValueError) as error:
                return f"The match could not be saved there: {why_failed(error)}."
        match.saving.save(match.text(), self._rules.name)
        if match.saving.store is None:
            return 'This is not being saved. "save FILE" saves it.'
        if match.saving.fault:
            return f'The match could not be saved: {match.saving.fault}. Try "save FILE".'
        return f"Saved, as it is after every move, in {match.saving.store.name}"

    def _help(self, words: str) -> str:
        if not words:
            return self._page(HELP.replace(" 5♥,", "") if self._style is Style.WORDS else HELP)
        for line in HELP.partition("\n\n")[2].splitlines():
            if line.split()[0] == words.lower():
                return " ".join(line.replace("  ", ": ", 1).split())
        try:
            lines = word_or_rule(self._rules, words)
        except UnreadableError as unknown:
            return f'{as_sentence(unknown)} Type "rules" to read them all.'
        return self._page("\n".join(fill(line, self._display.width()) for line in lines))

    def _page(self, text: str) -> str:
        self._display.page(text.splitlines())
        return ""
