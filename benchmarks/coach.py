"""Whether a hint's chance of making a bid comes true: `python benchmarks/coach.py [RULESET ...]`.

`standard` bots play. The chance is the one that a hint gave the bidder, for the bid that won.
"""

import argparse
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import chain
from statistics import mean

import fortyfives_rules as ff
from fortyfives_rules.bots import hints
from fortyfives_rules.bots.bid_coach import bid_odds

SEED = 450_000  # Not one that the bots were tuned on.
SAID = (0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1.0)  # Each stands for the chances nearest to it.
FEWEST = 50


def contracts(rules: ff.Rules, seed: int) -> list[tuple[float, float, bool]]:
    """For each, the chance with the expert and without, and whether it was made."""
    game, bot, found = ff.Game(rules, seed, max_deals=30), ff.bot("standard"), []
    while game.outcome is None:
        view = game.view(game.turn)
        move = bot.choose(view)
        if isinstance(move, ff.Bid | ff.Hold):
            asked, bid = view, move
        for event in game.apply(move):
            if isinstance(event, ff.events.HandScored) and asked.hand:
                odds = (bid_odds(asked, by_search=it).making[bid] for it in (True, False))
                found.append((*odds, bool(event.score.made)))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=["merrimack-valley", "pei", "irish-110"])
    parser.add_argument("--matches", type=int, default=250)
    options = parser.parse_args()
    hints.warm_up()
    print(f"| Ruleset | Hints from | Hands | {' | '.join(f'{it:.0%}' for it in SAID)} |")
    print("|---" * (3 + len(SAID)) + "|")
    with ProcessPoolExecutor() as pool:
        for name in options.rulesets:
            seeds = range(SEED, SEED + options.matches)
            hands = [*chain.from_iterable(pool.map(partial(contracts, ff.load(name)), seeds))]
            for column, level in enumerate(("expert", "standard")):
                groups = [[it[2] for it in hands if round(it[column], 1) == p] for p in SAID]
                cells = [f"{mean(made):.0%}" if len(made) >= FEWEST else "" for made in groups]
                print(
                    f"| `{name}` | `{level}` | {len(hands):,} | {' | '.join(cells)} |", flush=True
                )


if __name__ == "__main__":
    main()
