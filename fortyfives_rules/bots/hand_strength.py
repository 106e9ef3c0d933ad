"""What a hand is likely to take, under the ranking in force."""

from collections.abc import Sequence
from functools import lru_cache
from math import exp, log
from typing import NamedTuple

from ..cards import SUITS, Card
from ..rules.bidding import Contract
from ..rules.ranking import Order
from ..rules.ruleset import Rules
from ..terms import HAND_SIZE, TRICKS

# What a card adds to the log-odds of the bidder's side taking any one trick, by its place from
# the top of its suit. These and the other weights here are fitted to played-out hands.
TOP_TRUMPS = (1.1, 0.98, 0.85, 0.72, 0.6, 0.5)
LOW_TRUMP = 0.4
TOP_OFF_SUIT = (0.07, 0.02)
CALL_ANSWERED = 0.8  # The chance that somebody holds a called card.


class Prospects(NamedTuple):
    tricks: float  # That the bidder's side can expect.
    best_trump: float  # The chance that it plays the best trump.
    sure: int = 0  # Tricks that its top trumps cannot lose.

    def shifted(self, a_trick: float, the_best: float) -> "Prospects":
        """With these added to the log-odds of each trick, and of the best trump."""

        def shift(chance: float, log_odds: float) -> float:
            return chance / (chance + (1 - chance) * exp(-log_odds))

        tricks = TRICKS * shift(self.tricks / TRICKS, a_trick)
        return Prospects(tricks, shift(self.best_trump, the_best), self.sure)


@lru_cache(maxsize=64)
def card_values(order: Order) -> dict[Card, float]:
    values = dict.fromkeys(order.power, 0.0) | dict.fromkeys(order.trumps, LOW_TRUMP)
    values.update(zip(order.trumps, TOP_TRUMPS, strict=False))
    for suit in order.off_suits.values():
        values.update(zip(suit, TOP_OFF_SUIT, strict=False))
    return values


def best_first(order: Order, hand: Sequence[Card]) -> list[Card]:
    """Trumps from the top, then the other cards by how few of their suit beat them."""
    return sorted(hand, key=_places(order).__getitem__)


@lru_cache(maxsize=64)
def _places(order: Order) -> dict[Card, int]:
    def place(card: Card) -> tuple[int, int]:
        if order.is_trump(card):
            return -order.power[card], card.index
        return len(order.off_suits[card.suit]) - order.power[card], card.index

    return {card: n for n, card in enumerate(sorted(order.power, key=place))}


@lru_cache(maxsize=64)
def worth_keeping(order: Order) -> frozenset[Card]:
    """Trumps, and the top card of any other suit."""
    return order.trump_set.union(suit[0] for suit in order.off_suits.values() if suit)


def strength(order: Order, hand: Sequence[Card]) -> float:
    values = map(card_values(order).__getitem__, hand)
    return sum(values if len(hand) <= HAND_SIZE else sorted(values)[-HAND_SIZE:])


@lru_cache(maxsize=64)
def _values_by_trump(rules: Rules) -> dict[Card, tuple[float, ...]]:
    by_trump = [card_values(rules.following(suit).order) for suit in SUITS]
    return {card: tuple(values[card] for values in by_trump) for card in rules.deck}


@lru_cache(maxsize=16)  # A hand is asked about several times in one auction.
def _strengths(rules: Rules, hand: tuple[Card, ...]) -> list[float]:
    if not 0 < len(hand) <= HAND_SIZE:
        return [strength(rules.following(suit).order, hand) for suit in SUITS]
    return [*map(sum, zip(*map(_values_by_trump(rules).__getitem__, hand), strict=True))]


def best_suit(rules: Rules, hand: Sequence[Card], among: Sequence[str] = SUITS) -> str:
    strengths = _strengths(rules, tuple(hand))
    best = SUITS[strengths.index(max(strengths))]
    return best if best in among else max(among, key=lambda suit: strengths[SUITS.index(suit)])


def mean_strength(rules: Rules, hand: Sequence[Card]) -> float:
    return sum(_strengths(rules, tuple(hand))) / len(SUITS)


def prospects(rules: Rules, hand: Sequence[Card], contract: Contract) -> Prospects:
    """For a bidder with these cards, before the draw. They take in a kiddie that is face up."""
    order = rules.following(best_suit(rules, hand)).order
    alone = _with_cards(rules, order, hand, contract)
    if rules.partner is None:
        return alone
    # The best trump missing is as good as held, if anyone has it to be called.
    called = next(card for card in order.trumps if card not in hand)
    helped = _with_cards(rules, order, [*hand, called], contract)
    tricks, best = (
        it + CALL_ANSWERED * (more - it) for it, more in zip(alone[:2], helped[:2], strict=True)
    )
    return Prospects(tricks, best, alone.sure)


def _with_cards(rules: Rules, order: Order, hand: Sequence[Card], contract: Contract) -> Prospects:
    held = order.trump_set.intersection(hand)
    higher = sure = 0
    for card in order.trumps:
        if card in held:
            break
        higher += 1
    while sure < min(len(held), TRICKS) and order.trumps[sure] in held:
        sure += 1
    to_come = 0 if rules.table.kiddie_face_up == "from-the-deal" else rules.table.kiddie
    worth = round(strength(order, hand), 2)
    return _prospects(rules, contract, worth, len(held), higher, to_come, sure)


def usual_prospects(rules: Rules, strength: float, contract: Contract) -> Prospects:
    """For a bidder of whose hand only the strength is known."""
    strength += CALL_ANSWERED * TOP_TRUMPS[1] if rules.partner else 0
    trumps, higher = strength / 0.72, max(2.9 - strength, 0) ** 2
    return _prospects(rules, contract, strength, trumps, higher, rules.table.kiddie)


@lru_cache(maxsize=4096)
def _prospects(
    rules: Rules,
    contract: Contract,
    strength: float,
    trumps: float,
    higher: float,
    kiddie: int,
    sure: int = 0,
) -> Prospects:
    """`higher` is how many trumps beat the hand's best, and `kiddie` its cards yet unseen."""
    assert rules.draw is not None
    partners = 1 if rules.partner else rules.players // rules.sides - 1
    rivals = rules.players - partners - 1

    # Cards yet to be seen by the bidder, and all that each other player will have seen.
    draws = min(HAND_SIZE - rules.draw.keep_at_least, 3.5) if contract.draw else 0
    fresh: float = kiddie + rules.table.reserve
    if rules.draw.who == "everyone":
        fresh += min(draws, max(HAND_SIZE - trumps - fresh / 4, 0))
    seen = HAND_SIZE + rules.table.reserve + (0 if rules.draw.who == "nobody" else draws)
    ours, theirs = fresh + partners * seen, rivals * seen

    # A higher trump that is dealt to nobody does no harm.
    idle = max(1 - (ours + theirs) / (len(rules.deck) - HAND_SIZE), 0) ** higher
    best_trump = idle + (1 - idle) * ours / (ours + theirs)

    edge = strength + 0.12 * fresh + 0.66 * log(1 + partners) - 0.85 * log(theirs) + 0.55
    # The fit is to fixed partners who draw. A called card, and a reserve, count for less.
    edge -= (0.6 if rules.partner else 0) + 0.11 * rules.table.reserve
    return Prospects(TRICKS / (1 + exp(-edge)), best_trump, sure)


# How a bidding side may end: its tricks, and whether with the best trump, which always takes one.
OUTCOMES = [(tricks + best, best) for best in (True, False) for tricks in range(TRICKS)]


@lru_cache(maxsize=4096)
def chances(forecast: Prospects) -> tuple[float, ...]:
    """Of each of the `OUTCOMES`."""
    found, below = [], 0.0
    for tricks, best in OUTCOMES:
        middle, is_most = (
            forecast.tricks + 1.33 * (best - forecast.best_trump),
            tricks - best == TRICKS - 1,
        )
        upto = 1.0 if is_most else 1 / (1 + exp((middle - tricks - 0.5) / 0.61))
        upto = 0.0 if tricks < forecast.sure and not is_most else upto
        found.append((forecast.best_trump if best else 1 - forecast.best_trump) * (upto - below))
        below = 0.0 if is_most else upto
    return tuple(found)
