"""Proofs that a match cannot end. What cannot be proved is left to trial matches."""

from typing import Any

from ...errors import Diagnostic
from ...terms import FAR, fits, span
from ..merging.merged import Merged
from .reachable_scores import can_fall, effect_values, house_rules

_CANNOT_WIN = "no side can ever win"
_CANNOT_END = "a match never ends"
_ROLES = {"bidder", "partner", "defender"}
_FIX = "change the rule, or remove it"


def is_proof(diagnostic: Diagnostic) -> bool:
    return diagnostic.problem.startswith((_CANNOT_WIN, _CANNOT_END))


def check_winnable(merged: Merged) -> None:
    merged.rely_on("house_rules")
    target = merged["match.target"]
    if target is None or effect_values(merged, "outcome"):
        return
    rules = house_rules(merged)
    absent = set() if merged["table.teams"] == "called" else {"partner"}
    barred = _ROLES - {"bidder"} if merged["match.must_bid_to_win"] else set(absent)
    for place, (name, (when, then)) in enumerate(rules.items()):
        roles = _roles_caught(merged, when, target)
        lifted = any("score_becomes" in later for _, later in [*rules.values()][place + 1 :])
        if then.get("may_win") is False:
            barred |= roles
            why = "bars every side that could go out"
        elif then.get("score_becomes", FAR) < target and not lifted:
            barred |= roles
            why = f"sends back every side that could go out on {target}"
        elif then.get("cap", FAR) < target and roles | absent == _ROLES and not lifted:
            # A cap does not lower a score, so it must catch a side in every role.
            barred |= roles
            why = f"keeps every side short of {target}"
        else:
            continue
        if barred == _ROLES:
            problem = f'{_CANNOT_WIN}: the house rule "{name}" {why}'
            merged.warn([("house_rules", name)], problem, _FIX)
            return
    _endless_tie(merged)


def _roles_caught(merged: Merged, when: dict[str, Any], target: int) -> set[str]:
    """The roles in which a side that ends a hand on the target always meets these conditions."""
    named = when.get("role", [*_ROLES])
    roles = set(named if isinstance(named, list) else [named])
    for fact, wanted in when.items():
        if fact == "new_score" and span(wanted)[0] <= target and span(wanted)[1] == FAR:
            continue
        if fact == "players" and fits(merged["table.players"], wanted):
            continue
        if fact == "result" and wanted == "made":
            roles &= {"bidder"}  # One that is set cannot go out.
        elif fact != "role":
            return set()
    return roles


def _endless_tie(merged: Merged) -> None:
    one_at_a_time = (
        merged["match.checked"] == "after-trick"
        and not merged["scoring.best_trump_bonus"]
        and not effect_values(merged, "best_trump_bonus")
    )
    resets = effect_values(merged, "score_becomes") or effect_values(merged, "may_win")
    if merged["match.ties"] == [] and not (can_fall(merged) or resets or one_at_a_time):
        problem = (
            f"{_CANNOT_END} once two sides reach the target together: "
            "match.ties names no way to part them, and scores never fall"
        )
        merged.warn(["match.ties"], problem, 'write ties = ["trick-order"] or ["highest"]')
