"""Checks on house rules: facts known too late, rules that never fire, effects that do nothing."""

from contextlib import suppress
from typing import Any

from ...findings import Finding
from ...terms import (
    EFFECTS,
    FACTS,
    FAR,
    FEWEST_PLAYERS,
    MOST_PLAYERS,
    TRICKS,
    Stage,
    bid_ranks,
    fits,
    ranked,
    span,
    spans,
)
from ..merging import AlreadyToldError, Merged
from ..reading.source import KeyPath
from .bids import BIDS, all_bids, contract_path, respell_bid, terms_of
from .scores import (
    can_fall,
    effect_values,
    highest_start,
    house_rules,
    score_step,
    wins_can_be_barred,
)

_ABOUT_THE_MATCH = ("sets", "players", "hand_number", "score", "rival_score")
_REPEATING = {"points", "multiply", "add", "score_becomes"}
_SCORES = ("score", "rival_score", "new_score")
_LAST_ONE_HOLDS = ("keep_at_least", "best_trump_bonus", "points", "score_becomes")


def check_house_rules(merged: Merged) -> None:
    for name in list(merged.get("house_rules", ())):
        path = ("house_rules", name)
        with suppress(AlreadyToldError):
            when, then = merged[path].get("when", {}), merged[path].get("then", {})
            _respell_bids(merged, path, when, then)
            if _too_early(merged, path, when, then) or _limits_cross(merged, path, then):
                continue
            spelt = merged.spelt(*path)
            if idle := _why_never(merged, name, when) or _why_idle(merged, name, when, then):
                merged.warn([path], idle.but(name=spelt), idle=True)
            elif "outcome" in then and not when:
                merged.warn([path], Finding("always-fires", name=spelt))
            elif not merged.report.errors and (hands := _later_hands(when, then)):
                merged.warn([path], Finding("fires-after-set", name=spelt, hands=hands))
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
    mentions: list[KeyPath] = [("then", it) for it in ("min_bid", "max_bid") if it in then]
    if isinstance(when.get("contract"), dict):
        mentions += [("when", "contract", bound) for bound in when["contract"]]
    elif "contract" in when:
        mentions.append(("when", "contract"))
    for mention in mentions:
        merged.rely_on("trump.chosen_by")
        bids = all_bids(merged) if mention[0] == "when" else merged[BIDS]
        respell_bid(merged, path + mention, bids, path[1])


def _limits_cross(merged: Merged, path: KeyPath, then: dict[str, Any]) -> bool:
    lowest, highest = then.get("min_bid"), then.get("max_bid")
    if None in (lowest, highest) or merged[BIDS].index(lowest) <= merged[BIDS].index(highest):
        return False
    finding = Finding("bid-limits-cross", name=merged.spelt(*path), lowest=lowest, highest=highest)
    merged.error([(*path, "then", "max_bid"), (*path, "then", "min_bid")], finding)
    return True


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


def _why_never(merged: Merged, name: str, when: dict[str, Any]) -> Finding | None:
    if why := _out_of_range(merged, name, when):
        return why
    if "contract" in when and not _bids_meant(merged, when):
        return Finding("never-fires", reason="no-bid")
    if when.get("best_trump") == "Joker" and "Joker" not in merged["ranking.top_trumps"].split():
        return Finding("never-fires", reason="no-joker")
    if when.get("role") == "partner" and merged["table.teams"] != "called":
        return Finding("never-fires", reason="no-partner")
    return _impossible_result(merged, when) if when.get("result") in ("made", "set") else None


def _out_of_range(merged: Merged, name: str, when: dict[str, Any]) -> Finding | None:
    lowest, highest = -FAR if can_fall(merged) else 0, highest_start(merged, name)
    last_hand = span(when.get("hand_number", {}))[1]
    starts = (0, 0) if last_hand == 1 else (lowest, highest)
    just_set = when.get("role") == "bidder" and when.get("result") == "set"
    # A rule on `players` is for when the table's size is overridden, so any legal size counts.
    possible = {
        "players": (FEWEST_PLAYERS, MOST_PLAYERS),
        "hand_number": (1, FAR),
        "score": starts,
        "rival_score": starts,
        "tricks": (0, TRICKS),
        "sets": (int(just_set), last_hand),
        "new_score": (lowest, FAR),
    }
    for fact in filter(possible.__contains__, when):
        (low, high), (least, most) = span(when[fact]), possible[fact]
        if low > high:
            return Finding("never-fires", reason="empty-range", condition=fact)
        if high < least:
            return Finding("never-fires", reason="too-low", condition=fact, least=least)
        if low > most:
            return Finding("never-fires", reason="too-high", condition=fact, most=most)
        if fact in _SCORES:
            step = score_step(merged, but=name)
            if all(b // step * step < a for a, b in spans(when[fact])):
                return Finding("never-fires", reason="between-steps", condition=fact, step=step)
    return None


def _bids_meant(merged: Merged, when: dict[str, Any]) -> list[int | str]:
    bids, ranks = all_bids(merged), bid_ranks(merged["auction"])
    return [bid for bid in bids if fits(ranks[str(bid)], ranked(when.get("contract", {}), ranks))]


def _impossible_result(merged: Merged, when: dict[str, Any]) -> Finding | None:
    """Whether the tricks named rule out the result named, whatever the bonus does."""
    low, high = span(when.get("tricks", {}))
    low, high = max(low, 0), min(high, TRICKS)
    if when.get("role") != "bidder":
        if when.get("role") != "defender":
            return None
        low, high = 0, TRICKS - low  # What that leaves the bidder.
    trick = merged["scoring.trick"]
    bonus = max([merged["scoring.best_trump_bonus"], *effect_values(merged, "best_trump_bonus")])
    wanted = [terms_of(merged, bid).get("needs", bid) for bid in _bids_meant(merged, when)]

    def is_enough(tricks: int, extra: int, needs: int | str) -> bool:
        return tricks == TRICKS if isinstance(needs, str) else tricks * trick + extra >= needs

    most_bonus = bonus if high else 0
    if when["result"] == "made" and not any(is_enough(high, most_bonus, n) for n in wanted):
        return Finding("never-fires", reason="never-made", tricks=high)
    if when["result"] == "set" and all(is_enough(low, 0, needs) for needs in wanted):
        return Finding("never-fires", reason="never-set", tricks=low)
    return None


def _why_idle(
    merged: Merged, name: str, when: dict[str, Any], then: dict[str, Any]
) -> Finding | None:
    if not then:
        return Finding("changes-nothing", reason="no-effects")
    reasons = [_idle_effect(merged, name, when, effect, value) for effect, value in then.items()]
    return reasons[0] if all(reasons) else None


def _idle_effect(
    merged: Merged, name: str, when: dict[str, Any], effect: str, value: Any
) -> Finding | None:
    if value == _usual(merged, effect):
        return Finding("changes-nothing", reason="usual", effect=effect, value=str(value).lower())
    if later := _overruled_by(merged, name, when, effect):
        return Finding("changes-nothing", reason="overruled", effect=effect, later=later)
    trickless = span(when.get("tricks", {}))[1] == 0
    match effect:
        case "may_bid" | "min_bid" if set(when) <= {"players", "hand_number"}:
            if effect == "may_bid" or not _can_open_from(merged, value):
                return Finding("changes-nothing", reason="no-opening-bid")
        case "keep_at_least" if when.get("role") == "partner":
            return Finding("changes-nothing", reason="no-partner-yet")
        case "best_trump_bonus" if trickless:
            return Finding("changes-nothing", reason="bonus-needs-trick")
        case "multiply" | "points" if trickless and (effect == "multiply" or not value):
            defending = when.get("role") == "defender" or not merged[BIDS]
            if defending and not effect_values(merged, "points", "add", but=name):
                return Finding("changes-nothing", reason="scores-nothing")
        case "cap" if span(when.get("new_score", {}))[1] <= value:
            return Finding("changes-nothing", reason="under-cap", value=value)
        case "score_becomes" if span(when.get("new_score", {})) == (value, value):
            return Finding("changes-nothing", reason="same-score", value=value)
        case "may_win":
            return _idle_bar(merged, when)
    return None


def _usual(merged: Merged, effect: str) -> object:
    if effect in ("min_bid", "max_bid"):
        return merged[BIDS][0 if effect == "min_bid" else -1]
    tables = {"keep_at_least": "draw", "best_trump_bonus": "scoring"}
    if effect in tables and len(set(effect_values(merged, effect))) == 1:
        return merged[tables[effect], effect]
    return {"may_bid": True, "may_win": True, "multiply": 1, "add": 0, "counts_as": 1}.get(effect)


def _overruled_by(merged: Merged, name: str, when: dict[str, Any], effect: str) -> str | None:
    """A later rule with the same effect, that holds whenever this one does."""
    if effect not in _LAST_ONE_HOLDS:
        return None
    rules = house_rules(merged)
    # A change to the total can itself decide whether a later rule holds.
    fixed = {fact: wanted for fact, wanted in when.items() if EFFECTS[effect] < Stage.TOTAL}
    for later in [*rules][[*rules].index(name) + 1 :]:
        its_when, its_then = rules[later]
        if effect in its_then and all(fixed.get(fact) == it for fact, it in its_when.items()):
            return later
    return None


def _can_open_from(merged: Merged, lowest: int | str) -> bool:
    bids = merged[BIDS][merged[BIDS].index(lowest) :]
    return any(not merged[*contract_path(bid), "only_over"] for bid in bids)


def _idle_bar(merged: Merged, when: dict[str, Any]) -> Finding | None:
    if not wins_can_be_barred(merged):
        return Finding("changes-nothing", reason="no-win-to-bar")
    if "win" in effect_values(merged, "outcome"):
        return None
    if when.get("role") == "defender" and merged["match.must_bid_to_win"]:
        return Finding("changes-nothing", reason="must-bid")
    if when.get("role") == "bidder" and when.get("result") == "set":
        return Finding("changes-nothing", reason="set")
    if span(when.get("new_score", {}))[1] < merged["match.target"]:
        return Finding("changes-nothing", reason="short")
    return None
