"""Naming trump and discarding: each choice is drawn to and played out on the same layouts."""

from itertools import combinations

import numpy as np

from ...cards import SUITS, Card
from ...engine.actions import Call, Discard, NameTrump
from ...engine.view import View
from ...terms import HAND_SIZE
from ..hand_strength import strength
from ..memory import Memory
from ..standard.keeping import best_first, cards_to_call, fewest_kept
from .hidden_cards import Layouts, lay_out
from .payoff import judged
from .playouts import Playouts
from .tables import Tables, tables_for

IN_THE_RUNNING = 0.6  # A suit weaker than the best by more than this is not worth trying.
CALLS_TRIED = 3
HIGH = 2  # Only this many cards from the top of an off-suit can be better than a fresh card.


def name_trump(view: View, samples: int, luck: int) -> NameTrump:
    rules = view.rules
    assert rules.bidding is not None
    strengths = {suit: strength(rules.following(suit).order, view.hand) for suit in SUITS}
    suits = [suit for suit in SUITS if strengths[suit] >= max(strengths.values()) - IN_THE_RUNNING]
    if len(suits) == 1:
        return NameTrump(suits[0])
    layouts = lay_out(view, Memory(view), samples, luck)
    layouts = with_cards_to_come(view, layouts, view.seat, kiddie=rules.bidding.trump_before_kiddie)
    fewest = _fewest(view)

    def worth(suit: str) -> float:
        tables = tables_for(rules.following(suit))
        return _worth(view, tables, layouts, tables.mask(view.hand), fewest)

    return NameTrump(max(suits, key=worth))


def with_cards_to_come(
    view: View, layouts: Layouts, bidder: int, *, kiddie: bool = True
) -> Layouts:
    """The same layouts, with the top of the stock given out as the kiddie and the reserves."""
    table = view.rules.table
    reserves = np.repeat(np.arange(table.players), table.reserve)
    to_come = np.full(table.kiddie * kiddie, bidder), reserves
    return Layouts(layouts.cards, np.concatenate([layouts.holders, *to_come]))


def call_a_partner(view: View, samples: int, luck: int) -> Call:
    assert view.trump is not None
    tables, memory = tables_for(view.rules.following(view.trump)), Memory(view)
    layouts, mine = lay_out(view, memory, samples, luck), tables.mask(view.hand)
    hands, kept = Playouts(view, tables, view.bidder).deal(
        layouts, mine, [HAND_SIZE] * view.rules.players
    )

    def worth(card: Card) -> float:
        played = Playouts(view, tables, view.bidder, card).play(hands, kept - memory.drew)
        return float(judged(view, tables, (view.bidder, view.contract), played).mean())

    return Call(max(cards_to_call(view)[:CALLS_TRIED], key=worth))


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
    draw, playouts = view.rules.draw, Playouts(view, tables, view.bidder)
    assert draw is not None and view.bidder is not None and view.contract is not None
    taker = draw.stock_taker(view.dealer, view.bidder, view.contract)
    if taker == view.seat and view.phase == "discard":
        taker = None  # The stock is already in this hand.
    played = playouts.play(*playouts.deal(layouts, mine, fewest, taker))
    return float(judged(view, tables, (view.bidder, view.contract), played).mean())
