"""The vocabulary that rules files and compiled rules share."""

from collections.abc import Mapping
from enum import IntEnum
from typing import Any, TypeAlias

from .words import fold

HAND_SIZE = 5
TRICKS = 5
LABELS = ("name", "description", "aliases")  # Settings that do not affect the play.
NAMED_TABLES = ("house_rules", "customs")  # Whose entries a person names freely.
BUNDLED_PREFIX = "bundled:"  # Before a name, it passes over any file of the user's.
DEFAULT_NAME = "merrimack-valley"
DEFAULT_RULESET = BUNDLED_PREFIX + DEFAULT_NAME
MAX_DEALS = 1000
FEWEST_PLAYERS, MOST_PLAYERS = 2, 10


class Stage(IntEnum):
    """The points in a hand at which house rules are judged, in order."""

    BIDDING = 0
    DRAW = 1
    BONUS = 2
    POINTS = 3
    TOTAL = 4
    ENDING = 5


# The first stage at which each fact is known.
FACTS = {
    "players": Stage.BIDDING,
    "hand_number": Stage.BIDDING,
    "score": Stage.BIDDING,
    "rival_score": Stage.BIDDING,
    "role": Stage.DRAW,
    "contract": Stage.DRAW,
    "tricks": Stage.BONUS,
    "best_trump": Stage.BONUS,
    "result": Stage.POINTS,
    "sets": Stage.POINTS,
    "new_score": Stage.TOTAL,
}

# The stage at which each effect acts. One rule's effects run in this order.
EFFECTS = {
    "min_bid": Stage.BIDDING,
    "max_bid": Stage.BIDDING,
    "may_bid": Stage.BIDDING,
    "keep_at_least": Stage.DRAW,
    "best_trump_bonus": Stage.BONUS,
    "points": Stage.POINTS,
    "multiply": Stage.POINTS,
    "add": Stage.POINTS,
    "cap": Stage.TOTAL,
    "score_becomes": Stage.TOTAL,
    "may_win": Stage.ENDING,
    "outcome": Stage.ENDING,
    "counts_as": Stage.ENDING,
}

FAR = 10**18


Wanted: TypeAlias = int | list[int] | dict[str, int]  # A number, one of several, or a range.


def spans(wanted: Wanted) -> list[tuple[int, int]]:
    """The lowest and highest of each run of whole numbers that a house rule takes in."""
    if not isinstance(wanted, dict):
        return [(each, each) for each in (wanted if isinstance(wanted, list) else [wanted])]
    low = max(wanted.get("at_least", -FAR), wanted.get("above", -FAR - 1) + 1)
    high = min(wanted.get("at_most", FAR), wanted.get("below", FAR + 1) - 1)
    return [(low, high)]


def span(wanted: Wanted) -> tuple[int, int]:
    """The lowest and highest of them all."""
    lows, highs = zip(*spans(wanted), strict=True)
    return min(lows), max(highs)


def fits(number: int, wanted: Wanted) -> bool:
    return any(low <= number <= high for low, high in spans(wanted))


def bid_ranks(auction: Mapping[str, Any]) -> dict[str, int]:
    """Numbers to compare bids by. A stuck bid that is not one of them goes by what it needs."""
    ranks = {str(bid): 2 * place for place, bid in enumerate(auction.get("bids", ()))}
    terms = {fold(name): each for name, each in auction.get("contracts", {}).items()}

    def needs(bid: str) -> int:
        needed = terms.get(fold(bid), {}).get("needs", bid)
        return int(needed) if str(needed).isdecimal() else FAR

    if auction.get("stuck_bid") and (stuck := str(auction["stuck_bid"])) not in ranks:
        as_hard = [bid for bid in ranks if needs(bid) >= needs(stuck)]
        above = ranks[as_hard[0]] if as_hard else 2 * len(ranks)
        ranks[stuck] = above - (not as_hard or needs(as_hard[0]) > needs(stuck))
    return ranks


def ranked(wanted: Any, ranks: Mapping[str, int]) -> Wanted:
    """A condition on the bid, as one on its rank."""
    if isinstance(wanted, dict):
        return {bound: ranks[str(bid)] for bound, bid in wanted.items()}
    return [ranks[str(bid)] for bid in (wanted if isinstance(wanted, list) else [wanted])]
