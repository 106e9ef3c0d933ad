"""What a person who plays by some rules would answer, and how much that tells one."""

import json
from collections.abc import Sequence
from functools import lru_cache
from math import log2
from typing import NamedTuple

from ...errors import FortyFivesError
from ...rules.ruleset import Rules
from ...situations.contrasts import bearing_on
from ...situations.kinds import Bids, LackingError, Routine, Score, Situation
from ...situations.wording import describe, outcome_of_match, verdict

CANNOT = "That cannot happen at our table."
ALREADY_OVER = "The match would have ended before this."
DEPENDS = "It depends on more than is said."  # It is never offered, and rules no game out.


class Question(NamedTuple):
    situation: Situation
    shown: str  # How it is described.
    offered: tuple[str, ...] = ()  # Each a `ruling`.

    @property
    def keys(self) -> tuple[str, ...]:
        """The keys of the settings that it asks for outright, if it does."""
        return self.situation.keys if isinstance(self.situation, Routine) else ()

    def ruling(self, rules: Rules) -> str:
        """The answer under these rules: in words, or a routine's values as JSON."""
        if self.keys:
            return _ruling(self.situation, self.shown, rules)
        known = _rulings(self.situation, self.shown)
        if (bearing := bearing_on(type(self.situation), rules)) not in known:
            known[bearing] = _ruling.__wrapped__(self.situation, self.shown, rules)
        return known[bearing]

    def is_alike_in(self, one: Rules, other: Rules) -> bool:
        """Whether any one change to both games would leave them with the same answer."""
        kind = type(self.situation)
        return bool(self.keys) or bearing_on(kind, one) == bearing_on(kind, other)


@lru_cache(maxsize=256)
def _rulings(situation: Situation, shown: str) -> dict[str, str]:
    """The rulings worked out so far, by the settings that bear on them, which most games share."""
    return {}


@lru_cache(maxsize=4096)
def _ruling(situation: Situation, shown: str, rules: Rules) -> str:
    try:
        if isinstance(situation, Score | Bids) and rules.house.has_ended(
            rules.standing(situation.scores, situation.sets)
        ):
            return ALREADY_OVER
        answer = situation.answer(rules)
    except LackingError:
        return DEPENDS
    except FortyFivesError:
        return CANNOT
    if isinstance(situation, Routine):
        return CANNOT if None in answer.values() else json.dumps([*answer.values()])
    # The same calls may be made by other players, if the bidding goes round in another way.
    if isinstance(situation, Bids) and describe(situation, rules) != shown:
        return CANNOT
    # Few people could say what they write down once the match is won.
    if isinstance(situation, Score) and answer["winner"] is not None:
        return outcome_of_match(answer)
    return verdict(situation, answer, rules)


def bits(odds: Sequence[float]) -> float:
    """How much is learnt from an answer that falls with these odds."""
    return -sum(each / sum(odds) * log2(each / sum(odds)) for each in odds if each)
