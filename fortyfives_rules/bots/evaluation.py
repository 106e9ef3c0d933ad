"""Each move's chance of winning the match. numba is not imported until a search is wanted."""

from collections.abc import Iterable
from math import sqrt
from statistics import stdev
from typing import NamedTuple

from ..engine.actions import Action
from ..engine.view import View
from .random_bot import choices
from .readiness import require_expert

FIRST_SAMPLES, SECOND_SAMPLES = 400, 2400


class Figures(NamedTuple):
    """How a hand ends for one side. Over many deals, all but `points` are shares of them."""

    chance: float  # Of winning the match, now or later.
    wins: float = 0.0  # The match, on this hand.
    loses: float = 0.0
    makes: float = 0.0
    is_set: float = 0.0
    sets: float = 0.0
    takes_pool: float = 0.0
    loses_pool: float = 0.0
    points: float = 0.0  # Its gain, less the mean gain of the other sides.


class Valued(NamedTuple):
    """A move, and what came of it over a sample of deals."""

    action: Action
    figures: Figures
    batches: tuple[float, ...]  # The chance in each batch of deals, which all moves share.

    @property
    def chance(self) -> float:
        return self.figures.chance

    def noise(self, other: "Valued") -> float:
        """The standard error of the gap between two moves' chances."""
        gaps = [ours - theirs for ours, theirs in zip(self.batches, other.batches, strict=True)]
        return stdev(gaps) / sqrt(len(gaps))


def evaluate(view: View) -> dict[Action, float]:
    """Each move's chance of winning the match for this seat's side, best first."""
    if not isinstance(view, View):
        raise TypeError(f"evaluate takes a view, from game.view(seat), not {type(view).__name__}")
    return {each.action: each.chance for each in first_look(view)}


def first_look(view: View, including: Iterable[Action] = ()) -> list[Valued]:
    """The moves, valued, best first. If there are too many to value all, those included are."""
    choices(view)
    require_expert()
    from .expert import alternatives, valued

    return valued(view, [*alternatives(view), *including], FIRST_SAMPLES, "first")


def second_look(view: View, moves: Iterable[Action]) -> list[Valued]:
    """These moves valued on more deals, and new ones: the best of many is so partly by chance."""
    require_expert()
    from .expert import valued

    return valued(view, moves, SECOND_SAMPLES, "second")
