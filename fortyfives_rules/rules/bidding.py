"""The bids, their terms, and which of them a side may make."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..errors import UnreadableError
from ..terms import Stage
from ..words import fold, listed, quoted
from .house import Firing, HouseRules
from .reason import Reason, Settings


@dataclass(frozen=True, slots=True)
class Contract:
    """A bid and its terms. `str()` gives its name, such as `20` or `30 for 60`."""

    name: str
    place: int  # In the ruleset's bids, from 0 for the lowest.
    needs: int | None  # None: all the tricks.
    if_made: int | None  # None: the points taken.
    if_set: int
    only_over: str | None
    draw: bool

    def __str__(self) -> str:
        return self.name


class Floor(NamedTuple):
    """The place of the lowest bid open to a side this hand, and the house rule that set it."""

    place: int = 0
    firing: Firing | None = None


class Bidding:
    def __init__(self, settings: Settings, house: HouseRules, sides: int) -> None:
        auction = settings["auction"]
        self.rounds: str = auction["rounds"]
        self.dealer_hold: str = auction["dealer_hold"]
        self.all_pass: str = auction["all_pass"]
        self.trump_before_kiddie: bool = auction["name_trump"] == "before-kiddie"
        self.contracts = tuple(
            _contract(str(bid), place, auction.get("contracts", {}).get(str(bid), {}))
            for place, bid in enumerate(auction["bids"])
        )
        self._house = house
        self._has_floors = house.act_at(Stage.BIDDING)
        self._no_floors = (Floor(),) * sides
        self._by_name = {fold(each.name): each for each in self.contracts}
        self._by_name |= {each.name: each for each in self.contracts}
        # Indexed by the standing bid's place, so that -1, for no bid yet, is the last entry.
        self._overcalls = [self._over(high) for high in (*self.contracts, None)]

    def _over(self, high: Contract | None) -> tuple[Contract, ...]:
        above = self.contracts[high.place + 1 :] if high else self.contracts
        return tuple(each for each in above if each.only_over in (None, high and high.name))

    def contract(self, bid: int | str | Contract) -> Contract:
        found = self._by_name.get(str(bid)) or self._by_name.get(fold(str(bid)))
        if found is None:
            bids = listed(self.contracts)
            raise UnreadableError(f"{quoted(bid)} is not a bid in this game; the bids are {bids}")
        return found

    def floors(self, scores: Sequence[int], hand_number: int) -> tuple[Floor, ...]:
        """Each side's floor. Floors that would leave nobody an opening bid are ignored."""
        if not self._has_floors:
            return self._no_floors
        floors = tuple(self._floor(side, scores, hand_number) for side in range(len(scores)))
        return floors if any(self.open_to(floor, None) for floor in floors) else self._no_floors

    def _floor(self, side: int, scores: Sequence[int], hand_number: int) -> Floor:
        floor = Floor()
        facts = self._house.opening_facts(side, scores, hand_number)
        for rule, effect, value in self._house.effects(Stage.BIDDING, facts):
            if effect == "min_bid":
                place = self.contract(value).place
            else:
                place = 0 if value else len(self.contracts)
            if place > floor.place:
                floor = Floor(place, Firing(rule, side, effect, value))
        return floor

    def open_to(self, floor: Floor, high: Contract | None) -> tuple[Contract, ...]:
        overcalls = self._overcalls[high.place if high else -1]
        if not floor.place:
            return overcalls
        return tuple(each for each in overcalls if each.place >= floor.place)

    def why_not(self, contract: Contract, floor: Floor, high: Contract | None) -> Reason:
        """Why a bid that `open_to` leaves out may not be made."""
        if high and contract.place <= high.place:
            return Reason(f"{high} has been bid, so a bid must be higher", "auction.bids")
        if floor.firing and contract.place < floor.place:
            return why_barred(floor.firing)
        text = f"{contract} may be bid only over a bid of {contract.only_over}"
        return Reason(text, f"auction.contracts.{contract}.only_over")


def why_barred(firing: Firing) -> Reason:
    duty = f"must bid at least {firing.value}" if firing.effect == "min_bid" else "may not bid"
    text = f'by the house rule "{firing.rule}", your side {duty} this hand'
    return Reason(text, f"house_rules.{firing.rule}")


def _contract(name: str, place: int, terms: Settings) -> Contract:
    needs = terms["needs"] if "needs" in terms else int(name)
    if_made = terms.get("if_made", "points-taken")
    only_over = terms.get("only_over", False)
    return Contract(
        name=name,
        place=place,
        needs=None if needs == "all-tricks" else needs,
        if_made=None if if_made == "points-taken" else if_made,
        if_set=terms.get("if_set", int(name) if name.isdecimal() else needs),
        only_over=None if only_over is False else str(only_over),
        draw=terms.get("draw", True),
    )
