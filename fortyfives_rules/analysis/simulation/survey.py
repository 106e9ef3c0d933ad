"""What rules do to a game: several rulesets played on the same deals, side by side."""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import partial
from typing import Any

from ...bots import BotMaker, name_of
from ...bots.seating import for_each_seat
from ...errors import FortyFivesError
from ...loading import load
from ...rules.ruleset import Rules
from ...terms import MAX_DEALS
from .batches import each_match
from .bot_match import play_match
from .estimates import Rate
from .measures import MEANS, Measure, Measured, measure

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
