"""A line of a score sheet, for a match at the table and for the pad alike."""

from collections.abc import Sequence
from typing import NamedTuple


class ScoreRow(NamedTuple):
    number: int
    before: Sequence[int]
    after: Sequence[int] | None  # None if the hand was not counted.
    bid: str

    def points(self) -> list[int]:
        return [now - was for now, was in zip(self.after or self.before, self.before, strict=True)]


def bid_note(bidder: str, contract: object, made: bool | None) -> str:
    return f"{bidder} {contract}{'' if made else ', set'}"
