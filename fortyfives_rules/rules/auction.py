"""The course of one auction: whose turn it is, the dealer's hold, and when it ends."""

from functools import lru_cache
from typing import NamedTuple

from .bidding import Bidding, Contract, Floor, why_barred
from .reason import Reason
from .standing import Standing
from .table import Table

LOOK_FIRST = Reason("you have not seen your cards, so either bid blind or look")


class Auction(NamedTuple):
    """An auction so far. `passes`, `bids`, `holds` and `looks` each return the auction after it.

    It is over when nobody is `waiting`; if there is then no `bidder`, the hand is redealt.
    """

    bidding: Bidding
    table: Table
    dealer: int
    floors: tuple[Floor, ...]
    waiting: tuple[int, ...]  # Seats yet to speak, in order.
    rivals: tuple[int, ...]  # Seats that have not dropped out.
    high: Contract | None = None
    bidder: int | None = None
    held: bool = False  # After a hold, the dealer may answer a raise, whatever `rounds` says.
    unseen: tuple[int, ...] = ()  # Seats that have not looked at their cards.

    @classmethod
    def opening(cls, bidding: Bidding, table: Table, standing: Standing) -> "Auction":
        return _opening(bidding, table, standing.dealer, bidding.floors(standing))

    @property
    def floor(self) -> Floor:
        return self.floors[self.table.teams.side(self.waiting[0])]

    def open_bids(self) -> tuple[Contract, ...]:
        """For the seat to speak: blind bids until it has looked, and then the others."""
        if self.bidding.stuck_bid and self.is_stuck():
            is_barred = self.floor.place == len(self.bidding.contracts)
            return () if is_barred else (self.bidding.stuck_bid,)
        bids = self.bidding.open_to(self.floor, self.high)
        return tuple(each for each in bids if each.blind == self.is_blind())

    def why_not(self, contract: Contract) -> Reason:
        """Why a bid that is not open may not be made."""
        if self.bidding.stuck_bid and self.is_stuck():
            text = f"a stuck dealer must bid exactly {self.bidding.stuck_bid}"
            return Reason(text, "auction.stuck_bid")
        if contract not in self.bidding.open_to(self.floor, self.high):
            return self.bidding.why_not(contract, self.floor, self.high)
        if self.is_blind():
            return LOOK_FIRST
        text = f"{contract} is a blind bid, and you have seen your cards"
        return Reason(text, f"auction.contracts.{contract}.blind")

    def is_blind(self) -> bool:
        return self.waiting[0] in self.unseen

    def is_stuck(self) -> bool:
        """Whether the seat to speak is a dealer who may not pass."""
        return (
            self.high is None
            and self.waiting[0] == self.dealer
            and self.bidding.all_pass == "dealer-bids"
        )

    def may_hold(self) -> bool:
        return self.bidding.dealer_hold != "no" and self.why_no_hold() is None

    def why_no_hold(self) -> Reason | None:
        """Why the seat to speak may not hold, or None if they may."""
        if self.bidding.dealer_hold == "no":
            return Reason("the dealer cannot hold in this game", "auction.dealer_hold")
        if self.waiting[0] != self.dealer:
            return Reason("only the dealer may hold", "auction.dealer_hold")
        if self.high is None:
            return Reason("there is no bid to hold", "auction.dealer_hold")
        if self.high.blind:
            return Reason("a blind bid cannot be held", f"auction.contracts.{self.high}.blind")
        if self.is_blind():
            return LOOK_FIRST
        if self.floor.firing and self.high.place < self.floor.place:
            return why_barred(self.floor.firing)
        return None

    def passes(self) -> "Auction":
        rivals = tuple(seat for seat in self.rivals if seat != self.waiting[0])
        return self._replace(rivals=rivals, waiting=self.waiting[1:])._to_next_speaker()

    def looks(self) -> "Auction":
        unseen = tuple(seat for seat in self.unseen if seat != self.waiting[0])
        return self._replace(unseen=unseen)._to_next_speaker()

    def bids(self, contract: Contract) -> "Auction":
        seat, waiting = self.waiting[0], self.waiting[1:]
        if self.bidding.rounds == "until-passed" or (self.held and seat == self.dealer):
            waiting = self._others(seat, self.rivals)
        elif self.held and self.dealer in self.rivals and self.dealer not in waiting:
            waiting += (self.dealer,)
        return self._replace(high=contract, bidder=seat, waiting=waiting)._with_looks()

    def holds(self) -> "Auction":
        rivals = self.rivals
        if self.bidding.dealer_hold == "wins":
            rivals = (self.dealer,)
        elif self.bidding.dealer_hold == "duel":
            rivals = tuple(seat for seat in rivals if seat in (self.bidder, self.dealer))
        waiting = self._others(self.dealer, rivals)
        return self._replace(
            bidder=self.dealer, rivals=rivals, waiting=waiting, held=True
        )._with_looks()

    def _to_next_speaker(self) -> "Auction":
        after = self._with_looks()
        if after.waiting and after.is_stuck() and not after.open_bids():
            return after._replace(waiting=(), unseen=())
        return after

    def _with_looks(self) -> "Auction":
        """A seat looks without being asked once no blind bid is, or may yet be, open to it."""
        if not self.unseen:
            return self
        return self._replace(unseen=tuple(filter(self._may_bid_blind, self.unseen)))

    def _may_bid_blind(self, seat: int) -> bool:
        if not self.waiting or seat not in self.rivals:
            return False
        if seat == self.waiting[0]:
            return any(each.blind for each in self.open_bids())
        high = self.high.place if self.high else -1
        return any(
            each.place > high
            and each.place >= self.floors[self.table.teams.side(seat)].place
            and (each.only_over is None or self.bidding.contract(each.only_over).place >= high)
            for each in self.bidding.blind_bids
        )

    def _others(self, seat: int, rivals: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(other for other in self.table.from_left_of[seat][:-1] if other in rivals)


@lru_cache(maxsize=256)
def _opening(bidding: Bidding, table: Table, dealer: int, floors: tuple[Floor, ...]) -> Auction:
    seats = table.from_left_of[dealer]
    opening = Auction(bidding, table, dealer, floors, seats, seats)
    return opening._replace(unseen=seats)._with_looks() if bidding.blind_bids else opening
