"""What a table of bots is like to play with: `python benchmarks/company.py [RULESET ...]`."""

import argparse
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import fortyfives_rules as ff
from fortyfives_rules.bots import hints
from fortyfives_rules.cards import SUITS
from fortyfives_rules.config.library import bundled

SEED = 450_000  # Not one that the bots were tuned on.
MAX_DEALS = 200


def is_junk(hand: tuple[ff.Card, ...]) -> bool:
    """No five, jack or ace of hearts, and no three of a suit."""
    has_a_top_card = any(card.rank in ("5", "J") or str(card) == "AH" for card in hand)
    has_length = any(sum(card.suit == suit for card in hand) >= 3 for suit in SUITS)
    return not (has_a_top_card or has_length)


def one_match(rules: ff.Rules, level: str, seed: int) -> Counter[str]:
    game, counts = ff.Game(rules, seed, max_deals=MAX_DEALS), Counter[str]()
    bots = [ff.bot(level, seed=seed + seat) for seat in range(rules.players)]
    while game.outcome is None:
        view = game.view(game.turn)
        move = bots[view.seat].choose(view)
        if isinstance(move, ff.Bid | ff.Hold) and ff.Pass() in view.legal_actions() and view.hand:
            counts["free bids"] += 1
            counts["junk"] += is_junk(view.hand)
        for event in game.apply(move):
            if isinstance(event, ff.events.HandScored):
                counts["made"] += bool(event.score.made)
    counts["hands"] = game.hands_played
    return counts


def row(name: str, level: str, matches: list[Counter[str]]) -> str:
    total, lengths = sum(matches, Counter[str]()), sorted(it["hands"] for it in matches)
    cells = [
        f"`{name}`",
        f"`{level}`",
        f"{len(matches):,}",
        f"{total['made'] / total['hands']:.1%}",
        f"{total['junk'] / max(total['free bids'], 1):.1%}",
        f"{lengths[-(-9 * len(lengths) // 10) - 1]}",
    ]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    auctions = [name for name in sorted(bundled()) if ff.load(name).bidding]
    parser.add_argument("rulesets", nargs="*", default=auctions)
    parser.add_argument("--bots", nargs="+", default=["standard", "expert"])
    parser.add_argument("--matches", type=int, default=100)
    parser.add_argument("--seed", type=int, default=SEED)
    options = parser.parse_args()
    hints.warm_up()
    print("| Ruleset | Bots | Matches | Contracts made | Free bids on junk | 90% end within |")
    print("|---|---|---|---|---|---|", flush=True)
    seeds = range(options.seed, options.seed + options.matches)
    with ProcessPoolExecutor() as pool:
        for name in options.rulesets:
            for level in options.bots:
                played = pool.map(partial(one_match, ff.load(name), level), seeds, chunksize=4)
                print(row(name, level, [*played]), flush=True)


if __name__ == "__main__":
    main()
