"""Seating a large party, against the program's own start-up: `python benchmarks/tournament.py`.

Each is a whole command in a new process. They are timed in turns, and the median of the turns is
reported, so that a busy machine slows all alike.
"""

import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

TURNS = 7
TARGET = 20
PARTIES = (
    ("round-robin", 300, 25),
    ("progressive", 300, 25),
    ("rotation", 60, 8),
    ("rotation", 20, 19),
    ("rotation", 600, 25),
)


def seconds(*arguments: object) -> float:
    command = [sys.executable, "-m", "fortyfives_rules", *map(str, arguments)]
    began = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


def seating(form: str, entrants: int, rounds: int, seed: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        names, night = Path(folder, "entrants.txt"), Path(folder, "night.toml")
        names.write_text("\n".join(f"Entrant {number}" for number in range(entrants)))
        options = ("--entrants", names, "--format", form, "--rounds", rounds, "--seed", seed)
        return seconds("tournament", "new", night, *options)


def main() -> None:
    turns = [
        (seconds("--version"), [seating(*party, seed) for party in PARTIES])
        for seed in range(TURNS)
    ]
    start_up = statistics.median(alone for alone, _ in turns)
    print(f"Start-up takes {start_up:.2f} s. The target is under {TARGET} times that.\n")
    print("| Format | Entrants | Rounds | Seconds | Times start-up |\n|---|---|---|---|---|")
    for at, (form, entrants, rounds) in enumerate(PARTIES):
        taken = statistics.median(times[at] for _, times in turns)
        print(f"| `{form}` | {entrants} | {rounds} | {taken:.2f} | {taken / start_up:.1f} |")


if __name__ == "__main__":
    main()
