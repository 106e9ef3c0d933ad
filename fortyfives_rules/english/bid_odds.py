"""The chances of a hand's bids in words, for a hint and for a review."""

from collections.abc import Mapping

from ..engine.actions import Action, Bid
from ..words import listed

MOST_BIDS = 5


def chances_of_making(making: Mapping[Action, float], advised: Action) -> str:
    """`15 about 90% of the time, 20 about 70% and 25 about 45%`. Of many, the nearest."""
    calls = [*making]
    last = max(calls.index(advised) + 2 if advised in making else 0, MOST_BIDS)
    parts = [
        f"{call.bid if type(call) is Bid else 'a hold'} {_roughly(making[call])}"
        for call in calls[:last][-MOST_BIDS:]
    ]
    return listed([f"{first} of the time" for first in parts[:1]] + parts[1:])


def _roughly(chance: float) -> str:
    """To the nearest 5%, which is as well as it is known."""
    percent = 5 * round(20 * chance)
    return {0: "under 5%", 100: "over 95%"}.get(percent, f"about {percent}%")
