"""The longest waits, as multiples of `validate merrimack-valley`: `python benchmarks/waits.py`.

Each command is a new process, timed in processor time, in turns with that one. Linux or macOS.
"""

import compileall
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import tomli_w

import fortyfives_rules as ff
from fortyfives_rules.records.seats import Seats
from fortyfives_rules.table.match_files import new_match

ROUNDS, MATCHES = 3, 1000
BID_TO_SCORE = {"when": {"role": "defender"}, "then": {"points": 0}}
TEN = {"extends": "merrimack-cutthroat", "table": {"players": 10}, "deal": {"kiddie": 2}}
COSTLY_SETS = {
    "bid-to-score": BID_TO_SCORE,
    "treble": {"when": {"role": "bidder", "result": "set"}, "then": {"multiply": 3}},
    "no-coasting": {"when": {"score": {"at_least": 100}}, "then": {"min_bid": 25}},
}
FILLERS = {
    f"rule-{n}": {"when": {"tricks": n % 5, "score": 1000 + n}, "then": {"add": 5}}
    for n in range(197)
}
RULES = {
    "five": TEN | {"table": {"players": 5}, "match": {"target": 250}, "house_rules": COSTLY_SETS},
    "ten": TEN | {"match": {"target": 250}, "house_rules": COSTLY_SETS},
    "limits": TEN
    | {
        "match": {"target": 250},
        "scoring": {"trick": 25},
        "auction": {"bids": [*range(25, 120)]},
        "house_rules": COSTLY_SETS | FILLERS,
        "by_players": {str(n): {"match": {"target": 500 + n}} for n in range(2, 10)},
    },
    "bidders-score": TEN | {"house_rules": {"bid-to-score": BID_TO_SCORE}},
    "by-order": TEN
    | {
        "match": {"target": 25, "must_bid_to_win": False, "ties": ["trick-order"]},
        "scoring": {"bonus_counted": "at-once"},
        "house_rules": {
            "bid-to-score": BID_TO_SCORE,
            "five": {"when": {"best_trump": "5"}, "then": {"best_trump_bonus": 10}},
        },
    },
}
A_HAND = "B bid 25, went set\n"
WAITS = [
    ("`validate`, five players whose matches seldom end", "validate five.toml", ""),
    ("`validate`, the same for ten", "validate ten.toml", ""),
    ("`validate`, with 200 house rules, 95 bids and nine tables", "validate limits.toml", ""),
    (
        "A hand on the pad: ten players, and only a bidder scores",
        "score bidders-score.toml",
        A_HAND,
    ),
    ("The same, where the best trump and the order may matter", "score by-order.toml", A_HAND),
    ("The same, with 200 house rules and 95 bids", "score limits.toml", A_HAND),
    (f"`stats`, with {MATCHES:,} matches", "stats", ""),
    (f"`play --resume`, behind {MATCHES:,} finished matches", "play --resume --plain", "quit\n"),
]


def seconds(command: str, typed: str = "") -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    words = [sys.executable, "-m", "fortyfives_rules", *command.split()]
    subprocess.run(words, input=typed, text=True, capture_output=True, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def save_matches() -> Path:
    """As a table saves them. The first is unfinished, and is returned."""
    bot, rules = ff.bot("standard"), ff.load()
    seats = Seats(("Ann", "Bea", "Cal", "Dot"), ("human", *["standard"] * 3))
    for seed in range(MATCHES + 1):
        match = new_match(game := ff.Game(rules, seed), seats)
        while seed and game.outcome is None:
            game.apply(bot.choose(game.view(game.turn)))
        match.save()
        if not seed:
            unfinished = match.saving.store.path
        match.close()
    return unfinished


def main() -> None:
    compileall.compile_dir(Path(ff.__file__).parent, quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(HOME=folder, XDG_DATA_HOME=f"{folder}/data", XDG_CONFIG_HOME=folder)
        for name, rules in RULES.items():
            Path(f"{name}.toml").write_text(tomli_w.dumps(rules), encoding="utf-8")
        unfinished = save_matches()
        print("| Wait | Seconds | Multiple |\n|---|---|---|")
        for label, command, typed in WAITS:
            pairs = []
            for _ in range(ROUNDS):
                os.utime(unfinished, (0, 0))
                pairs.append((seconds(command, typed), seconds("validate merrimack-valley")))
            taken, usual = map(median, zip(*pairs, strict=True))
            print(f"| {label} | {taken:.2f} | {taken / usual:.1f}x |", flush=True)
        for notes in (".summaries", ".passed-over"):
            (unfinished.parent / notes).unlink()
        os.utime(unfinished, (0, 0))
        for label, command, typed in WAITS[-2:]:
            taken = seconds(command, typed)
            print(f"| {label} saved by 1.1, the first time | {taken:.2f} | {taken / usual:.1f}x |")


if __name__ == "__main__":
    main()
