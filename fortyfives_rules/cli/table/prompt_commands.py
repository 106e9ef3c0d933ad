"""What a player can ask for at any prompt, apart from undoing and quitting."""

import os
from pathlib import Path

from ...bots import hints
from ...cards import SUIT_NAMES, in_words, read_suit
from ...config.reading.text import why_failed
from ...engine.actions import Play
from ...engine.game import deals
from ...engine.notation import read_held
from ...engine.view import View, following
from ...english import rulebook
from ...english.narration import Narrator
from ...errors import UnreadableError
from ...words import capital, counted
from .. import output
from ..options import COMPILING
from .display import Display
from .match import Match
from .menus import Question, describe, expand

HELP = """\
A card     5h, 5♥, five of hearts, or its number in your hand, like #2
A bid      20, pass or hold; or its number in the menu, like #2
Discards   the cards to throw (2c 9d), keep and the cards to keep, or none
Robbing    rob and the card to discard; or just play a card, to decline
Dealing    the packets, like 3 2, where the dealer chooses
Enter      takes the suggestion, where the question offers one

hint       a good move, and why
why CARD   whether a card may be played, and how it ranks
undo       take back your last move
last       the last trick
score      the scores, and the tricks so far
rank       how the cards rank; rank SUIT, if that suit were trump
rules      this table's complete rules
save       where the match is saved; save FILE moves it there
help       this list
quit       stop; fortyfives play --resume carries on"""


class Asides:
    """Each takes what was typed after its word, and returns the answer."""

    def __init__(self, match: Match, display: Display, asked: Question, view: View | None) -> None:
        self._match, self._display, self._asked, self._view = match, display, asked, view
        self._rules = match.game.rules

    def answer(self, reply: str) -> str | None:
        """None if the reply is not an aside."""
        word, _, rest = reply.partition(" ")
        asides = {
            "hint": self._hint,
            "why": self._why,
            "last": self._last,
            "score": self._score,
            "scores": self._score,
            "rank": self._rank,
            "ranks": self._rank,
            "rules": self._show_rules,
            "save": self._save,
            "help": self._help,
            "?": self._help,
        }
        aside = asides.get(word.lower())
        return aside(rest.strip()) if aside else None

    def _hint(self, _: str) -> str:
        if self._view is None:
            return "There is no move to make just now."
        if hints.needs_compiling():
            output.say(COMPILING)
        news = hints.warm_up()
        action, reason = hints.hint(self._view)
        hint = f"Hint: {describe(action, self._display.card)}. {capital(reason)}."
        return f"{hint} {news}" if news else hint

    def _why(self, text: str) -> str:
        view = self._view
        if view is None:
            return "Ask about a card when it is your turn."
        if not text:
            raise UnreadableError("name the card to ask about, as in: why 5h")
        card = read_held(expand(text, self._asked), view.hand)
        name = self._display.card(card)
        if card not in self._rules.deck:
            return f"There is no {name} in this game."
        if view.trump is None:
            suits = [s for s in SUIT_NAMES if card in self._rules.trumps(s)]
            where = (
                "whatever is trump" if len(suits) > 1 else f"if {SUIT_NAMES[suits[0]]} are trump"
            )
            place = self._rules.trumps(suits[0]).index(card) + 1
            return f"The {name} is trump number {place} {where}."
        order = self._rules.following(view.trump, view.demoted).order
        suit = order.trumps if order.is_trump(card) else order.off_suits[card.suit]
        kind = "trumps" if order.is_trump(card) else SUIT_NAMES[card.suit]
        rank = f"The {name} ranks {suit.index(card) + 1} of {len(suit)} {kind}."
        if view.phase != "play" or card not in view.hand:
            return rank
        actions = view.legal_actions()
        if not any(type(action) is Play for action in actions):
            return f"{rank} You must rob before you play."
        why = following(view).why(card, view.hand, view.led)
        return f"{rank} You may{'' if Play(card) in actions else ' not'} play it: {why.text}."

    def _last(self, _: str) -> str:
        played = [deal for deal in deals(self._match.game) if deal.tricks]
        if not played:
            return "No trick has been played yet."
        names, card = self._match.seats.names, self._display.card
        narrator, trick = Narrator(self._rules, names, card), played[-1].tricks[-1]
        told = {e: narrator.tell(e) for e in played[-1].events}
        seats = self._rules.table.starting_with[trick.leader]
        cards = ", ".join(f"{names[s]} {card(c)}" for s, c in zip(seats, trick.cards, strict=True))
        return f"Last trick: {cards}. {told[trick][0]}"

    def _score(self, _: str) -> str:
        game, narrator, ending = self._match.game, self._display.narrator, self._rules.ending
        goal = counted(ending.hands, "hand") if ending.hands else f"to {ending.target}"
        text = f"Scores, playing {goal}: {narrator.scores(game.scores)}."
        if tricks := deals(game)[-1].tricks:
            sides = [trick.winner % self._rules.sides for trick in tricks]
            text += f" Tricks: {narrator.scores([*map(sides.count, range(self._rules.sides))])}."
        return text

    def _rank(self, text: str) -> str:
        rows, view = rulebook.ranking_rows(self._rules), self._view
        trump = read_suit(text) if text else view.trump if view else None
        if trump is None and self._display.card is in_words:
            return "There is no trump yet. Name a suit to suppose, as in: rank spades"
        if trump:
            order = self._rules.following(trump, view.demoted if view and not text else None).order
            suits = {capital(SUIT_NAMES[s]): cards for s, cards in order.off_suits.items() if cards}
            rows = {"Trumps": order.trumps, **suits}
        cards = self._display.narrator.cards
        return self._page(
            "\n".join(["Highest first:", *(f"{k}: {cards(v)}" for k, v in rows.items())])
        )

    def _show_rules(self, _: str) -> str:
        return self._page(rulebook.as_text(self._rules, "", output.width(), self._display.card))

    def _save(self, text: str) -> str:
        match = self._match
        if text:
            try:
                match.move_to(Path(os.path.expanduser(text.strip("\"'"))))  # noqa: PTH111
            except (OSError, ValueError) as error:
                return f"The match could not be saved there: {why_failed(error)}."
        match.save()
        if match.file is None or match.fault:
            return f'The match could not be saved: {match.fault}. Try "save FILE".'
        return f"Saved, as it is after every move, in {match.file.path}"

    def _help(self, _: str) -> str:
        return self._page(HELP.replace(" 5♥,", "") if self._display.card is in_words else HELP)

    def _page(self, text: str) -> str:
        self._display.page(text.splitlines())
        return ""
