"""Checks on house rules: facts known too late, rules that never fire, effects that do nothing."""

from contextlib import suppress
from typing import Any

from ...findings import Finding
from ...terms import EFFECTS, FACTS, span
from ..merging.merged import AlreadyToldError, Merged
from ..reading.source import KeyPath
from .bids import BIDS, all_bids, respell_bid
from .idle_rules import why_idle, why_never

_ABOUT_THE_MATCH = ("sets", "players", "hand_number", "score", "rival_score")
_REPEATING = {"points", "multiply", "add", "score_becomes"}


def check_house_rules(merged: Merged) -> None:
    for name in list(merged.get("house_rules", ())):
        path = ("house_rules", name)
        with suppress(AlreadyToldError):
            when, then = merged[path].get("when", {}), merged[path].get("then", {})
            _respell_bids(merged, path, when, then)
            if _too_early(merged, path, when, then):
                continue
            if idle := why_never(merged, name, when) or why_idle(merged, name, when, then):
                merged.warn([path], idle.but(name=name), idle=True)
            elif "outcome" in then and not when:
                merged.warn([path], Finding("always-fires", name=name))
            elif not merged.report.errors and (hands := _later_hands(when, then)):
                merged.warn([path], Finding("fires-after-set", name=name, hands=hands))
            if not then:
                merged.drop(path)


def _later_hands(when: dict[str, Any], then: dict[str, Any]) -> str:
    """The hands after a set on which a rule that looks meant for the set will act again."""
    if span(when.get("sets", 0))[0] < 1 or not _REPEATING.intersection(then):
        return ""
    about_the_hand = {fact: it for fact, it in when.items() if fact not in _ABOUT_THE_MATCH}
    if not about_the_hand:
        return "all"
    if about_the_hand == {"role": "bidder"}:
        return "own-bids"
    return "other-sets" if about_the_hand == {"result": "set"} else ""


def _respell_bids(
    merged: Merged, path: KeyPath, when: dict[str, Any], then: dict[str, Any]
) -> None:
    mentions: list[KeyPath] = [("then", "min_bid")] if "min_bid" in then else []
    if isinstance(when.get("contract"), dict):
        mentions += [("when", "contract", bound) for bound in when["contract"]]
    elif "contract" in when:
        mentions.append(("when", "contract"))
    for mention in mentions:
        merged.rely_on("trump.chosen_by")
        bids = all_bids(merged) if mention[0] == "when" else merged[BIDS]
        respell_bid(merged, path + mention, bids, path[1])


def _too_early(merged: Merged, path: KeyPath, when: dict[str, Any], then: dict[str, Any]) -> bool:
    if not then:
        return False
    effect = min(then, key=EFFECTS.__getitem__)
    late = [fact for fact in when if FACTS[fact] > EFFECTS[effect]]
    for fact in late:
        finding = Finding(
            "condition-known-too-late",
            effect=effect,
            condition=fact,
            acts=EFFECTS[effect].name.lower(),
            known=FACTS[fact].name.lower(),
            choices=[each for each in FACTS if FACTS[each] <= EFFECTS[effect]],
        )
        merged.error([(*path, "when", fact), (*path, "then", effect)], finding)
    return bool(late)
