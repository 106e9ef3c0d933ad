"""What each way of taking the tricks is worth to one side, by the ruleset's own scoring."""

from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import cycle

import numpy as np

from ...cards import ALL_CARDS
from ...engine.view import View
from ...rules.bidding import Contract
from ...rules.played_hand import PlayedHand
from ...terms import TRICKS
from ..match_chances import MatchChances, Result, match_chances
from .kernel.bits import Floats, Ints
from .tables import Tables

MOST_WATCHED = 4  # Each side told apart multiplies the endings to score.
# The bases in which an ending is written: for a side's tricks, and for a card or its holder.
_COUNTS, _BITS = TRICKS + 1, 64
_ONE_CARD = 1 << np.arange(len(ALL_CARDS))


class Payoff:
    """Scores an ending when a search first meets it: at a big table there are far too many to list.

    An ending is one number, made of who took the tricks and of the best trump. It leaves out
    what cannot matter, so that few need scoring. Sides that are not `watched` count as one.
    """

    def __init__(
        self,
        match: MatchChances,
        tables: Tables,
        side: int,
        bidder: int | None,
        contract: Contract | None,
        watched: Collection[int],
    ) -> None:
        self._match, self._tables, self._side = match, tables, side
        self._bidder, self._contract, self._watched = bidder, contract, watched
        rules = match.rules
        sides = range(rules.sides)
        self._others = [each for each in sides if each not in watched]
        self.ordered = match.order_matters()
        self._card_matters = any(rule.when.best_trump for rule in rules.house.rules)
        self._holders = np.array([each if each in watched else self._others[0] for each in sides])
        if self.ordered:
            self._digits = np.outer(rules.sides ** np.arange(TRICKS), self._holders)
        else:
            self._digits = np.array(
                [[_COUNTS**each * (each in watched) for each in sides]] * TRICKS
            )
        self._side_of = np.array([*map(rules.table.teams.side, range(rules.players))])
        self._results: dict[int, Result] = {}

    def best_trumps(self, deals: Ints, trumps: int | Ints) -> Ints:
        """For each deal, the part of its ending that play cannot change: 0 if no trump is out."""
        # Trumps are the top bits, so the largest hand holds the best one.
        best = deals.max(axis=1)
        found = self._holders[self._side_of[deals.argmax(axis=1)]] + 1
        if self._card_matters:
            found += (_ONE_CARD.searchsorted(best, "right") - 1) * _BITS
        return np.where(best & trumps, found, 0)

    def endings(self, winners: Ints, best_trumps: Ints) -> Ints:
        """From the side that took each trick of each deal."""
        tricks: Ints = self._digits[0][winners[..., 0]]
        for trick in range(1, TRICKS):
            tricks += self._digits[trick][winners[..., trick]]
        return tricks * _BITS**2 + best_trumps

    def worth(self, endings: Ints) -> Floats:
        return self._each(endings, lambda result: result.worths[self._side])

    def made(self, endings: Ints) -> Floats:
        return self._each(endings, lambda result: float(bool(result.made)))

    def _each(self, endings: Ints, figure: Callable[[Result], float]) -> Floats:
        distinct, places = np.unique(endings, return_inverse=True)
        known = self._results
        for ending in set(distinct.tolist()).difference(known):
            known[ending] = self._match.result(self._hand(ending))
        return np.array([figure(known[ending]) for ending in distinct.tolist()])[places]

    def _hand(self, ending: int) -> PlayedHand:
        tricks, best = divmod(ending, _BITS**2)
        bit, holder = divmod(best, _BITS)
        sides = len(self._holders)
        if self.ordered:
            winners = [tricks // sides**trick % sides for trick in range(TRICKS)]
        else:
            counts = {side: tricks // _COUNTS**side % _COUNTS for side in self._watched}
            winners = [side for side, count in counts.items() for _ in range(count)]
            winners += self._others[:1] * (TRICKS - len(winners))
        others = cycle(self._others)
        winners = [side if side in self._watched else next(others) for side in winners]
        return PlayedHand(
            trick_winners=tuple(winners),
            best_trump_side=holder - 1 if holder else None,
            bidder=self._bidder,
            contract=self._contract,
            best_trump=self._tables.cards[bit] if holder and self._card_matters else None,
            trump=self._tables.order.trump,
        )


# A hand's decisions mostly meet the same endings.
_payoff = lru_cache(maxsize=32)(Payoff)


def payoff(view: View, tables: Tables, bidder: int | None, contract: Contract | None) -> Payoff:
    """For this seat's side, with that seat as the bidder."""
    sides = view.rules.sides
    side = None if bidder is None else view.teams.side(bidder)
    watched = {view.side} if side is None else {view.side, side}
    # In the play it also matters which of the leaders takes a trick.
    if view.phase == "play" or side is None:
        leaders = sorted(set(range(sides)) - watched, key=lambda each: (-view.scores[each], each))
        watched.update(leaders[: MOST_WATCHED - len(watched)])
    return _payoff(match_chances(view), tables, view.side, side, contract, frozenset(watched))
