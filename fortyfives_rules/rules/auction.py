"""The course of one auction: whose turn it is, the dealer's hold, and when it ends."""

from typing import NamedTuple

from .bidding import Bidding, Contract, Floor, why_barred
from .reason import Reason
from .standing import Standing
from .table import Table


class Auction(NamedTuple):
    """An auction so far. `passes`, `bids` and `holds` each return the auction after that call.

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

    @classmethod
    def opening(cls, bidding: Bidding, table: Table, standing: Standing) -> "Auction":
        seats = table.from_left_of[standing.dealer]
        return cls(bidding, table, standing.dealer, bidding.floors(standing), seats, seats)

    @property
    def floor(self) -> Floor:
        return self.floors[self.table.teams.side(self.waiting[0])]

    def open_bids(self) -> tuple[Contract, ...]:
        return self.bidding.open_to(self.floor, self.high)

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
        if self.floor.firing and self.high.place < self.floor.place:
            return why_barred(self.floor.firing)
        return None

    def passes(self) -> "Auction":
        rivals = tuple(seat for seat in self.rivals if seat != self.waiting[0])
        after = self._replace(rivals=rivals, waiting=self.waiting[1:])
        if after.waiting and after.is_stuck() and not after.open_bids():
            return after._replace(waiting=())
        return after

    def bids(self, contract: Contract) -> "Auction":
        seat, waiting = self.waiting[0], self.waiting[1:]
        if self.bidding.rounds == "until-passed" or (self.held and seat == self.dealer):
            waiting = self._others(seat, self.rivals)
        elif self.held and self.dealer in self.rivals and self.dealer not in waiting:
            waiting += (self.dealer,)
        return self._replace(high=contract, bidder=seat, waiting=waiting)

    def holds(self) -> "Auction":
        rivals = self.rivals
        if self.bidding.dealer_hold == "wins":
            rivals = (self.dealer,)
        elif self.bidding.dealer_hold == "duel":
            rivals = tuple(seat for seat in rivals if seat in (self.bidder, self.dealer))
        waiting = self._others(self.dealer, rivals)
        return self._replace(bidder=self.dealer, rivals=rivals, waiting=waiting, held=True)

    def _others(self, seat: int, rivals: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(other for other in self.table.from_left_of[seat][:-1] if other in rivals)
