"""What a hand is likely to take, under the ranking in force."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log
from typing import NamedTuple

from ...cards import SUITS, Card
from ...rules.bidding import Contract
from ...rules.ranking import Order
from ...rules.ruleset import Rules
from ...terms import HAND_SIZE, TRICKS

# Tricks that a card adds to a bidder's hand, by its place from the top of its suit.
TOP_TRUMPS = (1.15, 0.9, 0.75, 0.65, 0.58, 0.53)
LOW_TRUMP = 0.45
TOP_OFF_SUIT = (0.1, 0.04)


class Prospects(NamedTuple):
    tricks: float  # That the bidder's side can expect.
    best_trump: float  # The chance that it plays the best trump.


@lru_cache(maxsize=64)
def card_values(order: Order) -> dict[Card, float]:
    values = dict.fromkeys(order.power, 0.0) | dict.fromkeys(order.trumps, LOW_TRUMP)
    values.update(zip(order.trumps, TOP_TRUMPS, strict=False))
    for suit in order.off_suits.values():
        values.update(zip(suit, TOP_OFF_SUIT, strict=False))
    return values


def strength(order: Order, hand: Sequence[Card]) -> float:
    return sum(sorted(map(card_values(order).__getitem__, hand))[-HAND_SIZE:])


def best_suit(rules: Rules, hand: Sequence[Card]) -> str:
    return max(SUITS, key=lambda suit: strength(rules.following(suit).order, hand))


def prospects(rules: Rules, hand: Sequence[Card], contract: Contract) -> Prospects:
    """For a bidder with this hand, before the kiddie and the draw."""
    assert rules.drawing is not None and rules.bidding is not None
    order = rules.following(best_suit(rules, hand)).order
    held = [place for place, card in enumerate(order.trumps) if card in hand]
    partners = rules.players // rules.sides - 1
    rivals = rules.players - partners - 1

    # Cards yet to be seen by the bidder, and all that each other player will have seen.
    draws = min(HAND_SIZE - rules.drawing.keep_at_least, 3.5) if contract.draw else 0
    fresh: float = rules.table.kiddie
    if rules.drawing.who == "everyone":
        fresh += min(draws, max(HAND_SIZE - len(held) - fresh / 4, 0))
    seen = HAND_SIZE + (0 if rules.drawing.who == "nobody" else draws)
    ours, theirs = fresh + partners * seen, rivals * seen

    # A higher trump that is dealt to nobody does no harm.
    higher = held[0] if held else len(order.trumps)
    idle = max(1 - (ours + theirs) / (len(rules.deck) - HAND_SIZE), 0) ** higher
    best_trump = idle + (1 - idle) * ours / (ours + theirs)

    edge = 0.72 * strength(order, hand) + 0.075 * ours - 1.0 * log(theirs) + 0.6
    return Prospects(TRICKS / (1 + exp(-edge)), best_trump)


def outcomes(hope: Prospects) -> list[tuple[int, bool, float]]:
    """Each (tricks, whether with the best trump, chance) that the bidder's side may end with."""
    found = []
    for best, chance in ((True, hope.best_trump), (False, 1 - hope.best_trump)):
        middle = hope.tricks + 1.1 * (best - hope.best_trump)
        # The best trump always takes a trick.
        counts = range(1, TRICKS + 1) if best else range(TRICKS)
        below = 0.0
        for tricks in counts:
            upto = 1.0 if tricks == counts[-1] else 1 / (1 + exp((middle - tricks - 0.5) / 0.55))
            if chance:
                found.append((tricks, best, chance * (upto - below)))
            below = upto
    return found
