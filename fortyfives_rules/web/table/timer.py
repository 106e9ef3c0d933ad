"""A table's turn timer."""

import time

from ...table.controller import Wait

SECONDS = (0, 15, 30, 60, 120)  # Those on offer. With 0 there is no timer.


class TurnTimer:
    def __init__(self) -> None:
        self.starts = 0
        self._timing: tuple[Wait | None, int] = None, 0
        self._until = 0.0

    def follow(self, wait: Wait | None, seconds: int) -> None:
        """Start afresh, unless it is the same wait under the same limit."""
        if (wait, seconds) != self._timing:
            self._timing, self._until = (wait, seconds), time.monotonic() + seconds
            self.starts += 1

    def left(self, wait: Wait | None) -> float | None:
        """The seconds that this wait has left, or None if it is not being timed."""
        timed, seconds = self._timing
        is_timed = wait is not None and wait == timed and seconds
        return max(self._until - time.monotonic(), 0) if is_timed else None
