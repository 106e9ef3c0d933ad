"""Why an edit cannot be played, or what it would upset, and the fixes that a player may choose."""

from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from ..config.schema.outline import BY_PLAYERS
from ..errors import Diagnostic, RulesetError
from ..terms import HAND_SIZE
from ..words import counted
from .draft import Changes, Draft
from .edits import Edit, applied, at_count, writing
from .labels import fault_in_answer, problem_of

_OF_ONE_VALUE = (
    "bad-value",
    "empty-value",
    "number-too-large",
    "range-in-words",
    "bad-bid-name",
    "card-among-ranks",
)


class Fix(NamedTuple):
    label: str
    changes: Changes


class Conflict(NamedTuple):
    problem: str
    fixes: Sequence[Fix] = ()


def attempt(draft: Draft, edit: Edit, chosen: Sequence[int] = ()) -> Draft | Conflict:
    """The draft after an edit, or what stops it. `chosen` is the fix for each conflict in turn."""
    try:
        return applied(draft, edit)
    except RulesetError as error:
        conflict = _conflict(draft, edit, error)
    if chosen and chosen[0] < len(conflict.fixes):
        return attempt(draft, edit.plus(conflict.fixes[chosen[0]].changes), chosen[1:])
    return conflict


def _conflict(draft: Draft, edit: Edit, error: RulesetError) -> Conflict:
    fault = next(each.finding for each in error.diagnostics if each.severity == "error")
    if fault.code == "too-few-cards":
        fixes = _fewer_cards(draft, edit, fault.facts["players"])
        return Conflict(problem_of(fault.but(with_players=None)), fixes)
    if fault.code == "mid-hand-ending" and not draft.rules.bidding:
        problem = "This game ends in the middle of a hand, so only tricks can move the score."
        fix = Fix("Play every hand to its end", {"match.checked": "after-hand"})
        return Conflict(problem, [fix] if draft.rules.ending.mid_hand else [])
    if fault.code == "bid-too-high" and draft.rules.bidding:
        contracts = zip(draft.rules.model.auction.bids, draft.rules.bidding.contracts, strict=True)
        bids = [bid for bid, terms in contracts if (terms.needs or 0) <= fault.facts["most"]]
        if 0 < len(bids) < len(draft.rules.bidding.contracts):
            fix = Fix("Do without the bids that cannot be made", {"auction.bids": bids})
            return Conflict(problem_of(fault), [fix])
    # The advice for any other fault is for someone with the file in front of them.
    return Conflict(fault_in_answer(fault) if fault.code in _OF_ONE_VALUE else problem_of(fault))


def _fewer_cards(draft: Draft, edit: Edit, count: int) -> list[Fix]:
    """The biggest kiddie that the deck allows, the biggest reserve, or failing those, neither."""

    def dealing(label: str, sizes: Changes) -> Fix:
        return Fix(f"With {count}, deal {label}", {BY_PLAYERS: {str(count): {"deal": sizes}}})

    def fits(fix: Fix) -> bool:
        try:
            applied(draft, edit.plus(fix.changes))
        except RulesetError as error:
            short = [it for it in error.diagnostics if it.code == "too-few-cards"]
            return all(each.facts["players"] != count for each in short)
        return True

    def biggest(part: str, most: int) -> Iterable[Fix]:
        sizes = range(most, -1, -1)
        fixes = (dealing(f"a {part} of {n}" if n else f"no {part}", {part: n}) for n in sizes)
        return islice(filter(fits, fixes), 1)

    found = [*biggest("kiddie", 4), *biggest("reserve", 2)]
    return found or [dealing("no kiddie and no reserve", {"kiddie": 0, "reserve": 0})]


def new_warnings(before: Draft, after: Draft) -> list[Diagnostic]:
    known = [each.finding for each in before.resolved.diagnostics]
    return [each for each in after.resolved.diagnostics if each.finding not in known]


def is_short_stock(warning: Diagnostic) -> bool:
    return warning.code == "stock-can-run-out"


def short_stocks(draft: Draft) -> dict[int, Conflict]:
    """The numbers of players at which the draw can take more cards than there are."""
    conflicts = {}
    for count in _short_at(draft):
        fixes = [Fix("Shuffle the discards, and draw from those", {})]
        for keep in range(draft.games[count].model.draw.keep_at_least + 1, HAND_SIZE):
            changes = at_count(draft, count, {"draw.keep_at_least": keep})
            if count not in _short_at(applied(draft, writing(draft, changes))):
                label = f"With {count}, everyone keeps at least {counted(keep, 'card')}"
                fixes.insert(0, Fix(label, changes))
                break
        problem = f"With {count} players, the cards can run out in the draw."
        conflicts[count] = Conflict(problem, fixes)
    return conflicts


def _short_at(draft: Draft) -> list[int]:
    return [n for n in draft.games if any(map(is_short_stock, draft.by_count[n].diagnostics))]
