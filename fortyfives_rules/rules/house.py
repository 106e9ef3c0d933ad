"""House rules: conditions on the state of the game, compiled to predicates."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

from ..terms import EFFECTS, Stage, bid_span, span
from .reason import Settings

# What is known about one side. `contract` is a place in the bids; `best_trump` is every way
# a card list could name that card.
Facts: TypeAlias = dict[str, Any]


class Firing(NamedTuple):
    """A house rule that changed something for a side. `value` is the effect's, as written."""

    rule: str
    side: int
    effect: str
    value: int | str


class HouseRule:
    def __init__(self, name: str, written: Settings, bids: list[str]) -> None:
        self.name = name
        self.when: Mapping[str, Any] = written.get("when", {})
        self.then: Mapping[str, Any] = written["then"]
        self._spans: list[tuple[str, int, int]] = []
        self._words: list[tuple[str, str]] = []
        self._cards: frozenset[str] | None = None
        for fact, wanted in self.when.items():
            if fact == "best_trump":
                self._cards = frozenset(wanted.split())
            elif fact == "contract":
                self._spans.append((fact, *bid_span(wanted, bids)))
            elif isinstance(wanted, str):
                self._words.append((fact, wanted))
            else:
                self._spans.append((fact, *span(wanted)))

    def holds(self, facts: Facts) -> bool:
        return (
            all(low <= facts[fact] <= high for fact, low, high in self._spans)
            and all(facts[fact] == wanted for fact, wanted in self._words)
            and (self._cards is None or not self._cards.isdisjoint(facts["best_trump"]))
        )


class HouseRules:
    """All of a ruleset's house rules, in file order with parents first."""

    def __init__(self, settings: Settings) -> None:
        bids = [str(bid) for bid in settings.get("auction", {}).get("bids", ())]
        self._players: int = settings["table"]["players"]
        self.rules = tuple(
            HouseRule(name, written, bids)
            for name, written in settings.get("house_rules", {}).items()
        )
        self._by_stage = [
            [(rule, effects) for rule in self.rules if (effects := _effects(rule, stage))]
            for stage in Stage
        ]

    def act_at(self, stage: Stage) -> bool:
        return bool(self._by_stage[stage])

    def opening_facts(self, side: int, scores: Sequence[int], hand_number: int) -> Facts:
        return {
            "players": self._players,
            "hand_number": hand_number,
            "score": scores[side],
            "rival_score": max(score for other, score in enumerate(scores) if other != side),
        }

    def effects(self, stage: Stage, facts: Facts) -> Iterator[tuple[str, str, Any]]:
        """Each (rule, effect, value) due. Lazy, so a later rule sees facts that earlier changed."""
        for rule, effects in self._by_stage[stage]:
            if rule.holds(facts):
                for effect in effects:
                    yield rule.name, effect, rule.then[effect]


def _effects(rule: HouseRule, stage: Stage) -> list[str]:
    return [effect for effect, at in EFFECTS.items() if at == stage and effect in rule.then]
