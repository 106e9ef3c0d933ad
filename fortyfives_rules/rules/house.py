"""House rules: conditions on the state of the game, compiled to predicates."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..cards import Card
from ..config.schema import settings as written
from ..config.schema.settings import Settings
from ..terms import EFFECTS, Stage, bid_ranks, ranked, spans
from .positions import Standing


@dataclass(slots=True)
class Facts:
    """What is known about one side. A rule is never asked about a fact before its stage."""

    players: int
    hand_number: int
    score: int
    rival_score: int
    role: written.Role = "defender"
    contract: int = 0  # Its rank among the bids.
    tricks: int = 0
    best_trump: Sequence[str] = ()  # Every way that a list of cards could name it.
    result: written.Result = "set"
    sets: int = 0
    new_score: int = 0
    penalties: Sequence[str] = ()  # The customs that it broke.


class Firing(NamedTuple):
    """A house rule that changed something for a side. `value` is the effect's, as written."""

    rule: str
    side: int
    effect: str
    value: int | str


class HouseRule:
    def __init__(
        self, name: str, rule: written.HouseRule, ranks: Mapping[str, int], table: str
    ) -> None:
        self.name, self.when, self.then = name, rule.when, rule.then
        self.setting = f"{table}.{name}"
        self.stages = {EFFECTS[effect] for effect in rule.then.plain()}
        self._words: list[tuple[str, list[str]]] = []
        self._spans: list[tuple[str, list[tuple[int, int]]]] = []
        for fact, wanted in rule.when.plain().items():
            if fact in ("role", "result"):
                self._words.append((fact, wanted if isinstance(wanted, list) else [wanted]))
            elif fact != "best_trump":
                numbers = ranked(wanted, ranks) if fact == "contract" else wanted
                self._spans.append((fact, spans(numbers)))

    def holds(self, facts: Facts) -> bool:
        for fact, words in self._words:
            if getattr(facts, fact) not in words:
                return False
        for fact, runs in self._spans:
            value = getattr(facts, fact)
            for low, high in runs:
                if low <= value <= high:
                    break
            else:
                return False
        cards = self.when.best_trump
        return not cards or any(name in cards for name in facts.best_trump)


class HouseRules:
    """All of a ruleset's house rules, in file order with parents first."""

    def __init__(self, settings: Settings) -> None:
        self.bid_ranks = ranks = bid_ranks(settings.auction.plain())
        self._players = settings.table.players
        self.name_of = settings.name_of
        self.rules = tuple(
            HouseRule(name, rule, ranks, "house_rules")
            for name, rule in settings.house_rules.items()
        )
        self.penalties = {
            name: HouseRule(name, _without_condition(custom.penalty), ranks, "customs")
            for name, custom in settings.customs.items()
            if custom.penalty.plain()
        }
        self.counts_sets = any(rule.when.sets is not None for rule in self.rules)
        self._by_stage = [[rule for rule in self.rules if stage in rule.stages] for stage in Stage]

    def act_at(self, stage: Stage) -> bool:
        return bool(self._by_stage[stage])

    def opening_facts(self, side: int, standing: Standing) -> Facts:
        rivals = standing.scores[:side] + standing.scores[side + 1 :]
        return Facts(self._players, standing.hand_number, standing.scores[side], max(rivals))

    def has_ended(self, standing: Standing) -> bool:
        """Whether a side's score or its sets alone would have lost it the match by now."""
        if not any(standing.scores + standing.sets):
            return False  # Every match begins so, even one in which a score of 0 loses.
        sides = [
            Facts(self._players, 0, 0, 0, sets=sets, new_score=score)
            for score, sets in zip(standing.scores, standing.sets, strict=True)
        ]
        return any(
            rule.then.outcome == "lose"
            and {*rule.when.plain()} - {"players"} in ({"new_score"}, {"sets"})
            and any(map(rule.holds, sides))
            for rule in self._by_stage[Stage.ENDING]
        )

    def due(self, stage: Stage, facts: Facts) -> Iterator[HouseRule]:
        """Lazy, so that a later rule sees the facts that an earlier one changed."""
        yield from (rule for rule in self._by_stage[stage] if rule.holds(facts))
        for name in facts.penalties:
            if stage in self.penalties[name].stages:
                yield self.penalties[name]


def _without_condition(penalty: written.Penalty) -> written.HouseRule:
    then = written.Then.model_construct(**penalty.plain())
    return written.HouseRule.model_construct(when=written.When.model_construct(), then=then)


def names_of(card: Card, trump: str | None) -> tuple[str, ...]:
    """Every way that a list of cards could name this one."""
    return (str(card), card.rank) if card.suit == trump else (str(card),)
