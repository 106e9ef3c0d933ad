"""Compiling the kernel ahead of its first use, by giving each part a job with no rows."""

import numpy as np

from .bits import CACHED
from .filling_hands import fill_hands
from .playout import play_out
from .sampler import sample
from .solver import solve


def compile_all() -> bool:
    """Returns whether a damaged cache had to be rebuilt."""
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
    ints, int_rows = np.zeros(0, np.int64), np.zeros((0, 2), np.int64)
    floats, float_rows = np.zeros(0), np.zeros((0, 2))
    sample(ints, float_rows, ints, float_rows, float_rows, 0, int_rows)
    fill_hands(int_rows, ints, ints, ints, 0, ints, 0, 0, 0, int_rows, int_rows)
    play_out(int_rows, 0, ints, 0, 0, int_rows, float_rows, ints, 0, int_rows, int_rows, floats)
    solve(int_rows, ints, int_rows, float_rows, 0, 0, ints, int_rows, ints, ints, float_rows)
