"""Situations that bear on several rules at once, so that one answer settles them all."""

from collections.abc import Iterator
from dataclasses import replace

from ...cards import Card, read_cards
from ...rules.possible_hands import NOBODY
from ...rules.ruleset import Rules
from ...situations.kinds import Bids, Legal, Score, Situation, Trick
from ...terms import FAR
from .alternatives import scores_named


def telling_spots(rules: Rules) -> Iterator[Situation]:
    """Situations made from this game's own numbers. One that cannot arise in it is never asked."""
    yield Legal(read_cards("5S AH 8S KD 4C"), "S", Card("9D"))
    yield Legal(read_cards("AH KD 4C"), "S", Card("3S"))
    yield Trick(read_cards("9D AD KD 2D")[: max(rules.players, 3)], "S")
    yield from _auctions(rules) if rules.bidding else ()
    yield from _hands(rules)


def _plain_bids(rules: Rules) -> list[int]:
    return [bid for bid in rules.model.auction.bids if isinstance(bid, int)]


def _by_side(rules: Rules, first: int, second: int) -> tuple[int, ...]:
    return (first, second, *[0] * (rules.sides - 2))


def _borders(rules: Rules) -> list[int]:
    """The scores on both sides of each that a house rule names, short of the target."""
    step, house_rules = rules.scoring.trick or 1, rules.settings.get("house_rules", {})
    named = [score // step * step for rule in house_rules.values() for score in scores_named(rule)]
    scores = {score + more for score in named for more in (-step, 0, step)}
    return sorted(score for score in scores if score < (rules.ending.target or FAR))


def _auctions(rules: Rules) -> Iterator[Bids]:
    bids, others = [*map(str, _plain_bids(rules))], ["pass"] * (rules.players - 2)
    yield Bids()
    yield Bids(("pass", *others))
    if len(bids) > 2:
        yield Bids((bids[-1], *others))
        yield Bids((bids[-3], bids[-2], *others))
        yield Bids((bids[-3], *others, "hold"))
        yield Bids((bids[-1],), scores=_by_side(rules, 0, -int(bids[0])))
    if target := rules.ending.target:
        for score in (target - rules.scoring.trick, min(rules.scoring.trick - target, -105)):
            yield Bids(scores=_by_side(rules, score, 0))
    yield from (Bids(scores=_by_side(rules, score, 0)) for score in _borders(rules))


def _hands(rules: Rules) -> Iterator[Score]:
    bids, trick = _plain_bids(rules), rules.scoring.trick
    middling = str(bids[len(bids) // 2 - 1]) if bids else None

    def hand(
        scores: tuple[int, int], tricks: int, best: int, bid: str | None, sets: int = 0
    ) -> Score:
        return Score(
            scores=_by_side(rules, *scores) if any(scores) else None,
            sets=_by_side(rules, sets, 0) if sets else None,
            dealer=1 if rules.pool else None,
            bidder=0 if bid else None,
            bid=bid,
            partner=NOBODY if rules.partner else None,
            tricks=_by_side(rules, tricks, 5 - tricks),
            best_trump_side=None if rules.pool else best,
        )

    yield hand((0, 0), 5, 0, str(bids[-1]) if bids else None)
    yield hand((0, 0), 3, 1, middling)
    if bids:
        yield hand((0, 0), 1, 1, middling, sets=4)
        yield hand((0, 0), 0, 1, middling)
    if rules.partner:
        yield replace(hand((0, 0), 2, 0, middling), partner=1)
    for score in _borders(rules):
        yield hand((0, score), 4, 1, middling)
        yield hand((score + int(middling or 0), 0), 1, 1, middling)
    if target := rules.ending.target:
        for behind in (5, 4):
            close = hand((target - behind * trick, target - trick), 4, 1, middling)
            yield close
            # For games in which it matters who gets there first.
            last = None if rules.pool else 5
            yield replace(close, tricks=None, trick_winners=(0, 0, 0, 0, 1), best_trump_trick=last)
        if bids:
            yield hand((min(2 * trick - target, -110), 0), 2, 1, middling)
