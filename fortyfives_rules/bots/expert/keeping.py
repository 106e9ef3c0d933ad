"""Naming trump and discarding: each choice is drawn to and played out on the same layouts."""

from itertools import combinations

import numpy as np

from ...cards import SUITS, Card
from ...engine.actions import Discard, NameTrump
from ...engine.view import View
from ...terms import HAND_SIZE
from ..hand_strength import strength
from ..memory import Memory
from ..standard.keeping import best_first, fewest_kept
from .hidden_cards import Layouts, lay_out
from .payoff import payoff
from .playouts import Playouts
from .tables import Tables, tables_for

IN_THE_RUNNING = 0.6  # A suit weaker than the best by more than this is not worth trying.
HIGH = 2  # Only this many cards from the top of an off-suit can be better than a fresh card.


def name_trump(view: View, samples: int, luck: int) -> NameTrump:
    rules = view.rules
    assert rules.bidding is not None
    strengths = {suit: strength(rules.following(suit).order, view.hand) for suit in SUITS}
    suits = [suit for suit in SUITS if strengths[suit] >= max(strengths.values()) - IN_THE_RUNNING]
    if len(suits) == 1:
        return NameTrump(suits[0])
    layouts = lay_out(view, Memory(view), samples, luck)
    if rules.bidding.trump_before_kiddie:
        layouts = with_kiddie(view, layouts, view.seat)
    fewest = _fewest(view)

    def worth(suit: str) -> float:
        tables = tables_for(rules.following(suit))
        return _worth(view, tables, layouts, tables.mask(view.hand), fewest)

    return NameTrump(max(suits, key=worth))


def with_kiddie(view: View, layouts: Layouts, bidder: int) -> Layouts:
    """The same layouts, with the top of the stock given to the bidder as the kiddie."""
    kiddie = np.full(view.rules.table.kiddie, bidder)
    return Layouts(layouts.cards, np.concatenate([layouts.holders, kiddie]))


def discard(view: View, samples: int, luck: int) -> Discard:
    assert view.trump is not None
    tables, memory = tables_for(view.rules.following(view.trump)), Memory(view)
    fewest = _fewest(view)
    choices = _sensible_keeps(tables, view.hand, fewest[view.seat])
    kept = choices[0]
    if len(choices) > 1:
        layouts = lay_out(view, memory, samples, luck)
        for seat in (view.seat, *memory.threw):
            fewest[seat] = HAND_SIZE  # Whatever they hold now, they keep.
        kept = max(
            choices, key=lambda each: _worth(view, tables, layouts, tables.mask(each), fewest)
        )
    return Discard(card for card in view.hand if card not in kept)


def _sensible_keeps(tables: Tables, hand: tuple[Card, ...], fewest: int) -> list[list[Card]]:
    """The trumps, with each choice among the other cards that are high or must be kept."""
    order = tables.order
    ranked = best_first(order, hand)
    trumps = [card for card in ranked if order.is_trump(card)][:HAND_SIZE]
    others = ranked[len(trumps) :]
    short = max(fewest - len(trumps), 0)
    high = [c for c in others if not order.is_trump(c) and c in order.off_suits[c.suit][:HIGH]]
    keeps = [trumps + list(some) for some in combinations(others[: short + 1], short)]
    return keeps + [
        trumps + high[:count]
        for count in range(short + 1, min(len(high), HAND_SIZE - len(trumps)) + 1)
    ]


def _fewest(view: View) -> list[int]:
    assert view.bidder is not None and view.contract is not None
    seats = range(view.rules.players)
    return [fewest_kept(view, seat, view.bidder, view.contract) for seat in seats]


def _worth(view: View, tables: Tables, layouts: Layouts, mine: int, fewest: list[int]) -> float:
    playouts, pay = (
        Playouts(view, tables, view.bidder),
        payoff(view, tables, view.bidder, view.contract),
    )
    hands, kept = playouts.deal(layouts, mine, fewest)
    endings = pay.endings(playouts.play(hands, kept), pay.best_trumps(hands, tables.trumps))
    return float(pay.worth(endings).mean())
