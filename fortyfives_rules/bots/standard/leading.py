"""The lead. `fitting/leads.py` weighs each fact by what the expert makes of the same choices."""

from collections.abc import Sequence
from operator import mul
from pathlib import Path
from typing import NamedTuple

from ...cards import Card

WEIGHTS_FILE = Path(__file__).with_name("leads.txt")  # A line for the others, then the bidder's.
_WEIGHTS = [[*map(float, line.split())] for line in WEIGHTS_FILE.read_text("ascii").splitlines()]
_AS_GOOD_AS_NONE = 0.3  # Trumps.


class LeadFacts(NamedTuple):
    heights: dict[Card, float]  # For each card held: 1 for the best left in its suit, 1/2 the next.
    trumps: frozenset[Card]
    rivals_trumps: float  # The most that any one is likely to hold.
    partners_trumps: float
    rivals: int

    def terms(self, cards: Sequence[Card]) -> list[tuple[float, ...]]:
        """What speaks for or against leading each card. An off-suit card has only the first few."""
        heights, trumps, theirs, partners, rivals = self
        held, mine = len(heights), len(trumps.intersection(heights))
        tops = {card in trumps for card, height in heights.items() if height == 1}
        share = mine / held
        # An off-suit winner is safe once the trumps are drawn, and a last loser can wait.
        any_trump = (False in tops, held - mine == 1, mine == 1, theirs < _AS_GOOD_AS_NONE)
        any_trump_too = (1, held, share, theirs, partners, rivals)
        found: list[tuple[float, ...]] = []
        for card in cards:
            height, is_top = heights[card], heights[card] == 1
            if card not in trumps:
                found.append((height, height * theirs, height * mine))
                continue
            drawing = (height, height * theirs, height * share, height * rivals)
            top = (partners if is_top else 0, is_top and held == 2, not is_top and True in tops)
            found.append((0, 0, 0, *any_trump, *any_trump_too, *drawing, *top))
        return found


def best_lead(facts: LeadFacts, cards: Sequence[Card], *, is_bidder: bool) -> Card:
    """Of cards that are equally good, the first."""
    weights = _WEIGHTS[is_bidder]
    merits = [sum(map(mul, weights, terms)) for terms in facts.terms(cards)]
    return cards[merits.index(max(merits))]
