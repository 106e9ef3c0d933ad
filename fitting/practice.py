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
    roll,
)
from fortyfives_rules.bots.expert.kernel.network import Inputs, Weights, begin, finish
from fortyfives_rules.bots.expert.kernel.policy import (
    TURN_INPUTS,
    Seats,
    Setting,
    Turn,
    after_card,
    best_card,
    card_inputs,
    first_turn,
    look_round,
    role,
    turn_inputs,
    worth_a_thought,
)
from fortyfives_rules.terms import TRICKS

POOL = 6.0  # In tricks, so that every game counts for about as much.


@numba.njit(error_model="numpy")
def practise(
    weights: Weights,
    setting: Setting,
    spare: int,
    leader: int,
    teams: Ints,
    deals: Ints,
    guesses: Floats,
    luck: int,
    inputs: Weights,
    notes: Floats,
) -> int:
    """Fill a row of `inputs` and of `notes` for each card tried, and say how many there are.

    The notes are the choice's first row, the role, and the card's chance and result.
    `spare` is the real contract's, which the setting may hide.
    """
    players, rows = deals.shape[1], 0
    seats, trial = _empty_seats(players), _empty_seats(players)
    for deal in range(len(deals)):
        for seat in range(players):
            setting.side_of[seat], seats.guesses[seat] = teams[deal, seat], guesses[deal, seat]
            seats.hands[seat], seats.lacks[seat], seats.taken[seat] = deals[deal, seat], 0, 0
        turn = first_turn(leader, players)
        while turn.trick < TRICKS - 1:
            moves = legal(setting.table, seats.hands[turn.seat], turn.led)
            moves = worth_a_thought(setting, turn, moves)
            card, first, total = lowest(moves), rows, 0.0
            if moves & (moves - 1):
                sees, own = look_round(setting, seats, turn), weights[role(setting, turn)]
                shared = turn_inputs(setting, seats, turn, sees)
                sums = begin(own, shared)
                _note(inputs[rows], shared)
                while moves:
                    each = lowest(moves)
                    moves &= moves - 1
                    its = card_inputs(setting, seats, turn, sees, each)
                    for place in range(TURN_INPUTS):
                        inputs[rows, place] = inputs[first, place]
                    _note(inputs[rows, TURN_INPUTS:], its)
                    odds = exp(finish(own[TURN_INPUTS:], sums, its))
                    total, luck = total + odds, roll(luck)
                    if below(luck, 1 << 20) * total < odds * (1 << 20):
                        card = each
                    notes[rows, 0], notes[rows, 1], notes[rows, 2] = (
                        first,
                        role(setting, turn),
                        odds,
                    )
                    notes[rows, 3] = _result(weights, setting, spare, seats, trial, turn, each)
                    rows += 1
                for row in range(first, rows):
                    notes[row, 2] /= total
            turn = after_card(setting, seats, turn, card)
    return rows


@numba.njit
def _empty_seats(players: int) -> Seats:
    hands = np.empty(players, np.int64)
    return Seats(hands, np.empty(players), hands.copy(), hands.copy())


@inlined
def _note(row: Weights, values: Inputs) -> None:
    place = 0
    for value in literal_unroll(values):
        row[place] = value
        place += 1  # noqa: SIM113  # numba cannot enumerate a tuple of mixed types.


@inlined
def _result(
    weights: Weights,
    setting: Setting,
    spare: int,
    seats: Seats,
    trial: Seats,
    turn: Turn,
    card: int,
) -> float:
    """The seat's gain less its rivals' mean, in tricks, if it plays this card."""
    side_of, seat = setting.side_of, turn.seat
    for each in range(len(side_of)):
        trial.hands[each], trial.guesses[each] = seats.hands[each], seats.guesses[each]
        trial.lacks[each], trial.taken[each] = seats.lacks[each], seats.taken[each]
    turn = after_card(setting, trial, turn, card)
    while turn.trick < TRICKS:
        moves = legal(setting.table, trial.hands[turn.seat], turn.led)
        turn = after_card(setting, trial, turn, best_card(weights, setting, trial, turn, moves))
    ours, theirs, rivals, needs = 0.0, 0.0, 0, TRICKS + 1 - spare
    for each in range(len(side_of)):
        has_bonus = turn.top_seat >= 0 and side_of[turn.top_seat] == side_of[each]
        gain = float(trial.taken[each] + has_bonus)
        if setting.for_pool:
            gain = POOL * (2 * trial.taken[each] > TRICKS)
        elif setting.bidder >= 0 and side_of[each] == side_of[setting.bidder] and gain < needs:
            gain = -needs
        if side_of[each] == side_of[seat]:
            ours = gain
        else:
            theirs, rivals = theirs + gain, rivals + 1
    return ours - theirs / rivals
