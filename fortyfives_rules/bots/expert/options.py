"""Trying out the moves that only some tables have."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ...engine import actions
from ...engine.actions import Action
from ...engine.view import View, following
from .kernel.bits import Floats
from .payoff import Search, as_it_stands
from .playing import Position
from .tables import tables_for


def _leading(view: View, move: Action, search: Search) -> Floats:
    leader = view.rules.table.leader(view.dealer, view.seat, passes=move == actions.PassLead())
    position = Position(replace(view, leader=leader), tables_for(following(view)), search)
    rows: Floats = position.played_out(position.hands, [None])[0]
    return rows


# For each kind, what comes of a move on each deal.
TRIALS: dict[type[Action], Callable[[View, Any, Search], Floats]] = {
    actions.Lead: _leading,
    actions.PassLead: _leading,
    actions.ThrowIn: lambda view, move, search: as_it_stands(view, search),
}
