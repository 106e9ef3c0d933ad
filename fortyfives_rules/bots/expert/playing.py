"""Card play and robbing: try each choice on the same deals, by playouts and by exact solving."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from ...cards import SUITS, Card
from ...engine.actions import PLAYS, Action, Decline, Jink, Play, Rob, Stop
from ...engine.events import Played
from ...engine.view import View, following, playable
from ...rules.scoring import PlayedHand
from ...terms import HAND_SIZE, TRICKS
from ..hand_strength import best_first
from ..match_chances import match_chances
from ..memory import Memory
from ..standard.keeping import rob as plain_rob
from .dominance import undominated
from .hidden_cards import Layouts, lay_out
from .kernel.bits import Floats, Ints
from .kernel.solver import FINISHED, solve
from .payoff import Measure, Payoff, Search, decide, judged, payoff
from .playouts import PlayedOut, Playouts
from .tables import Tables, tables_for

# Playouts see too little and exact play sees too much, so a card's value is a blend of the two.
EXACT_SHARE = 0.15
SOLVABLE = 20  # The most cards left in play for which exact solving is cheap.
SOLVE_ONE_IN = {5: 16, 4: 6, 3: 2, 2: 1, 1: 1}  # Of the deals, by the cards left in a hand.

# A tally is a 1 followed by a bit for each trick so far, set if this side took it.
NO_TRICKS = 1
_WON = np.arange(FINISHED)[:, None] >> np.arange(TRICKS)[::-1] & 1


def play(view: View, search: Search) -> Action:
    return decide(view, undominated(view, cheapest_first(view)), try_cards, search)


def cheapest_first(view: View) -> list[Play]:
    """The legal cards, lowest first, so that of those that do equally well the best are saved."""
    tables = tables_for(following(view))
    return [PLAYS[card] for card in sorted(playable(view), key=tables.bit.__getitem__)]


def try_cards(view: View, moves: Sequence[Play], search: Search) -> dict[Play, Floats]:
    tables, cards = tables_for(following(view)), [move.card for move in moves]
    position = Position(view, tables, search)
    tried = position.played_out(position.hands, cards)
    rules = view.rules
    # The solver does not follow which trick the best trump takes.
    timing_matters = rules.scoring.bonus_may_come_early and match_chances(view).order_matters()
    if rules.sides == 2 and not timing_matters and rules.players * len(view.hand) <= SOLVABLE:
        step = SOLVE_ONE_IN[len(view.hand)]
        pay, few = payoff(view, tables, view.bidder, view.contract), position.hands[::step]
        exact = _solved(view, tables, pay, few, position.script, cards, search.measure)
        exact = exact.T.repeat(step, axis=1)[:, : search.samples]
        tried[..., 0] += EXACT_SHARE * (exact - tried[..., 0])
    return dict(zip(moves, tried, strict=True))


def rob(view: View, search: Search) -> Action:
    """The turned card is a trump, so the only question is which card to give for it."""
    assert view.trump is not None
    order = view.rules.following(view.trump).order
    spare = [card for card in best_first(order, view.hand) if not order.is_trump(card)]
    moves: Sequence[Action] = undominated(view, map(Rob, reversed(spare)))
    return plain_rob(view) if len(moves) < 2 else decide(view, moves, try_robbing, search)


def try_robbing(view: View, moves: Sequence[Action], search: Search) -> dict[Action, Floats]:
    """Robbing, announcing, or declining, which playing a card also does."""
    if view.trump is None:
        # A joker is taken before the next card makes trump.
        share = search._replace(samples=search.samples // len(SUITS))
        by_suit = [try_robbing(replace(view, trump=suit), moves, share) for suit in SUITS]
        return {
            move: np.stack([tried[move] for tried in by_suit], axis=1).reshape(search.samples, -1)
            for move in moves
        }
    robbing = Position(view, tables_for(view.rules.following(view.trump)), search)
    declining = None
    found: dict[Action, Floats] = {}
    for move in moves:
        if isinstance(move, Play | Decline):
            after = _having_declined(view)
            declining = declining or Position(after, tables_for(following(after)), search)
            card = move.card if isinstance(move, Play) else None
            found[move] = declining.played_out(declining.hands, [card])[0]
        else:
            hands = robbing.exchanging(move.discard) if isinstance(move, Rob) else robbing.hands
            found[move] = robbing.played_out(hands, [None])[0]
    return found


def _having_declined(view: View) -> View:
    robbing, turned = view.rules.robbing, view.turned
    assert robbing is not None and turned is not None
    if not turned.suit or robbing.holders_ace(turned) not in view.hand:
        return view
    barred = (view.side,) if robbing.bars_a_win else ()
    return replace(view, demoted=robbing.demoted_by_declining(turned.suit), cannot_win=barred)


def jink(view: View, search: Search) -> Action:
    moves: list[Action] = [Stop(), Jink()]
    return decide(view, moves, try_jinking, search)


def try_jinking(view: View, moves: Sequence[Action], search: Search) -> dict[Action, Floats]:
    position = Position(view, tables_for(following(view)), search)
    winners = tuple(view.teams.side(trick.winner) for trick in view.tricks)
    hand = PlayedHand(winners, cannot_win=view.cannot_win)
    stopped = np.tile(search.measure(match_chances(view), hand, view.side), (search.samples, 1))
    jinked = position.played_out(position.hands, [None])[0]
    return {move: jinked if type(move) is Jink else stopped for move in moves}


class Position:
    """Likely deals, as they were when play began, and the script of the cards played since."""

    def __init__(self, view: View, tables: Tables, search: Search) -> None:
        samples, seed, self._measure = search
        self._view, self._tables = view, tables
        self._playouts = Playouts(view, tables, view.bidder)
        self.script = [tables.bit[event.card] for event in view.events if type(event) is Played]
        memory = Memory(view, tables.following)
        spare = 2 if self.script else 1
        layouts = lay_out(view, memory, samples * spare, seed)
        mine = tables.mask([*view.hand, *memory.played[view.seat]])
        hands, kept = self._playouts.deal(layouts, mine, [HAND_SIZE] * view.rules.players)
        kept -= memory.drew
        _let_others_rob(view, memory, tables, hands)
        dug = _first_trumps(tables, layouts) if view.rules.model.draw.ace_digs else hands[:, 0] * 0
        _let_others_dig(view, memory, tables, hands, dug)
        if spare > 1:
            # Keep the deals in which the play so far makes the most sense.
            fits = self._playouts.fits(hands, kept, self.script).cumsum()
            rows = fits.searchsorted((np.arange(samples) + 0.5) * fits[-1] / samples)
            hands, dug = hands[rows], dug[rows]
        self.hands, self._kept, self._dug = hands, kept[:samples], dug

    def digging(self, card: Card) -> Ints:
        """The same deals, with this card given for the next trump in the stock."""
        seat, hands = self._view.seat, self.hands.copy()
        hands[:, seat] ^= np.where(self._dug, self._dug | self._tables.mask([card]), 0)
        return hands

    def exchanging(self, card: Card) -> Ints:
        """The same deals, with this card given for the turned one."""
        view, hands = self._view, self.hands.copy()
        assert view.turned is not None
        hands[:, view.seat] = self._tables.mask({*view.hand, view.turned} - {card})
        return hands

    def played_out(self, hands: Ints, cards: Sequence[Card | None]) -> Floats:
        """By card and deal, what comes of playing each next. None leaves the card open."""
        scripts = [self.script + ([self._tables.bit[card]] if card else []) for card in cards]
        view, tried = self._view, [self._playouts.play(hands, self._kept, it) for it in scripts]
        played = PlayedOut(*map(np.concatenate, zip(*tried, strict=True)))
        rows = judged(view, self._tables, (view.bidder, view.contract), played, self._measure)
        return rows.reshape(len(cards), len(hands), -1)


def _let_others_rob(view: View, memory: Memory, tables: Tables, hands: Ints) -> None:
    """A seat yet to play that holds the ace will give its worst card for the turned one."""
    robbing, turned = view.rules.robbing, view.turned
    if robbing and turned and turned.suit and (ace := robbing.holders_ace(turned)) in memory.unseen:
        for seat, played in enumerate(memory.played):
            if not played and seat not in memory.declined and not memory.announced:
                hand = hands[:, seat]
                robbed = hand & (hand - 1) | tables.masks[turned.index]
                hands[:, seat] = np.where(hand & tables.masks[ace.index], robbed, hand)


def _first_trumps(tables: Tables, layouts: Layouts) -> Ints:
    """For each layout, the first trump of the stock as a set of one, if it has any."""
    stock = tables.masks[layouts.cards[:, len(layouts.holders) :]] & tables.trumps
    found: Ints = np.where((stock > 0).cumsum(axis=1) == 1, stock, 0).sum(axis=1)
    return found


def _let_others_dig(view: View, memory: Memory, tables: Tables, hands: Ints, dug: Ints) -> None:
    """A seat yet to play that holds the ace will give its worst card for a better one."""
    ace = Card(f"A{view.trump}")
    for seat, played in enumerate(memory.played) if dug.any() and ace in memory.unseen else ():
        if not played and ace not in memory.holds.get(seat, ()):
            hand = hands[:, seat]
            digs = (hand & tables.masks[ace.index] > 0) & (dug > 0) & (hand & ~tables.trumps > 0)
            hands[:, seat] = np.where(digs, hand & (hand - 1) | dug, hand)


@cache
def tallies(ordered: bool) -> Ints:
    """The tally after losing or winning a trick. Unless order matters, wins are listed last."""
    after = np.zeros((FINISHED, 2), np.int64)
    for tally in range(NO_TRICKS, FINISHED):
        for won in (0, 1):
            wins = tally.bit_count() - 1 + won
            sorted_ = 1 << tally.bit_length() | (1 << wins) - 1
            after[tally, won] = tally << 1 | won if ordered else sorted_
    return after


def _solved(
    view: View,
    tables: Tables,
    payoff: Payoff,
    deals: Ints,
    script: list[int],
    cards: Sequence[Card],
    measure: Measure,
) -> Floats:
    """What each card is worth in each deal if, after the script, both sides saw every hand."""
    assert view.leader is not None
    rules, after = view.rules, tallies(payoff.ordered)
    ours = np.array([int(view.teams.together(seat, view.seat)) for seat in range(rules.players)])
    tally = NO_TRICKS
    for trick in view.tricks:
        tally = int(after[tally, ours[trick.winner]])
    best_trumps, stakes = np.unique(
        payoff.best_trumps(deals, deals.max(axis=1) & tables.trumps), return_inverse=True
    )
    payoffs = np.zeros((len(best_trumps), 2 * FINISHED))
    winners = np.where(_WON, view.side, 1 - view.side)
    endings = payoff.endings(winners, best_trumps[:, None])
    payoffs[:, FINISHED:] = payoff.each(endings, measure, view.side)[..., 0]
    values = np.empty((len(deals), len(cards)))
    solve(
        table=tables.play,
        ours=ours,
        after=after,
        payoffs=payoffs,
        tally=tally,
        leader=view.leader,
        trick=np.array([tables.bit[card] for card in view.trick], np.int64),
        deals=deals & ~sum(1 << bit for bit in script),
        stakes=stakes,
        choices=np.array([tables.bit[card] for card in cards]),
        values=values,
    )
    return values
