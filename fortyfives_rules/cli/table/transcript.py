"""The match as lines of words that are only ever added to: for screen readers, pipes and logs."""

import shutil
import sys
from collections.abc import Sequence

from ...cards import SUIT_NAMES, in_words
from ...engine.events import AuctionWon, Called, Dealt, Event, NewDeal, Played, TrickWon
from ...engine.game import deals
from ...engine.view import View
from ...words import listed
from .. import output
from .display import Display
from .menus import Question, sorted_hand
from .reactions import ANGRY, LAUGHING, SAD

_FACES = {SAD: "looked sad", ANGRY: "looked angry", LAUGHING: "laughed"}


class Transcript(Display):
    card = staticmethod(in_words)
    _begun = False

    def catch_up(self) -> None:
        game, seats = self.match.game, self.match.seats
        if not self._begun:
            self._begun = True
            sides = " against ".join(map(self.narrator.side, range(game.rules.sides)))
            output.say(f"{game.rules.name}: {sides}. Seed {game.seed}.")
            if seats.humans:
                output.say('Type "help" at any prompt for what you can do.')
        for event in deals(game)[-1].events:
            self.reactions.to(event)
            self._tell(event)

    def show(self, event: Event) -> bool:
        if isinstance(event, Called | Played | TrickWon | NewDeal):
            sys.stdout.flush()
            self.pause(0 if getattr(event, "seat", None) in self.match.seats.humans else 0.5)
        self._tell(event)
        if moods := self.reactions.to(event):
            names = self.match.seats.names
            faces = listed(f"{names[seat]} {_FACES[mood]}" for seat, mood in moods.items())
            output.say(f"Round the table, {faces}.")
        return False

    def _tell(self, event: Event) -> None:
        if type(event) is NewDeal:
            output.say()
        elif type(event) is Dealt:
            event = event.seen_by(None)  # The hand is read out, sorted, with each question.
        # With several people, the lines stay on the screen for the next, so they hold no secrets.
        alone = len(self.match.seats.humans) == 1
        for line in self.narrator.tell(event.seen_by(self.viewer if alone else None)):
            output.say(line)

    def ask(self, question: Question, view: View | None, answer: str | None) -> str:
        self.clear_keyboard()
        if answer:
            output.say(answer)
        elif answer is None:
            if view and view.hand:
                self._read_hand(question, view)
            output.say(question.text)
        name = (
            f"{self.match.seats.names[view.seat]} "
            if view and len(self.match.seats.humans) > 1
            else ""
        )
        return self.read_reply(name + question.prompt)

    def _read_hand(self, question: Question, view: View) -> None:
        hand = sorted_hand(view.rules, view.hand, view.trump, view.demoted)
        trumps = view.rules.trumps(view.trump) if view.trump else ()
        named = {
            card: f"#{number} " * bool(question.open_cards)
            + in_words(card)
            + " (trump)" * (card in trumps)
            for number, card in enumerate(hand, start=1)
        }
        trump = f"Trump is {SUIT_NAMES[view.trump]}. " if view.trump else ""
        output.say(f"{trump}Your hand: {', '.join(named.values())}.")
        if 0 < len(question.open_cards) < len(hand):
            legal = [in_words(card) for card in hand if card in question.open_cards]
            output.say(f"You may play: {listed(legal, 'or')}.")

    def notice(self, text: str) -> None:
        output.say(text)

    def page(self, lines: Sequence[str]) -> None:
        output.say("\n".join(lines))

    def conceal(self) -> None:
        if self.viewer is not None and sys.stdout.isatty():
            print("\n" * shutil.get_terminal_size().lines)  # Nothing may be erased, so scroll.
        self.viewer = None

    def reveal(self, seat: int) -> None:
        """What this player needs has scrolled away with the last one's cards, so say it again."""
        self.viewer = seat
        events = deals(self.match.game)[-1].events
        recap: list[Event] = [event for event in events if type(event) is AuctionWon]
        recap = recap or [event for event in events if type(event) is Called]
        trick = self.match.game.view(seat).trick
        recap += [event for event in events if type(event) is Played and event.card in trick]
        for event in recap:
            self._tell(event)
