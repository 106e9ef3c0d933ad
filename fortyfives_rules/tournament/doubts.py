"""Results that are queried before they are saved, since they are more likely slips than true."""

from ..rules.ruleset import Rules
from ..words import counted
from .event import CALLED_OFF, Event, Result, Table
from .final_scores import FinalScores
from .names import together
from .terms import RankBy


def doubt(event: Event, table: Table, result: Result | None) -> str | None:
    """Why this result should be looked at again, if it should."""
    if result is None or result in (CALLED_OFF, table.result):
        return None
    scores, winner = result
    if not scores:
        if event.ranking.by is not RankBy.POINTS:
            return None
        return f"the places go by points, so {table.scores_needed}"
    rules, finals = event.rules, FinalScores(event.rules)
    leaders = [side for side, score in enumerate(scores) if score == max(scores)]
    if any(finals.can_end(scores, side) for side in (leaders if winner is None else [winner])):
        return None
    shown = " to ".join(map(str, scores))
    if any(score % finals.step for score in scores):
        return f"a game of {rules.name} cannot end {shown}: scores go in steps of {finals.step}"
    if winner is not None and winner not in leaders:
        who = together(table.sides[winner])
        return f"{who} cannot have won with {scores[winner]}; {table.scores_needed}"
    return f"a game of {rules.name} cannot end {shown}: {_how_it_ends(rules)}"


def _how_it_ends(rules: Rules) -> str:
    ending = rules.ending
    if rules.pool:
        return "the counters won and lost add up to 0, and one side leads"
    if ending.target is None:
        return f"the game lasts {counted(ending.hands or 0, 'hand')}"
    return f"the game is to {ending.target}"
