"""The chances of a hand's bids in words, for a hint and for a review."""

from collections.abc import Mapping

from ..engine.actions import Action, Bid
from ..words import listed

_MOST_BIDS = 5


def chances_of_making(making: Mapping[Action, float], advised: Action) -> str:
    """`15 about 90% of the time and 20 about 70%`. Of many bids, those near the advice."""
    calls = [*making]
    last = max(calls.index(advised) + 2 if advised in making else 0, _MOST_BIDS)
    parts = [
        f"{call.bid if type(call) is Bid else 'a hold'} {_roughly(making[call])}"
        for call in calls[:last][-_MOST_BIDS:]
    ]
    return listed([f"{first} of the time" for first in parts[:1]] + parts[1:])


def _roughly(chance: float) -> str:
    """To the nearest 5%, which is as well as it is known."""
    percent = 5 * round(20 * chance)
    return {0: "under 5%", 100: "over 95%"}.get(percent, f"about {percent}%")
