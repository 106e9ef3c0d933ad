from typing import NamedTuple

from ..bots import SeatedBot, hints
from ..engine.actions import Action, Decline, Play
from ..engine.game import Game, Series, deals, moves, rewound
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

    def __init__(self, series: Series, seats: Seats) -> None:
        self.series = series
        self.seats = seats
        self.saving = Saving(seats)
        self.saves_each_move = True  # Otherwise after each deal, and on closing.
        self.plays_forced_cards = False  # For people, without asking them.
        self.news: list[str] = []  # For everyone. It is only ever added to.
        self.version = 0  # Changes with the game, so that a late move can be told.
        self._bots = self._bots_for(seats)

    @property
    def game(self) -> Game:
        return self.series.game

    def reseat(self, seats: Seats) -> None:
        """Change names, or who plays a seat, in the middle of a match."""
        self._bots, self.seats = self._bots_for(seats), seats
        self.saving.reseat(seats)
        self._changed()

    def next_match(self) -> None:
        if self.game.outcome is None or self.series.is_over:
            raise IllegalMoveError("there is no next match to begin")
        self.series.next_match()
        self._changed()

    def move(self, seat: int, action: Action | str, *, version: int | None = None) -> None:
        """Make a person's move. `version` is the room's when they chose it."""
        if version not in (None, self.version):
            raise IllegalMoveError("the game has moved on since that was chosen")
        if seat in self._bots or (seat != self.game.turn and self.game.outcome is None):
            raise IllegalMoveError("it is not your turn")
        self._apply(action)

    def bots_turn(self) -> BotsTurn | None:
        bot = self._bots.get(self.game.turn) if self.game.outcome is None else None
        if bot is None and self._is_a_formality(self.game):
            bot = SeatedBot("standard", 0, self.game.turn)
        return BotsTurn(bot, self.game.view(self.game.turn), self.version) if bot else None

    def move_bot(self, turn: BotsTurn, action: Action) -> None:
        """Does nothing if the game has changed while the bot was thinking."""
        if turn.version == self.version:
            turn.bot.make(action, self._apply)

    def undo(self, seat: int | None) -> None:
        """Take back this seat's last move, and every move made since."""
        own = [count for count, (mover, _) in enumerate(moves(self.game)) if mover == seat]
        earlier = (rewound(self.game, count) for count in reversed(own))
        game = next((each for each in earlier if not self._is_a_formality(each)), None)
        if seat is None or game is None:
            raise IllegalMoveError("there is no move of yours to take back")
        self.series.games[-1] = game
        self.news.append(f"{self.seats.names[seat]} took back a move.")
        self._changed()

    def has_moved(self, seat: int) -> bool:
        return any(mover == seat for mover, _ in moves(self.game))

    def hint(self, seat: int) -> hints.Hint:
        view = self.game.view(seat)
        if not view.legal_actions():
            raise IllegalMoveError("there is no move to make just now")
        return hints.hint(view)

    def save(self) -> None:
        if news := self.saving.save(self.series):
            self.news.append(news)

    def close(self) -> None:
        if self.saving.file and not self.saves_each_move:
            # An interruption can land in mid-move, so save only the moves that were completed.
            self.series.games[-1] = rewound(self.game, len(moves(self.game)))
            self.save()
        self.saving.close()

    def _bots_for(self, seats: Seats) -> dict[int, SeatedBot]:
        return {
            seat: SeatedBot(name, self.series.games[0].seed, seat)
            for seat, name in enumerate(seats.played_by)
            if name != HUMAN
        }

    def _is_a_formality(self, game: Game) -> bool:
        """A move with no choice in it, which a person is spared if that tells nobody anything.

        Among several people, not being asked would show who has no ace, or only one card to play.
        """
        actions, alone = game.legal_actions(), len(self.seats.humans) == 1
        if self.plays_forced_cards and len(actions) == 1 and type(actions[0]) is Play:
            return alone or len(game.view(game.turn).hand) == 1
        return alone and actions == (Decline(),)

    def _changed(self) -> None:
        self.version += 1
        self.save()

    def _apply(self, action: Action | str) -> None:
        dealt = len(deals(self.game))
        self.game.apply(action)
        self.version += 1
        if self.saves_each_move or len(deals(self.game)) > dealt:
            self.save()
