"""Card play and robbing: try each choice on the same deals, by playouts and by exact solving."""

from collections.abc import Sequence

import numpy as np

from ...cards import Card
from ...engine.actions import PLAYS, Action, Jink, Rob, Stop
from ...engine.events import Played
from ...engine.view import View, following, playable
from ...rules.played_hand import PlayedHand
from ...terms import HAND_SIZE
from ..match_chances import match_chances
from ..memory import Memory
from ..standard.keeping import best_first
from ..standard.keeping import rob as plain_rob
from .exact import solved
from .hidden_cards import lay_out
from .kernel.bits import Floats, Ints
from .payoff import judged, payoff
from .playouts import PlayedOut, Playouts
from .tables import Tables, tables_for

# Playouts see too little and exact play sees too much, so a card's value is a blend of the two.
EXACT_SHARE = 0.4
SOLVABLE = 20  # The most cards left in play for which exact solving is cheap.
SOLVE_ONE_IN = {5: 16, 4: 6, 3: 2, 2: 1, 1: 1}  # Of the deals, by the cards left in a hand.


def play(view: View, samples: int, luck: int) -> Action:
    tables = tables_for(following(view))
    # Cheapest first, so that of cards that do equally well the better ones are saved.
    cards = sorted(playable(view), key=tables.bit.__getitem__)
    position = _Position(view, tables, samples, luck)
    values = position.played_out(position.hands, cards)
    rules = view.rules
    # The solver does not follow which trick the first trump takes.
    timing_matters = rules.scoring.bonus_at_once and match_chances(view).order_matters()
    if rules.sides == 2 and not timing_matters and rules.players * len(view.hand) <= SOLVABLE:
        few = position.hands[:: SOLVE_ONE_IN[len(view.hand)]]
        pay = payoff(view, tables, view.bidder, view.contract)
        exact = solved(view, tables, pay, few, position.script, cards)
        values += EXACT_SHARE * (exact - values)
    return PLAYS[cards[int(values.round(9).argmax())]]


def rob(view: View, samples: int, luck: int) -> Action:
    """The turned card is a trump, so the only question is which card to give for it."""
    assert view.trump is not None and view.turned is not None
    tables = tables_for(view.rules.following(view.trump))
    ranked = best_first(tables.order, view.hand)
    spare = [card for card in ranked if not tables.order.is_trump(card)][::-1] or ranked[-1:]
    if len(spare) == 1:
        return plain_rob(view)
    position = _Position(view, tables, samples, luck)

    six = {*view.hand, view.turned}

    def worth(card: Card) -> float:
        hands = position.hands.copy()
        hands[:, view.seat] = tables.mask(six - {card})
        return float(position.played_out(hands, [None])[0])

    return Rob(max(spare, key=worth))


def jink(view: View, samples: int, luck: int) -> Action:
    position = _Position(view, tables_for(following(view)), samples, luck)
    stopped = PlayedHand(tuple(view.teams.side(trick.winner) for trick in view.tricks))
    safe = match_chances(view).result(stopped).worths[view.side]
    return Jink() if position.played_out(position.hands, [None])[0] > safe + 1e-9 else Stop()


class _Position:
    """Likely deals, as they were when play began, and the script of the cards played since."""

    def __init__(self, view: View, tables: Tables, samples: int, luck: int) -> None:
        self._view, self._tables = view, tables
        self._playouts = Playouts(view, tables, view.bidder, view.called)
        self.script = [tables.bit[event.card] for event in view.events if type(event) is Played]
        memory = Memory(view, tables.following)
        spare = 2 if self.script else 1
        layouts = lay_out(view, memory, samples * spare, luck)
        mine = tables.mask([*view.hand, *memory.played[view.seat]])
        hands, kept = self._playouts.deal(layouts, mine, [HAND_SIZE] * view.rules.players)
        kept -= memory.drew
        _let_others_rob(view, memory, tables, hands)
        if spare > 1:
            # Keep the deals in which the play so far makes the most sense.
            fits = self._playouts.fits(hands, kept, self.script).cumsum()
            hands = hands[fits.searchsorted((np.arange(samples) + 0.5) * fits[-1] / samples)]
        self.hands, self._kept = hands, kept[:samples]

    def played_out(self, hands: Ints, cards: Sequence[Card | None]) -> Floats:
        """The mean worth of playing each of these cards next. None leaves the card open."""
        scripts = [self.script + ([self._tables.bit[card]] if card else []) for card in cards]
        view, tried = self._view, [self._playouts.play(hands, self._kept, it) for it in scripts]
        played = PlayedOut(*map(np.concatenate, zip(*tried, strict=True)))
        worths = judged(view, self._tables, (view.bidder, view.contract), played)
        mean: Floats = worths.reshape(len(cards), -1).mean(axis=1)
        return mean


def _let_others_rob(view: View, memory: Memory, tables: Tables, hands: Ints) -> None:
    """A seat yet to play that holds the ace will give its worst card for the turned one."""
    robbing, turned = view.rules.robbing, view.turned
    if robbing and turned and (ace := robbing.holders_ace(turned)) in memory.unseen:
        for seat, played in enumerate(memory.played):
            if not played and seat not in memory.declined and not memory.announced:
                hand = hands[:, seat]
                robbed = hand & (hand - 1) | tables.masks[turned.index]
                hands[:, seat] = np.where(hand & tables.masks[ace.index], robbed, hand)
