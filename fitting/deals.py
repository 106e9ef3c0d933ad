"""Fresh deals, drawn to as the expert's playouts draw, with seat 0 as any bidder."""

from typing import NamedTuple

import numpy as np

from fortyfives_rules.bots.expert.kernel.bits import Floats, Ints
from fortyfives_rules.bots.expert.kernel.playout import fill_hands
from fortyfives_rules.bots.expert.playouts import NOBODY, guessed_trumps
from fortyfives_rules.bots.expert.tables import Tables, tables_for
from fortyfives_rules.cards import SUITS
from fortyfives_rules.rules.ruleset import Rules
from fortyfives_rules.terms import HAND_SIZE

NOISE = 0.45  # How far the bid is from always going to the strongest hand.


class Deals(NamedTuple):
    tables: Tables
    hands: Ints
    guesses: Floats
    strengths: Floats  # Of each seat's best suit, as dealt.


def by_trump(rules: Rules, count: int, rng: np.random.Generator, *, earned: bool) -> list[Deals]:
    """If the bid is `earned`, seat 0 tends to have the best hand."""
    players, suits = rules.players, [tables_for(rules.following(suit)) for suit in SUITS]
    layouts = rng.permuted(np.tile([card.index for card in rules.deck], (count, 1)), axis=1)
    holders = np.repeat(np.arange(players), HAND_SIZE)
    dealt = layouts[:, : len(holders)].reshape(count, players, HAND_SIZE)
    values = np.column_stack([tables.values for tables in suits])
    if earned and rules.bidding:
        bids = values[dealt].sum(axis=2).max(axis=2) + rng.normal(0, NOISE, (count, players))
        seats = (np.arange(players) + bids.argmax(axis=1)[:, None]) % players
        dealt = np.take_along_axis(dealt, seats[..., None], axis=1)
        layouts[:, : len(holders)] = dealt.reshape(count, -1)
    strengths = values[dealt].sum(axis=2)
    trumps = strengths[:, 0].argmax(axis=1) if rules.bidding else np.arange(count) % len(SUITS)
    reserves = np.repeat(np.arange(players), rules.table.reserve)
    holders = np.concatenate([holders, np.zeros(rules.table.kiddie, np.int64), reserves])
    draw, found = rules.draw, []
    fewest = draw.keep_at_least if draw and draw.who == "everyone" else HAND_SIZE
    for suit, tables in enumerate(suits):
        rows = trumps == suit
        hands, kept = np.empty((2, rows.sum(), players), np.int64)
        fill_hands(
            layouts=layouts[rows],
            holders=holders,
            bits=tables.masks,
            known=np.zeros(players, np.int64),
            discarded=0,
            fewest=np.full(players, fewest),
            good=tables.good,
            last=players - 1,
            stock_taker=NOBODY,
            seed=1,
            hands=hands,
            kept=kept,
        )
        guesses = guessed_trumps(rules, 0 if rules.bidding else None, kept)
        found.append(Deals(tables, hands, guesses, strengths[rows].max(axis=2)))
    return found
