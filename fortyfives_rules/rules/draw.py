"""Who discards and draws, how many cards they keep, and in what order."""

from collections.abc import Sequence
from typing import NamedTuple

from ..terms import HAND_SIZE, Stage
from ..words import counted
from .bidding import Contract
from .house import Firing, HouseRules
from .reason import Reason, Settings
from .table import Table


class Keep(NamedTuple):
    """The fewest cards a player keeps (the most is a full hand), and why."""

    fewest: int
    reason: Reason
    firing: Firing | None = None


class Draw:
    def __init__(self, settings: Settings, house: HouseRules, table: Table) -> None:
        draw = settings["draw"]
        self.who: str = draw["who"]
        self.keep_at_least: int = draw.get("keep_at_least", HAND_SIZE)
        self.order: str = draw.get("order", "dealers-left")
        self._house = house
        self._table = table
        self._usual = _at_least(self.keep_at_least, "draw.keep_at_least")
        self._all_alike = self.who == "everyone" and not house.act_at(Stage.DRAW)

    def seats(self, dealer: int, bidder: int) -> tuple[int, ...]:
        """The order in which players discard, and are then filled."""
        if self.order == "bidder-first":
            return self._table.starting_with[bidder]
        return self._table.from_left_of[dealer]

    def keeps(
        self, dealer: int, bidder: int, contract: Contract, scores: Sequence[int], hand_number: int
    ) -> dict[int, Keep]:
        """What each seat must keep, in the order of `seats`."""
        seats = self.seats(dealer, bidder)
        if self._all_alike and contract.draw:
            return dict.fromkeys(seats, self._usual)
        return {seat: self.keep(seat, bidder, contract, scores, hand_number) for seat in seats}

    def keep(
        self, seat: int, bidder: int, contract: Contract, scores: Sequence[int], hand_number: int
    ) -> Keep:
        if not contract.draw:
            text = f"nobody draws on a bid of {contract}, so you keep exactly five cards"
            return Keep(HAND_SIZE, Reason(text, f"auction.contracts.{contract}.draw"))
        if self.who == "nobody" or (self.who == "defenders" and seat == bidder):
            return _NO_DRAW
        keep = self._usual
        if self._house.act_at(Stage.DRAW):
            side = seat % self._table.sides
            facts = self._house.opening_facts(side, scores, hand_number)
            facts["role"] = "bidder" if side == bidder % self._table.sides else "defender"
            facts["contract"] = contract.place
            for rule, effect, value in self._house.effects(Stage.DRAW, facts):
                firing = Firing(rule, side, effect, value)
                keep = _at_least(value, f"house_rules.{rule}", firing)
        return self._usual if keep.fewest == self.keep_at_least else keep


def _at_least(fewest: int, setting: str, firing: Firing | None = None) -> Keep:
    text = f"you must keep at least {counted(fewest, 'card')}"
    return Keep(fewest, Reason(text, setting), firing)


_NO_DRAW = Keep(HAND_SIZE, Reason("you do not draw, so you keep exactly five cards", "draw.who"))
