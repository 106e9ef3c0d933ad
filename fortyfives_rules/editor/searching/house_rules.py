"""Readings that are house rules, put together from the conditions and effects in a sentence."""

from collections.abc import Iterator, Mapping
from typing import Any

from ...config.lookup.clues import Sign, signs
from ...config.lookup.ranking import merged
from ...config.lookup.recipes import free_name, has_blank, named_like, recipes
from ...config.lookup.sentence import Sentence, terms_of
from ...config.schema.search import credit_for
from ...terms import EFFECTS, FACTS, Stage, spans
from ..draft import Draft
from ..edits import names_taken
from .readings import Parts, Reading, earned, loosely, put_together

Rule = dict[str, dict[str, Any]]

_HALVES = ("when", "then")
_USUAL_WORDS = "side score point bid hand game trick take only must"
_DOUBT, _MOST = 0.2, 25  # A plain setting is likelier than a house rule that does the same.
_OPPOSITES = {"at_least": "below", "above": "at_most", "bidder": "defender", "made": "set"}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_LIKE_A_SETTING = {
    "keep_at_least": "draw.keep_at_least",
    "best_trump_bonus": "scoring.best_trump_bonus",
}
_NEW_CLAUSE = "if when whenever once while"
_OF_A_BID = {"role", "contract", "result"}  # The terms of the bid can say as much.
_MOST_HANDS = 100
_NAMES = {
    "min_bid": "least-bid",
    "max_bid": "most-bid",
    "may_bid": "no-bidding",
    "keep_at_least": "cards-kept",
    "best_trump_bonus": "bonus",
    "points": "hand-points",
    "multiply": "multiplied",
    "add": "extra-points",
    "cap": "ceiling",
    "score_becomes": "score-reset",
    "may_win": "no-going-out",
    "counts_as": "counts-for-more",
}


def house_rule_readings(sentence: Sentence, draft: Draft) -> Iterator[Reading]:
    usual, count = loosely(sentence, terms_of(_USUAL_WORDS)), 0
    for parts in put_together(sentence, "house_rule", _conditions(sentence)):
        for rule, doubt in _rules(parts, draft):
            count += 1
            [effect] = rule["then"]
            key = _LIKE_A_SETTING.get(effect)
            like = credit_for(sentence, key) if key else {}
            credit, doubt = merged(parts.credit, usual, like), doubt + (-0.5 if like else _DOUBT)
            for name, more in _places(rule, draft):
                yield Reading({("house_rules", name): rule}, credit, doubt + more)
            if denials := {*sentence.denials} - parts.spent:
                denied = merged(credit, earned(sentence, [min(denials)]))
                for name in rules_alike(rule, draft):
                    yield Reading({("house_rules", name, "enabled"): False}, denied, doubt - 1)
        if count > _MOST:
            return


def _conditions(sentence: Sentence) -> Iterator[Sign]:
    """The sentence's conditions. After "unless" or "must", the rule may act on the opposite."""
    demands = [*signs(sentence, "parts", "demand")]
    for sign in signs(sentence, "parts", "condition"):
        first = sign.match.places[0]
        turns = [at for at in range(first) if sentence.terms[at] in terms_of(_NEW_CLAUSE)]
        start = max([sentence.clause_of(first).start, *turns])
        before = [it for it in demands if start <= it.match.places[-1] < first]
        yield sign._replace(doubt=sign.doubt + max((it.gives for it in before), default=0))
        opposite = {name: _opposite(name, it) for name, it in sign.gives.items() if name in FACTS}
        if before and len(opposite) == 1 and None not in opposite.values():
            demand = sentence.terms[before[-1].match.places[0]]
            match = sign.match._replace(places=(before[-1].match.places[0], *sign.match.places))
            yield Sign(sign.gives | opposite | {"unmet": demand}, match, sign.doubt - 0.3)


def _opposite(name: str, wanted: Any) -> Any:
    if isinstance(wanted, dict):
        return {_OPPOSITES[bound]: it for bound, it in wanted.items()} if len(wanted) == 1 else None
    if type(wanted) is int:
        return {"above": 0} if wanted == 0 else {"below": wanted}
    return _OPPOSITES.get(str(wanted))


def _rules(parts: Parts, draft: Draft) -> Iterator[tuple[Rule, float]]:
    """The rules that these parts may make, once what goes without saying is put in."""
    given, game = dict(parts.given), draft.rules.settings
    if "bid_above" in given:
        bids = [it for it in draft.rules.model.auction.bids if isinstance(it, int)]
        given["min_bid"] = next((it for it in bids if it > given["bid_above"]), 0)
    if given.get("hand_number") == "last":
        given["hand_number"] = game["match"].get("hands") or 0
    if "every" in given:
        given["hand_number"] = [*range(given["every"], _MOST_HANDS + 1, given["every"])]
    if "most_points" in given and not given.keys() & {"tricks", "points"}:
        given["points"] = given["most_points"]
        given["tricks"] = {"at_least": -(-given["points"] // game["scoring"].get("trick", 1))}
    if given.get("if_unmet") and not given.get("unmet"):
        return
    then = {name: it for name, it in given.items() if name in EFFECTS}
    when = {name: it for name, it in given.items() if name in FACTS}
    if len(then) != 1 or when.get("hand_number") == 0 or not (when or "cap" in then):
        return
    [effect] = then
    if given.get("unmet") and (then.get("add", 0) > 0 or then.get("outcome") == "win"):
        return  # Nobody is rewarded for what they failed to do.
    if effect in ("min_bid", "keep_at_least") and given.get("unmet") in terms_of("must need"):
        return  # The "must" is the effect's own.
    if given.get("both") and "score" in when:
        when.setdefault("rival_score", when["score"])
    if "sets" in when and EFFECTS[effect] == Stage.ENDING:
        when = {name: it for name, it in when.items() if name not in ("role", "result")}
    if EFFECTS[effect] == Stage.BIDDING and when.get("role") == "bidder":
        del when["role"]  # Whoever would bid.
    for timed, doubt in _before_or_after(when, effect):
        for whole, more in _for_whom(timed, then, given.get("usually"), bool(draft.rules.bidding)):
            if all(FACTS[name] <= EFFECTS[effect] for name in whole):
                ordered = {name: whole[name] for name in FACTS if name in whole}
                doubts = parts.doubt + doubt + more + (0 if whole else 2)
                if isinstance(whole.get("contract"), int) and whole.keys() <= _OF_A_BID:
                    doubts += 0 if given.get("besides") or effect not in ("points", "add") else 0.5
                is_set = (whole.get("role"), whole.get("result")) == ("bidder", "set")
                if is_set and then.get("add", 0) < 0 and not given.get("besides"):
                    # "It costs 40" may be the whole cost.
                    yield {"when": ordered, "then": {"points": then["add"]}}, doubts + 0.6
                    doubts += 0.5 if "sets" in whole else 1
                yield {"when": ordered, "then": then}, doubts


def _before_or_after(when: dict[str, Any], effect: str) -> Iterator[tuple[dict[str, Any], float]]:
    """The conditions, with a score that ends the match or is reset read as the new score too."""
    if "score" not in when or effect not in ("outcome", "score_becomes"):
        yield when, 0
        return
    is_of_the_hand = bool(when.keys() & {"result", "tricks", "contract"})
    after = {"new_score" if name == "score" else name: it for name, it in when.items()}
    yield after, 1 if is_of_the_hand else 0
    yield when, 0 if is_of_the_hand else 2.5


def _for_whom(
    when: dict[str, Any], then: dict[str, Any], usually: str | None, has_bidding: bool
) -> Iterator[tuple[dict[str, Any], float]]:
    if not has_bidding:
        yield {name: it for name, it in when.items() if name != "role"}, 0
    elif "sets" in when and EFFECTS[next(iter(then))] in (Stage.POINTS, Stage.TOTAL):
        when = {"role": "bidder", "result": "set"} | when  # Or it would act on every later hand.
        yield when, 0
        if isinstance(when["sets"], dict) and "at_least" in when["sets"]:
            yield when | {"sets": when["sets"]["at_least"]}, 0.3
    elif "role" in when:
        yield when, 0
    elif when.keys() & {"result", "contract"}:
        is_rewarded = when.get("result") == "set" and then.get("add", 0) > 0
        yield when | {"role": "defender" if is_rewarded else usually or "bidder"}, 0
        is_for_all = "contract" in when and then.keys() & {"may_win", "keep_at_least"}
        yield when, -0.1 if is_for_all else 0.8
    else:
        yield when, 0.3 if usually else 0
        if usually or when.get("tricks") == 0 or then.keys() & {"cap", "points", "may_win"}:
            yield when | {"role": "defender"}, 0 if usually else 0.8
    if has_bidding and "contract" in when and "result" not in when:
        yield {"role": "bidder"} | when | {"result": "made"}, 0.5


def _places(rule: Rule, draft: Draft) -> Iterator[tuple[str, float]]:
    """The names that it may go under: that of a rule that it gives new numbers, or a new one."""
    own = draft.rules.settings.get("house_rules", {})
    alike = rules_alike(rule, draft)
    yield from ((name, -0.5) for name in alike)
    if not any(own[name]["then"] == rule["then"] for name in alike):
        [(effect, value)] = rule["then"].items()
        name = "points-lost" if effect == "add" and value < 0 else _NAMES.get(effect)
        name = _usual_name(rule) or name or f"{value}-outright"
        yield free_name(name, names_taken(draft, "house_rules")), 0


def _usual_name(rule: Rule) -> str:
    """What the cookbook calls a rule of this kind, if it has one."""
    game = {"auction": {}, "house_rules": {"": rule}}
    for recipe in recipes().values():
        if named_like(recipe, game, "house_rules"):
            [name] = recipe.rules["house_rules"]
            return recipe.name if has_blank(name) else str(name)
    return ""


def rules_alike(rule: Rule, draft: Draft) -> list[str]:
    """The names of the game's house rules that are the same but for their numbers."""
    own = draft.rules.settings.get("house_rules", {})
    return [name for name, it in own.items() if _shape(it) == _shape(rule)]


def _shape(rule: Mapping[str, Any]) -> object:
    """A rule without its numbers."""

    def shape(name: str, value: Any) -> object:
        if isinstance(value, dict):
            ends = [bound in ("at_least", "above") for bound in value]
            return sorted(ends), name != "contract" and spans(value)[0][1] < 0
        return value < 0 if type(value) is int and name != "tricks" else value

    return [{name: shape(name, it) for name, it in rule.get(half, {}).items()} for half in _HALVES]
