"""Spreading matches over an executor without holding more than a few results at once."""

import os
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from functools import partial
from os import cpu_count
from typing import Any, NamedTuple, TypeVar

from ..bots import BotMaker, for_each_seat, name_of
from ..engine.pack import seeded_number
from ..errors import FortyFivesError
from ..loading import load
from ..rules.ruleset import Rules
from ..terms import DEFAULT_RULESET, MAX_DEALS
from .bot_matches import play_match
from .estimates import Rate
from .measures import MEANS, Measure, Measured, measure

T = TypeVar("T")
_BATCH = 4  # Small, so that progress is smooth and an interruption loses little.


def each_match(
    play: Callable[[int], T], seed: int, count: int, executor: Executor | None
) -> Iterator[T]:
    """`play` for each match's seed, always in the same order, wherever the work is done."""
    if count < 1:
        raise FortyFivesError("there must be at least one match")
    if executor is None:
        for number in range(count):
            yield play(seeded_number(seed, number))
        return
    pending: deque[Future[list[T]]] = deque()
    try:
        for start in range(0, count, _BATCH):
            numbers = range(start, min(start + _BATCH, count))
            pending.append(executor.submit(_play_batch, play, seed, numbers))
            if len(pending) > 8 * (cpu_count() or 1):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenExecutor:
        pending.clear()  # The pool is failing them, and on Python 3.11 trips over a cancelled one.
        raise
    finally:
        for future in pending:
            future.cancel()


def _play_batch(play: Callable[[int], T], seed: int, numbers: range) -> list[T]:
    return [play(seeded_number(seed, number)) for number in numbers]


Ruleset = Rules | str | os.PathLike[str]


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
    survey = Survey([compiled(each) for each in wanted], matches, seed, bots, max_deals)
    for played in survey.play(executor):
        survey.count(played)
    return survey.result()


def compiled(ruleset: Ruleset) -> Rules:
    return ruleset if isinstance(ruleset, Rules) else load(ruleset)


class Survey:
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
        self.rounds = matches
        self._seed, self._max_deals = seed, max_deals
        self._tables = [(rules, for_each_seat(bots, rules.players)) for rules in rulesets]
        self._lengths: list[Counter[int | None]] = [Counter() for _ in rulesets]
        self._rates: list[dict[Measure, Rate]] = [defaultdict(Rate) for _ in rulesets]

    def play(self, executor: Executor | None) -> Iterator[list[Measured]]:
        play = partial(_play_each, self._tables, self._max_deals)
        return each_match(play, self._seed, self.rounds, executor)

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
