"""From a layout of the hidden cards to the hands that are played: kiddie, discards and draw."""

from ....terms import HAND_SIZE
from .bits import Ints, any_of, compiled, count, left_of, roll

# Where a place in a layout is, when it is not in a seat's hand.
STOCK, THROWN = -1, -2


@compiled
def fill_hands(
    layouts: Ints,
    holders: Ints,
    bits: Ints,
    known: Ints,
    spurned: int,
    fewest: Ints,
    good: int,
    last: int,
    stock_taker: int,
    luck: int,
    hands: Ints,
    kept: Ints,
) -> None:
    """Fill `hands[layout, seat]`, and `kept` with how many of each hand's cards were not drawn.

    A seat starts with its `known` cards and the places it holds. It throws its lowest cards until
    it has no more than a hand, and then while they are not `good` and it has over its `fewest`.
    The `last` seat draws last, so that what it keeps does not change the others' cards.
    When the stock runs out, cards come from those thrown and those already `spurned`.
    Any `stock_taker` then has what is left of it, and keeps the best five.
    """
    players = len(known)
    for row in range(len(layouts)):
        thrown, top = spurned, len(holders)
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
                    luck = roll(luck)
                    card = 1 << any_of(thrown, luck)
                    thrown ^= card
                hands[row, seat] |= card
        if stock_taker >= 0:
            hand = hands[row, stock_taker]
            for place in range(top, layouts.shape[1]):
                hand |= bits[layouts[row, place]]
            while count(hand) > HAND_SIZE:
                hand &= hand - 1
            hands[row, stock_taker] = hand
