"""A match in play: its games, who plays each seat, and saving it after every change."""

from collections.abc import Callable

from ..bots import SeatedBot
from ..config.reading.text import why_failed
from ..engine.actions import Action, Decline, Play
from ..engine.game import Game, Series, deals, moves, next_dealer, rewound
from ..errors import IllegalMoveError, RecordError
from ..records.seats import HUMAN, Seats
from ..records.writing import RecordWriter
from ..storage.store import Store


class Autosave:
    """Keeps a match in a Store, if it has one. A failure is news, and never stops play.

    `new_store` gives an empty Store for a ruleset's name. It is wanted for another match, and when
    someone else edits the first Store, which is then given to `on_edited` and left as it is.
    """

    def __init__(
        self,
        store: Store | None = None,
        new_store: Callable[[str], Store] | None = None,
        on_edited: Callable[[Store], None] = lambda store: None,
    ) -> None:
        self.store = store
        self.fault: str | None = None  # Why the last save failed, if it did.
        self._new_store, self._on_edited = new_store, on_edited

    def save(self, text: str, ruleset_name: str) -> str | None:
        """Save, and return any news: that saving has just failed, works again, or has moved."""
        if (store := self.store) is None:
            return None
        was_failing = self.fault is not None
        try:
            if self._new_store and (store.is_changed or store.is_read_only):
                copy = self._new_store(ruleset_name)
                self.move_to(copy, text)
                self._on_edited(store)
                left = f"{store.name} has been edited or made read-only, so it is left as it is."
                return f"{left} The match is now saved in {copy.name}"
            store.save(text)
        except (OSError, RecordError) as error:
            self.fault = why_failed(error)
            news = f"The match could not be saved: {self.fault}. Any earlier save is kept"
            return None if was_failing else f"{news}, and play goes on."
        self.fault = None
        return "Saving works again." if was_failing else None

    def move_to(self, store: Store, text: str) -> None:
        """Save there from now on. If that fails, raise and carry on as before."""
        try:
            store.save(text)
        except (OSError, RecordError):
            store.close()
            raise
        self._replace_store(store)

    def start_another(self, ruleset_name: str) -> None:
        self._replace_store(self._new_store(ruleset_name) if self._new_store else None)

    def close(self) -> None:
        if self.store:
            self.store.close()

    def _replace_store(self, store: Store | None) -> None:
        self.close()
        self.store, self.fault = store, None


class LiveMatch:
    """The state of play. A `TableController` decides who may change it, and when."""

    def __init__(self, series: Series, seats: Seats, saving: Autosave | None = None) -> None:
        self.series = series
        self.saving = saving or Autosave()
        self.saves_each_move = True  # Otherwise after each deal, and on closing.
        self.plays_forced_cards = False  # For people, without asking them.
        self.news: list[str] = []  # For everyone. It is only ever added to.
        self.news_of_fault: int | None = None  # Which of the news last told that saving failed.
        self.version = 0  # Goes up with every change that is seen, so that a late move can be told.
        self._seat(seats)

    @property
    def game(self) -> Game:
        return self.series.game

    @property
    def seed(self) -> int:
        """The seed of the series' first match, which tells this series from any other."""
        return self.series.games[0].seed

    def reseat(self, seats: Seats) -> None:
        """Change names, or who plays a seat, in the middle of a match."""
        self._seat(seats)
        self._changed()

    def next_match(self) -> None:
        self.series.next_match()
        self._changed()

    def another_series(self, seed: int) -> None:
        """Begin afresh with the same players and rules, in a Store of their own."""
        rules = self.game.rules
        self.saving.start_another(rules.name)
        self.series = Series(Game(rules, seed, dealer=next_dealer(self.game)))
        self.reseat(self.seats)

    def bot_to_move(self) -> SeatedBot | None:
        """The bot whose turn it is, or one that spares a person a formality."""
        game = self.game
        bot = self._bots.get(game.turn) if game.outcome is None else None
        if bot is None and self._is_a_formality(game):
            return SeatedBot("standard", 0, game.turn)
        return bot

    def apply(self, action: Action) -> None:
        dealt = len(deals(self.game))
        # Every page carries the version, so a move that the table is not told of must leave it be.
        if self.game.apply(action):
            self.version += 1
        if self.saves_each_move or len(deals(self.game)) > dealt:
            self.save()

    def before_last_move(self, seat: int | None) -> Game:
        """The game as it was when this seat last had a choice to make."""
        own = [count for count, (mover, _) in enumerate(moves(self.game)) if mover == seat]
        for count in reversed(own):
            if not self._is_a_formality(earlier := rewound(self.game, count)):
                return earlier
        raise IllegalMoveError("there is no move of yours to take back")

    def go_back_to(self, earlier: Game) -> None:
        self.series.games[-1] = earlier
        self.series.undone.add(len(self.series.games))
        self._changed()

    def text(self) -> str:
        return self._writer.text(self.series)

    def save(self) -> None:
        if self.saving.store and (news := self.saving.save(self.text(), self.game.rules.name)):
            self.news_of_fault = len(self.news) if self.saving.fault else None
            self.news.append(news)

    def close(self) -> None:
        if self.saving.store and not self.saves_each_move:
            # An interruption can land in mid-move, so save only the moves that were completed.
            self.series.games[-1] = rewound(self.game, len(moves(self.game)))
            self.save()
        self.saving.close()

    def _seat(self, seats: Seats) -> None:
        self._bots = {
            seat: SeatedBot(name, self.seed, seat)
            for seat, name in enumerate(seats.played_by)
            if name != HUMAN
        }
        self.seats, self._writer = seats, RecordWriter(seats)

    def _is_a_formality(self, game: Game) -> bool:
        """Whether the move has no choice in it, and can be made for a person unnoticed.

        Among several people, not being asked would show who has no ace, or only one card to play.
        """
        actions, alone = game.legal_actions(), len(self.seats.humans) == 1
        if self.plays_forced_cards and len(actions) == 1 and type(actions[0]) is Play:
            return alone or len(game.view(game.turn).hand) == 1
        return alone and actions == (Decline(),)

    def _changed(self) -> None:
        self.version += 1
        self.save()
