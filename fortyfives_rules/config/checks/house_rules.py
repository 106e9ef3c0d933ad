"""Checks on house rules: facts known too late, rules that never fire, effects that do nothing."""

from contextlib import suppress
from typing import Any

from ...terms import EFFECTS, FACTS, Stage, span
from ...words import listed
from ..merging.merged import AlreadyToldError, Merged
from ..reading.source import KeyPath
from .bids import BIDS, all_bids, respell_bid
from .idle_rules import why_idle, why_never

_WHEN = {
    Stage.BIDDING: "before the bidding",
    Stage.DRAW: "once the auction is over",
    Stage.BONUS: "once the tricks are played",
    Stage.POINTS: "once the bonus is paid and the bid is settled",
    Stage.TOTAL: "once the hand's points are added",
    Stage.ENDING: "when the scores are final",
}
_ACTS = _WHEN | {
    Stage.DRAW: "at the draw",
    Stage.BONUS: "before the bid is settled",
    Stage.POINTS: "while the hand's points are being worked out",
}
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
            if why := why_never(merged, name, when):
                problem = f'the house rule "{name}" can never fire: {why}'
                merged.warn([path], problem, "change its conditions, or remove it", idle=True)
            elif why := why_idle(merged, name, when, then):
                problem = f'the house rule "{name}" changes nothing: {why}'
                merged.warn([path], problem, "change what it does, or remove it", idle=True)
            elif "outcome" in then and not when:
                problem = f'the house rule "{name}" has no conditions, so it fires for every side'
                merged.warn([path], problem, "say under when what a side must do")
            elif not merged.report.errors and (hands := _later_hands(when, then)):
                problem = (
                    f'the house rule "{name}" acts not only when a side is set, but on {hands}'
                )
                fix = 'sets counts the whole match, so add role = "bidder" and result = "set"'
                merged.warn([path], problem, fix)
            if not then:
                merged.drop(path)


def _later_hands(when: dict[str, Any], then: dict[str, Any]) -> str:
    """The hands after a set on which a rule that looks meant for the set will act again."""
    if span(when.get("sets", 0))[0] < 1 or not _REPEATING.intersection(then):
        return ""
    about_the_hand = {fact: it for fact, it in when.items() if fact not in _ABOUT_THE_MATCH}
    if not about_the_hand:
        return "every later hand, made bids too"
    if about_the_hand == {"role": "bidder"}:
        return "the side's later bids, made ones too"
    return "later hands on which another side is set" if about_the_hand == {"result": "set"} else ""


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
        fix = f"name one of them, or write enabled = false under [house_rules.{path[1]}]"
        bids = all_bids(merged) if mention[0] == "when" else merged[BIDS]
        respell_bid(merged, path + mention, bids, f'the house rule "{path[1]}" names', fix)


def _too_early(merged: Merged, path: KeyPath, when: dict[str, Any], then: dict[str, Any]) -> bool:
    effect = min(then, key=EFFECTS.__getitem__, default=None)
    late = [fact for fact in when if effect and FACTS[fact] > EFFECTS[effect]]
    for fact in late:
        problem = (
            f"{effect} cannot depend on {fact}: it acts {_ACTS[EFFECTS[str(effect)]]}, "
            f"and {fact} is known only {_WHEN[FACTS[fact]]}"
        )
        known = listed((each for each in FACTS if FACTS[each] <= EFFECTS[str(effect)]), "or")
        blamed = [(*path, "when", fact), (*path, "then", str(effect))]
        merged.error(blamed, problem, f"it can depend on {known}")
    return bool(late)
