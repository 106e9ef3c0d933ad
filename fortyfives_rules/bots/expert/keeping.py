"""Naming trump and discarding: each choice is drawn to and played out on the same layouts."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from ...cards import Card
from ...engine.actions import Call, Discard, NameTrump
from ...engine.view import View, nameable
from ...rules.bidding import Contract
from ...rules.ranking import Order
from ...terms import HAND_SIZE
from ..hand_strength import best_first, strength
from ..memory import Memory
from ..standard.keeping import cards_to_call, fewest_kept
from .dominance import undominated
from .hidden_cards import Layouts, lay_out
from .kernel.bits import Floats
from .payoff import Measure, Search, decide, judged
from .playouts import Playouts
from .tables import Tables, tables_for

IN_THE_RUNNING = 0.6  # A suit weaker than the best by more than this is not worth trying.
CALLS_TRIED = 3
HIGH = 2  # Only this many cards from the top of an off-suit can be better than a fresh card.


def name_trump(view: View, search: Search) -> NameTrump:
    strengths = {
        move: strength(view.rules.following(move.suit).order, view.hand + view.kiddie)
        for move in undominated(view, map(NameTrump, nameable(view)))
    }
    moves = [it for it in strengths if strengths[it] >= max(strengths.values()) - IN_THE_RUNNING]
    return decide(view, moves, try_trumps, search)


def try_trumps(view: View, moves: Sequence[NameTrump], search: Search) -> dict[NameTrump, Floats]:
    rules = view.rules
    layouts = lay_out(view, Memory(view), search.samples, search.seed)
    layouts = with_cards_to_come(view, layouts, view.seat)
    fewest = fewest_by_seat(view, view.bidder, view.contract)

    def tried(suit: str) -> Floats:
        tables = tables_for(rules.following(suit))
        return drawn_to(view, tables, layouts, view.hand, fewest, search.measure)

    return {move: tried(move.suit) for move in moves}


def with_cards_to_come(view: View, layouts: Layouts, bidder: int) -> Layouts:
    """The same layouts, with any kiddie and reserves yet to be taken given out from the stock."""
    table, taken, cards = view.rules.table, Memory(view).taken, layouts.cards
    if view.kiddie:
        in_sight = [card.index for card in view.kiddie]
        cards = np.insert(cards, [len(layouts.holders)] * len(in_sight), in_sight, axis=1)
    kiddie = np.full(0 if "kiddie" in taken else table.kiddie, bidder)
    reserves = np.repeat(np.arange(table.players), 0 if "reserve" in taken else table.reserve)
    return Layouts(cards, np.concatenate([layouts.holders, kiddie, reserves]))


def call_a_partner(view: View, search: Search) -> Call:
    return decide(view, [*map(Call, cards_to_call(view)[:CALLS_TRIED])], try_partners, search)


def try_partners(view: View, moves: Sequence[Call], search: Search) -> dict[Call, Floats]:
    assert view.trump is not None
    tables, memory = tables_for(view.rules.following(view.trump)), Memory(view)
    layouts, mine = lay_out(view, memory, search.samples, search.seed), tables.mask(view.hand)
    playouts, draw = Playouts(view, tables, view.seat), view.rules.draw
    assert view.rules.partner and draw and view.contract
    if view.rules.partner.is_called_early:
        layouts = with_cards_to_come(view, layouts, view.seat)
        taker = draw.stock_taker(view.dealer, view.seat, view.contract)
        fewest = fewest_by_seat(view, view.seat, view.contract)
        hands, kept = playouts.deal(layouts, mine, fewest, taker)
    else:
        hands, kept = playouts.deal(layouts, mine, [HAND_SIZE] * view.rules.players)

    def tried(card: Card) -> Floats:
        played = Playouts(view, tables, view.bidder, card).play(hands, kept - memory.drew)
        return judged(view, tables, (view.bidder, view.contract), played, search.measure)

    return {move: tried(move.card) for move in moves}


def discard(view: View, search: Search) -> Discard:
    return decide(view, sensible_discards(view), try_discards, search)


def sensible_discards(view: View) -> list[Discard]:
    assert view.trump is not None
    order = view.rules.following(view.trump).order
    fewest = fewest_by_seat(view, view.bidder, view.contract)[view.seat]
    keeps = _sensible_keeps(order, view.hand, view.called, fewest)
    return undominated(view, (Discard(set(view.hand).difference(kept)) for kept in keeps))


def try_discards(view: View, moves: Sequence[Discard], search: Search) -> dict[Discard, Floats]:
    assert view.trump is not None
    tables, memory = tables_for(view.rules.following(view.trump)), Memory(view)
    layouts, fewest = (
        lay_out(view, memory, search.samples, search.seed),
        fewest_by_seat(view, view.bidder, view.contract),
    )
    for seat in (view.seat, *memory.threw):
        fewest[seat] = HAND_SIZE  # Whatever they hold now, they keep.

    def tried(move: Discard) -> Floats:
        kept = [card for card in view.hand if card not in move.cards]
        return drawn_to(view, tables, layouts, kept, fewest, search.measure)

    return {move: tried(move) for move in moves}


def _sensible_keeps(
    order: Order, hand: tuple[Card, ...], called: Card | None, fewest: int
) -> list[list[Card]]:
    """Any called card and the trumps, with each choice among the rest that are high or needed."""
    ranked = sorted(best_first(order, hand), key=lambda card: card is not called)
    trumps = [card for card in ranked if order.is_trump(card) or card is called][:HAND_SIZE]
    others = ranked[len(trumps) :]
    short = max(fewest - len(trumps), 0)
    high = [c for c in others if not order.is_trump(c) and c in order.off_suits[c.suit][:HIGH]]
    keeps = [trumps + list(some) for some in combinations(others[: short + 1], short)]
    return keeps + [
        trumps + high[:count]
        for count in range(short + 1, min(len(high), HAND_SIZE - len(trumps)) + 1)
    ]


def fewest_by_seat(view: View, bidder: int | None, contract: Contract | None) -> list[int]:
    """The fewest cards that each seat may keep at the draw."""
    assert bidder is not None and contract is not None
    return [fewest_kept(view, seat, bidder, contract) for seat in range(view.rules.players)]


def drawn_to(
    view: View,
    tables: Tables,
    layouts: Layouts,
    kept: Sequence[Card],
    fewest: list[int],
    measure: Measure,
) -> Floats:
    draw, playouts = view.rules.draw, Playouts(view, tables, view.bidder)
    assert draw is not None and view.bidder is not None and view.contract is not None
    taker = draw.stock_taker(view.dealer, view.bidder, view.contract)
    if taker == view.seat and view.phase == "discard":
        taker = None  # The stock is already in this hand.
    played = playouts.play(*playouts.deal(layouts, tables.mask(kept), fewest, taker))
    return judged(view, tables, (view.bidder, view.contract), played, measure)
