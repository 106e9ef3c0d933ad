"""How a seat chooses its card in a playout, from its own hand and the cards already played.

A card's merit is the chance that its side takes the trick, less what the card would be worth
later. The weights were fitted by playing the policy against itself over several rulesets.
"""

from typing import NamedTuple

from ....terms import TRICKS
from .bits import ALLOWED, BEATS, Floats, Ints, count, inlined, left_of


class Outlook(NamedTuple):
    """What a seat about to play makes of the others."""

    unseen: int
    length: int  # Its own trumps.
    rival_trumps: float  # How many its rivals are thought to hold.
    # The chance that a given unseen trump is with any rival, or with those yet to play.
    rivals: float
    rivals_behind: float
    partners_behind: float
    rival_seats: int  # Yet to play.
    partner_seats: int
    partner_is_last: bool
    patience: float  # At a big table, a trump that is saved is less likely to take a trick.


@inlined
def look_round(
    trumps: int, side_of: Ints, guess: Floats, seat: int, behind: int, hand: int, gone: int
) -> Outlook:
    unseen = ~(gone | hand)
    rivals = rivals_behind = partners_behind = 0.0
    rival_seats = partner_seats = 0
    partner_is_last, other = False, seat
    for step in range(len(side_of) - 1):
        other = left_of(other, len(side_of))
        partner = side_of[other] == side_of[seat]
        if not partner:
            rivals += guess[other]
        if step < behind:
            partner_is_last = partner
            if partner:
                partners_behind += guess[other]
                partner_seats += 1
            else:
                rivals_behind += guess[other]
                rival_seats += 1
    share = 1 / (count(unseen & trumps) + 0.01)
    return Outlook(
        unseen=unseen,
        length=count(hand & trumps),
        rival_trumps=rivals,
        rivals=rivals * share,
        rivals_behind=rivals_behind * share,
        partners_behind=partners_behind * share,
        rival_seats=rival_seats,
        partner_seats=partner_seats,
        partner_is_last=partner_is_last,
        patience=min(4 / len(side_of), 1.0) ** 2,
    )


@inlined
def chance_of_trick(
    table: Ints, trumps: int, sees: Outlook, trick: int, led: int, best: int, ours: bool
) -> float:
    """For the seat's side, once its card is down. `ours` is whether that side has the `best`."""
    better = table[BEATS, best] & sees.unseen
    # A trump that needs a void is more of a threat as the hand goes on.
    ruffs = count(better & trumps & table[ALLOWED, led])
    ruffs_if_void = count(better & trumps & ~table[ALLOWED, led]) * (0.02 + 0.14 * trick)
    follows = count(better & ~trumps) * (TRICKS - trick) * 0.024
    threats = ruffs + ruffs_if_void
    stands = _none(1.25 * threats * sees.rivals_behind + follows * sees.rival_seats)
    overtaken = 1 - _none(0.92 * threats * sees.partners_behind + follows * sees.partner_seats)
    # A partner who plays last can win cheaply. One with a rival behind may waste a good card.
    help = overtaken * (0.83 if sees.partner_is_last else -0.55)
    return stands + (1 - stands) * help * 1.53 if ours else help


@inlined
def later_use(table: Ints, trumps: int, sees: Outlook, trick: int, card: int) -> float:
    higher, left = table[BEATS, card] & sees.unseen, TRICKS - 1 - trick
    if not trumps >> card & 1:
        return (0.08 + 0.08 / left) / (1 + 1.6 * count(higher & ~trumps))
    above = count(higher)
    rank = 0.49 * _none(0.95 * above * sees.rivals) + 0.27 / (1 + above)
    waiting = 0.18 * left * sees.patience
    return rank + waiting - 0.29 * (sees.length - 1) / left - 0.32 * _none(sees.rival_trumps)


@inlined
def drawing_trumps(table: Ints, sees: Outlook, trick: int, card: int, bidding: bool) -> float:
    """The extra merit of leading this trump, which is greater for the side that is `bidding`."""
    gain = (0.6 if bidding else 0.05) + 0.37 * (sees.length - 2) + 0.13 * (trick - 2)
    unbeatable = not table[BEATS, card] & sees.unseen
    return gain * (1 - _none(2.7 * sees.rival_trumps)) - 0.07 + 0.86 * unbeatable


@inlined
def _none(expected: float) -> float:
    """The chance of none of something, given how many to expect: a quick exp(-expected)."""
    return 1 / (1 + expected * (1 + expected * expected))
