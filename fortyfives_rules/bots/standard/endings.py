"""What each way that a contract may end is worth. Scores recur, so this is remembered."""

from functools import lru_cache
from itertools import cycle, islice
from operator import mul

from ...rules.bidding import Contract
from ...rules.positions import Standing
from ...rules.ruleset import Rules
from ...rules.scoring import PlayedHand
from ...terms import TRICKS, Stage
from ..hand_strength import OUTCOMES, Prospects, chances
from ..match_chances import MatchChances

_Table = tuple[float, ...]  # A figure for each of the outcomes.


def chance_of_making(
    match: MatchChances, bidder: int, contract: Contract, hope: Prospects
) -> float:
    if match.rules.house.act_at(Stage.BONUS):
        return expected(made(match, bidder, contract), hope)
    return _chance_at_any_score(match.rules, contract, hope)


def expected(table: _Table, hope: Prospects) -> float:
    return float(sum(map(mul, table, chances(hope))))


def made(match: MatchChances, bidder: int, contract: Contract) -> _Table:
    if match.rules.house.act_at(Stage.BONUS):
        return _tables(match.rules, _seen_from(match, bidder), contract, -1)[0]
    return _made_at_any_score(match.rules, contract)


def worths(
    match: MatchChances, side: int, bidder: int, contract: Contract, partner: int | None = None
) -> _Table:
    """To this side. A called partner who is not named is the last in turn."""
    sides = match.rules.sides
    called = -1 if partner is None else (partner - bidder) % sides
    by_side = _tables(match.rules, _seen_from(match, bidder), contract, called)[1]
    return by_side[(side - bidder) % sides]


@lru_cache(maxsize=256)
def _made_at_any_score(rules: Rules, contract: Contract) -> _Table:
    return _tables(rules, rules.standing(), contract, -1)[0]


@lru_cache(maxsize=8192)
def _chance_at_any_score(rules: Rules, contract: Contract, hope: Prospects) -> float:
    return expected(_made_at_any_score(rules, contract), hope)


@lru_cache(maxsize=32)
def _seen_from(match: MatchChances, bidder: int) -> Standing:
    """With the bidder as side 0, and without what makes no difference under these rules."""
    rules, (scores, sets, hand_number, dealer, _) = match.rules, match.standing
    asked = [rule.when for rule in rules.house.rules]
    counts_sets = any(when.sets is not None for when in asked)
    counts_hands = rules.ending.hands or any(when.hand_number is not None for when in asked)
    return Standing(
        scores[bidder:] + scores[:bidder],
        sets[bidder:] + sets[:bidder] if counts_sets else (0,) * len(sets),
        hand_number if counts_hands else 1,
        (dealer - bidder) % rules.players if rules.pool else 0,
    )


@lru_cache(maxsize=16384)
def _tables(
    rules: Rules, standing: Standing, contract: Contract, partner: int
) -> tuple[_Table, tuple[_Table, ...]]:
    """Whether side 0 makes its bid, and the worth to each side."""
    results = [*map(_match(rules, standing).result, _stand_ins(rules, contract, partner))]
    by_side = zip(*[result.worths for result in results], strict=True)
    return tuple([1.0 if result.made else 0.0 for result in results]), tuple(by_side)


@lru_cache(maxsize=8)  # An auction asks about several contracts, which share some of their results.
def _match(rules: Rules, standing: Standing) -> MatchChances:
    return MatchChances(rules, standing, ())


@lru_cache(maxsize=256)
def _stand_ins(rules: Rules, contract: Contract, partner: int) -> list[PlayedHand]:
    """A hand for each outcome. Where only the points count, one serves for all that score alike."""
    hands = _hands(rules, contract, partner)
    if rules.bidding is None or not _only_points_count(rules):
        return hands

    def effect(hand: PlayedHand) -> tuple[tuple[int, ...], bool | None]:
        score = rules.settling.settle(rules.standing(), hand).score
        return score.scores, score.made

    every = [hand for each in rules.bidding.playable for hand in _hands(rules, each, partner)]
    by_effect = {effect(hand): hand for hand in hands + every}
    return [by_effect[effect(hand)] for hand in hands]


def _only_points_count(rules: Rules) -> bool:
    """Whether hands that score alike from one standing are sure to end alike from any."""
    by_order = rules.settling.may_end_early or "trick-order" in rules.ending.ties
    return not (by_order or rules.house.rules or rules.scoring.back_to_zero is not None)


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
