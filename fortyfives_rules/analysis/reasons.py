"""Why one move did better than another. Every figure given is one that the search counted."""

from typing import NamedTuple

from ..bots.advice import advice
from ..cards import Style
from ..engine.actions import Action, Discard, Pass, Play
from ..engine.view import View, following
from ..english.moves import wording
from ..words import capital, counted, listed
from .review import Decision

TELLING = 0.08  # A smaller gap between two shares of the deals is not what a move's cost rests on.


class _Ending(NamedTuple):
    words: str
    better: float  # The share of deals that end so, after the better move.
    played: float
    is_wanted: bool

    @property
    def gap(self) -> float:
        return (self.better - self.played) * (1 if self.is_wanted else -1)


def reason(decision: Decision, style: Style) -> str:
    """For a call, it begins with what a hint would have said."""
    if decision.odds is None:
        return _by_the_figures(decision, style)
    said = advice(decision.view, decision.best.action, decision.odds.making).reason
    return f"{capital(said)}. {_by_the_figures(decision, style)}"


def _by_the_figures(decision: Decision, style: Style) -> str:
    view, ours, theirs = decision.view, decision.best.figures, decision.played.figures
    better = _sparing(view, decision.best.action, decision.move, style)
    played = wording(decision.move, style).doing
    making = "wins the bid and makes it" if view.phase == "bid" else "makes the bid"
    of_the_bid = [
        _Ending(making, ours.makes, theirs.makes, True),
        _Ending("ends in being set", ours.is_set, theirs.is_set, False),
    ]
    endings = [
        _Ending("wins the match on this hand", ours.wins, theirs.wins, True),
        _Ending("loses the match on this hand", ours.loses, theirs.loses, False),
        *of_the_bid,
        _Ending("sets the bidder", ours.sets, theirs.sets, True),
        _Ending("takes the pool", ours.takes_pool, theirs.takes_pool, True),
        _Ending("lets a rival take the pool", ours.loses_pool, theirs.loses_pool, False),
    ]
    telling = [it for it in endings if it.gap >= TELLING and _often(it.better) != _often(it.played)]
    if telling:
        ending = max(telling, key=lambda it: round(it.gap, 6))
        pair = (better, _often(ending.better)), (played, _often(ending.played))
        (first, often), (second, less_often) = pair if ending.is_wanted else pair[::-1]
        # That a side which passes neither makes a bid nor is set goes without saying.
        other = decision.move if ending.is_wanted else decision.best.action
        never = min(ending.better, ending.played) == 0
        is_plain = ending in of_the_bid and other == Pass() and never
        contrast = "" if is_plain else f"; {second}, {less_often}"
        return f"{capital(first)} {ending.words} {often}{contrast}."
    if (points := round(ours.points - theirs.points)) > 0:
        gain = counted(points, "counter" if view.rules.pool else "point")
        rivals = "side" if view.rules.sides == 2 else "sides"
        return f"{capital(better)} does {gain} better against the other {rivals}, on average."
    return f"{capital(better)} leaves a better chance of the match, over all the deals tried."


def _often(share: float) -> str:
    if share in (0, 1):
        return "every time" if share else "never"
    if (tenths := round(10 * share)) in (0, 10):
        return "nearly always" if tenths else "hardly ever"
    return "once in 10" if tenths == 1 else f"{tenths} times in 10"


def _sparing(view: View, better: Action, played: Action, style: Style) -> str:
    """The better move, named for the trumps that it saves if it saves any."""
    if isinstance(better, Discard) and isinstance(played, Discard):
        order = following(view).order
        if saved := [c for c in played.cards if c not in better.cards and order.is_trump(c)]:
            return f"keeping the {listed(map(style.card, saved))}"
    if isinstance(better, Play) and isinstance(played, Play):
        order = following(view).order
        if order.is_trump(played.card) and order.power[played.card] > order.power[better.card]:
            return f"keeping the {style.card(played.card)} back"
    return wording(better, style).doing
