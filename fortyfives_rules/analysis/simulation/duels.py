"""One bot against another, with the luck of the cards taken out by playing every side."""

from collections.abc import Iterator
from concurrent.futures import Executor
from functools import partial
from typing import Any, NamedTuple

from ...bots import BotMaker, name_of
from ...rules.ruleset import Rules
from ...terms import DEFAULT_RULESET, MAX_DEALS
from .batches import each_match
from .bot_match import play_match
from .estimates import Rate
from .survey import Ruleset, compiled


class Round(NamedTuple):
    """One seed's matches, the first bot taking each side in turn."""

    lead: int  # Its score less each other side's, summed.
    hands: int
    won: int
    finished: int


def duel(
    first: BotMaker,
    second: BotMaker,
    ruleset: Ruleset = DEFAULT_RULESET,
    *,
    matches: int = 1000,
    seed: int = 0,
    max_deals: int = MAX_DEALS,
    executor: Executor | None = None,
) -> dict[str, Any]:
    """How `first` fares against `second`. The result is what `duel --json` prints."""
    contest = Duel(first, second, compiled(ruleset), matches, seed, max_deals)
    for played in contest.play(executor):
        contest.count(played)
    return contest.result()


class Duel:
    def __init__(
        self,
        first: BotMaker,
        second: BotMaker,
        rules: Rules,
        matches: int,
        seed: int,
        max_deals: int,
    ) -> None:
        self.rounds = -(-matches // rules.sides)
        self._bots, self._rules = (first, second), rules
        self._seed, self._max_deals = seed, max_deals
        self._points, self._wins = Rate(), Rate()
        self._matches = self._finished = self._hands = 0

    def play(self, executor: Executor | None) -> Iterator[Round]:
        play = partial(_play_round, self._rules, self._bots, self._max_deals)
        return each_match(play, self._seed, self.rounds, executor)

    def count(self, played: Round) -> None:
        self._points.add((played.lead, played.hands * (self._rules.sides - 1)))
        self._wins.add((played.won, played.finished))
        self._matches += self._rules.sides
        self._finished += played.finished
        self._hands += played.hands

    def result(self) -> dict[str, Any]:
        return {
            "ruleset": self._rules.name,
            "bots": [*map(name_of, self._bots)],
            "sides": self._rules.sides,
            "seed": self._seed,
            "max_deals": self._max_deals,
            "matches": self._matches,
            "unfinished": self._matches - self._finished,
            "hands": self._hands,
            "net_points_per_hand": self._points.mean(),
            "matches_won": self._wins.share(),
        }


def _play_round(rules: Rules, bots: tuple[BotMaker, BotMaker], max_deals: int, seed: int) -> Round:
    lead = hands = won = finished = 0
    for side in range(rules.sides):
        names = [bots[rules.table.teams.side(seat) != side] for seat in range(rules.players)]
        game = play_match(rules, names, seed, max_deals)
        winner = game.outcome.winner if game.outcome else None
        lead += sum(game.scores[side] - score for score in game.scores)
        hands += game.hands_played
        won += winner == side
        finished += winner is not None
    return Round(lead, hands, won, finished)
