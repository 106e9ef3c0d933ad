"""Today's code against release 1.1, which is unpacked from git. Run it in a clone.

python benchmarks/release.py duel OURS THEIRS RULESET MATCHES
python benchmarks/release.py speed
"""

import argparse
import io
import os
import random
import subprocess
import sys
import tarfile
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from functools import cache, lru_cache, partial
from itertools import product
from multiprocessing import get_context
from statistics import mean, median, stdev
from types import ModuleType
from typing import Any

RELEASE = "3e398a2"
SEED = 450_000  # Not one that the bots were tuned on.
MAX_DEALS, ROUNDS = 200, 5


def package() -> ModuleType:
    """Imported late, since a process can have only one of the two."""
    import fortyfives_rules

    return fortyfives_rules


def look_first_in(folder: str | None) -> None:
    sys.path[:0] = [folder] if folder else []


def new_process(folder: str | None) -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, get_context("spawn"), look_first_in, (folder,))


@cache
def rules_of(name: str) -> Any:
    return package().load(name)


@lru_cache(maxsize=1)
def game_of(ruleset: str, seed: int, _side: int) -> Any:
    return package().Game(rules_of(ruleset), seed, max_deals=MAX_DEALS)


def choice(match: tuple[str, int, int], moves: list[str], level: str) -> str:
    """In this process's copy of the match, once these further moves have been made."""
    game = game_of(*match)
    for move in moves:
        game.apply(move)
    return str(package().bot(level, game.seed + game.turn).choose(game.view(game.turn)))


def shares_won(folder: str, options: argparse.Namespace, seeds: range) -> list[float]:
    """Of each shuffle's matches, from each side. Each bot sees its own release's view."""
    sides, won = rules_of(options.ruleset).sides, []
    with new_process(folder) as release:
        for match in ((options.ruleset, seed, side) for seed in seeds for side in range(sides)):
            game, untold = game_of(*match), []
            while game.outcome is None:
                if game.turn % sides == match[2] or len(game.legal_actions()) == 1:
                    untold.append(choice(match, [], options.ours))
                else:
                    untold = [release.submit(choice, match, untold, options.theirs).result()]
                game.apply(untold[-1])
            won.append(game.outcome.winner == match[2])
    return [mean(won[start : start + sides]) for start in range(0, len(won), sides)]


def duel(folder: str, options: argparse.Namespace) -> None:
    seeds = range(SEED, SEED + options.matches // rules_of(options.ruleset).sides)
    jobs = min(os.cpu_count() or 1, len(seeds))
    with ProcessPoolExecutor(jobs) as pool:
        parts = pool.map(
            partial(shares_won, folder, options), (seeds[n::jobs] for n in range(jobs))
        )
        shares = [share for part in parts for share in part]
    print(f"{mean(shares):.1%} ± {1.96 * stdev(shares) / len(shares) ** 0.5:.1%}")


def seconds_a_hand(is_simulated: bool, seed: int) -> float:
    ff, pick, hands = package(), random.Random(seed).choice, 0
    rules = ff.load()
    began = time.process_time()
    if is_simulated:
        lengths = ff.simulate(rules, matches=1000, seed=seed)["rulesets"][0]["hands_histogram"]
        hands = sum(int(length) * matches for length, matches in lengths.items())
    for match in () if is_simulated else range(1000):
        game = ff.Game(rules, 1000 * seed + match, max_deals=10)
        while game.outcome is None:
            game.apply(pick(game.legal_actions()))
        hands += game.hands_played
    return (time.process_time() - began) / hands


def speed(folder: str) -> None:
    print("| A hand | Today | Release 1.1 | Speed |\n|---|---|---|---|")
    for label, is_simulated in (("In `simulate`", True), ("At random, through `Game`", False)):
        times = []
        for seed, whose in product(range(ROUNDS), (None, folder)):
            with new_process(whose) as process:  # So that the bots remember nothing.
                times.append(process.submit(seconds_a_hand, is_simulated, seed).result())
        ours, theirs = 1e6 * median(times[::2]), 1e6 * median(times[1::2])
        print(f"| {label} | {ours:,.0f} µs | {theirs:,.0f} µs | {theirs / ours:.2f}x |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    commands.add_parser("speed")
    duels = commands.add_parser("duel")
    for name in ("ours", "theirs", "ruleset"):
        duels.add_argument(name)
    duels.add_argument("matches", type=int)
    options = parser.parse_args()
    packed = subprocess.check_output(["git", "archive", RELEASE, "fortyfives_rules", "rulesets"])
    with tempfile.TemporaryDirectory() as folder, tarfile.open(fileobj=io.BytesIO(packed)) as tar:
        tar.extractall(folder, filter="data")
        if options.command == "duel":
            duel(folder, options)
        else:
            speed(folder)


if __name__ == "__main__":
    main()
