"""Writes `bots/standard/leads.txt`: `python fitting/leads.py`, about four minutes on two cores.

The expert values every lead in some matches between `standard` bots, and the weights are those
that lose the fewest points. A fifth of the leads are held out, as a check.
"""

from concurrent.futures import ProcessPoolExecutor
from itertools import chain
from typing import NamedTuple

import numpy as np

import fortyfives_rules as ff
from fortyfives_rules.bots.evaluation import first_look
from fortyfives_rules.bots.expert.kernel.bits import Floats
from fortyfives_rules.bots.match_chances import hand_points
from fortyfives_rules.bots.standard.leading import WEIGHTS_FILE
from fortyfives_rules.bots.standard.playing import Trick
from fortyfives_rules.engine.view import following, playable
from fortyfives_rules.terms import HAND_SIZE

MATCHES = {
    "merrimack-valley": 240,
    "merrimack-traditional": 100,
    "pei": 130,
    "nova-scotia-auction": 50,
    "merrimack-cutthroat": 25,
    "six-handed": 20,
    "irish-110": 15,
    "nova-scotia-five": 10,
    "nova-scotia": 260,
    "irish-25": 160,
}
TERMS, ROUNDS, RATE, DECAY = 20, 400, 0.1, 2e-4
CLOSE = 0.3  # Points, in a hand of 30. At first, leads this near the best are taught as good too.
NO_CARD = -1e9


class Lead(NamedTuple):
    is_bidder: bool
    terms: Floats  # By card.
    losses: Floats
    is_missing: Floats


def leads_of(match: tuple[str, int]) -> list[Lead]:
    """The expert leads, so that the result does not depend on the weights that it replaces."""
    game, found = ff.Game(ff.load(match[0]), match[1], max_deals=30), []
    standard = ff.bot("standard")
    while game.outcome is None:
        view = game.view(game.turn)
        cards = [] if view.trick else playable(view)
        if len(cards) != len(view.legal_actions()) or len(cards) < 2:
            game.apply(standard.choose(view))
            continue
        trick, valued = Trick(view, following(view)), first_look(view)
        points = {
            each.action: each.figures.points * 30 / hand_points(view.rules) for each in valued
        }
        terms, losses = np.zeros((HAND_SIZE, TERMS)), np.zeros(HAND_SIZE)
        for place, row in enumerate(trick.lead_facts().terms(cards)):
            terms[place, : len(row)] = row
            losses[place] = max(points.values()) - points[ff.Play(cards[place])]
        if not trick.may_end_hand():
            missing = np.where(np.arange(HAND_SIZE) < len(cards), 0, NO_CARD)
            found.append(Lead(view.seat == view.bidder, terms, losses, missing))
        game.apply(valued[0].action)
    return found


def softmax(merits: Floats) -> Floats:
    odds = np.exp(merits - merits.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def fitted(terms: Floats, losses: Floats, missing: Floats) -> Floats:
    """By Adam: first to copy the best leads, which has one answer, and then to lose least."""
    weights, mean, square = np.zeros((3, TERMS))
    best = softmax(missing - losses / CLOSE)
    at_stake = np.minimum(losses.max(axis=1, keepdims=True), 3)
    for step in range(1, ROUNDS + 1):
        chosen = softmax(terms @ weights + missing)
        if step <= ROUNDS // 2:
            pull = (best - chosen) * at_stake
        else:
            pull = 3 * chosen * ((chosen * losses).sum(axis=1, keepdims=True) - losses)
        slope = np.einsum("lc,lct->t", pull, terms) / len(terms) - DECAY * weights
        mean, square = 0.9 * mean + 0.1 * slope, 0.99 * square + 0.01 * slope**2
        weights += RATE * mean / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    return weights


def main() -> None:
    matches = [(name, seed) for name, count in MATCHES.items() for seed in range(count)]
    with ProcessPoolExecutor() as pool:
        leads = [*chain.from_iterable(pool.map(leads_of, matches, chunksize=5))]
    lines = []
    for is_bidder in (False, True):
        rows = [each[1:] for each in leads if each.is_bidder == is_bidder]
        terms, losses, missing = map(np.array, zip(*rows, strict=True))
        is_held_out = np.arange(len(rows)) % 5 == 0
        lines.append(fitted(terms[~is_held_out], losses[~is_held_out], missing[~is_held_out]))
        lost = losses[np.arange(len(rows)), (terms @ lines[-1] + missing).argmax(axis=1)]
        fit, check = lost[~is_held_out].mean(), lost[is_held_out].mean()
        print(f"{len(rows):,} leads lose {fit:.2f} points each, and {check:.2f} if held out")
    np.savetxt(WEIGHTS_FILE, lines, "%6.1f", delimiter="")


if __name__ == "__main__":
    main()
