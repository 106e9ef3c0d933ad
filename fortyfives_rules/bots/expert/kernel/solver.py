"""Exact play for two sides with every card face up: alpha-beta on a stack of its own."""

import numpy as np

from ....terms import TRICKS
from .bits import (
    BEATS,
    PEERS,
    Floats,
    Ints,
    compiled,
    count,
    highest,
    inlined,
    left_of,
    legal,
    lowest,
)

# A tally says who has taken the tricks so far. `after[tally, won]` is the next one, always a
# larger number, and those from FINISHED up are of whole hands.
FINISHED = 1 << TRICKS
_MEMO_BITS = 10


@compiled
def solve(
    table: Ints,
    ours: Ints,
    after: Ints,
    payoffs: Floats,
    tally: int,
    leader: int,
    trick: Ints,
    deals: Ints,
    stakes: Ints,
    choices: Ints,
    values: Floats,
) -> None:
    """Fill `values[row, choice]` with what playing that card is worth, given best play after it.

    Seats with `ours[seat]` want the most of `payoffs[stakes[row], tally]`, and the others the
    least. `trick` is the cards on the table, which are no longer in `deals[row]`. A negative
    choice stands for the best card.
    """
    players = len(ours)
    least, most = _reach(after, payoffs)
    hands = np.empty(players, np.int64)
    # What is known of positions between tricks, which many orders of play lead to.
    keys, rows = np.zeros(1 << _MEMO_BITS, np.int64), np.full(1 << _MEMO_BITS, -1)
    floors, ceilings = np.empty(1 << _MEMO_BITS), np.empty(1 << _MEMO_BITS)
    # For each card being tried, the position before it, and its low, high and value so far.
    stack = np.empty((TRICKS * players + 1, 8), np.int64)
    windows = np.empty((TRICKS * players + 1, 3))

    for row in range(len(deals)):
        stake = stakes[row]
        for choice in range(len(choices)):
            live = 0
            for seat in range(players):
                hands[seat] = deals[row, seat]
                live |= hands[seat]
            seat, now, behind = leader, tally, players - 1
            led = best = winner = -1
            for card in trick:
                if led < 0 or table[BEATS, best] >> card & 1:
                    best, winner = card, seat
                led, seat, behind = trick[0], left_of(seat, players), behind - 1
            low, high = least[stake, now], most[stake, now]
            moves = (
                1 << choices[choice]
                if choices[choice] >= 0
                else _distinct(table, hands[seat], live, led, best)
            )
            value = low if ours[seat] else high
            depth = 0

            while True:
                if moves and (value < high if ours[seat] else value > low):
                    # Try the next card. Unless its result is already known, go down into it.
                    card = _promising(
                        table=table,
                        ours=ours,
                        hands=hands,
                        moves=moves,
                        seat=seat,
                        led=led,
                        best=best,
                        winner=winner,
                        behind=behind,
                    )
                    moves ^= 1 << card
                    next_led = card if led < 0 else led
                    next_best, next_winner = best, winner
                    if led < 0 or table[BEATS, best] >> card & 1:
                        next_best, next_winner = card, seat
                    next_low = max(low, value) if ours[seat] else low
                    next_high = high if ours[seat] else min(high, value)
                    next_seat, next_now, next_behind = left_of(seat, players), now, behind - 1
                    hands[seat] ^= 1 << card
                    live ^= 1 << card
                    settled = False
                    if not behind:
                        next_seat, next_now = next_winner, after[now, ours[next_winner]]
                        next_led, next_behind = -1, players - 1
                        if count(live) == players:
                            next_now = after[next_now, ours[_last_trick(table, hands, next_seat)]]
                        floor, ceiling = least[stake, next_now], most[stake, next_now]
                        key = _key(live, next_seat, next_now)
                        slot = _slot(key)
                        if rows[slot] == row and keys[slot] == key:
                            floor, ceiling = floors[slot], ceilings[slot]
                        settled = floor >= next_high or ceiling <= next_low or floor == ceiling
                        result = floor if floor >= next_high else ceiling
                        next_low, next_high = max(next_low, floor), min(next_high, ceiling)
                    if not settled:
                        for place, each in enumerate(
                            (seat, now, behind, led, best, winner, moves, card)
                        ):
                            stack[depth, place] = each
                        windows[depth, 0], windows[depth, 1], windows[depth, 2] = low, high, value
                        depth += 1
                        seat, now, behind, led = next_seat, next_now, next_behind, next_led
                        best, winner, low, high = next_best, next_winner, next_low, next_high
                        moves = _distinct(table, hands[seat], live, led, best)
                        value = least[stake, now] if ours[seat] else most[stake, now]
                        continue
                elif depth:
                    # This position is done: note what was learnt, and go back up.
                    result = value
                    if led < 0:
                        key = _key(live, seat, now)
                        slot = _slot(key)
                        if rows[slot] != row or keys[slot] != key:
                            rows[slot], keys[slot] = row, key
                            floors[slot], ceilings[slot] = least[stake, now], most[stake, now]
                        if value > low:
                            floors[slot] = max(floors[slot], value)
                        if value < high:
                            ceilings[slot] = min(ceilings[slot], value)
                    depth -= 1
                    seat, now, behind, led, best, winner, moves, card = _frame(stack, depth)
                    low, high, value = windows[depth, 0], windows[depth, 1], windows[depth, 2]
                else:
                    break
                # Take the card back, now that its result is in.
                hands[seat] ^= 1 << card
                live ^= 1 << card
                value = max(value, result) if ours[seat] else min(value, result)
            values[row, choice] = value


@compiled
def _reach(after: Ints, payoffs: Floats) -> tuple[Floats, Floats]:
    """The least and the most that can still come of each tally."""
    least, most = payoffs.copy(), payoffs.copy()
    for stake in range(len(payoffs)):
        for tally in range(FINISHED - 1, 0, -1):
            lost, won = after[tally, 0], after[tally, 1]
            least[stake, tally] = min(least[stake, lost], least[stake, won])
            most[stake, tally] = max(most[stake, lost], most[stake, won])
    return least, most


@inlined
def _frame(stack: Ints, depth: int) -> tuple[int, int, int, int, int, int, int, int]:
    at = stack[depth]
    return at[0], at[1], at[2], at[3], at[4], at[5], at[6], at[7]


@inlined
def _key(live: int, leader: int, tally: int) -> int:
    return live << 10 | leader << 6 | tally


@inlined
def _slot(key: int) -> int:
    return (key ^ key >> 31) * 6364136223846793005 >> (64 - _MEMO_BITS) & (1 << _MEMO_BITS) - 1


@inlined
def _distinct(table: Ints, hand: int, live: int, led: int, best: int) -> int:
    """The legal cards, less any that is as good as the next card up in the same hand."""
    moves = rest = legal(table, hand, led, best)
    if led >= 0:
        live |= 1 << led | 1 << best
    while rest:
        above = table[PEERS, lowest(rest)] & live
        if above & -above & hand:
            moves ^= rest & -rest
        rest &= rest - 1
    return moves


@inlined
def _promising(
    table: Ints,
    ours: Ints,
    hands: Ints,
    moves: int,
    seat: int,
    led: int,
    best: int,
    winner: int,
    behind: int,
) -> int:
    """The card to try first: the cheapest that makes sure of the trick, or else the cheapest."""
    if led < 0:
        return highest(moves)
    safe = ours[winner] == ours[seat]
    sure = moves & table[BEATS, best]
    if not sure:
        return lowest(moves)
    other = seat
    for _ in range(behind):
        other = left_of(other, len(ours))
        if ours[other] != ours[seat]:
            threats = legal(table, hands[other], led, best) & table[BEATS, best]
            if threats:
                safe = False
                sure &= table[BEATS, highest(threats)]
    return lowest(moves if safe or not sure else sure)


@inlined
def _last_trick(table: Ints, hands: Ints, leader: int) -> int:
    seat, winner, best = leader, leader, lowest(hands[leader])
    for _ in range(len(hands) - 1):
        seat = left_of(seat, len(hands))
        if hands[seat] & table[BEATS, best]:
            winner, best = seat, lowest(hands[seat])
    return winner
