"""Hands in which the playout policy tries every card it might play, to learn which was best."""

from math import exp

import numba
import numpy as np
from numba import literal_unroll

from fortyfives_rules.bots.expert.kernel.bits import (
    Floats,
    Ints,
    below,
    inlined,
    legal,
    lowest,
    next_rng,
)
from fortyfives_rules.bots.expert.kernel.network import Inputs, Weights, begin, finish
from fortyfives_rules.bots.expert.kernel.policy import (
    TURN_INPUTS,
    SeatStates,
    Setup,
    Turn,
    after_card,
    best_card,
    candidates,
    card_inputs,
    first_turn,
    outlook,
    role,
    turn_inputs,
)
from fortyfives_rules.terms import TRICKS

POOL = 6.0  # In tricks, so that every game counts for about as much.


@numba.njit(error_model="numpy")
def practise(
    weights: Weights,
    setup: Setup,
    spare: int,
    leader: int,
    teams: Ints,
    deals: Ints,
    guesses: Floats,
    seed: int,
    inputs: Weights,
    notes: Floats,
) -> int:
    """Fill a row of `inputs` and of `notes` for each card tried, and say how many there are.

    The notes are the choice's first row, the role, and the card's chance and result.
    `spare` is the real contract's, which the setup may hide.
    """
    players, rows, rng = deals.shape[1], 0, seed
    seats, trial = _empty_seats(players), _empty_seats(players)
    for deal in range(len(deals)):
        for seat in range(players):
            setup.side_of[seat], seats.guesses[seat] = teams[deal, seat], guesses[deal, seat]
            seats.hands[seat], seats.lacks[seat], seats.taken[seat] = deals[deal, seat], 0, 0
        turn = first_turn(leader, players)
        while turn.trick < TRICKS - 1:
            moves = legal(setup.table, seats.hands[turn.seat], turn.led, turn.best)
            moves = candidates(setup, turn, moves)
            card, first, total = lowest(moves), rows, 0.0
            if moves & (moves - 1):
                sees, own = outlook(setup, seats, turn), weights[role(setup, turn)]
                shared = turn_inputs(setup, seats, turn, sees)
                sums = begin(own, shared)
                _note(inputs[rows], shared)
                while moves:
                    each = lowest(moves)
                    moves &= moves - 1
                    its = card_inputs(setup, seats, turn, sees, each)
                    for place in range(TURN_INPUTS):
                        inputs[rows, place] = inputs[first, place]
                    _note(inputs[rows, TURN_INPUTS:], its)
                    odds = exp(finish(own[TURN_INPUTS:], sums, its))
                    total, rng = total + odds, next_rng(rng)
                    if below(rng, 1 << 20) * total < odds * (1 << 20):
                        card = each
                    notes[rows, 0], notes[rows, 1], notes[rows, 2] = (
                        first,
                        role(setup, turn),
                        odds,
                    )
                    notes[rows, 3] = _result(weights, setup, spare, seats, trial, turn, each)
                    rows += 1
                for row in range(first, rows):
                    notes[row, 2] /= total
            turn = after_card(setup, seats, turn, card)
    return rows


@numba.njit
def _empty_seats(players: int) -> SeatStates:
    hands = np.empty(players, np.int64)
    return SeatStates(hands, np.empty(players), hands.copy(), hands.copy())


@inlined
def _note(row: Weights, values: Inputs) -> None:
    place = 0
    for value in literal_unroll(values):
        row[place] = value
        place += 1  # noqa: SIM113  # numba cannot enumerate a tuple of mixed types.


@inlined
def _result(
    weights: Weights,
    setup: Setup,
    spare: int,
    seats: SeatStates,
    trial: SeatStates,
    turn: Turn,
    card: int,
) -> float:
    """The seat's gain less its rivals' mean, in tricks, if it plays this card."""
    side_of, seat = setup.side_of, turn.seat
    for each in range(len(side_of)):
        trial.hands[each], trial.guesses[each] = seats.hands[each], seats.guesses[each]
        trial.lacks[each], trial.taken[each] = seats.lacks[each], seats.taken[each]
    turn = after_card(setup, trial, turn, card)
    while turn.trick < TRICKS:
        moves = legal(setup.table, trial.hands[turn.seat], turn.led, turn.best)
        turn = after_card(setup, trial, turn, best_card(weights, setup, trial, turn, moves))
    ours, theirs, rivals, needs = 0.0, 0.0, 0, TRICKS + 1 - spare
    for each in range(len(side_of)):
        has_bonus = turn.top_seat >= 0 and side_of[turn.top_seat] == side_of[each]
        gain = float(trial.taken[each] + has_bonus)
        if setup.for_pool:
            gain = POOL * (2 * trial.taken[each] > TRICKS)
        elif setup.bidder >= 0 and side_of[each] == side_of[setup.bidder] and gain < needs:
            gain = -needs
        if side_of[each] == side_of[seat]:
            ours = gain
        else:
            theirs, rivals = theirs + gain, rivals + 1
    return ours - theirs / rivals
