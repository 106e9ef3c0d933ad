"""What the scores can do under some settings, and proofs that a match cannot end.

Each bound errs on the side of "possible". What cannot be proved is left to trial matches.
"""

from math import gcd
from typing import Any

from ...errors import Diagnostic
from ...findings import Finding
from ...terms import EFFECTS, FAR, Stage, fits, span
from ..merging import Merged
from ..schema.written_values import items_of
from .bids import all_bids

_IN_POINTS = ("best_trump_bonus", "points", "add", "cap", "score_becomes")
_ROLES = {"bidder", "partner", "defender"}


def house_rules(merged: Merged) -> dict[str, tuple[dict[str, Any], dict[str, Any]]]:
    """Each rule's `when` and `then`, in the order that they run."""
    rules = merged.get("house_rules", {})
    return {name: (rule.get("when", {}), rule.get("then", {})) for name, rule in rules.items()}


def effect_values(merged: Merged, *effects: str, but: str | None = None) -> list[Any]:
    """What every house rule with any of these effects sets it to."""
    return [
        value
        for name, rule in merged.get("house_rules", {}).items()
        for effect, value in rule.get("then", {}).items()
        if effect in effects and name != but
    ]


def can_fall(merged: Merged) -> bool:
    lowering = ("points", "multiply", "add", "score_becomes")
    by_the_game = merged["trump.chosen_by"] == "auction" or merged["scoring.played_for"] == "pool"
    return by_the_game or any(value < 0 for value in effect_values(merged, *lowering))


def wins_can_be_barred(merged: Merged) -> bool:
    """Whether any win can be barred. That of the highest score after the last hand cannot."""
    return not merged["match.hands"] or "win" in effect_values(merged, "outcome")


def score_step(merged: Merged, but: str | None = None) -> int:
    """Every score is a multiple of this, until the rule called `but` has fired."""
    if merged["scoring.played_for"] == "pool":
        return gcd(*(merged["pool", stake] for stake in ("ante", "after_spoil", "dealer_pays")))
    steps = [merged["scoring.trick"], merged["scoring.best_trump_bonus"]]
    steps += [bid for bid in all_bids(merged) if isinstance(bid, int)]
    for terms in (merged["auction.contracts"] or {}).values():
        steps += [term for term in terms.values() if type(term) is int]
    return gcd(*steps, *effect_values(merged, *_IN_POINTS, but=but))


def _is_adjusted(merged: Merged, but: str) -> bool:
    """Whether a house rule other than `but` acts once the hand's points are known."""
    rules = house_rules(merged).items()
    return any(EFFECTS[e] >= Stage.POINTS for name, (_, then) in rules if name != but for e in then)


def highest_start(merged: Merged, but: str) -> int:
    """The highest score a hand can begin on, until the rule called `but` has fired."""
    ties = merged["match.ties"] or ()
    two_sides = 2 in (merged["table.teams"], merged["table.players"])
    settled = "trick-order" in ties or ("bidder" in ties and two_sides)
    penalties = items_of(merged["robbing.penalty"])
    blocked = merged["match.must_bid_to_win"] or "cannot-win" in penalties
    # A bidder and partner can get there together, with nothing to part them.
    blocked = blocked or merged["table.teams"] == "called"
    if settled and not blocked and not _is_adjusted(merged, but):
        return int(merged["match.target"]) - 1
    return FAR


def is_proof(diagnostic: Diagnostic) -> bool:
    """Whether it says for certain that a match cannot end."""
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
            finding = Finding(
                "unwinnable", name=merged.spelt("house_rules", name), effect=effect, target=target
            )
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
