"""Who sits where, how the cards go out, and who leads."""

from itertools import product

from ..config.schema.settings import Settings
from ..terms import HAND_SIZE
from .teams import Teams

# Every way to split a hand into packets, fewest rounds first.
ALL_PACKETS = tuple(
    packets
    for rounds in range(1, HAND_SIZE + 1)
    for packets in product(range(HAND_SIZE, 0, -1), repeat=rounds)
    if sum(packets) == HAND_SIZE
)
USUAL_PACKETS = (3, 2)


class Table:
    def __init__(self, settings: Settings) -> None:
        table, deal = settings.table, settings.deal
        self.players = table.players
        self.sides = table.teams if isinstance(table.teams, int) else table.players
        self.teams = Teams(self.players, self.sides)
        self.cut = deal.cut
        self.kiddie = deal.kiddie
        self.reserve = deal.reserve
        self.packets = None if deal.packets == "dealers-choice" else deal.packets
        self.first_lead = settings.play.first_lead
        seats = tuple(range(self.players))
        # Every seat clockwise, starting with the given one, or with the one on its left.
        self.starting_with = tuple(seats[seat:] + seats[:seat] for seat in seats)
        self.from_left_of = self.starting_with[1:] + self.starting_with[:1]
        self.left_of = seats[1:] + seats[:1]

    def seat_of(self, leader: int, place: int) -> int:
        """Who plays at this place in a trick."""
        return self.starting_with[leader][place]

    def leader(self, dealer: int, bidder: int | None) -> int:
        if bidder is None or self.first_lead == "dealers-left":
            return self.from_left_of[dealer][0]
        return bidder if self.first_lead == "bidder" else self.from_left_of[bidder][0]
