"""The moves that only some tables have, and the `standard` bot's judgement of each.

Such a move is offered beside a turn's usual moves, or on a turn of its own.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from ..engine.actions import Action, Discards
from ..engine.view import View


class Option(NamedTuple):
    is_wanted: Callable[[View], bool]
    reason: str  # Why, if it is: a lower-case clause.
    best: Callable[[View], Action] | None = None  # Where there are several moves of the kind.


OPTIONS: dict[type[Action], Option] = {}


def options(view: View) -> list[Action]:
    """The best of each kind that is on offer."""
    legal, found = view.legal_actions(), []
    for move in () if type(legal) is Discards else legal:
        if option := OPTIONS.get(type(move)):
            found.append(option.best(view) if option.best else move)
    return [*dict.fromkeys(found)]


def without_options(view: View) -> View:
    return replace(view, _legal=tuple(it for it in view.legal_actions() if type(it) not in OPTIONS))
