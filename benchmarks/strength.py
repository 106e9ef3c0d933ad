"""How well the bots play: `python benchmarks/strength.py [RULESET ...]`."""

import argparse
from concurrent.futures import ProcessPoolExecutor
from typing import Any

import fortyfives_rules as ff
from fortyfives_rules.bots import hints
from fortyfives_rules.config.library import bundled

SEED = 450_000  # Not one that the bots were tuned on.


def usual_matches(rules: ff.Rules) -> int:
    """Skill shows less in a short match, so it takes more of them."""
    is_short = rules.ending.hands is not None or (rules.ending.target or 0) < 100
    return 1000 if is_short else 240


def row(name: str, result: dict[str, Any]) -> str:
    points, won = result["net_points_per_hand"], result["matches_won"]
    cells = [
        " v ".join(result["bots"]),
        f"`{name}`",
        f"{result['matches']:,}",
        f"{result['unfinished']}",
        "{value:+.2f} ({low:+.2f} to {high:+.2f})".format(**points),
        "{value:.1%} ({low:.1%} to {high:.1%})".format(**won),
        f"{1 / result['sides']:.0%}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rulesets", nargs="*", default=sorted(bundled()))
    parser.add_argument("--seed", type=int, default=SEED)
    parser.add_argument("--matches", type=int, help="for every contest; at least 20")
    parser.add_argument("--jobs", type=int, help="default: every core")
    options = parser.parse_args()
    hints.warm_up()
    print("| Contest | Ruleset | Matches | Unfinished | Net points a hand | Matches won | Even |")
    print("|---|---|---|---|---|---|---|", flush=True)
    with ProcessPoolExecutor(options.jobs) as executor:
        for name in options.rulesets:
            count = options.matches or usual_matches(ff.load(name))
            result = ff.duel(
                "expert", "standard", name, matches=count, seed=options.seed, executor=executor
            )
            print(row(name, result), flush=True)


if __name__ == "__main__":
    main()
