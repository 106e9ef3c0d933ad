"""House rules as sentences."""

from collections.abc import Mapping
from typing import Any

from ..cards import mention_in_words
from ..config.schema.settings import Penalty
from ..engine.events import HouseRuleFired
from ..rules.house import Firing, HouseRule
from ..rules.ruleset import Rules
from ..terms import EFFECTS, FAR, TRICKS, Stage, span
from ..words import capital, counted, listed

_SIDES = {
    "bidder": "the bidding side",
    "partner": "the called partner",
    "defender": "a defending side",
}
_BIDS = {
    "at_least": "{} or higher",
    "above": "higher than {}",
    "at_most": "{} or lower",
    "below": "lower than {}",
}


def _numbers(wanted: Any, exact: str = "exactly {}", less: str = "less") -> str:
    """`90 or more`, `10 to 20`."""
    if isinstance(wanted, list):
        return listed(wanted, "or")
    if isinstance(wanted, dict) and len(wanted) == 1 and ("above" in wanted or "below" in wanted):
        return f"{'more' if 'above' in wanted else less} than {next(iter(wanted.values()))}"
    low, high = span(wanted)
    if low == high:
        return exact.format(low)
    if low == -FAR:
        return f"{high} or {less}"
    return f"{low} or more" if high == FAR else f"{low} to {high}"


def _count(wanted: Any, noun: str, exact: str = "exactly {}") -> str:
    """`exactly 1 trick`, `2 or fewer tricks`. The noun is singular straight after a 1."""
    if isinstance(wanted, list):
        last = wanted[-1]
    elif isinstance(wanted, dict) and wanted.keys() in ({"above"}, {"below"}):
        [last] = wanted.values()
    else:
        low, high = span(wanted)
        last = None if low == -FAR else high
    return f"{_numbers(wanted, exact, 'fewer')} {noun}{'' if last == 1 else 's'}"


def _occasion(fact: str, wanted: Any) -> str:
    """How a sentence begins, for a fact of the table or of the match."""
    if fact == "players":
        return "with " + _count(wanted, "player", exact="{}")
    if isinstance(wanted, list):
        return f"in hands {listed(wanted)}"
    low, high = span(wanted)
    if high == FAR:
        return f"from hand {low} on"
    return f"in hand {high}" if max(low, 1) == high else f"in hands {max(low, 1)} to {high}"


def _of_the_hand(fact: str, wanted: Any) -> str:
    if fact == "result":
        return {"made": "the bid is made", "set": "the bidder is set"}.get(
            str(wanted), "the bid is made or set"
        )
    if fact == "best_trump":
        return f"the best trump played is {listed(map(mention_in_words, wanted.split()), 'or')}"
    if isinstance(wanted, dict):
        wanted = " but ".join(_BIDS[bound].format(bid) for bound, bid in wanted.items())
    return f"the winning bid is {listed(wanted, 'or') if isinstance(wanted, list) else wanted}"


def _of_the_side(fact: str, wanted: Any, stage: Stage) -> str:
    match fact:
        case "score":
            return f"begins the hand on {_numbers(wanted)}"
        case "rival_score":
            return f"begins the hand with its strongest rival on {_numbers(wanted)}"
        case "tricks" if span(wanted)[1] == 0:
            return "takes no trick"
        case "tricks" if span(wanted)[0] == TRICKS:
            return "takes all five tricks"
        case "tricks":
            return f"takes {_count(wanted, 'trick')}"
        case "sets" if span(wanted)[1] == 0:
            return "has not been set in the match"
        case "sets":
            return f"has been set {_count(wanted, 'time')} in the match (counting this hand)"
        case _ if stage == Stage.ENDING:
            return f"ends the hand on {_numbers(wanted)}"
        case _:
            return f"comes to {_numbers(wanted)} with this hand's points"


def _for_a_side(effect: str, value: Any, bid: str) -> str:
    """What a side does, or may do, under the effect."""
    match effect:
        case "min_bid":
            return f"may not {bid} below {value}"
        case "max_bid":
            return f"may not {bid} above {value}"
        case "may_bid":
            return f"may {bid} as usual" if value else f"may not {bid}"
        case "keep_at_least" if value:
            return f"must keep at least {counted(value, 'card')} a player at the draw"
        case "keep_at_least":
            return "may discard every card at the draw"
        case "best_trump_bonus":
            return f"gets {_bonus(value)} if it plays the best trump"
        case "points":
            return f"scores {value or 'nothing'} for the hand, whatever it took"
        case "multiply":
            how = "doubled" if value == 2 else f"multiplied by {value}"
            return f"has its points for the hand {how}"
        case "add" if value < 0:
            return f"loses {counted(-value, 'point')}"
        case "add":
            return f"gets {counted(value, 'extra point')}"
        case "cap":
            return f"cannot rise past {value} (a score already past it is not lowered)"
        case "score_becomes":
            return f"has its score changed to {value}"
        case "may_win":
            return "may go out as usual" if value else "cannot go out on that hand"
        case "counts_as":
            return f"has a win on that hand count as {counted(value, 'match', 'matches')}"
        case _:
            return f"{value}s the match"


def _for_everyone(effect: str, value: Any, bid: str) -> str:
    """A whole clause, for a rule that singles no side out."""
    match effect:
        case "min_bid":
            return f"nobody may {bid} below {value}"
        case "max_bid":
            return f"nobody may {bid} above {value}"
        case "may_bid" if not value:
            return f"nobody may {bid}"
        case "keep_at_least" if value:
            return f"every player must keep at least {counted(value, 'card')} at the draw"
        case "best_trump_bonus":
            return f"the side that plays the best trump gets {_bonus(value)}"
        case "cap":
            return f"no score can rise past {value} (one already past it is not lowered)"
        case "may_win" if not value:
            return "nobody can go out on that hand"
        case "counts_as":
            return f"a win on that hand counts as {counted(value, 'match', 'matches')}"
        case "outcome":
            return "the match ends, and the highest score wins"
        case _:
            return f"every side {_for_a_side(effect, value, bid)}"


def _bonus(points: int) -> str:
    return f"a bonus of {points}" if points else "no bonus"


def house_rule_sentence(rule: HouseRule, *, holding: bool = False) -> str:
    """A house rule in words. `holding` is whether the dealer may hold in this game."""
    # `new_score` can change between the Total and Ending stages, so each then has its own sentence.
    stages: dict[Stage, dict[str, Any]] = {}
    when = rule.when.plain()
    for effect, value in rule.then.plain().items():
        stage = EFFECTS[effect] if "new_score" in when else Stage.ENDING
        stages.setdefault(stage, {})[effect] = value
    bid = "bid or hold" if holding else "bid"
    return " ".join(_sentence(when, then, stage, bid) for stage, then in stages.items())


def _sentence(when: Mapping[str, Any], then: Mapping[str, Any], stage: Stage, bid: str) -> str:
    occasions, conditions, of_side = [], [], []
    for fact, wanted in when.items():
        if fact in ("players", "hand_number"):
            occasions.append(_occasion(fact, wanted))
        elif fact in ("contract", "best_trump", "result"):
            conditions.append(_of_the_hand(fact, wanted))
        elif fact != "role":
            of_side.append(_of_the_side(fact, wanted, stage))
    roles = when.get("role", [])
    side = listed(map(_SIDES.get, roles if isinstance(roles, list) else [roles]), "or") or "a side"
    if of_side:
        conditions.append(f"{side} {listed(of_side)}")
    if of_side or "role" in when:
        does = listed(_for_a_side(*effect, bid) for effect in then.items())
        result = f"{'that side' if of_side else side} {does}"
    else:
        result = listed(_for_everyone(*effect, bid) for effect in then.items())
    when_clause = [f"when {listed(conditions)}"] if conditions else []
    return capital(", ".join([*occasions, *when_clause, result])) + "."


def penalty_sentence(penalty: Penalty) -> str:
    """A custom's penalty in words, or empty if it has none."""
    does = listed(_for_a_side(*effect, "bid") for effect in penalty.plain().items())
    return f"Penalty: the side {does}." if does else ""


def firing_sentence(
    fired: HouseRuleFired | Firing, side: str, rules: Rules, table: str = "house_rules"
) -> str:
    """What a rule just did. Its verbs suit one player, several, or "You"."""
    value = fired.value
    did = {
        "min_bid": f"may not bid below {value} this hand",
        "max_bid": f"may not bid above {value} this hand",
        "may_bid": "may not bid this hand",
        "keep_at_least": f"must keep at least {value}" if value else "may discard every card",
        "best_trump_bonus": f"got {value or 'nothing'} for the best trump",
        "points": f"scored {value or 'nothing'} for the hand",
        "multiply": f"had the hand's points multiplied by {value}",
        "add": f"lost {str(value)[1:]}" if str(value)[0] == "-" else f"got {value} extra",
        "cap": f"could not rise past {value}",
        "score_becomes": f"went to {value}",
        "may_win": "could not win on this hand",
        "counts_as": f"won {value} matches by it",
        "outcome": "won outright" if value == "win" else "lost the match",
    }[fired.effect]
    kind = "Custom" if table == "customs" else "House rule"
    return f'{kind} "{rules.model.name_of(table, fired.rule)}": {side} {did}.'
