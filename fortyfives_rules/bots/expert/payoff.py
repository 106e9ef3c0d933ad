"""What each deal that a search tries is worth to one side, by the ruleset's own scoring.

A measure says what is noted of each deal. Its first figure is the one played for.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import lru_cache
from itertools import cycle
from math import sqrt
from typing import NamedTuple, TypeVar

import numpy as np

from ...cards import ALL_CARDS
from ...engine.actions import Action
from ...engine.pack import seeded_number
from ...engine.view import View
from ...rules.bidding import Contract
from ...rules.scoring import PlayedHand
from ...terms import TRICKS
from ..evaluation import Figures
from ..match_chances import MatchChances, match_chances
from .kernel.bits import Floats, Ints
from .playouts import NOBODY, PlayedOut
from .tables import Tables, best_card

# Figures for one side. No hand means that nobody bid.
Measure = Callable[[MatchChances, PlayedHand | None, int], tuple[float, ...]]
Move = TypeVar("Move", bound=Action)
MOST_WATCHED = 4  # Each side told apart multiplies the endings to score.
IN_DOUBT, MORE = 2, 4  # Standard errors; and how many times as many deals are then tried.
NEGLIGIBLE = 0.0006  # Of the match.
_COUNTS = TRICKS + 1


class Search(NamedTuple):
    """How many deals to try a move on, the seed for them, and what to note of each."""

    samples: int
    seed: int
    measure: Measure


def worth(match: MatchChances, hand: PlayedHand | None, side: int) -> tuple[float]:
    return ((match.if_redealt() if hand is None else match.result(hand).worths)[side],)


def made(match: MatchChances, hand: PlayedHand | None, side: int) -> tuple[float]:
    return (float(hand is not None and bool(match.result(hand).made)),)


@lru_cache(maxsize=4096)
def figures(match: MatchChances, hand: PlayedHand | None, side: int) -> Figures:
    """What a review tells of a deal. Unlike a worth, its chance has nothing added for points."""
    if hand is None:
        return Figures(match.if_redealt()[side])
    result, pool = match.result(hand), match.rules.pool
    gain = result.gains[side]
    rivals_gain = (sum(result.gains) - gain) / (len(result.gains) - 1)
    bidding = side in (hand.bidder, hand.partner)
    taker = pool.result(hand).taker if pool else None
    return Figures(
        chance=result.chances[side],
        wins=result.winner == side,
        loses=result.winner not in (None, side),
        makes=bidding and result.made is True,
        is_set=bidding and result.made is False,
        sets=not bidding and result.made is False,
        takes_pool=taker == side,
        loses_pool=taker not in (None, side),
        points=gain - rivals_gain,
    )


def as_it_stands(view: View, search: Search) -> Floats:
    """The figures for every deal, if no hand is played."""
    return np.tile(search.measure(match_chances(view), None, view.side), (search.samples, 1))


def best(tried: Mapping[Move, Floats]) -> Move:
    """Of moves that do equally well, the first."""
    return max(tried, key=lambda move: round(float(tried[move][:, 0].mean()), 9))


def decide(
    view: View,
    moves: Sequence[Move],
    try_them: Callable[[View, Sequence[Move], Search], Mapping[Move, Floats]],
    search: Search,
) -> Move:
    """The best move. Those that chance in the sample leaves in doubt are tried on more deals."""
    if len(moves) == 1:
        return moves[0]
    tried = try_them(view, moves, search)
    leader = best(tried)

    def is_in_doubt(move: Move) -> bool:
        if tried[move][:, 0].mean() >= 1:
            return True  # It wins the match in every deal so far, but may not be sure to.
        gaps = tried[leader][:, 0] - tried[move][:, 0]
        noise = gaps.std() / sqrt(len(gaps))
        return bool(noise > NEGLIGIBLE and gaps.mean() < IN_DOUBT * noise)

    close = [move for move in moves if move == leader or is_in_doubt(move)]
    if len(close) == 1:
        return leader
    more = search._replace(samples=MORE * search.samples, seed=seeded_number(search.seed))
    again = try_them(view, close, more)
    return best({move: np.concatenate([tried[move], again[move]]) for move in close})


class Payoff:
    """Scores an ending when a search first meets it: at a big table there are far too many to list.

    An ending is one number: a place in a table of who took the tricks, and of the best trump's
    holder, card and trick. It leaves out what cannot matter, so that few need scoring. Sides that
    are not `watched` count as one. `known` is what is settled of the hand, such as the bid.
    """

    def __init__(
        self, match: MatchChances, tables: Tables, known: PlayedHand, watched: Collection[int]
    ) -> None:
        self._match, self._tables, self._known, self._watched = match, tables, known, watched
        rules = match.rules
        sides = range(rules.sides)
        self._others = [each for each in sides if each not in watched]
        self.ordered = match.order_matters()
        self._holder_matters = bool(rules.scoring.bonus or rules.house.rules)
        self._card_matters = any(rule.when.best_trump for rule in rules.house.rules)
        holders = np.array([each if each in watched else self._others[0] for each in sides])
        self._holder_at = holders[[*map(rules.table.teams.side, range(rules.players))]]
        if self.ordered:
            self._digits = np.outer(rules.sides ** np.arange(TRICKS), holders)
        else:
            counts = [_COUNTS**each if each in watched else 0 for each in sides]
            self._digits = np.array([counts] * TRICKS)
        tricks = rules.sides**TRICKS if self.ordered else _COUNTS**rules.sides
        self._shape = (tricks, rules.sides + 1, len(ALL_CARDS), TRICKS + 1)
        self._hands: dict[int, PlayedHand] = {}
        self._measured: dict[tuple[Measure, int], dict[int, tuple[float, ...]]] = {}

    def best_trumps(self, hands: Ints, has_trump: Ints) -> Ints:
        """For each deal, the part of its ending that play cannot change."""
        # Trumps are the top bits, so the largest hand holds the best one.
        holders = self._holder_at[hands.argmax(axis=1)] + 1 if self._holder_matters else 0
        cards = best_card(hands.max(axis=1)) if self._card_matters else 0
        found = np.ravel_multi_index((0, holders, cards, 0), self._shape)
        return np.where(has_trump, found, 0)

    def endings(self, winners: Ints, best_trumps: Ints) -> Ints:
        """From the side that took each trick of each deal."""
        tricks: Ints = self._digits[0][winners[..., 0]]
        for trick in range(1, TRICKS):
            tricks += self._digits[trick][winners[..., trick]]
        return np.ravel_multi_index((tricks, 0, 0, 0), self._shape) + best_trumps

    def figures(self, played: PlayedOut, measure: Measure, side: int) -> Floats:
        endings = self.endings(played.winners, self.best_trumps(played.hands, played.has_trump))
        if self.ordered:
            endings += played.bonus_tricks + 1
        return self.each(endings, measure, side)

    def each(self, endings: Ints, measure: Measure, side: int) -> Floats:
        """A row of figures for each ending."""
        distinct, places = np.unique(endings, return_inverse=True)
        known = self._measured.setdefault((measure, side), {})
        for ending in set(distinct.tolist()).difference(known):
            if ending not in self._hands:
                self._hands[ending] = self._hand(ending)
            known[ending] = measure(self._match, self._hands[ending], side)
        return np.array([known[ending] for ending in distinct.tolist()])[places]

    def _hand(self, ending: int) -> PlayedHand:
        tricks, holder, bit, bonus_trick = map(int, np.unravel_index(ending, self._shape))
        sides = self._match.rules.sides
        if self.ordered:
            winners = [tricks // sides**trick % sides for trick in range(TRICKS)]
        else:
            counts = {side: tricks // _COUNTS**side % _COUNTS for side in self._watched}
            winners = [side for side, count in counts.items() for _ in range(count)]
            winners += self._others[:1] * (TRICKS - len(winners))
        others = cycle(self._others)
        return self._known._replace(
            trick_winners=tuple(it if it in self._watched else next(others) for it in winners),
            best_trump_side=holder - 1 if holder else None,
            best_trump=self._tables.cards[bit] if holder and self._card_matters else None,
            best_trump_trick=bonus_trick - 1 if bonus_trick else None,
            best_is_top=bool(bonus_trick),  # Where that matters, no other card is given a trick.
        )


# A hand's decisions mostly meet the same endings.
_payoff = lru_cache(maxsize=64)(Payoff)


def payoff(
    view: View,
    tables: Tables,
    bidder: int | None,
    contract: Contract | None,
    partner: int | None = None,
) -> Payoff:
    """The payoff of this hand, with that seat as the bidder."""
    side = None if bidder is None else view.teams.side(bidder)
    watched = {each for each in (view.side, side, partner) if each is not None}
    # In the play it also matters which of the leaders takes a trick.
    if view.phase == "play" or side is None:
        tricks = [view.teams.side(trick.winner) for trick in view.tricks if view.rules.pool]
        others = set(range(view.rules.sides)) - watched
        leaders = sorted(others, key=lambda each: (-tricks.count(each), -view.scores[each], each))
        watched.update(leaders[: MOST_WATCHED - len(watched)])
    # Playouts stop with the pool in hand, unless a jink is being weighed or played.
    jinked = view.phase == "jink" or any(getattr(event, "jinked", False) for event in view.events)
    known = PlayedHand((), None, side, contract, trump=tables.order.trump, partner=partner)
    known = known._replace(cannot_win=view.cannot_win, jinked=jinked)
    return _payoff(match_chances(view), tables, known, frozenset(watched))


def judged(
    view: View,
    tables: Tables,
    bid: tuple[int | None, Contract | None],
    played: PlayedOut,
    measure: Measure,
) -> Floats:
    """A row for each deal, of how it ends for this seat's side."""
    if view.rules.partner is None or bid[0] is None:
        return payoff(view, tables, *bid).figures(played, measure, view.side)
    if view.phase != "play":
        played = _with_one_stand_in(view, bid[0], played)
    found = []
    for partner in np.unique(played.partners).tolist():
        rows = np.flatnonzero(played.partners == partner)
        pay = payoff(view, tables, *bid, None if partner == NOBODY else partner)
        found.append(pay.figures(played.only(rows), measure, view.side))
    return np.concatenate(found)[played.partners.argsort(kind="stable").argsort()]


def _with_one_stand_in(view: View, bidder: int, played: PlayedOut) -> PlayedOut:
    """Before the play, it matters little which other seat the partner is. So swap it with one."""
    stand_in = next(seat for seat in range(view.rules.players) if seat not in (bidder, view.seat))
    others = np.where(np.isin(played.partners, (NOBODY, view.seat)), stand_in, played.partners)
    seats = np.tile(np.arange(view.rules.players), (len(others), 1))
    rows = np.arange(len(others))
    seats[rows, others], seats[:, stand_in] = stand_in, others
    return played._replace(
        winners=np.take_along_axis(seats, played.winners, axis=1),
        hands=np.take_along_axis(played.hands, seats, axis=1),
        partners=np.where(played.partners == others, stand_in, played.partners),
    )
