"""The vocabulary that rules files and compiled rules share."""

from enum import IntEnum

HAND_SIZE = 5
TRICKS = 5
LABELS = ("name", "description", "aliases")  # Settings that do not affect the play.
DEFAULT_RULESET = "merrimack-valley"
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
}

FAR = 10**18


def span(wanted: int | dict[str, int]) -> tuple[int, int]:
    """The lowest and highest whole numbers that a house rule's number or range takes in."""
    if isinstance(wanted, int):
        return wanted, wanted
    low = max(wanted.get("at_least", -FAR), wanted.get("above", -FAR - 1) + 1)
    high = min(wanted.get("at_most", FAR), wanted.get("below", FAR + 1) - 1)
    return low, high


def bid_span(wanted: int | str | dict[str, int | str], bids: list[str]) -> tuple[int, int]:
    """The same for bids, which compare by their place in `bids`."""
    if isinstance(wanted, dict):
        return span({bound: bids.index(str(bid)) for bound, bid in wanted.items()})
    return span(bids.index(str(wanted)))
