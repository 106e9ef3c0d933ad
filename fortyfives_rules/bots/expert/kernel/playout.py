"""Playing hands out quickly, with no seat looking at another's cards."""

from math import exp

import numpy as np

from ....terms import TRICKS
from .bits import BEATS, Floats, Ints, any_of, compiled, inlined, left_of, legal, lowest, roll
from .policy import chance_of_trick, drawing_trumps, later_use, look_round

# In judging how natural a play was: the gap in merit that makes a card e times less likely, and
# an allowance for players who think otherwise.
DOUBT, QUIRK = 0.15, 0.1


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
    luck: int,
    plays: Ints,
    winners: Ints,
    fits: Floats,
) -> None:
    """Play each row of `deals`, beginning with the cards of the script.

    `guesses[row, seat]` is how many trumps the others suppose a seat to hold. Each row's cards go
    to `plays`, and the seat taking each trick to `winners`. With `luck`, play is at random.
    `teams` and `called` have a row for each deal, or one for all. The called card, a set of one,
    must be played by trick `due`, counting from 0.
    If `fits` has room, play stops with the script, and it gets how natural the script looks.
    """
    players, weighing = teams.shape[1], len(fits) > 0
    side_of = np.empty(players, np.int64)
    hands, guess = np.empty(players, np.int64), np.empty(players)
    for row in range(len(deals)):
        for seat in range(players):
            hands[seat], guess[seat] = deals[row, seat], guesses[row, seat]
            side_of[seat] = teams[min(row, len(teams) - 1), seat]
        bidding_side = side_of[bidder] if bidder >= 0 else -1
        owed = called[min(row, len(called) - 1)]
        seat, behind, trick, gone, fit = leader, players - 1, 0, 0, 1.0
        led = best = winner = -1
        for turn in range(len(script) if weighing else TRICKS * players):
            moves, scripted = legal(table, hands[seat], led), turn < len(script)
            if trick == due and hands[seat] & owed:
                moves = owed
            card = script[turn] if scripted else lowest(moves)
            if luck and not scripted:
                luck = roll(luck)
                card = any_of(moves, luck)
            elif moves & (moves - 1) and (weighing or not scripted):
                sees = look_round(trumps, side_of, guess, seat, behind, hands[seat], gone)
                most, all_odds, its_odds = -np.inf, 0.0, 0.0
                while moves:
                    each = lowest(moves)
                    moves &= moves - 1
                    if led < 0:
                        merit = chance_of_trick(table, trumps, sees, trick, each, each, True)
                        if trumps >> each & 1:
                            bidding = side_of[seat] == bidding_side
                            merit += drawing_trumps(table, sees, trick, each, bidding)
                    else:
                        top = each if table[BEATS, best] >> each & 1 else best
                        ours = top == each or side_of[winner] == side_of[seat]
                        merit = chance_of_trick(table, trumps, sees, trick, led, top, ours)
                    merit -= later_use(table, trumps, sees, trick, each)
                    if weighing:
                        odds = exp(merit / DOUBT)
                        all_odds += odds
                        its_odds += odds * (each == card)
                    elif merit > most:
                        most, card = merit, each
                if weighing:
                    fit *= QUIRK + its_odds / all_odds

            plays[row, turn] = card
            hands[seat] ^= 1 << card
            gone |= 1 << card
            if led < 0:
                led, best, winner = card, card, seat
            elif table[BEATS, best] >> card & 1:
                best, winner = card, seat
            if not luck:
                guess[seat] = _guess_again(guess[seat], trumps, trick, led, card)
            if behind:
                seat, behind = left_of(seat, players), behind - 1
            else:
                winners[row, trick] = winner
                seat, behind, trick, led = winner, players - 1, trick + 1, -1
        if weighing:
            fits[row] = fit


@inlined
def _guess_again(guess: float, trumps: int, trick: int, led: int, card: int) -> float:
    """How many trumps a seat seems to hold, now that it has played this card."""
    if trumps >> card & 1:
        return max(guess - 1, guess * 0.4)
    return 0.02 if trumps >> led & 1 else min(guess * 0.9, TRICKS - 1 - trick)
