from typing import NamedTuple


class Standing(NamedTuple):
    """The match between hands. Scores and sets are by side."""

    scores: tuple[int, ...]
    sets: tuple[int, ...]
    hand_number: int = 1  # Of the hand to come. Redeals do not count.
    dealer: int = 0
    redeals: int = 0  # How often this dealer has just dealt again.
