"""The bids, their terms, and which of them a side may make."""

from dataclasses import dataclass
from typing import NamedTuple

from ..config.schema.settings import Settings, Terms
from ..errors import UnreadableError
from ..terms import Stage
from ..words import fold, listed, quoted
from .house import Firing, HouseRules
from .reason import Reason
from .standing import Standing


@dataclass(frozen=True, slots=True)
class Contract:
    """A bid and its terms. `str()` gives its name, such as `20` or `30 for 60`."""

    name: str
    place: int  # In the ruleset's bids, from 0 for the lowest; -1 if only for a stuck dealer.
    needs: int | None  # None: all the tricks.
    if_made: int | None  # None: the points taken.
    if_set: int
    only_over: str | None
    draw: bool
    blind: bool = False

    def __str__(self) -> str:
        return self.name

    def __hash__(self) -> int:
        return self.place


class Floor(NamedTuple):
    """The place of the lowest bid open to a side this hand, and the house rule that set it."""

    place: int = 0
    firing: Firing | None = None


_NO_FLOOR = Floor()


class Bidding:
    def __init__(self, settings: Settings, house: HouseRules) -> None:
        auction = settings.auction
        self.rounds = auction.rounds
        self.dealer_hold = auction.dealer_hold
        self.all_pass = auction.all_pass
        self.trump_before_kiddie = auction.name_trump == "before-kiddie"
        self.redeals_by_dealer = auction.redeals_by_dealer
        places = {str(bid): place for place, bid in enumerate(auction.bids)}
        if auction.stuck_bid is not None:
            places = {str(auction.stuck_bid): -1} | places
        named = {
            name: _contract(name, place, auction.contracts.get(name, Terms.model_construct()))
            for name, place in places.items()
        }
        self.contracts = tuple(named[str(bid)] for bid in auction.bids)
        self.stuck_bid = named.get(str(auction.stuck_bid)) if auction.stuck_bid else None
        # Every contract that a hand can be played at.
        self.playable = tuple(sorted(named.values(), key=lambda it: house.bid_ranks[it.name]))
        self.blind_bids = tuple(each for each in self.contracts if each.blind)
        self._house = house
        self._by_name = {fold(name): each for name, each in named.items()} | named

    def contract(self, bid: int | str | Contract) -> Contract:
        found = self._by_name.get(str(bid)) or self._by_name.get(fold(str(bid)))
        if found is None:
            bids = listed(self.contracts)
            raise UnreadableError(f"{quoted(bid)} is not a bid in this game; the bids are {bids}")
        return found

    def floors(self, standing: Standing) -> tuple[Floor, ...]:
        """Each side's floor. Floors that would leave nobody an opening bid are ignored."""
        sides = range(len(standing.scores))
        if self._house.act_at(Stage.BIDDING):
            floors = tuple(self._floor(side, standing) for side in sides)
            if any(self.open_to(floor, None) for floor in floors):
                return floors
        return (_NO_FLOOR,) * len(sides)

    def _floor(self, side: int, standing: Standing) -> Floor:
        floors = [_NO_FLOOR]
        for rule in self._house.due(Stage.BIDDING, self._house.opening_facts(side, standing)):
            if (lowest := rule.then.min_bid) is not None:
                firing = Firing(rule.name, side, "min_bid", lowest)
                floors.append(Floor(self.contract(lowest).place, firing))
            if rule.then.may_bid is False:
                floors.append(Floor(len(self.contracts), Firing(rule.name, side, "may_bid", False)))
        return max(floors, key=lambda floor: floor.place)

    def open_to(self, floor: Floor, high: Contract | None) -> tuple[Contract, ...]:
        above = self.contracts[max(floor.place, high.place + 1 if high else 0) :]
        return tuple(each for each in above if each.only_over in (None, high and high.name))

    def why_never(self, contract: Contract, floor: Floor, is_dealer: bool) -> Reason | None:
        """Why no auction could leave this side with this bid, or None if one could."""
        may_be_stuck = is_dealer and floor.place < len(self.contracts)
        if contract.place >= floor.place or (may_be_stuck and contract == self.stuck_bid):
            return None
        return self.why_not(contract, floor, None)

    def why_not(self, contract: Contract, floor: Floor, high: Contract | None) -> Reason:
        """Why a bid that `open_to` leaves out may not be made."""
        if contract.place < 0:
            return Reason(f"{contract} is only for a dealer who is stuck", "auction.stuck_bid")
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


def _contract(name: str, place: int, terms: Terms) -> Contract:
    needs = None if terms.needs == "all-tricks" else terms.needs or int(name)
    usual_cost = int(name) if name.isdecimal() else needs or 0
    return Contract(
        name=name,
        place=place,
        needs=needs,
        if_made=None if terms.if_made == "points-taken" else terms.if_made,
        if_set=usual_cost if terms.if_set is None else terms.if_set,
        only_over=None if terms.only_over is None else str(terms.only_over),
        draw=terms.draw,
        blind=terms.blind,
    )
