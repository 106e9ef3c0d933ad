"""Drawing to a layout of the hidden cards, and playing it out with no seat seeing another's."""

from math import exp

import numpy as np

from ....terms import HAND_SIZE, TRICKS
from .bits import Floats, Ints, any_of, compiled, count, inlined, left_of, legal, lowest, next_rng
from .network import begin, finish
from .policy import (
    TURN_INPUTS,
    WEIGHTS,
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

THROWN = -2  # The holder of a place in a layout that is among the discards.
# In judging how natural a play was: the gap in merit that makes a card e times less likely, and
# an allowance for players who think otherwise.
TEMPERATURE, OTHER_STYLES = 3.0, 0.06
# Some duties show only that a player lacks one kind of card or holds another, which a layout is
# not held to. So the deals that do neither are weeded out here.
BROKE_A_DUTY = 1e-9


@compiled
def fill_hands(
    layouts: Ints,
    holders: Ints,
    bits: Ints,
    known: Ints,
    discarded: int,
    fewest: Ints,
    good: int,
    last: int,
    stock_taker: int,
    seed: int,
    hands: Ints,
    kept: Ints,
) -> None:
    """Fill `hands[layout, seat]`, and `kept` with how many of each hand's cards were not drawn.

    A seat starts with its `known` cards and the places it holds. It throws its lowest cards until
    it has no more than a hand, and then while they are not `good` and it has over its `fewest`.
    The `last` seat draws last, so that what it keeps does not change the others' cards.
    When the stock runs out, cards come from those thrown and those already `discarded`.
    Any `stock_taker` then has what is left of it, and keeps the best five.
    """
    players, rng = len(known), seed
    for row in range(len(layouts)):
        thrown, top = discarded, len(holders)
        for seat in range(players):
            hands[row, seat] = known[seat]
        for place in range(len(holders)):
            if holders[place] >= 0:
                hands[row, holders[place]] |= bits[layouts[row, place]]
            elif holders[place] == THROWN:
                thrown |= bits[layouts[row, place]]
        for seat in range(players):
            hand = hands[row, seat]
            while count(hand) > HAND_SIZE or (count(hand) > fewest[seat] and hand & -hand & ~good):
                thrown |= hand & -hand
                hand &= hand - 1
            hands[row, seat], kept[row, seat] = hand, count(hand)
        seat = last
        for _ in range(players):
            seat = left_of(seat, players)
            for _ in range(HAND_SIZE - kept[row, seat]):
                if top < layouts.shape[1]:
                    card = bits[layouts[row, top]]
                    top += 1
                else:
                    rng = next_rng(rng)
                    card = 1 << any_of(thrown, rng)
                    thrown ^= card
                hands[row, seat] |= card
        if stock_taker >= 0:
            hand = hands[row, stock_taker]
            for place in range(top, layouts.shape[1]):
                hand |= bits[layouts[row, place]]
            while count(hand) > HAND_SIZE:
                hand &= hand - 1
            hands[row, stock_taker] = hand


@compiled
def play_out(
    table: Ints,
    trumps: int,
    teams: Ints,
    leader: int,
    bidder: int,
    called: Ints,
    due: int,
    deals: Ints,
    guesses: Floats,
    script: Ints,
    seed: int,
    plays: Ints,
    winners: Ints,
    fits: Floats,
    spare: int = -1,
    for_pool: bool = False,
) -> None:
    """Play each row of `deals`, beginning with the cards of the script.

    `guesses[row, seat]` is how many trumps the others suppose a seat to hold. Each row's cards go
    to `plays`, and the seat taking each trick to `winners`. A `seed` makes play random.
    `teams` and `called` have a row for each deal, or one for all. The called card, a set of one,
    must be played by trick `due`, counting from 0.
    If `fits` has room, play stops with the script, and it gets how natural the script looks.
    """
    players, weighing, rng = teams.shape[1], len(fits) > 0, seed
    side_of, hands = np.empty(players, np.int64), np.empty(players, np.int64)
    seats = SeatStates(hands, np.empty(players), np.empty_like(hands), np.empty_like(hands))
    setup = Setup(table, trumps, side_of, bidder, spare, for_pool)
    for row in range(len(deals)):
        for seat in range(players):
            hands[seat], seats.guesses[seat] = deals[row, seat], guesses[row, seat]
            seats.lacks[seat] = seats.taken[seat] = 0
            side_of[seat] = teams[min(row, len(teams) - 1), seat]
        owed = called[min(row, len(called) - 1)]
        turn, fit = first_turn(leader, players), 1.0
        for step in range(len(script) if weighing else TRICKS * players):
            moves, trick = legal(table, hands[turn.seat], turn.led, turn.best), turn.trick
            if trick == due and hands[turn.seat] & owed:
                moves = owed
            if step < len(script):
                card = script[step]
                if not moves >> card & 1:
                    fit *= BROKE_A_DUTY
                elif weighing and moves & (moves - 1):
                    fit *= _likelihood(setup, seats, turn, moves, card)
            elif seed:
                rng = next_rng(rng)
                card = any_of(moves, rng)
            else:
                card = best_card(WEIGHTS, setup, seats, turn, moves)
            plays[row, step] = card
            turn = after_card(setup, seats, turn, card)
            if turn.led < 0:
                winners[row, trick] = turn.seat
        if weighing:
            fits[row] = fit


@inlined
def _likelihood(setup: Setup, seats: SeatStates, turn: Turn, moves: int, card: int) -> float:
    """That a player with these moves would choose this card."""
    sees, own = outlook(setup, seats, turn), WEIGHTS[role(setup, turn)]
    sums = begin(own, turn_inputs(setup, seats, turn, sees))
    rest = candidates(setup, turn, moves)
    all_odds = its_odds = 0.0
    while rest:
        each = lowest(rest)
        rest &= rest - 1
        merit = finish(own[TURN_INPUTS:], sums, card_inputs(setup, seats, turn, sees, each))
        odds = exp(merit / TEMPERATURE)
        all_odds += odds
        its_odds += odds * (each == card)
    return OTHER_STYLES + its_odds / all_odds
