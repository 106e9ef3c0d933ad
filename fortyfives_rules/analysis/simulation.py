"""Measuring rules and bots over many matches: `simulate` and `duel`."""

import os
from abc import ABC, abstractmethod
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from functools import partial
from itertools import islice
from typing import Any, Generic, NamedTuple, TypeVar

from ..bots import BotMaker, for_each_seat, name_of
from ..engine.pack import seeded_number
from ..errors import FortyFivesError
from ..loading import load
from ..rules.ruleset import Rules
from ..terms import DEFAULT_RULESET, MAX_DEALS
from .bot_matches import play_match
from .estimates import Rate
from .measures import MEANS, Measure, Measured, measure

Ruleset = Rules | str | os.PathLike[str]
T = TypeVar("T")
_BATCH = 4  # Small, so that progress is smooth and an interruption loses little.


def simulate(
    rulesets: Ruleset | Sequence[Ruleset],
    *,
    matches: int = 1000,
    seed: int = 0,
    bots: BotMaker | Sequence[BotMaker] = "standard",
    max_deals: int = MAX_DEALS,
    executor: Executor | None = None,
) -> dict[str, Any]:
    """Play each ruleset on the same deals. The result is what `simulate --json` prints."""
    wanted = [rulesets] if isinstance(rulesets, Rules | str | os.PathLike) else rulesets
    return Simulation([*map(_compiled, wanted)], matches, seed, bots, max_deals).run(executor)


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
    return Duel(first, second, _compiled(ruleset), matches, seed, max_deals).run(executor)


def _compiled(ruleset: Ruleset) -> Rules:
    return ruleset if isinstance(ruleset, Rules) else load(ruleset)


class Contest(ABC, Generic[T]):
    """Rounds of matches, each round on its own seed, and the running count of what came of them.

    `play_round` is sent to the executor, so it must be something that can be pickled.
    """

    def __init__(self, play_round: Callable[[int], T], rounds: int, seed: int) -> None:
        self._play_round, self.rounds, self._seed = play_round, rounds, seed

    @abstractmethod
    def count(self, played: T) -> None: ...

    @abstractmethod
    def result(self) -> dict[str, Any]: ...

    def run(self, executor: Executor | None) -> dict[str, Any]:
        for played in self.play(executor):
            self.count(played)
        return self.result()

    def play(self, executor: Executor | None) -> Iterator[T]:
        """Each round, in the same order wherever the work is done, with few held at once."""
        if self.rounds < 1:
            raise FortyFivesError("there must be at least one match")
        seeds = (seeded_number(self._seed, number) for number in range(self.rounds))
        if executor is None:
            yield from map(self._play_round, seeds)
            return
        pending: deque[Future[list[T]]] = deque()
        try:
            while batch := [*islice(seeds, _BATCH)]:
                pending.append(executor.submit(_play_batch, self._play_round, batch))
                if len(pending) > 8 * (os.cpu_count() or 1):
                    yield from pending.popleft().result()
            while pending:
                yield from pending.popleft().result()
        except BrokenExecutor:
            pending.clear()  # The pool fails them, and on Python 3.11 trips over a cancelled one.
            raise
        finally:
            for future in pending:
                future.cancel()


def _play_batch(play_round: Callable[[int], T], seeds: list[int]) -> list[T]:
    return [play_round(seed) for seed in seeds]


class Simulation(Contest[list[Measured]]):
    """What rules do to a game: several rulesets played on the same deals, side by side."""

    def __init__(
        self,
        rulesets: Sequence[Rules],
        matches: int,
        seed: int,
        bots: BotMaker | Sequence[BotMaker],
        max_deals: int,
    ) -> None:
        if not rulesets:
            raise FortyFivesError("name at least one ruleset")
        self._tables = [(rules, for_each_seat(bots, rules.players)) for rules in rulesets]
        super().__init__(partial(_play_each, self._tables, max_deals), matches, seed)
        self._max_deals = max_deals
        self._lengths: list[Counter[int | None]] = [Counter() for _ in rulesets]
        self._rates: list[dict[Measure, Rate]] = [defaultdict(Rate) for _ in rulesets]

    def count(self, played: list[Measured]) -> None:
        for match, lengths, rates in zip(played, self._lengths, self._rates, strict=True):
            lengths[match.hands] += 1
            for name, count in match.counts.items():
                rates[name].add(count, played[0].counts.get(name, (0, 0)))

    def result(self) -> dict[str, Any]:
        # Many figures are compared at once, so the 5% risk of a false alarm is shared among them.
        risk = 0.05 / max(1, sum(map(len, self._rates[1:])))
        rulesets = [self._column(index, risk) for index in range(len(self._tables))]
        return {"seed": self._seed, "max_deals": self._max_deals, "rulesets": rulesets}

    def _column(self, index: int, risk: float) -> dict[str, Any]:
        (rules, bots), lengths = self._tables[index], self._lengths[index]
        column: dict[str, Any] = {
            "name": rules.name,
            "bots": [*map(name_of, bots)],
            "sides": rules.sides,
            "first_to": rules.ending.first_to,
            "matches": lengths.total(),
            "unfinished": lengths[None],
            "hands_histogram": {str(n): lengths[n] for n in sorted(filter(None, lengths))},
            "bids": {},
            "house_rules": {},
        }
        for (*above, name), rate in self._rates[index].items():
            estimate = rate.mean() if (*above, name) in MEANS else rate.share()
            table = column
            for key in above:
                table = table.setdefault(key, {})
            table[name] = {**estimate, "differs": rate.differs(risk)}
        return column


def _play_each(
    tables: list[tuple[Rules, list[BotMaker]]], max_deals: int, seed: int
) -> list[Measured]:
    return [measure(play_match(rules, bots, seed, max_deals)) for rules, bots in tables]


class DuelRound(NamedTuple):
    """One seed's matches, the first bot taking each side in turn."""

    lead: int  # Its score less each other side's, summed.
    hands: int
    won: int
    finished: int


class Duel(Contest[DuelRound]):
    """One bot against another. Each deal is played from every side, so the cards favour neither."""

    def __init__(
        self,
        first: BotMaker,
        second: BotMaker,
        rules: Rules,
        matches: int,
        seed: int,
        max_deals: int,
    ) -> None:
        self._bots, self._rules, self._max_deals = (first, second), rules, max_deals
        rounds = -(-matches // rules.sides)
        super().__init__(partial(_play_sides, rules, self._bots, max_deals), rounds, seed)
        self._points, self._wins = Rate(), Rate()
        self._matches = self._finished = self._hands = 0

    def count(self, played: DuelRound) -> None:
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


def _play_sides(
    rules: Rules, bots: tuple[BotMaker, BotMaker], max_deals: int, seed: int
) -> DuelRound:
    lead = hands = won = finished = 0
    for side in range(rules.sides):
        names = [bots[rules.table.teams.side(seat) != side] for seat in range(rules.players)]
        game = play_match(rules, names, seed, max_deals)
        winner = game.outcome.winner if game.outcome else None
        lead += sum(game.scores[side] - score for score in game.scores)
        hands += game.hands_played
        won += winner == side
        finished += winner is not None
    return DuelRound(lead, hands, won, finished)
