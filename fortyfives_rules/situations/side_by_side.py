"""The same hands scored under two rulesets at once, to find positions that both games can reach.

Sides 0 and 1 make every bid and take every trick. A match goes on only while the games agree.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from random import Random
from typing import NamedTuple

from ..cards import SUITS, Card
from ..rules.bidding import Auction
from ..rules.positions import Standing
from ..rules.ruleset import Rules
from ..rules.scoring import PlayedHand
from ..rules.settling import Settlement
from ..terms import HAND_SIZE, TRICKS

_OPENING_HANDS = 200  # Tried first, since the first hand of a match makes the plainest example.
_LATER_HANDS = 6000
_LONGEST_MATCH = 150
_LAST_HANDS = 12  # Ways of ending each match that are tried, since many rules bite only there.
_ENOUGH_TRUMPS = 2 * TRICKS - 1  # With these, two players can share the tricks in any order.


class Position(NamedTuple):
    """A match between hands."""

    standings: tuple[Standing, ...]  # In each game.
    earlier: tuple[tuple[PlayedHand, ...], ...] = ()  # The hands that led here, in each game.


class Trial(NamedTuple):
    position: Position
    hands: tuple[PlayedHand, ...]  # In each game, as far as it was played.
    settlements: tuple[Settlement, ...]


def trials(games: Sequence[Rules]) -> Iterator[Trial]:
    """Random hands, each scored in every game. They are always the same for the same games."""
    rng = Random(0)
    for _ in range(_OPENING_HANDS):
        if trial := _trial(games, _opening(games, rng), rng, rng.random(), 0.5):
            yield trial
    left = _LATER_HANDS
    while left > 0:
        # Lopsided matches reach the far scores, and the long runs of sets, that even ones miss.
        position, strength, boldness = _opening(games, rng), rng.random(), rng.random()
        dead_ends = 0
        while dead_ends < _LAST_HANDS and len(position.earlier) < _LONGEST_MATCH:
            left -= 1
            if trial := _trial(games, position, rng, strength, boldness):
                yield trial
            if trial and _goes_on(trial):
                standings = tuple(each.standing for each in trial.settlements)
                position = Position(standings, (*position.earlier, trial.hands))
            else:
                dead_ends += 1


@lru_cache(maxsize=256)
def _auctions(opening: Auction) -> tuple[Auction, ...]:
    """Every point that the auction can reach if all but seats 0 and 1 pass, soonest first."""
    found, seen = [opening], {opening}
    for auction in found:
        for after in _calls(auction):
            if after not in seen:
                seen.add(after)
                found.append(after)
    return tuple(found)


def _asks_for_the_card(rules: Rules) -> bool:
    """Whether a score can depend on which card was the best trump."""
    return rules.scoring.bonus_at_once or any(rule.when.best_trump for rule in rules.house.rules)


def _calls(auction: Auction) -> Iterator[Auction]:
    if not auction.waiting:
        return
    if auction.is_blind():
        yield auction.looks()
    elif not auction.is_stuck():
        yield auction.passes()
    if auction.waiting[0] < 2:
        yield from map(auction.bids, auction.open_bids())
        if auction.may_hold():
            yield auction.holds()


@lru_cache(maxsize=256)
def _winning_bids(openings: tuple[Auction, ...]) -> list[tuple[int, str]]:
    """Each bidder and bid that all of these auctions can end with."""
    endings = [
        {
            (each.bidder, each.high.name)
            for each in _auctions(opening)
            if each.high and each.bidder is not None and not each.waiting
        }
        for opening in openings
    ]
    return sorted(set.intersection(*endings))


def _opening(games: Sequence[Rules], rng: Random) -> Position:
    dealer = 0 if any(rules.pool for rules in games) else rng.randrange(2)
    return Position(tuple(rules.standing(dealer=dealer) for rules in games))


def _trial(
    games: Sequence[Rules], position: Position, rng: Random, strength: float, boldness: float
) -> Trial | None:
    """A random hand. Side 0 takes a trick, or wins the auction, with these chances."""
    tables = [*zip(games, position.standings, strict=True)]
    bidder = bid = partner = None
    if openings := tuple(rules.auction(standing) for rules, standing in tables if rules.bidding):
        if not (bids := _winning_bids(openings)):
            return None
        wanted = int(rng.random() > boldness)
        bidder, bid = rng.choice([each for each in bids if each[0] == wanted] or bids)
        if all(rules.partner for rules in games):
            partner = rng.choice([None, 1 - bidder])
    share = rng.choice([strength, strength, rng.random()])
    winners = tuple(int(rng.random() > share) for _ in range(TRICKS))
    trick = rng.randrange(TRICKS) if any(it.scoring.bonus_may_come_early for it in games) else 0
    if not (cards := _best_trumps(tuple(games))):
        return None
    card, trump = rng.choice(cards)
    hands = []
    for rules, standing in tables:
        is_top = trump is not None and card is rules.following(trump).order.trumps[0]
        hand = PlayedHand(
            trick_winners=winners,
            best_trump_side=winners[trick],
            best_trump=card,
            trump=trump,
            partner=partner,
            best_trump_trick=trick,
            best_is_top=is_top,
        )
        if rules.bidding:
            hand = hand._replace(bidder=bidder, contract=rules.contract(bid))
        if rules.pool:
            hand = hand._replace(jinked=rules.pool.shows_a_jink(hand))
        hands.append(rules.settling.as_it_ended(standing, hand))
    if any(len(hand.trick_winners) <= trick for hand in hands):
        return None
    settlements = (
        rules.settling.settle(standing, hand)
        for (rules, standing), hand in zip(tables, hands, strict=True)
    )
    return Trial(position, tuple(hands), tuple(settlements))


@lru_cache(maxsize=8)
def _best_trumps(games: tuple[Rules, ...]) -> list[tuple[Card | None, str | None]]:
    """Each card that can be the best trump played in every game, with its trump suit."""
    if not any(map(_asks_for_the_card, games)):
        return [(None, None)]
    return [
        (card, trump)
        for trump in SUITS
        for card in games[0].deck
        if all(card in _may_be_best(rules, trump) for rules in games)
    ]


def _may_be_best(rules: Rules, trump: str) -> tuple[Card, ...]:
    """The trumps that can be the best one played, with every better one lying undealt."""
    table, trumps = rules.table, rules.following(trump).order.trumps
    undealt = len(rules.deck) - table.players * (HAND_SIZE + table.reserve) - table.kiddie
    if rules.draw and rules.draw.dealer_takes_stock and rules.draw.keep_trumps != "nobody":
        undealt = 0
    turned = 1 if rules.robbing else 0
    return trumps[: 1 + max(0, min(undealt, len(trumps) - _ENOUGH_TRUMPS) - turned)]


def _goes_on(trial: Trial) -> bool:
    if any(each.score.winner is not None for each in trial.settlements):
        return False
    first, second = (each.standing for each in trial.settlements)
    return all(
        ours == theirs
        for figures in ((first.scores, second.scores), (first.sets, second.sets))
        for ours, theirs in zip_longest(*figures, fillvalue=0)
    )
