"""The match as lines of words: for screen readers, small windows, pipes and logs.

They are only ever added to, except that a shared terminal is erased as the keyboard changes hands.
"""

import sys
from collections.abc import Sequence

from ...cards import SUIT_NAMES, Style, in_words
from ...engine import events
from ...engine.game import Series
from ...engine.view import View
from ...english.narration import series_sentence
from ...table.captions import bids
from ...table.reactions import faces_in_words
from ...table.scene import sorted_hand
from ...table.viewer import Happening
from ...words import listed
from .. import output
from .display import Display, erase_screen_and_scrollback
from .menus import Question


class Transcript(Display):
    style = Style.WORDS
    clears_between_hands = False
    _introduced: Series | None = None

    def catch_up(self) -> None:
        game, seats = self.match.game, self.match.seats
        if self._introduced is not self.match.series:
            self._introduced = self.match.series
            sides = " against ".join(map(self.viewer.narrator.side, range(game.rules.sides)))
            # The seed would deal everyone's cards again, in another window.
            seed = f" Seed {game.seed}." if len(seats.humans) < 2 else ""
            output.say(f"{game.rules.name}: {sides}.{seed}")
            if seats.humans:
                output.say('Type "help" at any prompt for what you can do.')
        for happening in self.viewer.happenings:
            self._tell(happening)

    def show(self, happening: Happening, pause: float) -> None:
        self._tell(happening)
        if moods := happening.moods:
            output.say(f"Round the table, {faces_in_words(moods, self.match.seats.names)}.")
        if self.pace:
            sys.stdout.flush()
            self.pause(pause)

    def _tell(self, happening: Happening) -> None:
        kind = type(happening.event)
        if kind is events.NewDeal:
            output.say()
        # With several people, the lines stay on the screen for the next, so they hold no secrets.
        # And the hand is read out, sorted, with each question.
        aloud = len(self.match.seats.humans) != 1 or kind in (events.Dealt, events.Looked)
        for line in happening.told_aloud if aloud else happening.told:
            output.say(line)
        if kind is events.MatchEnded and self.match.game.rules.ending.first_to > 1:
            narrator = self.viewer.narrator
            output.say(series_sentence(self.match.series.wins, narrator.rules, narrator.side))

    def ask(self, question: Question, view: View | None, answer: str | None) -> str:
        self.clear_keyboard()
        if answer:
            output.say(answer)
        elif answer is None:
            if view and view.hand:
                self._read_hand(question, view)
            if question.text:
                output.say(question.text)
        seats = self.match.seats
        name = f"{seats.names[view.seat]} " if view and len(seats.humans) > 1 else ""
        return self.read_reply(name + question.prompt)

    def _read_hand(self, question: Question, view: View) -> None:
        hand = sorted_hand(view.rules, view.hand, view.trump, view.demoted)
        trumps = view.rules.trumps(view.trump) if view.trump else ()
        named = {
            card: (f"#{number} " if question.open_cards else "")
            + in_words(card)
            + (" (trump)" if card in trumps else "")
            for number, card in enumerate(hand, start=1)
        }
        if auction := bids(self.viewer.scene, self.match.seats.names, with_passes=False):
            output.say(f"{auction}.")
        trump = f"Trump is {SUIT_NAMES[view.trump]}. " if view.trump else ""
        output.say(f"{trump}Your hand: {', '.join(named.values())}.")
        if 0 < len(question.open_cards) < len(hand) and question.is_play:
            legal = [in_words(card) for card in hand if card in question.open_cards]
            output.say(f"You may play: {listed(legal, 'or')}.")

    def notice(self, text: str) -> None:
        output.say(text)

    def page(self, lines: Sequence[str], then: str = "go back") -> None:
        output.say("\n".join(lines))

    def conceal(self) -> None:
        if self.seat is not None and sys.stdout.isatty():
            erase_screen_and_scrollback()
        self.seat = None

    def reveal(self, seat: int) -> None:
        """Say again what this player needs, which was erased with the last one's cards."""
        self.seat = seat
        so_far, trick = self.viewer.happenings, self.match.game.view(seat).trick
        recap = [it for it in so_far if type(it.event) is events.AuctionWon]
        recap = recap or [it for it in so_far if type(it.event) is events.Called]
        recap += [
            it for it in so_far if type(it.event) in (events.PartnerCalled, events.PartnerShown)
        ]
        recap += [it for it in so_far if type(it.event) is events.Played and it.event.card in trick]
        for happening in recap:
            self._tell(happening)
