"""House rules: conditions on the state of the game, compiled to predicates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ..config.schema import house_rules as written
from ..config.schema.settings import Settings
from ..terms import EFFECTS, Stage, bid_span, span
from .standing import Standing


@dataclass(slots=True)
class Facts:
    """What is known about one side. A rule is never asked about a fact before its stage."""

    players: int
    hand_number: int
    score: int
    rival_score: int
    role: Literal["bidder", "defender"] = "defender"
    contract: int = 0  # A place in the bids.
    tricks: int = 0
    best_trump: Sequence[str] = ()  # Every way that a list of cards could name it.
    result: Literal["made", "set"] = "set"
    sets: int = 0
    new_score: int = 0


class Firing(NamedTuple):
    """A house rule that changed something for a side. `value` is the effect's, as written."""

    rule: str
    side: int
    effect: str
    value: int | str


class HouseRule:
    def __init__(self, name: str, rule: written.HouseRule, bids: list[str]) -> None:
        self.name, self.when, self.then = name, rule.when, rule.then
        self.stages = {EFFECTS[effect] for effect in rule.then.plain()}
        self._spans = [
            (fact, *(bid_span(wanted, bids) if fact == "contract" else span(wanted)))
            for fact, wanted in rule.when.plain().items()
            if fact not in ("role", "result", "best_trump")
        ]

    def holds(self, facts: Facts) -> bool:
        when = self.when
        return (
            when.role in (None, facts.role)
            and when.result in (None, facts.result)
            and all(low <= getattr(facts, fact) <= high for fact, low, high in self._spans)
            and (not when.best_trump or any(name in when.best_trump for name in facts.best_trump))
        )


class HouseRules:
    """All of a ruleset's house rules, in file order with parents first."""

    def __init__(self, settings: Settings) -> None:
        bids = [str(bid) for bid in settings.auction.bids]
        self._players = settings.table.players
        self.rules = tuple(HouseRule(name, it, bids) for name, it in settings.house_rules.items())
        self._by_stage = [[rule for rule in self.rules if stage in rule.stages] for stage in Stage]

    def act_at(self, stage: Stage) -> bool:
        return bool(self._by_stage[stage])

    def opening_facts(self, side: int, standing: Standing) -> Facts:
        rivals = standing.scores[:side] + standing.scores[side + 1 :]
        return Facts(self._players, standing.hand_number, standing.scores[side], max(rivals))

    def due(self, stage: Stage, facts: Facts) -> Iterator[HouseRule]:
        """Lazy, so that a later rule sees the facts that an earlier one changed."""
        return (rule for rule in self._by_stage[stage] if rule.holds(facts))
