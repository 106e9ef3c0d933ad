"""Trying out the moves that only some tables have."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np

from ...cards import ALL_CARDS, SUITS, Card
from ...engine import actions
from ...engine.actions import Action
from ...engine.view import View, following
from ..memory import Memory
from .hidden_cards import Layouts, lay_out
from .keeping import drawn_to, fewest_by_seat, with_cards_to_come
from .kernel.bits import Floats
from .payoff import Search, as_it_stands
from .playing import Position
from .tables import tables_for

_IS_OF_SUIT = np.array([[card.suit == suit for card in ALL_CARDS] for suit in SUITS])
_MAY_BE_NAMED = 100  # More than any cards are worth, so that a suit among them always wins.


def _leading(view: View, move: Action, search: Search) -> Floats:
    leader = view.rules.table.leader(view.dealer, view.seat, passes=move == actions.PassLead())
    position = Position(replace(view, leader=leader), tables_for(following(view)), search)
    rows: Floats = position.played_out(position.hands, [None])[0]
    return rows


def _going_on(view: View, move: Action, search: Search) -> Floats:
    """The hand is thrown away, and trump is the best suit of what comes in its place."""
    dealt = lay_out(view, Memory(view), search.samples, search.seed)
    cards, holders = with_cards_to_come(view, dealt, view.seat)
    start, count = len(dealt.holders), view.rules.table.kiddie
    kept: tuple[Card, ...] = ()
    if move == actions.GoOnTop():
        start, count, holders = len(holders), 1, np.append(holders, view.seat)
    new = cards[:, start : start + count]
    if not new.size:  # The top card will come from the discards, so one of these stands for it.
        holders, kept = holders[:-1], view.hand[:1]
        new = np.full((len(cards), 1), kept[0].index)
    suits = [tables_for(view.rules.following(suit)) for suit in SUITS]
    worths = [
        tables.values[new].sum(axis=1) + _IS_OF_SUIT[at][new].any(axis=1) * _MAY_BE_NAMED
        for at, tables in enumerate(suits)
    ]
    trumps, fewest = np.argmax(worths, axis=0), fewest_by_seat(view, view.bidder, view.contract)
    by_suit = [
        drawn_to(
            view, suits[at], Layouts(cards[trumps == at], holders), kept, fewest, search.measure
        )
        for at in np.unique(trumps).tolist()
    ]
    rows: Floats = np.concatenate(by_suit)[trumps.argsort(kind="stable").argsort()]
    return rows


def _digging(view: View, move: actions.Dig, search: Search) -> Floats:
    position = Position(view, tables_for(following(view)), search)
    rows: Floats = position.played_out(position.digging(move.discard), [None])[0]
    return rows


# For each kind, what comes of a move on each deal.
TRIALS: dict[type[Action], Callable[[View, Any, Search], Floats]] = {
    actions.Lead: _leading,
    actions.PassLead: _leading,
    actions.ThrowIn: lambda view, move, search: as_it_stands(view, search),
    actions.GoOnKiddie: _going_on,
    actions.GoOnTop: _going_on,
    actions.Dig: _digging,
}
