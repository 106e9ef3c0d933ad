"""The `learn` command's lesson, as it is read and answered in a terminal."""

import re
import shutil
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from random import Random

from ..cards import Style
from ..engine.game import Series
from ..english.looking_up import asked_about, ranking, word_or_rule
from ..errors import FortyFivesError, UnreadableError
from ..lessons import course, drills
from ..lessons.drills import Drill, Practice
from ..lessons.first_hand import CLASSMATES, LEARNER, TUTOR, first_hand
from ..records.seats import HUMAN
from ..rules.ruleset import Rules
from ..table.controller import TableOptions
from ..table.match import LiveMatch
from ..table.seating import named_seats
from ..words import capital
from . import keyboard, output
from .asking import tell
from .table.conversation import GuidedHand, QuitError
from .table.start import DisplayOptions

_QUESTIONS = 5  # In each drill.
_MARGIN = 3  # Rows, for a heading and a prompt.
_QUESTION_ROWS = 6
_OPENING_ROWS = 2
_HELP = (
    'Name a card as 5h, five of hearts or #2. "rank" shows how the cards rank, "help WORD" '
    'explains a word, "hint" gives the answer, "skip" goes to the next part and "quit" stops.'
)
_STUMPED = re.compile(r"(?i)(?:hint|(?:i )?(?:don['’]?t|do not) know|(?:i )?give up|no idea)\W*")


class _SkipError(Exception):
    """The learner has had enough of this part."""


class Classroom:
    """The lesson of `learn`, part by part."""

    def __init__(self, rules: Rules, seed: int, shown: DisplayOptions) -> None:
        self._rules, self._seed, self._shown = rules, seed, shown
        self._style = Style.WORDS if shown.in_words else Style.SYMBOLS
        self._seats = named_seats(
            [HUMAN if seat == LEARNER else CLASSMATES for seat in range(rules.players)]
        )

    def run(self) -> None:
        rules, rng, style = self._rules, Random(self._seed), self._style
        tricks = partial(drills.trick_drills, rules, rng, style, _QUESTIONS)
        plays = partial(drills.play_drills, rules, rng, style, _QUESTIONS)
        scores = partial(drills.score_drills, rules, rng, style, _QUESTIONS, self._seats.names)
        parts: dict[str, Callable[[], str | None]] = {
            "The game": partial(self._read, course.the_game(rules), _OPENING_ROWS),
            "How the cards rank": partial(self._read, course.the_ranking(rules, style)),
            "A first hand": self._first_hand,
            "Who takes the trick": partial(self._drill, course.taking_tricks(rules), tricks),
            "What may be played": partial(self._drill, course.following_suit(rules), plays),
            "What a hand scores": partial(self._drill, course.scoring(rules), scores),
        }
        keyboard.edit_lines()
        tell(f'Learning {rules.name}. Type "skip" to leave out a part, or "quit" to stop.')
        marks = []
        try:
            for number, (title, teach) in enumerate(parts.items(), start=1):
                output.say(f"\nPart {number} of {len(parts)}: {title}")
                with suppress(_SkipError):
                    if mark := teach():
                        marks.append(f"{title}: {mark}")
            output.say("\nThat is the whole lesson.")
        except (QuitError, EOFError):
            output.say()
        for line in marks:
            tell(line)

    def _read(self, paragraphs: Iterable[str], rows: int = 0) -> None:
        self._tell(paragraphs, rows=rows)
        self._wait()

    def _tell(self, paragraphs: Iterable[str], rows_to_follow: int = 0, rows: int = 0) -> None:
        """Waits wherever going on would scroll away what has not been read, `rows` included."""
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
        self._read(
            [
                "Now play one hand with the computer. Each step is explained when you come to it, "
                "and a good move is offered with its reason.",
                'Press Enter to take the advice, or type a move of your own. "undo" takes it back.',
            ]
        )
        match = LiveMatch(Series(first_hand(self._rules, self._seed)), self._seats)
        hand = GuidedHand(self._shown.display(match, TableOptions(tutor=TUTOR.advise)))
        hand.run()
        if not hand.goes_on:
            raise QuitError

    def _drill(self, rule: list[str], setting: Callable[[], list[Drill]]) -> str:
        self._tell(rule, _QUESTION_ROWS)
        practice = Practice(setting())
        while not practice.is_over:
            drill, again = practice.drill, ", again" if practice.is_a_repeat else ""
            output.say(f"\nQuestion {practice.number} of {practice.total}{again}")
            for line in (*drill.position, drill.question):
                tell(line)
            tell(self._marked(practice))
            for line in drill.explanation:
                tell(line)
        return f"{practice.right_first_time} of {practice.total} right first time."

    def _marked(self, practice: Practice) -> str:
        while True:
            reply = self._reply("> ", practice.drill.trump)
            if _STUMPED.fullmatch(reply):
                practice.give_up()
                return "Here is the answer. This one will come again."
            try:
                is_right = practice.answer(reply)
            except UnreadableError as mistake:
                tell(f'{capital(str(mistake))}. If you are stuck, type "hint".')
            else:
                return "Right." if is_right else "Not quite. This one will come again."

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
                lines = [f"{capital(str(mistake))}."]
            for line in lines:
                tell(line)
