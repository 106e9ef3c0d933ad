"""Where the cards that this seat cannot see might be, going by all that it has seen."""

from collections.abc import Container, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ...cards import ALL_CARDS, SUITS, Card
from ...engine.view import View
from ...terms import HAND_SIZE
from ..memory import Memory
from ..standard.keeping import fewest_kept
from .kernel.bits import Floats, Ints
from .kernel.playout import THROWN
from .kernel.sampler import RULED_OUT, sample
from .reading_bids import likelihoods
from .tables import Tables, tables_for

ODD = 0.005  # A choice that players seldom make.
SELDOM = 0.15  # That the ace's holder has no card to spare, and so does not dig.
_ANY = np.ones(len(ALL_CARDS))


class Layouts(NamedTuple):
    """Rows of `Card.index`. Each place is in a seat's hand or thrown; the stock comes last."""

    cards: Ints
    holders: Ints


class _Place(NamedTuple):
    holder: int
    owner: int  # The seat that had the card when it bid, or -1.
    weights: Floats


def lay_out(view: View, memory: Memory, count: int, seed: int) -> Layouts:
    """Likely layouts. Another seat's places include the cards that it has already played."""
    rules = view.rules
    trump_first = sorted(SUITS, key=lambda suit: suit != view.trump)
    suits = [tables_for(rules.following(suit)) for suit in trump_first]
    others = [seat for seat in range(rules.players) if seat != view.seat]
    places = [place for seat in others for place in _places(view, memory, suits[0], seat)]
    if memory.abandoned and view.bidder != view.seat and not memory.reshuffled:
        places += [_Place(THROWN, -1, _ANY)] * memory.abandoned
    holders = np.array([place.holder for place in places])
    owners = np.array([place.owner for place in places])
    weights = np.array([*(place.weights for place in places), _ANY])
    placed: dict[int, int] = {}
    for seat in others:
        # A card that a seat has shown can be in any of its places, and nowhere else. One that it
        # was seen to pick up may also be among its discards.
        shown = _shown(memory, seat)
        had = [it for it in memory.had.get(seat, ()) if it in memory.unseen and it not in shown]
        placed |= _pin(had, owners == seat, weights, placed, from_end=True)
        placed |= _pin(shown, holders == seat, weights, placed, from_end=False)

    loose = sorted({*_indices([*memory.unseen])}.difference(placed.values()))
    start = [placed[at] if at in placed else loose.pop() for at in range(len(places))]
    cards = np.empty((count, len(start) + len(loose)), np.int64)
    values = np.column_stack([tables.values for tables in suits])
    namer = -1 if view.trump is None or view.bidder is None else view.bidder
    first = np.array(start + loose)
    calls = likelihoods(view)
    if memory.abandoned:
        calls[view.bidder] = 1  # The bid was made on cards that are gone.
    sample(first, weights, owners, values, calls, seed, cards, namer)
    return Layouts(cards, holders)


def _pin(
    cards: Sequence[Card], fits: Ints, weights: Floats, taken: Container[int], *, from_end: bool
) -> dict[int, int]:
    """Keep these cards to the places that they fit, and give each a free one to start in."""
    if not cards:
        return {}
    free = [at for at in np.flatnonzero(fits).tolist() if at not in taken]
    pinned = _indices(cards[: len(free)])[::-1]
    weights[:, pinned] *= np.append(fits, False)[:, None]
    return dict(zip(free[::-1] if from_end else free, pinned, strict=False))


def _shown(memory: Memory, seat: int) -> list[Card]:
    """The cards that a seat is known to have had when play began."""
    seen = (*memory.robbed.get(seat, ()), *memory.holds.get(seat, ()))
    robbed = [card for card in seen if card in memory.unseen]
    robbed += [
        card for at, card in memory.announced.items() if at == seat and card in memory.unseen
    ]
    # A dealer who robbed twice might have given the first card for the second.
    return [*dict.fromkeys(memory.played[seat] + robbed[::-1])][:HAND_SIZE]


def _places(view: View, memory: Memory, tables: Tables, seat: int) -> list[_Place]:
    possible = _ANY.copy()
    possible[_indices([*memory.lacks[seat] & memory.unseen])] = RULED_OUT
    rules, bidder, contract = view.rules, view.bidder, view.contract
    if seat == bidder and view.called and rules.partner and not rules.partner.is_called_early:
        possible[view.called.index] = RULED_OUT
    if rules.robbing:
        return _after_turn_up(view, memory, tables, seat, possible)
    if (
        view.trump
        and rules.model.draw.ace_digs
        and memory.played[seat]
        and seat not in memory.holds
    ):
        possible[Card(f"A{view.trump}").index] *= SELDOM
    held = HAND_SIZE + memory.picked_up[seat]
    drawn = [_Place(seat, -1, possible)] * memory.drew[seat]
    if seat not in memory.threw or bidder is None or contract is None:
        return [_Place(seat, seat, possible)] * held + drawn
    threw = memory.threw[seat]
    kept, thrown = _habits(tables, held - threw <= fewest_kept(view, seat, bidder, contract))
    return (
        [_Place(seat, seat, kept * possible)] * (held - threw)
        + drawn
        # Once the discards have been shuffled back, they are as likely anywhere as the stock is.
        + [_Place(THROWN, seat, thrown)] * (0 if memory.reshuffled else threw)
    )


def _after_turn_up(
    view: View, memory: Memory, tables: Tables, seat: int, possible: Floats
) -> list[_Place]:
    robbing, trump = view.rules.robbing, view.trump
    assert robbing is not None and trump is not None
    ace = robbing.ace(trump)
    last = possible
    if ace in memory.unseen and robbing.holder != "no":
        if memory.robber == seat:
            # Only the ace gives the right to rob, and nobody throws it away in doing so.
            last = possible * RULED_OUT**0.5
            last[ace.index] = possible[ace.index]
        elif (
            (memory.played[seat] or seat in memory.declined)
            and view.turned not in (None, ace)
            and seat not in memory.announced
        ):
            possible[ace.index] *= RULED_OUT if robbing.holder == "must" else ODD
    places = [_Place(seat, -1, possible)] * (HAND_SIZE - 1) + [_Place(seat, -1, last)]
    return places + [_Place(THROWN, -1, _habits(tables, True)[1])] * memory.threw.get(seat, 0)


@lru_cache(maxsize=64)
def _habits(tables: Tables, forced: bool) -> tuple[Floats, Floats]:
    """How readily each card is kept, and thrown, by a player who could keep no fewer or not."""
    order = tables.order
    kept, thrown = _ANY.copy(), _ANY.copy()
    thrown[_indices(order.trumps)] = ODD
    for suit in order.off_suits.values():
        for place, card in enumerate(suit):
            kept[card.index] = max(0.8 * (0.7 if forced else 0.12) ** place, ODD)
            thrown[card.index] = min(0.25 + 0.5 * place, 1)
    return kept, thrown


def _indices(cards: Sequence[Card]) -> list[int]:
    return [card.index for card in cards]
