"""A hand in the middle of a playout, and how a card moves it on."""

from typing import NamedTuple

from ....terms import TRICKS
from .bits import ALLOWED, BEATS, OBLIGING, Floats, Ints, inlined, left_of


class Setting(NamedTuple):
    """What stays the same through a hand."""

    table: Ints
    trumps: int
    side_of: Ints
    bidder: int  # Or negative.
    spare: int  # The tricks that the bidder's side may lose if it has the best trump, or negative.
    for_pool: bool


class Seats(NamedTuple):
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
def after_card(setting: Setting, seats: Seats, turn: Turn, card: int) -> Turn:
    table, side_of = setting.table, setting.side_of
    seat, behind, trick, led, best, winner, gone, top_seat = turn
    seats.hands[seat] ^= 1 << card
    if setting.trumps >> card & 1 and not table[BEATS, card] & gone:
        top_seat = seat
    if led < 0:
        led, best, winner = card, card, seat
    elif table[BEATS, best] >> card & 1:
        best, winner = card, seat
    shows_out = not table[ALLOWED, led] >> card & 1
    if shows_out:
        seats.lacks[seat] |= table[OBLIGING, led]

    guess = seats.guesses[seat]
    if setting.trumps >> card & 1:
        guess = max(guess - 1, guess * 0.4)
    elif setting.trumps >> led & 1:
        guess = 0.02
    else:
        would_trump = shows_out and side_of[winner] != side_of[seat]
        guess *= 0.5 if would_trump and not setting.trumps >> best & 1 else 0.95
    seats.guesses[seat] = min(guess, TRICKS - 1 - trick)

    gone |= 1 << card
    if behind:
        following = left_of(seat, len(side_of))
        return Turn(following, behind - 1, trick, led, best, winner, gone, top_seat)
    for each in range(len(side_of)):
        seats.taken[each] += side_of[each] == side_of[winner]
    return Turn(winner, len(side_of) - 1, trick + 1, -1, -1, -1, gone, top_seat)
