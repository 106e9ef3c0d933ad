import multiprocessing
import os
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import BrokenExecutor, Executor, Future
from pathlib import Path

import pytest

import fortyfives_rules as ff
from fortyfives_rules.cli.workers import _workers

CHOOSING = "class Mine:\n    def choose(self, view):\n        {}\n"
QUITTERS = {
    "choosing": CHOOSING.format("sys.exit()"),
    "made": "class Mine:\n    def __init__(self):\n        sys.exit()\n",
    "imported": "sys.exit()\n",
}


@pytest.mark.parametrize("when", QUITTERS)
@pytest.mark.parametrize(
    "command",
    [
        "duel BOT random --jobs 1",
        "duel BOT random --jobs 2",
        "simulate --bots BOT --jobs 1",
        "play --watch --bots BOT",
    ],
)
def test_a_bot_that_exits_is_a_faulty_bot(run, monkeypatch, when, command):
    Path(f"quits_{when}.py").write_text(f"import sys\n{QUITTERS[when]}")
    monkeypatch.syspath_prepend(Path.cwd())
    ran = run(*command.replace("BOT", f"quits_{when}:Mine").split())
    assert ran.status == 2 and "Mine" in ran.err and "called sys.exit() (" in ran.err


def duel_in_two_jobs(folder, move):
    source = f"import os, signal, threading\n{CHOOSING.format(move)}"
    (folder / "mine.py").write_text(source)
    command = [sys.executable, "-m", "fortyfives_rules", "duel", "mine:Mine", "random", "--jobs=2"]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)


@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_with_work_waiting_prints_no_traceback(tmp_path):
    # The first bot to move presses Ctrl-C, and none ever answers, so the queue is full.
    move = """try:
            os.mkdir("pressed")
            os.kill(os.getppid(), signal.SIGINT)
        finally:
            threading.Event().wait()"""
    # A shell's background job is deaf to Ctrl-C, and its children would be too.
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        ran = duel_in_two_jobs(tmp_path, move)
    finally:
        signal.signal(signal.SIGINT, usual)
    assert ran.returncode == 130
    assert ran.stderr == "Interrupted: these figures are for the matches played so far.\n"


def test_workers_may_end_after_the_waiting_work_is_given_up(monkeypatch):
    # The order of events that Ctrl-C brings about only some of the time.
    crashes = []
    monkeypatch.setattr(threading, "excepthook", crashes.append)
    with _workers(2) as pool:
        first, *waiting = [pool.submit(time.sleep, 600) for _ in range(20)]
        waiting[-1].cancel()
        for worker in multiprocessing.active_children():
            worker.terminate()
        assert isinstance(first.exception(), BrokenExecutor)
    assert crashes == []


def test_work_is_not_cancelled_under_a_broken_pool():
    futures = []

    class Breaking(Executor):
        def submit(self, *_):
            futures.append(Future())
            if len(futures) == 1:
                futures[0].set_exception(BrokenExecutor())
            return futures[-1]

    with pytest.raises(BrokenExecutor):
        ff.simulate("nova-scotia", matches=20, executor=Breaking())
    assert futures[1:] and not any(future.cancelled() for future in futures)


def test_a_worker_that_dies_prints_no_traceback(tmp_path):
    ran = duel_in_two_jobs(tmp_path, "os._exit(0)")
    assert ran.returncode == 2
    assert ran.stderr == "error: a process playing matches died; try again with --jobs 1\n"
