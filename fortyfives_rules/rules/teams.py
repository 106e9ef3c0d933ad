from typing import NamedTuple


class Teams(NamedTuple):
    """Who is with whom in one deal. A side is a column of the score sheet."""

    players: int
    sides: int

    def side(self, seat: int) -> int:
        return seat % self.sides

    def seats(self, side: int) -> range:
        return range(side, self.players, self.sides)

    def together(self, seat: int, other: int) -> bool:
        return self.side(seat) == self.side(other)
