"""House rules as sentences."""

from typing import Any

from ..cards import mention_in_words
from ..engine.events import HouseRuleFired
from ..rules.house import Firing, HouseRule
from ..terms import EFFECTS, Stage
from ..words import counted, listed

_SIDE = "\0"  # No bid's name can hold this.
_NO_WIN = "cannot win on that hand by reaching the target, or by a house rule that says it wins"
_NUMBERS = {
    "at_least": "{} or more",
    "above": "more than {}",
    "at_most": "{} or less",
    "below": "less than {}",
}
_BIDS = {
    "at_least": "{} or higher",
    "above": "higher than {}",
    "at_most": "{} or lower",
    "below": "lower than {}",
}
_COUNTS = {
    "at_least": "at least {}",
    "above": "more than {}",
    "at_most": "at most {}",
    "below": "fewer than {}",
}
_HANDS = {
    "at_least": "hand {} or later",
    "above": "after hand {}",
    "at_most": "hand {} or earlier",
    "below": "before hand {}",
}


def _range(wanted: Any, bounds: dict[str, str], exact: str = "exactly {}") -> str:
    if not isinstance(wanted, dict):
        return exact.format(wanted)
    return " but ".join(bounds[bound].format(value) for bound, value in wanted.items())


def _count(wanted: Any, noun: str) -> str:
    last = list(wanted.values())[-1] if isinstance(wanted, dict) else wanted
    return f"{_range(wanted, _COUNTS)} {noun}{'' if last == 1 else 's'}"


def _condition(fact: str, wanted: Any, stage: Stage) -> str:
    """A clause, with `_SIDE` wherever the side is meant."""
    match fact:
        case "players":
            return f"the table has {_count(wanted, 'player')}"
        case "hand_number":
            return f"it is {_range(wanted, _HANDS, 'hand {}')}"
        case "score":
            return f"{_SIDE} begins the hand on {_range(wanted, _NUMBERS)}"
        case "rival_score":
            return (
                f"{_SIDE} begins the hand against a best rival score of {_range(wanted, _NUMBERS)}"
            )
        case "role":
            return f"{_SIDE} holds the bid" if wanted == "bidder" else f"{_SIDE} is defending"
        case "contract":
            return f"the winning bid is {_range(wanted, _BIDS, '{}')}"
        case "tricks":
            return f"{_SIDE} takes {_count(wanted, 'trick')}"
        case "best_trump":
            return f"the best trump played is {listed(map(mention_in_words, wanted.split()), 'or')}"
        case "result":
            return f"the bid is {wanted}"
        case "sets":
            return f"{_SIDE} has been set {_count(wanted, 'time')} in the match, counting this hand"
        case _ if stage == Stage.ENDING:
            return f"{_SIDE} ends the hand on {_range(wanted, _NUMBERS)}"
        case _:
            return f"{_SIDE} comes to {_range(wanted, _NUMBERS)} with this hand's points"


def _effect(effect: str, value: Any) -> str:
    """What a side does, or may do, under the effect."""
    match effect:
        case "min_bid":
            return f"may not bid or hold below {value}"
        case "may_bid":
            return "is not barred from bidding by this rule" if value else "may not bid or hold"
        case "keep_at_least":
            if not value:
                return "may discard every card before the draw"
            return f"must keep at least {counted(value, 'card')} in each hand before the draw"
        case "best_trump_bonus":
            return f"gets {value or 'nothing'} for playing the best trump"
        case "points":
            return f"scores {value or 'nothing'} for the hand, whatever it took"
        case "multiply":
            how = "doubled" if value == 2 else f"multiplied by {value}"
            return f"has its points for the hand {how}"
        case "add":
            return f"{'loses' if value < 0 else 'gets'} {counted(abs(value), 'extra point')}"
        case "cap":
            return f"cannot rise past {value} (a score already past it is not lowered)"
        case "score_becomes":
            return f"has its score changed to {value}"
        case "may_win":
            return "is not barred from winning by this rule" if value else _NO_WIN
        case _:
            return f"{value}s the match"


def house_rule_sentence(rule: HouseRule) -> str:
    # `new_score` can change between the Total and Ending stages, so each then has its own sentence.
    stages: dict[Stage, list[str]] = {}
    for effect, value in rule.then.items():
        stage = EFFECTS[effect] if "new_score" in rule.when else Stage.ENDING
        stages.setdefault(stage, []).append(_effect(effect, value))
    return " ".join(_sentence(rule, stage, listed(effects)) for stage, effects in stages.items())


def _sentence(rule: HouseRule, stage: Stage, effects: str) -> str:
    conditions = listed(_condition(*each, stage) for each in rule.when.items())
    if not conditions:
        return f"Every side {effects}."
    if _SIDE not in conditions:
        return f"When {conditions}, every side {effects}."
    conditions = conditions.replace(_SIDE, "a side", 1).replace(_SIDE, "it")
    return f"When {conditions}, that side {effects}."


def firing_sentence(fired: HouseRuleFired | Firing, side: str) -> str:
    """What a rule just did. Its verbs suit one player, several, or "You"."""
    value = fired.value
    did = {
        "min_bid": f"may not bid below {value} this hand",
        "may_bid": "may not bid this hand",
        "keep_at_least": f"must keep at least {value}" if value else "may discard every card",
        "best_trump_bonus": f"got {value or 'nothing'} for the best trump",
        "points": f"scored {value or 'nothing'} for the hand",
        "multiply": f"had the hand's points multiplied by {value}",
        "add": f"had {value} added",
        "cap": f"could not rise past {value}",
        "score_becomes": f"went to {value}",
        "may_win": "could not win on this hand",
        "outcome": "won outright" if value == "win" else "lost the match",
    }[fired.effect]
    return f'House rule "{fired.rule}": {side} {did}.'
