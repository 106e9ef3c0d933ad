"""The one controller of a table, which the terminal, the lesson and the browser all drive.

A client goes round these steps:

1. `show_next` until it gives None, drawing each step and waiting out its pause.
2. If `bot_job` gives a job, run it anywhere and hand the move to `finish_bot_job`.
3. Otherwise draw each seat's `prompt`, and `send` the command that a person picks.
"""

import secrets
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from ..bots import Bot, SeatedBot, hints
from ..bots.advice import advice
from ..bots.readiness import require_expert
from ..cards import Card, Style
from ..engine.actions import Action
from ..engine.game import Game, deals, moves
from ..engine.notation import read_move
from ..engine.pack import seeded_number
from ..engine.view import View
from ..english.moves import rob_warning
from ..errors import IllegalMoveError
from ..prompts import Job, Prompt
from ..records.seats import Seats
from . import table_prompts as prompts
from .match import LiveMatch
from .move_prompt import move_prompt
from .playback import FinishedMatch, Playback, ShownEvent
from .seating import USUAL_BOT, NotAllowedError, NotNowError, Person, Seating
from .table_prompts import Command, WordedHint

if TYPE_CHECKING:
    from ..analysis.review import Progress, Review

PATIENCE = 120  # Seconds. A seat that holds the table up for longer counts as empty.
_LONGEST_MOVE = 400


def secret_seed() -> int:
    """A seed too long to be worked out from one's own cards, and as long as TOML allows."""
    return secrets.randbits(63)


@dataclass
class TableOptions:
    style: Style = Style.WORDS
    reactions: bool = True
    hints: bool = False  # Among several people. One alone may always ask.
    is_repeatable: bool = False  # Whether another match's seed follows from the last one's.
    tutor: Bot | None = None  # Suggests every move, with its reason.
    device: str = "keyboard"  # What people who share a screen pass round.


class Wait(NamedTuple):
    """One wait for a person's move. It outlasts any move that the table is not told of."""

    seat: int
    deal: int
    events: int


class _UndoRequest(NamedTuple):
    seat: int
    earlier: Game
    waiting_for: set[int]
    version: int  # It lapses if the match changes.


class TableController:
    """Decides who is asked what and when, and what each command does.

    With a `seating`, each person has a device of their own. Without one they share a screen, which
    may show only the cards of `seat_in_sight`, and puts its prompts to `seat_to_ask`.
    """

    def __init__(
        self, match: LiveMatch, options: TableOptions | None = None, seating: Seating | None = None
    ) -> None:
        self.match, self.options, self.seating = match, options or TableOptions(), seating
        self._undo: _UndoRequest | None = None
        self._handed_to: int | None = None  # Whoever has asked a shared screen for their cards.
        if seating:
            seating.open(match)
        self.playback = Playback(match, self.options.style, reactions=self.options.reactions)

    # The state

    @property
    def is_waiting(self) -> bool:
        """Whether the match is waiting for its seats to be taken."""
        return self.seating is not None and self.seating.is_waiting

    @property
    def turn(self) -> int | None:
        """Whose turn it is, once the table has been shown all that leads up to it."""
        game = self.match.game
        return None if self._is_held_up or self.playback.holds_trick or game.outcome else game.turn

    @property
    def wait(self) -> Wait | None:
        if (seat := self.turn) is None or self.match.bot_to_move():
            return None
        return Wait(seat, self.playback.deals_shown, len(self.playback.viewers[None].happenings))

    @property
    def allows_hints(self) -> bool:
        return self.options.hints or len(self._humans) == 1

    @property
    def seat_in_sight(self) -> int | None:
        return self._humans[0] if len(self._humans) == 1 else self._handed_to

    @property
    def seat_to_ask(self) -> int | None:
        if undo := self._open_undo:
            return min(undo.waiting_for)
        return self.turn if self.turn in self._humans else next(iter(self._humans), None)

    def view_to_move(self, seat: int | None) -> View | None:
        """The seat's view, if it is being asked for a move."""
        if seat is None or not self._is_to_move(seat) or self._needs_hand_over(seat):
            return None
        return self.match.game.view(seat)

    def ranking_in_force(self, seat: int | None) -> tuple[str | None, Card | None]:
        """The trump suit and any demoted ace, as far as this seat knows them."""
        if self.is_waiting:
            return None, None
        known = self.view_to_move(seat) or self.playback.viewers[seat].scene
        return known.trump, known.demoted

    def prompt(
        self, seat: int | None, *, is_manager: bool = False, away: Collection[int] = ()
    ) -> Prompt:
        """What a person's seat is asked, or with None an onlooker."""
        match, names = self.match, self.match.seats.names
        if undo := self._open_undo:
            return prompts.undo_prompt(seat, undo.seat, undo.waiting_for, names)
        if not self.is_waiting and (result := self.playback.result_for(seat)):
            if not self.playback.is_over:
                number, may_answer = result.hand_number, seat is not None
                return prompts.next_hand_prompt(result.headline, number, may_answer=may_answer)
            return prompts.next_match_prompt(
                result.headline,
                series_is_over=match.series.is_over,
                may_answer=self._may_go_on(seat, is_manager) and self._has_a_next_match,
            )
        if view := self.view_to_move(seat):
            tutor = self.options.tutor
            advised = advice(view, tutor.choose(view)) if tutor else None
            return move_prompt(view, names, self.options.style, advised)
        if seat is not None and self._is_to_move(seat):
            return prompts.hand_over_prompt(names[seat], self.options.device)
        if (turn := self.turn) is None or turn == seat or turn not in self._humans:
            return prompts.wait_prompt()
        is_free = self.seating is not None and turn in self.seating.free_seats
        return prompts.wait_prompt(names[turn], is_away=turn in away, is_free=is_free)

    def show_next(self) -> ShownEvent | None:
        """The next event, if there is one that the table is ready to be shown."""
        return None if self.is_waiting else self.playback.show_next()

    # Commands

    def send(
        self,
        seat: int | None,
        command: str,
        *,
        version: int | None = None,
        is_manager: bool = False,
    ) -> Prompt | None:
        """Carry out a command that was chosen at this `version` of the match, or say why not.

        A move that deserves a second thought is not made, and its warning is returned.
        """
        word, _, rest = command.partition(" ")
        if word != Command.NEXT_MATCH or not self._may_go_on(seat, is_manager):
            self._must_be_playing(seat)
        if word != Command.NEXT_HAND:  # Others may have played on while a result was being read.
            self.check(version)
        warning = None
        if word == Command.NEXT_MATCH:
            self._next_match()
        elif seat is not None:
            warning = self._obey(seat, word, rest)
        self._follow()
        return warning

    def check(self, version: int | None) -> None:
        """Refuse a command or a job's result that was meant for an earlier state."""
        if version not in (None, self.match.version):
            raise IllegalMoveError("the game has moved on since that was chosen")

    def set_hints(self, allowed: bool) -> None:
        if allowed != self.options.hints and len(self._humans) > 1:
            self.match.news.append(f"Hints are now {'allowed' if allowed else 'off'}.")
        self.options.hints = allowed

    # Seats, where each person has a device

    def sit(self, person: Person, seat: int, name: str) -> None:
        assert self.seating is not None
        if news := self.seating.sit(person, seat, name):
            self.match.news.append(news)
        self._reseat(self.seating.seats)

    def move_seat(self, old_device: str, new_device: str) -> None:
        assert self.seating is not None
        self.seating.move_seat(old_device, new_device)
        self._follow()

    def empty_seats(self, away: Collection[int], waited: float) -> list[int]:
        """The seats that may be given away, when nothing has happened for `waited` seconds."""
        assert self.seating is not None
        too_slow = (self.turn, *self.playback.unread) if waited > PATIENCE else ()
        return [
            seat
            for seat, holder in enumerate(self.seating.holders)
            if not holder or self.is_waiting or seat in too_slow or seat in away
        ]

    def give_away(
        self, manager: Person, seats: Sequence[int], player: str, empty: Collection[int]
    ) -> None:
        """Give one's own seat, or any of the `empty_seats`, to a bot or to the next person."""
        assert self.seating is not None
        self.seating.must_be_manager(manager)
        for seat in seats:
            if seat not in empty and seat != self.seating.seat_of(manager.device):
                raise NotNowError(f"{self.match.seats.names[seat]} is still at the table")
        self.seating.give_away(manager, seats, player)
        self._reseat(self.seating.seats)

    def stand_in(self) -> None:
        """Have a bot make one move for the person whose time has run out."""
        if (wait := self.wait) is None:
            return
        match, bot = self.match, SeatedBot(USUAL_BOT, self.match.seed, wait.seat)
        while self.wait == wait:
            bot.make(bot.choose(match.game.view(wait.seat)), match.apply)
        name = match.seats.names[wait.seat]
        match.news.append(f"{name} ran out of time, so the computer made that move.")
        self._follow()

    # Slow work

    def bot_job(self) -> Job[Action] | None:
        """A bot's thinking, if it has the turn. It may begin during the last event's pause."""
        if self._is_held_up or (bot := self.match.bot_to_move()) is None:
            return None
        game = self.match.game
        return Job(self.match.version, partial(bot.choose, game.view(game.turn)))

    def finish_bot_job(self, job: Job[Action], action: Action) -> None:
        """Make the bot's move, unless the table has moved on or someone has asked for an undo."""
        is_wanted = job.version == self.match.version and not self._is_held_up
        if is_wanted and (bot := self.match.bot_to_move()):
            bot.make(action, self.match.apply)
            self._follow()

    def hint_job(self, seat: int | None) -> Job[WordedHint]:
        """The search for a hint. `check` its version before showing what it finds."""
        self._must_be_playing(seat)
        if not self.allows_hints:
            raise NotAllowedError("hints are off at this table")
        if (view := self.view_to_move(seat)) is None:
            raise IllegalMoveError("ask for a hint when it is your turn")
        style, tutor = self.options.style, self.options.tutor

        def run() -> WordedHint:
            hint = hints.rough_hint(view, tutor.choose(view)) if tutor else hints.hint(view)
            return prompts.worded_hint(hint, style)

        return Job(self.match.version, run)

    def review_job(self, progress: Callable[["Progress"], None]) -> Job["Review"]:
        """The review of the last match to end here, which stands until another does."""
        finished = self.match_to_review()

        def run() -> "Review":
            from ..analysis.review import review  # Most sittings never need it.

            require_expert()
            return review(finished.series, finished.seats, progress=progress)

        return Job(finished.version, run)

    def match_to_review(self) -> FinishedMatch:
        if self.playback.finished is None:
            raise NotNowError("a review shows every hand, so it waits until the match is over")
        return self.playback.finished

    # How it is decided

    @property
    def _humans(self) -> list[int]:
        return self.match.seats.humans

    @property
    def _open_undo(self) -> _UndoRequest | None:
        return self._undo if self._undo and self._undo.version == self.match.version else None

    @property
    def _is_held_up(self) -> bool:
        return self.playback.is_behind or self._open_undo is not None or self.is_waiting

    @property
    def _has_a_next_match(self) -> bool:
        return self.playback.is_over and (bool(self._humans) or not self.match.series.is_over)

    def _may_go_on(self, seat: int | None, is_manager: bool) -> bool:
        return seat is not None or is_manager or self.seating is None

    def _is_to_move(self, seat: int) -> bool:
        return (
            seat == self.turn and seat not in self.playback.unread and not self.match.bot_to_move()
        )

    def _needs_hand_over(self, seat: int) -> bool:
        return self.seating is None and seat != self.seat_in_sight

    def _must_be_playing(self, seat: int | None) -> None:
        if seat not in self._humans:
            raise NotAllowedError("you have no seat at this table")
        if self.is_waiting:
            raise NotNowError("the match begins when every seat is taken")

    def _obey(self, seat: int, word: str, rest: str) -> Prompt | None:
        match word:
            case Command.UNDO:
                self._ask_for_undo(seat)
            case Command.ALLOW_UNDO | Command.REFUSE_UNDO:
                self._answer_undo(seat, agrees=word == Command.ALLOW_UNDO)
            case Command.NEXT_HAND:
                self.playback.read_result({seat} if self.seating else {*self._humans}, rest)
            case Command.SHOW_CARDS:
                if not self._is_to_move(seat):
                    raise IllegalMoveError("it is not your turn")
                self._handed_to = seat
            case Command.ANYWAY:
                return self._move(seat, rest, is_sure=True)
            case _:
                return self._move(seat, f"{word} {rest}".strip(), is_sure=False)
        return None

    def _move(self, seat: int, text: str, *, is_sure: bool) -> Prompt | None:
        if (view := self.view_to_move(seat)) is None:
            raise IllegalMoveError("it is not your turn")
        legal, game = view.legal_actions(), self.match.game
        action = read_move(text[:_LONGEST_MOVE], view.phase, view.hand, legal)
        if not is_sure and action in legal and (warning := rob_warning(view, action)):
            return prompts.warning_prompt(warning, action, self.options.style)
        deal = deals(game)[-1]
        self.match.apply(action)
        # Everyone gathers round for a score sheet, so the next hand begins with a hand-over too.
        same_hand = game.outcome is None and deals(game)[-1] is deal
        if not same_hand or game.turn != seat or self.match.bot_to_move():
            self._handed_to = None
        return None

    def _ask_for_undo(self, seat: int) -> None:
        game = self.match.game
        if game.outcome:
            raise IllegalMoveError("the match is over, and a finished match stands")
        if self._open_undo:
            return
        if self._needs_hand_over(seat):  # The screen is still with whoever moved last.
            seat = next((it for it, _ in reversed(moves(game)) if it in self._humans), seat)
        earlier = self.match.before_last_move(seat)
        self._undo = _UndoRequest(seat, earlier, set(self._humans), self.match.version)
        self._handed_to = None
        self._answer_undo(seat, agrees=True)

    def _answer_undo(self, seat: int, *, agrees: bool) -> None:
        match, names = self.match, self.match.seats.names
        if (undo := self._open_undo) is None:
            return
        undo.waiting_for.discard(seat)
        if not agrees:
            self._undo = None
            match.news.append(f"{names[seat]} let the move stand.")
        elif not undo.waiting_for:
            match.news.append(f"{names[undo.seat]} took back a move.")
            match.go_back_to(undo.earlier)
            if self.seating:
                self.seating.tell_of_undo(undo.seat)
            self.playback.start_again()

    def _next_match(self) -> None:
        match = self.match
        if not self._has_a_next_match:
            raise IllegalMoveError("there is no next match to begin")
        if not match.series.is_over:
            match.next_match()
        elif self.options.is_repeatable:
            match.another_series(seeded_number(match.game.seed, "another match"))
        else:
            match.another_series(secret_seed())
        self.playback.start_again()

    def _reseat(self, seats: Seats) -> None:
        if seats != self.match.seats:
            self.match.reseat(seats)
            self.playback.catch_up()
        self._follow()

    def _follow(self) -> None:
        if self.seating:
            self.seating.follow(self.match)
