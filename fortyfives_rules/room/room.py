from typing import NamedTuple

from ..bots import hints
from ..bots.advice import Advice
from ..bots.seating import SeatedBot
from ..engine.actions import Action
from ..engine.game import Game, deals, moves, rewound
from ..engine.view import View
from ..errors import IllegalMoveError
from ..records.seats import HUMAN, Seats
from .saving import Saving


class BotsTurn(NamedTuple):
    """Thinking needs nothing of the room, so a client may do it on another thread."""

    bot: SeatedBot
    view: View
    version: int

    def think(self) -> Action:
        return self.bot.choose(self.view)


class Room:
    """Clients make moves here, and follow what happens through a `Viewer` each."""

    def __init__(self, game: Game, seats: Seats) -> None:
        self.game = game
        self.seats = seats
        self.saving = Saving(seats)
        self.saves_each_move = True  # Otherwise after each deal, and on closing.
        self.news: list[str] = []  # For everyone. It is only ever added to.
        self.version = 0  # Changes with the game, so that a late move can be told.
        self._bots = {
            seat: SeatedBot(name, game.seed, seat)
            for seat, name in enumerate(seats.played_by)
            if name != HUMAN
        }

    def move(self, seat: int, action: Action | str, *, version: int | None = None) -> None:
        """Make a person's move. `version` is the room's when they chose it."""
        if version not in (None, self.version):
            raise IllegalMoveError("the game has moved on since that was chosen")
        if seat in self._bots or (seat != self.game.turn and self.game.outcome is None):
            raise IllegalMoveError("it is not your turn")
        self._apply(action)

    def bots_turn(self) -> BotsTurn | None:
        bot = self._bots.get(self.game.turn) if self.game.outcome is None else None
        return BotsTurn(bot, self.game.view(self.game.turn), self.version) if bot else None

    def move_bot(self, turn: BotsTurn, action: Action) -> None:
        """Does nothing if the game has changed while the bot was thinking."""
        if turn.version == self.version:
            turn.bot.make(action, self._apply)

    def undo(self, seat: int | None) -> None:
        """Take back this seat's last move, and every move made since."""
        own = [count for count, (mover, _) in enumerate(moves(self.game)) if mover == seat]
        if seat is None or not own:
            raise IllegalMoveError("there is no move of yours to take back")
        self.game = rewound(self.game, own[-1])
        self.version += 1
        self.news.append(f"{self.seats.names[seat]} took back a move.")
        self.save()

    def hint(self, seat: int) -> Advice:
        view = self.game.view(seat)
        if not view.legal_actions():
            raise IllegalMoveError("there is no move to make just now")
        return hints.hint(view)

    def save(self) -> None:
        if news := self.saving.save(self.game):
            self.news.append(news)

    def close(self) -> None:
        if self.saving.file and not self.saves_each_move:
            # An interruption can land in mid-move, so save only the moves that were completed.
            self.game = rewound(self.game, len(moves(self.game)))
            self.save()
        self.saving.close()

    def _apply(self, action: Action | str) -> None:
        dealt = len(deals(self.game))
        self.game.apply(action)
        self.version += 1
        if self.saves_each_move or len(deals(self.game)) > dealt:
            self.save()
