"""Teaches the playout policy by self-play: `python fitting/card_play.py`, about five minutes.

Each card is made likelier by how much better it did than the others tried in its place. The
result replaces `bots/expert/kernel/weights.txt`.
"""

import numpy as np
from deals import Deals, by_trump
from practice import practise

import fortyfives_rules as ff
from fortyfives_rules.bots.expert.kernel.bits import Floats
from fortyfives_rules.bots.expert.kernel.network import UNITS, Weights
from fortyfives_rules.bots.expert.kernel.policy import (
    CARD_INPUTS,
    ROLES,
    TURN_INPUTS,
    WEIGHTS_FILE,
    Setup,
)
from fortyfives_rules.bots.expert.playouts import NOBODY, UNKNOWN
from fortyfives_rules.bots.expert.tables import best_card

HANDS_A_STEP = {
    "merrimack-valley": 500,
    "merrimack-traditional": 50,
    "merrimack-cutthroat": 40,
    "six-handed": 50,
    "pei": 60,
    "nova-scotia": 50,
    "nova-scotia-five": 40,
    "spoil-five": 60,
    "irish-25": 40,
    "irish-41": 40,
    "irish-110": 30,
}
STEPS, RATE = 3000, 0.012
# In tricks. Early on it pays to keep trying cards that seem a little worse.
FIRST_EXPLORATION, LAST_EXPLORATION = 0.12, 0.02
CONTRACT_KNOWN = 0.75  # Playouts made during the auction are not told it.
INPUTS, MOST_TRIES = TURN_INPUTS + CARD_INPUTS, 200_000


def practise_some(
    weights: Weights,
    rules: ff.Rules,
    deals: Deals,
    count: int,
    rng: np.random.Generator,
    into: tuple[Weights, Floats],
) -> int:
    tables, bidder = deals.tables, 0 if rules.bidding else None
    rows = rng.integers(len(deals.hands), size=count)
    hands, teams = deals.hands[rows], np.tile(np.arange(rules.players) % rules.sides, (count, 1))
    if rules.partner:
        teams = hands >> best_card(tables.trumps & ~hands[:, :1]) & 1
        teams[:, 0] = 1
    # A bidder with no fixed partner bids lower.
    spare = rng.choice(4, p=[0.1, 0.42, 0.38, 0.1] if rules.sides == 2 else [0.05, 0.2, 0.35, 0.4])
    setup = Setup(
        table=tables.play,
        trumps=tables.trumps,
        side_of=np.zeros(rules.players, np.int64),
        bidder=NOBODY if bidder is None else bidder,
        spare=spare if rng.random() < CONTRACT_KNOWN else UNKNOWN,
        for_pool=rules.pool is not None,
    )
    leader = rules.table.leader(int(rng.integers(rules.players)), bidder)
    guesses, seed = deals.guesses[rows], rng.integers(1 << 62)
    return practise(weights, setup, spare, leader, teams, hands, guesses, seed, *into)


def slope(weights: Weights, inputs: Weights, notes: Floats, exploration: float) -> Weights:
    """Of the expected result, with a reward for keeping choices open."""
    choices, roles, chances, results = notes.T
    choices, results = choices.astype(int), results - exploration * np.log(chances + 1e-12)
    gains = chances * (results - np.bincount(choices, chances * results)[choices])
    found = np.zeros_like(weights)
    for role, own in enumerate(weights):
        seen, gain = inputs[roles == role], gains[roles == role].astype(np.float32)
        fired = np.maximum(seen @ own[:-1], 0)
        found[role, :-1] = seen.T @ ((fired > 0) * gain[:, None]) * own[-1]
        found[role, -1] = gain @ fired
    return found


def taught() -> Weights:
    rng, games = np.random.default_rng(0), []
    for name, count in HANDS_A_STEP.items():
        rules = ff.load(name)
        games.append((rules, by_trump(rules, 1000 * count, rng, earned=True), count))
    weights = rng.normal(0, 0.2, (ROLES, INPUTS + 1, UNITS)).astype(np.float32)
    inputs, notes = np.empty((MOST_TRIES, INPUTS), np.float32), np.empty((MOST_TRIES, 4))
    drift, size = np.zeros_like(weights), np.zeros_like(weights)
    for step in range(STEPS):
        tries, done = 0, step / STEPS
        for rules, suits, count in games:
            deals, into = suits[rng.integers(len(suits))], (inputs[tries:], notes[tries:])
            more = practise_some(weights, rules, deals, count, rng, into)
            notes[tries : tries + more, 0] += tries
            tries += more
        exploration = FIRST_EXPLORATION * (LAST_EXPLORATION / FIRST_EXPLORATION) ** done
        uphill = slope(weights, inputs[:tries], notes[:tries], exploration)
        # Adam's steps, shrinking towards the end.
        drift, size = 0.9 * drift + 0.1 * uphill, 0.99 * size + 0.01 * uphill**2
        usual = np.sqrt(size / (1 - 0.99 ** (step + 1))) + 1e-6
        weights += RATE * min(1.4 * (1 - done) + 0.01, 1) * drift / usual
    return weights


if __name__ == "__main__":
    hundredths = np.rint(100 * taught()).astype(int)
    np.savetxt(WEIGHTS_FILE, hundredths.reshape(-1, UNITS), "%d")
