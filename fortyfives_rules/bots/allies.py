from collections.abc import Sequence
from functools import cache
from math import comb

from ..engine.view import View
from ..rules.table import Teams
from ..terms import TRICKS
from .memory import Memory

FELLOW_DEFENDER = 0.7  # Each scores alone, but they all gain by setting the bidder.


def shares(view: View, memory: Memory) -> Sequence[float]:
    """For each seat, what its taking this trick is worth to this one, from 0 to 1."""
    seats = range(view.rules.players)
    if view.rules.pool:
        return _in_a_pool(view, view.rules.pool.tricks_to_win)
    if view.called is None or view.bidder is None:
        return _fixed(view.teams, view.seat)
    bidding = partner_chances(view, memory)
    bidding[view.bidder] = 1.0
    found = bidding if bidding[view.seat] else [FELLOW_DEFENDER * (1 - it) for it in bidding]
    return [1.0 if seat == view.seat else found[seat] for seat in seats]


@cache
def _fixed(teams: Teams, seat: int) -> Sequence[float]:
    return tuple(float(teams.together(other, seat)) for other in range(teams.players))


def partner_chances(view: View, memory: Memory) -> list[float]:
    """How likely each seat is to be the called partner, from what this one has seen."""
    seats = range(view.rules.players)
    if view.partner is not None or view.called not in memory.unseen:
        return [float(seat == view.partner) for seat in seats]
    others = [seat for seat in seats if seat not in (view.seat, view.bidder)]
    holding = [seat for seat in others if view.called not in memory.lacks[seat]]
    # It may also lie in the stock, which is about as likely as one more hand.
    return [(seat in holding) / (len(holding) + 1) for seat in seats]


def _in_a_pool(view: View, needed: int) -> Sequence[float]:
    """A rival's trick is as good as one's own where all that matters is to spoil the leader."""
    teams, sides = view.teams, range(view.rules.sides)
    taken = [sum(teams.side(trick.winner) == side for trick in view.tricks) for side in sides]
    left, even = TRICKS - len(view.tricks) - 1, 1 / len(sides)

    def chance(side: int, winner: int) -> float:
        short = max(needed - taken[side] - (side == winner), 0)
        ways = range(short, left + 1)
        return sum(comb(left, n) * even**n * (1 - even) ** (left - n) for n in ways)

    # A spoilt pool is worth an even share to everyone.
    worths = [chance(view.side, it) - even * sum(chance(s, it) for s in sides) for it in sides]
    low, high = min(worths), max(worths)
    if high - low < 1e-9:
        return _fixed(teams, view.seat)
    return [(worths[teams.side(seat)] - low) / (high - low) for seat in range(teams.players)]
