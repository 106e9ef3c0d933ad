"""Laying out the hidden cards at random, each layout as often as the evidence favours it."""

import numpy as np

from .bits import Floats, Ints, below, compiled, inlined, next_rng

BURN_IN = 20  # Sweeps before the first layout, to forget the starting one.
MOST_EXTRA_SWEEPS = 2000  # While the layout is impossible. At a full table few are possible.
# A weight that is not zero, so that the search can start from such a layout and find its way out.
RULED_OUT = 1e-12
GRADES, GRADES_PER_STRENGTH = 51, 10  # A grade is a hand's strength, rounded.
_FINE = 1 << 30


@compiled
def sample(
    cards: Ints,
    weights: Floats,
    owners: Ints,
    values: Floats,
    likelihoods: Floats,
    seed: int,
    layouts: Ints,
    namer: int = -1,
) -> None:
    """Fill each row of `layouts` with an order of `cards`, by Metropolis swaps.

    The first places have `weights[place, card]`; the rest are the stock, which has the last row.
    A card adds `values[card, suit]` to the strength of the seat that owns its place, if any does.
    A seat's calls have `likelihoods[seat, grade]`, by the grade of its strongest suit, or for the
    `namer` of trump, of the first suit.
    """
    places, rng = len(owners), seed
    strengths = np.zeros((len(likelihoods), values.shape[1]))
    fits = np.ones(len(likelihoods))
    for place in range(places):
        if owners[place] >= 0:
            _exchange(strengths, values, owners[place], -1, cards[place])
    for seat in range(len(likelihoods)):
        fits[seat] = _fit(strengths, values, likelihoods, namer, seat, 0, 0)

    row, sweeps_left = -BURN_IN, MOST_EXTRA_SWEEPS
    while row < len(layouts):
        for here in range(places):
            rng = next_rng(rng)
            there = below(rng, len(cards))
            ours, theirs, kind = cards[here], cards[there], min(there, places)
            old = weights[here, ours] * weights[kind, theirs]
            new = weights[here, theirs] * weights[kind, ours]
            one, other = owners[here], owners[there] if there < places else -1
            if one == other:
                one = other = -1
            one_fit = other_fit = 1.0
            if one >= 0:
                one_fit = _fit(strengths, values, likelihoods, namer, one, ours, theirs)
                old *= fits[one]
            if other >= 0:
                other_fit = _fit(strengths, values, likelihoods, namer, other, theirs, ours)
                old *= fits[other]
            rng = next_rng(rng)
            if old * below(rng, _FINE) < new * one_fit * other_fit * _FINE:
                cards[here], cards[there] = theirs, ours
                if one >= 0:
                    fits[one] = one_fit
                    _exchange(strengths, values, one, ours, theirs)
                if other >= 0:
                    fits[other] = other_fit
                    _exchange(strengths, values, other, theirs, ours)
        for here in range(places + 1, len(cards)):
            rng = next_rng(rng)
            there = places + below(rng, here - places + 1)
            cards[here], cards[there] = cards[there], cards[here]
        if row >= 0:
            for place in range(len(cards)):
                layouts[row, place] = cards[place]
        elif sweeps_left and _is_ruled_out(cards, weights, places):
            sweeps_left -= 1
            continue
        row += 1


@inlined
def _is_ruled_out(cards: Ints, weights: Floats, places: int) -> bool:
    least = 1.0
    for place in range(places):
        least = min(least, weights[place, cards[place]])
    return least <= RULED_OUT


@inlined
def _exchange(strengths: Floats, values: Floats, seat: int, lost: int, gained: int) -> None:
    for suit in range(values.shape[1]):
        strengths[seat, suit] += values[gained, suit] - (values[lost, suit] if lost >= 0 else 0.0)


@inlined
def _fit(
    strengths: Floats,
    values: Floats,
    likelihoods: Floats,
    namer: int,
    seat: int,
    lost: int,
    gained: int,
) -> float:
    """How well a seat's calls would fit its hand after this exchange."""
    best = 0.0
    for suit in range(1 if seat == namer else values.shape[1]):
        best = max(best, strengths[seat, suit] + values[gained, suit] - values[lost, suit])
    fit: float = likelihoods[seat, min(int(best * GRADES_PER_STRENGTH + 0.5), GRADES - 1)]
    return fit
