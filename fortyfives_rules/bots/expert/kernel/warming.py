"""Compiling the kernel ahead of its first use, by giving each part a job with no rows."""

import numpy as np

from .drawing import fill_hands
from .playout import play_out
from .sampler import sample
from .solver import solve


def compile_all() -> None:
    ints, int_rows = np.zeros(0, np.int64), np.zeros((0, 2), np.int64)
    floats, float_rows = np.zeros(0), np.zeros((0, 2))
    sample(ints, float_rows, ints, float_rows, float_rows, 0, int_rows)
    fill_hands(int_rows, ints, ints, ints, 0, ints, 0, 0, 0, int_rows, int_rows)
    play_out(int_rows, 0, ints, 0, 0, int_rows, float_rows, ints, 0, int_rows, int_rows, floats)
    solve(int_rows, ints, int_rows, float_rows, 0, 0, ints, int_rows, ints, ints, float_rows)
