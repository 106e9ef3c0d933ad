"""A hand in the middle of a playout, and how a seat chooses its card from what it has seen.

A small network gives each card a merit. `fitting/card_play.py` teaches it by self-play, and must
be run again after any change to these inputs.
"""

from pathlib import Path
from typing import NamedTuple

import numpy as np

from ....terms import TRICKS
from .bits import (
    ALLOWED,
    BEATS,
    OBLIGING,
    Floats,
    Ints,
    count,
    highest,
    inlined,
    left_of,
    lowest,
    shown_to_lack,
)
from .network import UNITS, Inputs, Weights, begin, finish

ROLES = 4  # Leading or following, for the bidder or not: each has weights of its own.
TURN_INPUTS, CARD_INPUTS = 40, 17
# In hundredths: each role's rows in turn, with a column for each unit.
WEIGHTS_FILE = Path(__file__).with_name("weights.txt")
WEIGHTS = np.loadtxt(WEIGHTS_FILE, np.float32).reshape(ROLES, -1, UNITS) / np.float32(100)


class Setup(NamedTuple):
    """What stays the same through a hand."""

    table: Ints
    trumps: int
    side_of: Ints
    bidder: int  # Or negative.
    spare: int  # The tricks that the bidder's side may lose if it has the best trump, or negative.
    for_pool: bool


class SeatStates(NamedTuple):
    """Each is by seat, and is changed in place."""

    hands: Ints
    guesses: Floats  # How many trumps the others suppose it to hold.
    lacks: Ints  # The cards that it has shown it does not have.
    taken: Ints  # By its side.


class Turn(NamedTuple):
    seat: int
    behind: int  # How many have yet to play after it.
    trick: int
    led: int  # This, and the next two, are negative for a lead.
    best: int
    winner: int
    gone: int
    top_seat: int  # Who has played the best trump so far, or negative.


@inlined
def first_turn(leader: int, players: int) -> Turn:
    return Turn(leader, players - 1, 0, -1, -1, -1, 0, -1)


@inlined
def after_card(setup: Setup, seats: SeatStates, turn: Turn, card: int) -> Turn:
    table, side_of = setup.table, setup.side_of
    seat, behind, trick, led, best, winner, gone, top_seat = turn
    seats.hands[seat] ^= 1 << card
    if setup.trumps >> card & 1 and not table[BEATS, card] & gone:
        top_seat = seat
    if led < 0:
        led, best, winner = card, card, seat
    elif table[BEATS, best] >> card & 1:
        best, winner = card, seat
    shows_out = not table[ALLOWED, led] >> card & 1
    if shows_out:
        seats.lacks[seat] |= shown_to_lack(table, card, led, best)

    guess = seats.guesses[seat]
    if setup.trumps >> card & 1:
        guess = max(guess - 1, guess * 0.4)
    elif setup.trumps >> led & 1:
        guess = 0.02
    else:
        would_trump = shows_out and side_of[winner] != side_of[seat]
        guess *= 0.5 if would_trump and not setup.trumps >> best & 1 else 0.95
    seats.guesses[seat] = min(guess, TRICKS - 1 - trick)

    gone |= 1 << card
    if behind:
        following = left_of(seat, len(side_of))
        return Turn(following, behind - 1, trick, led, best, winner, gone, top_seat)
    for each in range(len(side_of)):
        seats.taken[each] += side_of[each] == side_of[winner]
    return Turn(winner, len(side_of) - 1, trick + 1, -1, -1, -1, gone, top_seat)


class Outlook(NamedTuple):
    """What a seat about to play makes of the others."""

    unseen: int
    share: float  # Of the unseen trumps, that each one is.
    # How many trumps they are thought to hold.
    rivals: float
    longest_rival: float
    partners: float
    rivals_behind: float
    partners_behind: float
    # Those yet to play.
    rival_seats: int
    partner_seats: int
    partner_is_last: bool
    bidder_is_behind: bool
    rivals_lack: int
    partners_lack: int
    rivals_tricks: int  # The most that any has taken.


@inlined
def role(setup: Setup, turn: Turn) -> int:
    bidding = setup.bidder >= 0 and setup.side_of[turn.seat] == setup.side_of[setup.bidder]
    return 2 * bidding + (turn.led >= 0)


@inlined
def candidates(setup: Setup, turn: Turn, moves: int) -> int:
    """Of cards that cannot take the trick, only the lowest trump and the lowest other card."""
    if turn.led < 0:
        return moves
    losers: int = moves & ~setup.table[BEATS, turn.best]
    trumps, others = losers & setup.trumps, losers & ~setup.trumps
    return moves ^ losers | trumps & -trumps | others & -others


@inlined
def best_card(weights: Weights, setup: Setup, seats: SeatStates, turn: Turn, moves: int) -> int:
    moves = candidates(setup, turn, moves)
    card, most = lowest(moves), -1e30
    if moves & (moves - 1):
        sees, own = outlook(setup, seats, turn), weights[role(setup, turn)]
        sums = begin(own, turn_inputs(setup, seats, turn, sees))
        while moves:
            each = lowest(moves)
            moves &= moves - 1
            merit = finish(own[TURN_INPUTS:], sums, card_inputs(setup, seats, turn, sees, each))
            if merit > most:
                most, card = merit, each
    return card


@inlined
def outlook(setup: Setup, seats: SeatStates, turn: Turn) -> Outlook:
    side_of, unseen = setup.side_of, ~(turn.gone | seats.hands[turn.seat])
    rivals = longest_rival = partners = rivals_behind = partners_behind = 0.0
    rival_seats = partner_seats = rivals_lack = partners_lack = rivals_tricks = 0
    partner_is_last, bidder_is_behind, other = False, False, turn.seat
    for step in range(len(side_of) - 1):
        other = left_of(other, len(side_of))
        guess, is_behind = seats.guesses[other], step < turn.behind
        bidder_is_behind |= is_behind and other == setup.bidder
        if side_of[other] == side_of[turn.seat]:
            partners += guess
            if is_behind:
                partners_behind += guess
                partner_seats += 1
                partners_lack |= seats.lacks[other]
                partner_is_last = step == turn.behind - 1
        else:
            rivals += guess
            longest_rival = max(longest_rival, guess)
            rivals_tricks = max(rivals_tricks, seats.taken[other])
            if is_behind:
                rivals_behind += guess
                rival_seats += 1
                rivals_lack |= seats.lacks[other]
    return Outlook(
        unseen=unseen,
        share=1 / max(count(unseen & setup.trumps), 1),
        rivals=rivals,
        longest_rival=longest_rival,
        partners=partners,
        rivals_behind=rivals_behind,
        partners_behind=partners_behind,
        rival_seats=rival_seats,
        partner_seats=partner_seats,
        partner_is_last=partner_is_last,
        bidder_is_behind=bidder_is_behind,
        rivals_lack=rivals_lack,
        partners_lack=partners_lack,
        rivals_tricks=rivals_tricks,
    )


@inlined
def turn_inputs(setup: Setup, seats: SeatStates, turn: Turn, sees: Outlook) -> Inputs:
    """What is the same for every card. Each is scaled to about 1."""
    table, trumps, side_of, bidder = setup.table, setup.trumps, setup.side_of, setup.bidder
    hand, side, unseen = seats.hands[turn.seat], side_of[turn.seat], sees.unseen
    mine, plain = hand & trumps, hand & ~trumps
    rest = mine ^ 1 << highest(mine | 1)
    follows, winner = turn.led >= 0, max(turn.winner, 0)
    # The best trump in sight is likely to be the best of the hand, and so to take the bonus.
    top = highest(turn.gone & trumps | mine | 1)
    top_height = _height(setup, unseen, turn.gone & trumps | mine)
    top_is_ours = mine >> top & 1 or side_of[max(turn.top_seat, 0)] == side
    known = bidder >= 0 and setup.spare >= 0
    spare = setup.spare - turn.trick + seats.taken[max(bidder, 0)] if known else 9
    of_the_hand = (
        1.0,
        turn.trick == 0,
        turn.trick == 1,
        turn.trick == 3,
        len(side_of) * 0.25 - 1,
        setup.for_pool,
        count(table[ALLOWED, 0] & trumps) * 0.07,  # How freely a player may trump in.
        bidder < 0,
        turn.seat == bidder,
        sees.bidder_is_behind,
        seats.guesses[max(bidder, 0)] * (bidder >= 0) * 0.5,
        spare < 0,
        spare == 0,
        spare == 1,
        seats.taken[turn.seat] * 0.5,
        sees.rivals_tricks * 0.5,
        top_height if top_is_ours else -top_height,
    )
    of_the_cards = (
        count(mine) * 0.5,
        count(mine) == 1,
        _height(setup, unseen, mine),
        _height(setup, unseen, rest & mine),
        _height(setup, unseen & ~trumps, plain),
        count(unseen & trumps) * 0.15,
        sees.rivals * 0.4,
        sees.longest_rival * 0.6,
        _none(sees.rivals),
        sees.partners * 0.6,
    )
    of_the_trick = (
        sees.rivals_behind * 0.5,
        sees.partners_behind * 0.6,
        sees.rival_seats * 0.5,
        sees.partner_seats,
        sees.partner_is_last,
        turn.behind == 0,
        seats.guesses[left_of(turn.seat, len(side_of))] * 0.6,
        follows and trumps >> turn.led & 1 == 1,
        follows and trumps >> turn.best & 1 == 1,
        follows and side_of[winner] == side,
        follows and winner == bidder,
        follows * seats.taken[winner] * 0.5,
        follows / (1 + count(table[BEATS, max(turn.best, 0)] & unseen)),
    )
    return of_the_hand + of_the_cards + of_the_trick


@inlined
def card_inputs(setup: Setup, seats: SeatStates, turn: Turn, sees: Outlook, card: int) -> Inputs:
    table, trumps, hand = setup.table, setup.trumps, seats.hands[turn.seat]
    is_trump = trumps >> card & 1
    suit = trumps if is_trump else table[OBLIGING, card] & ~trumps
    higher = table[BEATS, card] & (trumps if is_trump else ~trumps)
    above, lower = count(higher & sees.unseen), suit & ~higher & ~(1 << card)
    takes = turn.led < 0 or table[BEATS, turn.best] >> card & 1 == 1
    led, best = card if turn.led < 0 else turn.led, card if takes else turn.best
    ours = takes or setup.side_of[turn.winner] == setup.side_of[turn.seat]

    better = table[BEATS, best] & sees.unseen
    # A trump that needs a void is more of a threat as the hand goes on, or once one has shown.
    free, held_back = count(better & trumps & table[ALLOWED, led]), count(better & trumps)
    held_back -= free
    void, follows = 0.45 + 0.12 * turn.trick, count(better & ~trumps) * (0.09 - 0.018 * turn.trick)
    rivals_void = 1.0 if sees.rivals_lack >> led & 1 else void
    partners_void = 1.0 if sees.partners_lack >> led & 1 else void
    threat = (free + held_back * rivals_void) * sees.share * sees.rivals_behind
    rescue = (free + held_back * partners_void) * sees.share * sees.partners_behind
    stands = _none(1.25 * threat + follows * sees.rival_seats)
    return (
        is_trump,
        takes,
        above == 0,
        is_trump / (1 + above),
        (1 - is_trump) / (1 + above),
        above * 0.15,
        is_trump * _none(above * sees.share * sees.rivals),
        is_trump and not higher & (sees.unseen | hand | turn.gone),
        count(hand & higher) * 0.5,
        count(hand & lower) * 0.5,
        count(sees.unseen & lower) * 0.15,
        (1 - is_trump) * (sees.rivals_lack >> card & 1),
        (1 - is_trump) * (sees.partners_lack >> card & 1),
        ours,
        stands,
        stands * ours,
        1 - _none(rescue + follows * sees.partner_seats),
    )


@inlined
def _height(setup: Setup, unseen: int, cards: int) -> float:
    """1 if none of the unseen beats the best of these cards, a half if one does, and so on."""
    return (cards != 0) / (1 + count(setup.table[BEATS, highest(cards | 1)] & unseen))


@inlined
def _none(expected: float) -> float:
    """The chance of none of something, given how many to expect: a quick exp(-expected)."""
    return 1 / (1 + expected * (1 + expected * (0.5 + expected * 0.25)))
