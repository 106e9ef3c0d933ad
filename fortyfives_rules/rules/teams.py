from typing import NamedTuple


class Teams(NamedTuple):
    """Who is with whom in one deal, as far as is known. A side is a column of the score sheet."""

    players: int
    sides: int
    pair: tuple[int, ...] = ()  # A bidder and the partner that they called.

    def side(self, seat: int) -> int:
        return seat % self.sides

    def seats(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def together(self, seat: int, other: int) -> bool:
        return self.side(seat) == self.side(other) or (seat in self.pair and other in self.pair)

    def paired(self, bidder: int, partner: int) -> "Teams":
        return self._replace(pair=(bidder, partner))

    @property
    def partner(self) -> int | None:
        return self.pair[1] if self.pair else None
