"""What a change would upset, and the ways round it. A player is asked before any is taken."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from ..config.reading.source import KeyPath
from ..config.schema.outline import BY_PLAYERS
from ..errors import Diagnostic, RulesetError
from ..terms import HAND_SIZE
from ..words import capital, counted
from .draft import PLAYERS, Changes, Draft, nested, settings_in, value_at
from .head_counts import at_count

RUNS_OUT = "the stock can run out"
_TOO_FEW = re.compile(r"too few cards: (\d+) players")
_TOO_HIGH = re.compile(r"a hand holds at most (\d+) points")


class Way(NamedTuple):
    label: str
    changes: Changes


class Snag(NamedTuple):
    problem: str
    ways: list[Way]


def together(*changes: Changes) -> Changes:
    return nested({path: it for each in changes for path, it in settings_in(each).items()})


def undone(before: Draft, after: Draft, answers: Mapping[KeyPath, str]) -> list[str]:
    """Those of the earlier answers, each under the setting that it settled, that no longer hold."""

    def holds(path: KeyPath, count: int) -> bool:
        if count not in after.games or path == PLAYERS:
            return count in after.games or path != PLAYERS
        old, new = (value_at(each.games[count].settings, path) for each in (before, after))
        return old == new or (path == ("auction", "bids") and {*(old or ())} <= {*(new or ())})

    gone = [it for path, it in answers.items() if not all(holds(path, n) for n in before.games)]
    return [*dict.fromkeys(gone)]


def new_warnings(before: Draft, after: Draft) -> list[str]:
    """A stock that can run out is left to `short_stocks`."""
    known = {each.problem for each in before.resolved.diagnostics}
    return [
        f"{capital(each.problem)}."
        for each in after.resolved.diagnostics
        if each.problem not in known and RUNS_OUT not in each.problem
    ]


def short_stocks(draft: Draft) -> dict[int, Snag]:
    """By number of players, where the draw can take more cards than there are."""
    snags = {}
    for count in _short_at(draft):
        problem = f"With {count} players, the cards can run out in the draw."
        ways = []
        for keep in range(draft.games[count].model.draw.keep_at_least + 1, HAND_SIZE):
            changes = at_count(draft, count, {"draw.keep_at_least": keep})
            if count not in _short_at(draft.changed(changes)):
                label = f"With {count}, everyone keeps at least {counted(keep, 'card')}"
                ways.append(Way(label, changes))
                break
        snags[count] = Snag(problem, [*ways, Way("Shuffle the discards, and draw from those", {})])
    return snags


def _short_at(draft: Draft) -> list[int]:
    return [
        count
        for count in draft.games
        if any(each.problem.startswith(RUNS_OUT) for each in draft.by_count[count].diagnostics)
    ]


def refusal(draft: Draft, changes: Changes, error: RulesetError) -> Snag:
    """Why the changes cannot be played, and any further changes with which they could."""
    fault = next(each for each in error.diagnostics if each.severity == "error")
    if found := _TOO_FEW.search(fault.problem):
        problem = fault.problem[fault.problem.index("there are too few") :]
        return Snag(f"{capital(problem)}.", _fewer_cards(draft, changes, int(found[1])))
    if "after-trick" in fault.problem and not draft.rules.bidding:
        problem = "This game ends in the middle of a hand, so only tricks can move the score."
        way = Way("Play every hand to its end", {"match.checked": "after-hand"})
        return Snag(problem, [way] * draft.rules.ending.mid_hand)
    if (found := _TOO_HIGH.search(fault.problem)) and draft.rules.bidding:
        contracts = zip(draft.rules.model.auction.bids, draft.rules.bidding.contracts, strict=True)
        bids = [bid for bid, terms in contracts if (terms.needs or 0) <= int(found[1])]
        can_help = 0 < len(bids) < len(draft.rules.bidding.contracts)
        way = Way("Do without the bids that cannot be made", {"auction.bids": bids})
        return Snag(f"{capital(fault.problem)}.", [way] * can_help)
    return Snag(_plainly(fault), [])


def _plainly(fault: Diagnostic) -> str:
    if fault.problem.startswith(f"{fault.key} cannot"):
        return f"That{fault.message.removeprefix(str(fault.key))}."
    return f"{capital(fault.problem)}."  # Its fix is for someone with the file in front of them.


def _fewer_cards(draft: Draft, changes: Changes, count: int) -> list[Way]:
    """The biggest kiddie that the deck allows, the biggest reserve, or failing those, neither."""

    def way(label: str, sizes: Changes) -> Way:
        return Way(f"With {count}, deal {label}", {BY_PLAYERS: {str(count): {"deal": sizes}}})

    def first_that_fits(ways: Iterable[Way]) -> list[Way]:
        fitting = (it for it in ways if not _is_short(draft, together(changes, it.changes), count))
        return [*islice(fitting, 1)]

    def smaller(part: str, most: int) -> list[Way]:
        sizes = range(most, -1, -1)
        return [way(f"a {part} of {n}" if n else f"no {part}", {part: n}) for n in sizes]

    found = first_that_fits(smaller("kiddie", 4)) + first_that_fits(smaller("reserve", 2))
    return found or [way("no kiddie and no reserve", {"kiddie": 0, "reserve": 0})]


def _is_short(draft: Draft, changes: Changes, count: int) -> bool:
    try:
        draft.changed(changes)
    except RulesetError as error:
        return f"too few cards: {count} players" in str(error)
    return False
