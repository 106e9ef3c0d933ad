"""Speed on one core, against OpenSpiel's euchre: `python benchmarks/speed.py`.

It needs `pip install open-spiel` and the `expert` extra. Each pair is timed in turns, and the
median of the rounds is reported, so that a busy machine slows both alike.
"""

import compileall
import json
import os
import random
import resource
import statistics
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pyspiel

import fortyfives_rules as ff
from fortyfives_rules.bots import hints
from fortyfives_rules.bots.expert.kernel.playout import fill_hands, play_out
from fortyfives_rules.bots.expert.kernel.sampler import sample
from fortyfives_rules.bots.expert.kernel.solver import FINISHED, solve
from fortyfives_rules.bots.expert.playing import NO_TRICKS, tallies
from fortyfives_rules.bots.expert.tables import tables_for
from fortyfives_rules.config.library import bundled

ROUNDS = 9
RULES = ff.load("merrimack-valley")
TABLES = tables_for(RULES.following("S"))
EUCHRE = pyspiel.load_game("euchre")
NOTHING = np.zeros(0, np.int64)

Job = Callable[[int], int]  # Given a seed, does some work and says how many times it did it.


def our_hands(seed: int) -> int:
    choice, hands = random.Random(seed).choice, 0
    for match in range(100):
        # Random players seldom finish, so each match is cut at the length of a real one.
        game = ff.Game(RULES, seed=seed * 100 + match, max_deals=10)
        while game.outcome is None:
            game.apply(choice(game.legal_actions()))
        hands += game.hands_played
    return hands


def simulated_hands(seed: int) -> int:
    """In a new process, start-up included, so that the bots remember nothing from another round."""
    call = f"ff.simulate('merrimack-valley', matches=1000, seed={seed})"
    program = f"import json, fortyfives_rules as ff; print(json.dumps({call}))"
    printed = subprocess.check_output([sys.executable, "-c", program])
    (played,) = json.loads(printed)["rulesets"]
    return sum(int(hands) * matches for hands, matches in played["hands_histogram"].items())


def euchre_hands(seed: int, hands: int = 3000) -> int:
    choice = random.Random(seed).choice
    for _ in range(hands):
        state = EUCHRE.new_initial_state()
        while not state.is_terminal():
            state.apply_action(choice(state.legal_actions()))
    return hands


def euchre_bots(seed: int, hands: int = 10_000) -> int:
    bots = [pyspiel.make_uniform_random_bot(seat, seed + seat) for seat in range(4)]
    for hand in range(hands):
        pyspiel.evaluate_bots(EUCHRE.new_initial_state(), bots, seed * hands + hand)
    return hands


def deal(seed: int, count: int) -> np.ndarray:
    """Shuffle the whole deck for each deal, and give every seat five cards."""
    layouts = np.empty((count, len(RULES.deck)), np.int64)
    no_table = np.zeros((0, 1))
    sample(np.arange(len(RULES.deck)), no_table, NOTHING, no_table, no_table, seed, layouts)
    hands, kept = np.empty((2, count, 4), np.int64)
    empty = np.zeros(4, np.int64)
    fill_hands(
        layouts=layouts,
        holders=NOTHING,
        bits=TABLES.masks,
        known=empty,
        discarded=0,
        fewest=empty,
        good=0,
        last=0,
        stock_taker=-1,
        seed=seed,
        hands=hands,
        kept=kept,
    )
    return hands


def playouts(at_random: bool) -> Job:
    def job(seed: int, batches: int = 200, count: int = 1000) -> int:
        plays, winners = np.empty((count, 20), np.int64), np.empty((count, 5), np.int64)
        sides, guesses, no_fits = np.arange(4) % 2, np.full((count, 4), 1.3), np.empty(0)
        for batch in range(seed * batches + 1, (seed + 1) * batches + 1):
            play_out(
                table=TABLES.play,
                trumps=TABLES.trumps,
                teams=sides[None],
                leader=0,
                bidder=0,
                called=np.zeros(1, np.int64),
                due=-1,
                deals=deal(batch, count),
                guesses=guesses,
                script=NOTHING,
                seed=batch * at_random,
                plays=plays,
                winners=winners,
                fits=no_fits,
            )
        return batches * count

    return job


def solves(seed: int, count: int = 4000) -> int:
    """The exact number of tricks that the leader's side takes, from the first card."""
    tricks = np.array([[tally.bit_count() - 1.0 for tally in range(2 * FINISHED)]])
    best_card, values = np.array([-1]), np.empty((count, 1))
    solve(
        table=TABLES.play,
        ours=np.array([1, 0, 1, 0]),
        after=tallies(False),
        payoffs=tricks,
        tally=NO_TRICKS,
        leader=0,
        trick=NOTHING,
        deals=deal(seed, count),
        stakes=np.zeros(count, np.int64),
        choices=best_card,
        values=values,
    )
    return count


def command(*words: str) -> Job:
    def job(_seed: int) -> int:
        subprocess.run(words, check=True, capture_output=True)
        return 1

    return job


def processor_time() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds_each(*jobs: Job) -> list[float]:
    times: list[list[float]] = [[] for _ in jobs]
    for seed in range(ROUNDS + 1):
        for job, found in zip(jobs, times, strict=True):
            began = processor_time()
            done = job(seed)
            found.append((processor_time() - began) / done)
    return [statistics.median(found[1:]) for found in times]  # The first round fills the caches.


def thinking(name: str, matches: int) -> list[float]:
    """The time of each of the expert's decisions that had more than one choice."""
    expert, rules, times = ff.bot("expert"), ff.load(name), []
    for seed in range(matches):
        game = ff.Game(rules, seed)
        while game.outcome is None:
            view, began = game.view(game.turn), time.process_time()
            action = expert.choose(view)
            if len(view.legal_actions()) > 1:
                times.append(time.process_time() - began)
            game.apply(action)
    return times


def microseconds(taken: float) -> str:
    return f"{taken:,.0f} µs" if taken >= 100 else f"{taken:.3g} µs"


def print_row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def print_head(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|")


def main() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    # pip compiled the yardstick's packages to bytecode, but an editable install may have none.
    compileall.compile_dir(Path(ff.__file__).parent, quiet=1)
    hints.warm_up()
    print_head("Ours", "Each", "Yardstick", "Each", "Ratio")
    stepped, bots = "euchre hand stepped from Python", "`evaluate_bots`, random bots"
    long_euchre = partial(euchre_hands, hands=50_000)  # A short turn would not meet the same load.
    for ours, job, theirs, yardstick in (
        ("Random hand through `Game`", our_hands, stepped, euchre_hands),
        ("Hand in a `simulate` of 1,000 matches", simulated_hands, stepped, long_euchre),
        ("Random playout, deal included", playouts(True), bots, euchre_bots),
        ("The expert's playout, deal included", playouts(False), bots, euchre_bots),
        ("Exact solve of a four-handed deal", solves, stepped, euchre_hands),
    ):
        mine, other = (1e6 * each for each in seconds_each(job, yardstick))
        ratio = f"{other / mine:.3g}x the speed"
        print_row(ours, microseconds(mine), theirs, microseconds(other), ratio)

    program = str(Path(sys.executable).with_name("fortyfives"))
    imports = "import typer, pydantic, yaml, rich.console"
    validate = command(program, "validate", "--quick", str(bundled()["merrimack-valley"]))
    mine, other = (
        1e3 * each for each in seconds_each(validate, command(sys.executable, "-c", imports))
    )
    ours, ratio = "`validate --quick` on one file", f"{mine / other:.3g}x the time"
    print_row(ours, f"{mine:.0f} ms", f"`{imports}`", f"{other:.0f} ms", ratio)

    print()
    print_head("Experts playing", "Decisions", "Mean", "99th percentile", "Longest")
    for name, matches in (("merrimack-valley", 10), ("irish-110", 5), ("irish-25", 25)):
        times = 1e3 * np.array(thinking(name, matches))
        figures = times.mean(), np.percentile(times, 99), times.max()
        print_row(f"`{name}`", f"{len(times):,}", *(f"{ms:.1f} ms" for ms in figures))


if __name__ == "__main__":
    main()
