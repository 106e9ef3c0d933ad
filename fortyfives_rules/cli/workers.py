"""Running many matches on every core, with progress, until done or interrupted."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

from rich.console import Console
from rich.progress import Progress

from ..analysis.simulation import Contest
from ..bots import SeatedBot
from ..errors import BotError
from . import output
from .options import warm_up_expert


def run(contest: Contest[Any], bots: Sequence[str], jobs: int | None) -> bool:
    """Play the contest, and say whether it ran to the end."""
    warm_up_expert(bots)
    for name in bots:  # Refuse a bot that cannot be made, before any process is started.
        SeatedBot(name, seed=0, seat=0)
    drawn = sys.stderr.isatty() and not output.accessible()
    progress = Progress(console=Console(stderr=True), transient=True, disable=not drawn)
    task = progress.add_task("Playing", total=contest.rounds)
    try:
        with _workers(min(jobs or _cores(), contest.rounds)) as executor, progress:
            for done, played in enumerate(contest.play(executor), start=1):
                with _uninterrupted():
                    contest.count(played)
                progress.advance(task)
                tenths = done * 10 // contest.rounds
                if not drawn and sys.stderr.isatty() and tenths > (done - 1) * 10 // contest.rounds:
                    output.say(f"{tenths}0% played", err=True)
    except KeyboardInterrupt:
        return False
    except BrokenExecutor:
        raise BotError("a process playing matches died; try again with --jobs 1") from None
    return True


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)
    return min(60, len(allowed(0)) if allowed else os.cpu_count() or 1)  # Windows allows 61.


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back, so that a match is never half counted."""
    held: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: held.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if held:
        raise KeyboardInterrupt


class _Pool(ProcessPoolExecutor):
    """Never cancels work: Python 3.11 prints a traceback if a worker ends while any is."""

    def submit(self, work: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        future = super().submit(work, *args, **kwargs)
        future.cancel = lambda: False  # type: ignore[method-assign]
        return future


@contextmanager
def _workers(jobs: int) -> Iterator[Executor | None]:
    if jobs == 1:
        yield None
        return
    executor = _Pool(jobs, multiprocessing.get_context("spawn"), _begin_work)
    # Workers start on demand, and inherit this, so Ctrl-C cannot catch one still importing.
    usual = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        for _ in range(jobs):
            executor.submit(int)
    finally:
        signal.signal(signal.SIGINT, usual)
    try:
        yield executor
    except BaseException:
        for worker in multiprocessing.active_children():
            worker.terminate()
        raise
    finally:
        executor.shutdown()


def _begin_work() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
