"""Spreading matches over an executor without holding more than a few results at once."""

from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, Executor, Future
from os import cpu_count
from typing import TypeVar

from ...engine.pack import seeded_number
from ...errors import FortyFivesError

T = TypeVar("T")
_BATCH = 4  # Small, so that progress is smooth and an interruption loses little.


def each_match(
    play: Callable[[int], T], seed: int, count: int, executor: Executor | None
) -> Iterator[T]:
    """`play` for each match's seed, always in the same order, wherever the work is done."""
    if count < 1:
        raise FortyFivesError("there must be at least one match")
    if executor is None:
        for number in range(count):
            yield play(seeded_number(seed, number))
        return
    pending: deque[Future[list[T]]] = deque()
    try:
        for start in range(0, count, _BATCH):
            numbers = range(start, min(start + _BATCH, count))
            pending.append(executor.submit(_play_batch, play, seed, numbers))
            if len(pending) > 8 * (cpu_count() or 1):
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenExecutor:
        pending.clear()  # The pool is failing them, and on Python 3.11 trips over a cancelled one.
        raise
    finally:
        for future in pending:
            future.cancel()


def _play_batch(play: Callable[[int], T], seed: int, numbers: range) -> list[T]:
    return [play(seeded_number(seed, number)) for number in numbers]
