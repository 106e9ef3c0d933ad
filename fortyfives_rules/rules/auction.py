"""The course of one auction: whose turn it is, the dealer's hold, and when it ends."""

from .bidding import Bidding, Contract, Floor, why_barred
from .reason import Reason
from .table import Table


class Auction:
    """An auction so far. `passes`, `bids` and `holds` each return the auction after that call.

    It is over when nobody is `waiting`; if there is then no `bidder`, the hand is redealt.
    """

    def __init__(
        self, bidding: Bidding, table: Table, dealer: int, floors: tuple[Floor, ...]
    ) -> None:
        self.bidding = bidding
        self.table = table
        self.dealer = dealer
        self.floors = floors
        self.high: Contract | None = None
        self.bidder: int | None = None
        self.waiting = table.from_left_of[dealer]  # Seats yet to speak, in order.
        self.rivals = self.waiting  # Seats that have not dropped out.
        self.held = False  # After a hold, the dealer may answer a raise, whatever `rounds` says.

    @property
    def floor(self) -> Floor:
        return self.floors[self.waiting[0] % self.table.sides]

    def open_bids(self) -> tuple[Contract, ...]:
        return self.bidding.open_to(self.floor, self.high)

    def is_stuck(self) -> bool:
        """Whether the seat to speak is a dealer who may not pass."""
        return (
            self.high is None
            and self.waiting[0] == self.dealer
            and self.bidding.all_pass == "dealer-bids"
        )

    def why_no_hold(self) -> Reason | None:
        """Why the seat to speak may not hold, or None if they may."""
        if self.bidding.dealer_hold == "no":
            return _NO_HOLDING
        if self.waiting[0] != self.dealer:
            return Reason("only the dealer may hold", "auction.dealer_hold")
        if self.high is None:
            return Reason("there is no bid to hold", "auction.dealer_hold")
        if self.floor.firing and self.high.place < self.floor.place:
            return why_barred(self.floor.firing)
        return None

    def passes(self) -> "Auction":
        gone = self.rivals.index(self.waiting[0])
        rivals = self.rivals[:gone] + self.rivals[gone + 1 :]
        after = self._next(self.high, self.bidder, rivals, self.waiting[1:])
        if after.waiting and after.is_stuck() and not after.open_bids():
            after.waiting = ()
        return after

    def bids(self, contract: Contract) -> "Auction":
        seat = self.waiting[0]
        waiting = self.waiting[1:]
        if self.bidding.rounds == "until-passed" or (self.held and seat == self.dealer):
            waiting = self._others(seat, self.rivals)
        elif self.held and self.dealer in self.rivals and self.dealer not in waiting:
            waiting += (self.dealer,)
        return self._next(contract, seat, self.rivals, waiting)

    def holds(self) -> "Auction":
        rivals = self.rivals
        if self.bidding.dealer_hold == "wins":
            rivals = (self.dealer,)
        elif self.bidding.dealer_hold == "duel":
            rivals = tuple(seat for seat in rivals if seat in (self.bidder, self.dealer))
        after = self._next(self.high, self.dealer, rivals, self._others(self.dealer, rivals))
        after.held = True
        return after

    def _others(self, seat: int, rivals: tuple[int, ...]) -> tuple[int, ...]:
        return tuple(other for other in self.table.from_left_of[seat][:-1] if other in rivals)

    def _next(
        self,
        high: Contract | None,
        bidder: int | None,
        rivals: tuple[int, ...],
        waiting: tuple[int, ...],
    ) -> "Auction":
        after = Auction(self.bidding, self.table, self.dealer, self.floors)
        after.high, after.bidder, after.rivals, after.waiting = high, bidder, rivals, waiting
        after.held = self.held
        return after


_NO_HOLDING = Reason("the dealer cannot hold in this game", "auction.dealer_hold")
