"""The `learn` command's lesson, as it is read and answered in a terminal."""

import re
import shutil
import sys
from collections.abc import Iterable

from ..cards import Card, Style
from ..engine.game import Series
from ..english.looking_up import asked_about, ranking, word_or_rule
from ..errors import FortyFivesError, UnreadableError
from ..lessons.controller import ANSWER, GIVE_UP, GO_ON, SKIP, Lesson, LessonPrompt
from ..lessons.first_hand import TUTOR, who_plays
from ..rules.ruleset import Rules
from ..table.controller import TableOptions
from ..table.match import LiveMatch
from ..table.seating import named_seats
from ..words import as_sentence
from . import keyboard, output
from .asking import tell
from .table.conversation import GuidedHand, QuitError
from .table.start import DisplayOptions

_MARGIN = 3  # Rows, for a heading and a prompt.
_QUESTION_ROWS = 6
_OPENING_ROWS = 2
_HELP = (
    'Name a card as 5h, five of hearts or #2. "rank" shows how the cards rank, "help WORD" '
    'explains a word, "hint" gives the answer, "skip" goes to the next part and "quit" stops.'
)
_HOW_TO_MOVE = 'Press Enter to take the advice, or type a move of your own. "undo" takes it back.'
_HOW_TO_RANK = 'At any question, "rank" or "rank hearts" shows the order of the cards.'
_STUMPED = re.compile(r"(?i)(?:hint|(?:i )?(?:don['’]?t|do not) know|(?:i )?give up|no idea)\W*")


class _SkipError(Exception):
    """The learner has had enough of this part."""


class Classroom:
    """The lesson of `learn`, part by part."""

    def __init__(self, rules: Rules, seed: int, shown: DisplayOptions) -> None:
        self._rules, self._shown = rules, shown
        self._style = Style.WORDS if shown.in_words else Style.SYMBOLS
        self._seats = named_seats(who_plays(rules))
        self._lesson = Lesson(rules, self._seats.names, self._style, seed)

    def run(self) -> None:
        lesson = self._lesson
        keyboard.edit_lines()
        tell(f'Learning {self._rules.name}. Type "skip" to leave out a part, or "quit" to stop.')
        try:
            rows = _OPENING_ROWS
            while (prompt := lesson.prompt).id != "end":
                try:
                    self._put(prompt, rows)
                except _SkipError:
                    lesson.send(SKIP)
                rows = 0
            output.say(f"\n{prompt.text}")
        except (QuitError, EOFError):
            output.say()
        for line in lesson.marks:
            tell(line)

    def _put(self, prompt: LessonPrompt, rows: int) -> None:
        if prompt.id == "question":
            self._ask(prompt)
            return
        if prompt.id == "marked":
            for line in (prompt.text, *prompt.explanation):
                tell(line)
        else:
            output.say(f"\n{prompt.heading}")
        if prompt.id == "read":
            self._read(prompt.paragraphs, rows)
        elif prompt.id == "hand":
            self._read([*prompt.paragraphs, _HOW_TO_MOVE])
            self._first_hand()
        elif prompt.id == "rule":
            self._tell([*prompt.paragraphs, _HOW_TO_RANK], _QUESTION_ROWS)
        self._lesson.send(GO_ON)

    def _read(self, paragraphs: Iterable[str], rows: int = 0) -> None:
        self._tell(paragraphs, rows=rows)
        self._wait()

    def _tell(self, paragraphs: Iterable[str], rows_to_follow: int = 0, rows: int = 0) -> None:
        """Print paragraphs under `rows` unread rows, and wait before any would scroll away."""
        room = shutil.get_terminal_size().lines - _MARGIN if sys.stdout.isatty() else sys.maxsize
        for text in map(output.wrapped, paragraphs):
            needed = len(text.splitlines()) + 1
            if rows and rows + needed > room:
                self._wait()
                rows = 0
            output.say(f"\n{text}")
            rows += needed
        if rows and rows + rows_to_follow > room:
            self._wait()

    def _wait(self) -> None:
        output.say()
        self._reply("Press Enter to go on: ")

    def _first_hand(self) -> None:
        match = LiveMatch(Series(self._lesson.first_hand()), self._seats)
        hand = GuidedHand(self._shown.display(match, TableOptions(tutor=TUTOR)))
        hand.run()
        if not hand.goes_on:
            raise QuitError

    def _ask(self, prompt: LessonPrompt) -> None:
        output.say(f"\n{prompt.count}")
        for line in prompt.position:
            tell(line)
        if prompt.cards:
            gap = ", " if self._style is Style.WORDS else "   "
            cards = (self._style.card(Card(card)) for card in prompt.cards)
            tell(f"{prompt.cards_are}: {gap.join(f'#{n} {it}' for n, it in enumerate(cards, 1))}")
        tell(prompt.text + (' Name every one, or type "all".' if prompt.takes_several else ""))
        while True:
            reply = self._reply("> ", prompt.trump)
            try:
                self._lesson.send(GIVE_UP if _STUMPED.fullmatch(reply) else f"{ANSWER} {reply}")
            except UnreadableError as mistake:
                tell(f'{as_sentence(mistake)} If you are stuck, type "hint".')
            else:
                return

    def _reply(self, prompt: str, trump: str | None = None) -> str:
        """Ask until the reply is something other than a command."""
        while True:
            keyboard.forget_early_keys()
            reply = keyboard.read_line(prompt)
            word, _, rest = reply.lower().partition(" ")
            try:
                match word:
                    case "quit" | "exit":
                        raise QuitError
                    case "skip":
                        raise _SkipError
                    case "rank" | "ranks":
                        lines = ranking(self._rules, self._style, rest.strip(), trump)
                    case "help" | "?":
                        lines = word_or_rule(self._rules, rest) if rest else [_HELP]
                    case _ if words := asked_about(reply):
                        lines = word_or_rule(self._rules, words)
                    case _:
                        return reply
            except FortyFivesError as mistake:
                lines = [as_sentence(mistake)]
            for line in lines:
                tell(line)
