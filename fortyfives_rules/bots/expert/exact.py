"""What each card is worth if, from here, both sides could see every hand."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from ...cards import Card
from ...engine.view import View
from ...terms import TRICKS
from .kernel.bits import Floats, Ints
from .kernel.solver import FINISHED, solve
from .measures import Measure
from .payoff import Payoff
from .tables import Tables

# A tally is a 1 followed by a bit for each trick so far, set if this side took it.
NO_TRICKS = 1
_WON = np.arange(FINISHED)[:, None] >> np.arange(TRICKS)[::-1] & 1


@cache
def tallies(ordered: bool) -> Ints:
    """The tally after losing or winning a trick. Unless order matters, wins are listed last."""
    after = np.zeros((FINISHED, 2), np.int64)
    for tally in range(NO_TRICKS, FINISHED):
        for won in (0, 1):
            wins = tally.bit_count() - 1 + won
            sorted_ = 1 << tally.bit_length() | (1 << wins) - 1
            after[tally, won] = tally << 1 | won if ordered else sorted_
    return after


def solved(
    view: View,
    tables: Tables,
    payoff: Payoff,
    deals: Ints,
    script: list[int],
    cards: Sequence[Card],
    measure: Measure,
) -> Floats:
    """The measure's first figure, by deal and card. The script has been played."""
    assert view.leader is not None
    rules, after = view.rules, tallies(payoff.ordered)
    ours = np.array([int(view.teams.together(seat, view.seat)) for seat in range(rules.players)])
    tally = NO_TRICKS
    for trick in view.tricks:
        tally = int(after[tally, ours[trick.winner]])
    best_trumps, stakes = np.unique(
        payoff.best_trumps(deals, deals.max(axis=1) & tables.trumps), return_inverse=True
    )
    payoffs = np.zeros((len(best_trumps), 2 * FINISHED))
    winners = np.where(_WON, view.side, 1 - view.side)
    endings = payoff.endings(winners, best_trumps[:, None])
    payoffs[:, FINISHED:] = payoff.each(endings, measure, view.side)[..., 0]
    values = np.empty((len(deals), len(cards)))
    solve(
        table=tables.play,
        ours=ours,
        after=after,
        payoffs=payoffs,
        tally=tally,
        leader=view.leader,
        trick=np.array([tables.bit[card] for card in view.trick], np.int64),
        deals=deals & ~sum(1 << bit for bit in script),
        stakes=stakes,
        choices=np.array([tables.bit[card] for card in cards]),
        values=values,
    )
    return values
