"""Proofs that a match cannot end. What cannot be proved is left to trial matches."""

from typing import Any

from ...errors import Diagnostic
from ...findings import Finding
from ...terms import FAR, fits, span
from ..merging.merged import Merged
from .reachable_scores import can_fall, effect_values, house_rules

_ROLES = {"bidder", "partner", "defender"}


def is_proof(diagnostic: Diagnostic) -> bool:
    return diagnostic.code in ("unwinnable", "endless-tie")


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
            effect = "may_win"
        elif then.get("score_becomes", FAR) < target and not lifted:
            barred |= roles
            effect = "score_becomes"
        elif then.get("cap", FAR) < target and roles | absent == _ROLES and not lifted:
            # A cap does not lower a score, so it must catch a side in every role.
            barred |= roles
            effect = "cap"
        else:
            continue
        if barred == _ROLES:
            finding = Finding("unwinnable", name=name, effect=effect, target=target)
            merged.warn([("house_rules", name)], finding)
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
        merged.warn(["match.ties"], Finding("endless-tie"))
