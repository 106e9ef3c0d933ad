"""The expert's inner loops, compiled by numba. They read no setting: they are handed tables.

A set of cards is an integer, a bit for each card, with the more useful cards in the higher bits.
Nothing here recurses, because numba cannot safely cache a recursive function.
"""

import numpy as np

from .bits import CACHED
from .playout import fill_hands, play_out
from .sampler import sample
from .solver import solve


def compile_all() -> bool:
    """Compile each part, or load it from disk. Returns whether a damaged cache was rebuilt."""
    try:
        _run_each_part()
    except Exception:  # Unpickling a damaged file can raise anything. Other faults will recur.
        for function in CACHED:
            if not function.signatures:
                function.recompile()  # With nothing loaded, this only empties its cache.
        _run_each_part()
        return True
    return False


def _run_each_part() -> None:
    """Give each a job with no rows, which is enough to have it compiled."""
    ints, int_rows = np.zeros(0, np.int64), np.zeros((0, 2), np.int64)
    floats, float_rows = np.zeros(0), np.zeros((0, 2))
    sample(ints, float_rows, ints, float_rows, float_rows, 0, int_rows, -1)
    fill_hands(
        layouts=int_rows,
        holders=ints,
        bits=ints,
        known=ints,
        discarded=0,
        fewest=ints,
        good=0,
        last=0,
        stock_taker=-1,
        seed=0,
        hands=int_rows,
        kept=int_rows,
    )
    play_out(
        table=int_rows,
        trumps=0,
        teams=int_rows,
        leader=0,
        bidder=0,
        called=ints,
        due=-1,
        deals=int_rows,
        guesses=float_rows,
        script=ints,
        seed=0,
        plays=int_rows,
        winners=int_rows,
        fits=floats,
        spare=0,
        for_pool=False,
    )
    solve(
        table=int_rows,
        ours=ints,
        after=int_rows,
        payoffs=float_rows,
        tally=0,
        leader=0,
        trick=ints,
        deals=int_rows,
        stakes=ints,
        choices=ints,
        values=float_rows,
    )
