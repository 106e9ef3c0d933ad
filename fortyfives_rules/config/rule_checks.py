"""Checks on house rules: facts known too late, rules that never fire, effects that do nothing."""

from contextlib import suppress
from typing import Any

from ..terms import EFFECTS, FACTS, FAR, FEWEST_PLAYERS, MOST_PLAYERS, TRICKS, Stage, bid_span, span
from ..words import listed
from .bid_checks import BIDS, respell_bid
from .merged import Merged, Spoiled
from .source import KeyPath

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


def effect_values(merged: Merged, effect: str) -> list[Any]:
    """What every house rule with this effect sets it to."""
    thens = [rule.get("then", {}) for rule in merged.get("house_rules", {}).values()]
    return [then[effect] for then in thens if effect in then]


def can_fall(merged: Merged) -> bool:
    lowering = ("points", "multiply", "add", "score_becomes")
    return merged["trump.chosen_by"] == "auction" or any(
        value < 0 for effect in lowering for value in effect_values(merged, effect)
    )


def wins_can_be_barred(merged: Merged) -> bool:
    """Nothing bars the highest score from winning a match of a fixed length."""
    return not merged["match.hands"] or "win" in effect_values(merged, "outcome")


def check_house_rules(merged: Merged) -> None:
    for name in list(merged.get("house_rules", ())):
        path = ("house_rules", name)
        with suppress(Spoiled):
            when, then = merged[path].get("when", {}), merged[path].get("then", {})
            _respell_bids(merged, path, when, then)
            if _too_early(merged, path, when, then):
                continue
            if why := _never(merged, name, when):
                problem = f'the house rule "{name}" can never fire: {why}'
                merged.warn([path], problem, "change its conditions, or remove it")
            elif why := _idle(merged, then):
                problem = f'the house rule "{name}" changes nothing: {why}'
                merged.warn([path], problem, "change what it does, or remove it")
            elif "outcome" in then and not when:
                problem = f'the house rule "{name}" has no conditions, so it fires for every side'
                merged.warn([path], problem, "say under when what a side must do")
            if not then:
                merged.drop(path)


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
        respell_bid(merged, path + mention, f'the house rule "{path[1]}" names', fix)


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


def _never(merged: Merged, name: str, when: dict[str, Any]) -> str | None:
    bidder, result = when.get("role") == "bidder", when.get("result")
    lowest = -FAR if can_fall(merged) else 0
    highest = _highest_start(merged, name)
    # A rule on `players` is for when the table's size is overridden, so any legal size counts.
    possible = {
        "players": (FEWEST_PLAYERS, MOST_PLAYERS),
        "hand_number": (1, FAR),
        "score": (lowest, highest),
        "rival_score": (lowest, highest),
        "tricks": (int(bidder and result == "made"), TRICKS),
        "sets": (int(bidder and result == "set"), FAR),
        "new_score": (lowest, FAR),
    }
    if when.get("hand_number") == 1:
        possible |= {"score": (0, 0), "rival_score": (0, 0)}
    for fact in filter(possible.__contains__, when):
        (low, high), (least, most) = span(when[fact]), possible[fact]
        if low > high:
            return f"no number fits the range given for {fact}"
        if high < least or low > most:
            return f"{fact} is never {f'below {least}' if high < least else f'above {most}'} here"
    if "contract" in when:
        bids = [str(bid) for bid in merged[BIDS]]
        low, high = bid_span(when["contract"], bids)
        if max(low, 0) > min(high, len(bids) - 1):
            return "no bid fits the range given for contract"
    top = merged["ranking.top_trumps"].split()
    if when.get("best_trump") == "Joker" and "Joker" not in top:
        return "there is no joker in the deck"
    if result == "made" and when.get("role") == "defender" and when.get("tricks") == TRICKS:
        return "a bid is not made when the defenders take every trick"
    return None


def _highest_start(merged: Merged, name: str) -> int:
    """The highest score a hand can begin on, for as long as the named rule has not fired."""
    others = [rule for each, rule in merged.get("house_rules").items() if each != name]
    adjusted = any(EFFECTS[e] >= Stage.POINTS for rule in others for e in rule.get("then", ()))
    ties = merged["match.ties"] or ()
    two_sides = 2 in (merged["table.teams"], merged["table.players"])
    settled = "trick-order" in ties or ("bidder" in ties and two_sides)
    blocked = merged["match.must_bid_to_win"] or merged["robbing.penalty"] == "cannot-win"
    return merged["match.target"] - 1 if settled and not blocked and not adjusted else FAR


def _idle(merged: Merged, then: dict[str, Any]) -> str | None:
    if not then:
        return "it has nothing under then"
    if then == {"may_win": False} and not wins_can_be_barred(merged):
        return "may_win bars a win by the target or by an outcome, and this game has neither"
    usual = {"may_bid": True, "may_win": True, "multiply": 1, "add": 0}
    if merged[BIDS]:
        usual["min_bid"] = merged[BIDS][0]
    for effect, key in (("keep_at_least", "draw"), ("best_trump_bonus", "scoring")):
        if len(set(effect_values(merged, effect))) == 1:
            usual[effect] = merged[key, effect]
    if all(effect in usual and usual[effect] == value for effect, value in then.items()):
        effect, value = next(iter(then.items()))
        return f"{effect} = {str(value).lower()} is how the game goes anyway"
    return None
