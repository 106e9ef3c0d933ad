"""Where a match stands, and checks on the positions that programs ask about.

The engine's own positions need no checking.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ..cards import Card, in_words
from ..errors import PositionError
from ..words import quoted


class Standing(NamedTuple):
    """The match between hands. Scores and sets are by side."""

    scores: tuple[int, ...]
    sets: tuple[int, ...]
    hand_number: int = 1  # Of the hand to come. Redeals do not count.
    dealer: int = 0
    redeals: int = 0  # How often this dealer has just dealt again.


def check_cards(cards: Sequence[Card], deck: Sequence[Card]) -> None:
    for card in cards:
        if card not in deck:
            raise PositionError(f"there is no {in_words(card)} in this game's deck")
        if cards.count(card) > 1:
            raise PositionError(f"the {in_words(card)} is given twice")


def check_seat(seat: object, players: int) -> None:
    if not isinstance(seat, int) or not 0 <= seat < players:
        raise PositionError(f"there is no seat {seat!r}: they are 0 to {players - 1}")


def check_sides(named: Iterable[object], sides: int) -> None:
    for side in named:
        if not isinstance(side, int) or not 0 <= side < sides:
            raise PositionError(f"there is no side {quoted(side)}: the sides are 0 to {sides - 1}")


def by_side(numbers: Iterable[int] | None, sides: int, what: str) -> tuple[int, ...]:
    if numbers is None:
        return (0,) * sides
    given = tuple(numbers) if isinstance(numbers, Iterable) else ()
    if len(given) != sides or not all(isinstance(each, int) for each in given):
        raise PositionError(f"{what} needs a whole number for each of {sides} sides")
    return given
