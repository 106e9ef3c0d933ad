"""Trying out the moves that only some tables have."""

from collections.abc import Callable
from typing import Any

from ...engine.actions import Action
from ...engine.view import View
from .kernel.bits import Floats
from .payoff import Search

# For each kind, what comes of a move on each deal.
TRIALS: dict[type[Action], Callable[[View, Any, Search], Floats]] = {}
