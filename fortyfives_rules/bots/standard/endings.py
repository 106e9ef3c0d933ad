"""Each way that a contract may end: whether it is made, and what that is worth at this score.

Scores recur, so these are remembered.
"""

from functools import lru_cache
from itertools import cycle, islice
from operator import add, mul, sub
from typing import Literal

from ...rules.bidding import Contract
from ...rules.positions import Standing
from ...rules.ruleset import Rules
from ...rules.scoring import PlayedHand
from ...terms import TRICKS, Stage
from ..hand_strength import OUTCOMES, Prospects, chances
from ..match_chances import HandResult, MatchChances, is_bidding_race

Table = tuple[float, ...]  # A figure for each of the `OUTCOMES`.
Figure = Literal["worths", "chances"]  # Of a `HandResult`. A person is told the second.
_MOST_SCORES = 10_000


def chance_of_making(
    match: MatchChances, bidder: int, contract: Contract, forecast: Prospects
) -> float:
    if match.rules.house.act_at(Stage.BONUS):
        return expected(made(match, bidder, contract), forecast)
    return chance_at_any_score(match.rules, contract, forecast)


def expected(table: Table, forecast: Prospects) -> float:
    return float(sum(map(mul, table, chances(forecast))))


def made(match: MatchChances, bidder: int, contract: Contract) -> Table:
    if match.rules.house.act_at(Stage.BONUS):
        return _tables(match.rules, _seen_from(match, bidder), contract, -1)[0]
    return _made_at_any_score(match.rules, contract)


def worths(
    match: MatchChances,
    side: int,
    bidder: int,
    contract: Contract,
    partner: int | None = None,
    figure: Figure = "worths",
) -> Table:
    """Each outcome's worth to this side. A called partner not named is the last in turn."""
    sides = match.rules.sides
    called = -1 if partner is None else (partner - bidder) % sides
    by_side = _tables(match.rules, _seen_from(match, bidder), contract, called, figure)[1]
    return by_side[(side - bidder) % sides]


@lru_cache(maxsize=256)
def _made_at_any_score(rules: Rules, contract: Contract) -> Table:
    return _tables(rules, rules.standing(), contract, -1)[0]


@lru_cache(maxsize=8192)
def chance_at_any_score(rules: Rules, contract: Contract, forecast: Prospects) -> float:
    return expected(_made_at_any_score(rules, contract), forecast)


@lru_cache(maxsize=32)
def _seen_from(match: MatchChances, bidder: int) -> Standing:
    """The standing with the bidder as side 0, less what makes no difference under these rules."""
    rules, (scores, sets, hand_number, dealer, _) = match.rules, match.standing
    asked = [rule.when for rule in rules.house.rules]
    counts_hands = rules.ending.hands or any(when.hand_number is not None for when in asked)
    return Standing(
        scores[bidder:] + scores[:bidder],
        sets[bidder:] + sets[:bidder] if rules.house.counts_sets else (0,) * len(sets),
        hand_number if counts_hands else 1,
        (dealer - bidder) % rules.sides if is_bidding_race(rules) else 0,
    )


@lru_cache(maxsize=16384)
def _tables(
    rules: Rules, standing: Standing, contract: Contract, partner: int, figure: Figure = "worths"
) -> tuple[Table, tuple[Table, ...]]:
    """Whether side 0 makes its bid, and the worth to each side."""
    if _only_points_count(rules):
        return _by_points(rules, standing, contract, partner, figure)
    results = [*map(_match(rules, standing).result, _hands(rules, contract, partner))]
    by_side = zip(*[getattr(result, figure) for result in results], strict=True)
    return tuple([1.0 if result.made else 0.0 for result in results]), tuple(by_side)


@lru_cache(maxsize=8)  # An auction asks about several contracts.
def _match(rules: Rules, standing: Standing) -> MatchChances:
    return MatchChances(rules, standing, ())


def _by_points(
    rules: Rules, standing: Standing, contract: Contract, partner: int, figure: Figure
) -> tuple[Table, tuple[Table, ...]]:
    """The same, but scoring only one hand of all that lead to the same scores."""
    scores, rows, results = standing.scores, [], _from_the_start(rules, contract, partner)
    known = _chances_by_scores(rules, standing[1:], partner)
    if len(known) > _MOST_SCORES:  # With many sides, they seldom recur.
        known.clear()
    for hand, start, for_points in results:
        after = (*map(add, scores, start.gains), start.made)
        if (found := known.get(after)) is None:
            found = known[after] = _match(rules, standing).result(hand).chances
        rows.append(found if figure == "chances" else map(add, found, for_points))
    made = tuple([1.0 if start.made else 0.0 for _, start, _ in results])
    return made, tuple(zip(*rows, strict=True))


@lru_cache(maxsize=16)
def _chances_by_scores(*_key: object) -> dict[tuple[int | None, ...], list[float]]:
    return {}


@lru_cache(maxsize=256)
def _from_the_start(
    rules: Rules, contract: Contract, partner: int
) -> list[tuple[PlayedHand, HandResult, list[float]]]:
    """Each outcome's hand, its result as a match begins, and what its points alone are worth."""
    hands, match = _hands(rules, contract, partner), _match(rules, rules.standing())
    results = zip(hands, map(match.result, hands), strict=True)
    return [(hand, it, [*map(sub, it.worths, it.chances)]) for hand, it in results]


@lru_cache(maxsize=16)
def _only_points_count(rules: Rules) -> bool:
    """Whether a hand scores the same from any standing, and only the new scores end a match."""
    by_order = rules.settling.may_end_early or "trick-order" in rules.ending.ties
    return not (by_order or rules.house.rules or rules.scoring.back_to_zero is not None)


@lru_cache(maxsize=256)
def _hands(rules: Rules, contract: Contract, partner: int) -> list[PlayedHand]:
    called = partner % rules.sides if rules.partner else None
    # Tricks are shared out in turn among the defenders, and two to one with a called partner.
    theirs = tuple(islice(cycle(side for side in range(1, rules.sides) if side != called), TRICKS))
    ours = tuple(islice(cycle([0, called or 0, 0]), TRICKS))
    hands = []
    for tricks, best in OUTCOMES:
        winners = ours[:tricks] + theirs[: TRICKS - tricks]
        hands.append(PlayedHand(winners, 0 if best else theirs[0], 0, contract, partner=called))
    return hands
