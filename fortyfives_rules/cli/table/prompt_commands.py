"""What a player can ask for at any prompt, apart from undoing and quitting."""

import os
from pathlib import Path
from textwrap import fill

from ...bots import hints
from ...cards import Style
from ...config.reading.text import why_failed
from ...engine.notation import read_held, spelt_out
from ...engine.view import View
from ...english import rulebook
from ...english.looking_up import asked_about, ranking, word_or_rule
from ...english.moves import about_card
from ...errors import UnreadableError
from ...table import answers
from ...table.hint_text import hint_text
from ...words import capital
from .. import output
from ..options import COMPILING
from ..score_sheet import match_sheet_lines
from .display import Display
from .menus import MOVES_HELP, Question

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
save       where the match is saved; save FILE moves it there
help       this list; help WORD, like help trump, explains a word or a rule
quit       stop, and see the command that carries on"""


class PromptCommands:
    """Each takes what was typed after its word, and returns the answer."""

    def __init__(self, display: Display, asked: Question, view: View | None) -> None:
        self._display, self._asked, self._view = display, asked, view
        self._room, self._style = display.room, display.style
        self._rules = display.room.game.rules

    def answer(self, reply: str) -> str | None:
        """None if the reply is not a command."""
        if words := asked_about(reply):
            return self._help(words)
        word, _, rest = reply.partition(" ")
        commands = {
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
        command = commands.get(word.lower())
        return command(rest.strip()) if command else None

    def _hint(self, _: str) -> str:
        if self._view is None:
            return "There is no move to make just now."
        if hints.needs_compiling():
            output.say(COMPILING)
        news = hints.warm_up()
        hint = hint_text(self._room.hint(self._view.seat), self._style)
        return f"{hint} {news}" if news else hint

    def _why(self, text: str) -> str:
        if self._view is None:
            return "Ask about a card when it is your turn."
        if not text:
            raise UnreadableError("name the card to ask about, as in: why 5h")
        card = read_held(spelt_out(text, self._asked.choices), self._view.hand)
        return about_card(self._view, card, self._style)

    def _last(self, _: str) -> str:
        tricks = answers.tricks(self._display.viewer)
        return self._page("\n".join(tricks)) if tricks else "No trick has been played yet."

    def _score(self, _: str) -> str:
        viewer, in_words = self._display.viewer, self._style is Style.WORDS
        sheet = match_sheet_lines(viewer, self._display.width(), in_words=in_words)
        scores = answers.scores(viewer)
        return self._page("\n".join([*sheet, "", scores])) if sheet else scores

    def _rank(self, text: str) -> str:
        trump, demoted = (self._view.trump, self._view.demoted) if self._view else (None, None)
        return self._page("\n".join(ranking(self._rules, self._style, text, trump, demoted)))

    def _review(self, _: str) -> str:
        if self._room.game.outcome is None:
            return "A review shows every hand, so it waits until the match is over."
        from ...analysis.review_text import as_text
        from ..reviewing import reviewed

        return self._page(as_text(reviewed(self._room, None), self._style, self._display.width()))

    def _show_rules(self, _: str) -> str:
        return self._page(rulebook.as_text(self._rules, "", self._display.width(), self._style))

    def _save(self, text: str) -> str:
        saving, series = self._room.saving, self._room.series
        if text:
            try:
                saving.move_to(Path(os.path.expanduser(text.strip("\"'"))), series)  # noqa: PTH111
            except (OSError, ValueError) as error:
                return f"The match could not be saved there: {why_failed(error)}."
        saving.save(series)
        if saving.file is None:
            return 'This is not being saved. "save FILE" saves it.'
        if saving.fault:
            return f'The match could not be saved: {saving.fault}. Try "save FILE".'
        return f"Saved, as it is after every move, in {saving.file.path}"

    def _help(self, words: str) -> str:
        if not words:
            return self._page(HELP.replace(" 5♥,", "") if self._style is Style.WORDS else HELP)
        for line in HELP.partition("\n\n")[2].splitlines():
            if line.split()[0] == words.lower():
                return " ".join(line.replace("  ", ": ", 1).split())
        try:
            lines = word_or_rule(self._rules, words)
        except UnreadableError as unknown:
            return f'{capital(str(unknown))}. Type "rules" to read them all.'
        return self._page("\n".join(fill(line, self._display.width()) for line in lines))

    def _page(self, text: str) -> str:
        self._display.page(text.splitlines())
        return ""
