"""Working out a hand's score from what was said of it, or else what must be asked next."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, TypeVar

from ..errors import PositionError
from ..terms import TRICKS
from ..words import counted
from .positions import Standing
from .possible_hands import NOBODY, MissingFact, Possible, PossibleHands, Reported
from .settling import Settlement

if TYPE_CHECKING:
    from .ruleset import Rules

_T = TypeVar("_T")
NO_AUCTION = "this game has no auction, so there is no bidder or bid"
_LOST_ITS_TRICK = "the best trump always takes its trick, but that side lost that one"
_ENOUGH_TO_ASK = 500  # A vague report at a large table fits hundreds of thousands of hands.
_MANY_SIDES = 5


def reckon(rules: "Rules", standing: Standing, said: Reported) -> Settlement | MissingFact:
    """Raises if no hand fits. Some trump is taken to have been played, unless it says not."""
    _check(rules, said)
    return _reckon(rules, standing, said, _fitting(rules, standing, said))


def reckon_strictly(rules: "Rules", standing: Standing, said: Reported) -> Settlement | MissingFact:
    """As `reckon`, but it does not take for granted that any trump was played."""
    found = reckon(rules, standing, said)
    if isinstance(found, MissingFact) or said.best_trump_side is not None or said.best_trump:
        return found
    bare = _fitting(rules, standing, said._replace(best_trump_side=NOBODY))
    agrees = all(_result(each) == _outcome(found) for each in bare)
    return found if agrees else MissingFact("best-trump-side")


def reckon_unfinished(
    rules: "Rules", standing: Standing, said: Reported
) -> Settlement | MissingFact:
    """For a report still being made, in which a side not yet named may have taken anything."""
    return _reckon(rules, standing, said, every_hand(rules, standing, said))


def is_settled(rules: "Rules", standing: Standing, said: Reported) -> bool:
    """Whether `reckon_unfinished` would give a score. This is much quicker when it would not."""
    return _agreed(map(_result, every_hand(rules, standing, said))) is not None


def is_made(rules: "Rules", standing: Standing, said: Reported) -> bool | None:
    """Whether the bid was made, from the bidder's figure. None if that does not settle it."""
    # To the bid, one defender is as good as another.
    bidding = [side for side in range(rules.sides) if side in (said.bidder, said.partner)]
    defenders = [side for side in range(rules.sides) if side not in bidding]
    hands = PossibleHands(rules, standing, said).among(sorted(bidding + defenders[:1]))
    return _agreed(each.settlement.score.made for each in hands)


def _agreed(values: Iterator[_T]) -> _T | None:
    first = next(values, None)
    return first if all(each == first for each in values) else None


def every_hand(rules: "Rules", standing: Standing, said: Reported) -> Iterator[Possible]:
    """Or, at a large table, only a few, if the rest are sure to come out as they do."""
    hands = PossibleHands(rules, standing, said)
    is_large = rules.sides >= _MANY_SIDES and not (said.order or rules.pool)
    is_large &= said.partner is not None or not rules.partner
    if is_large and (few := _if_all_alike(hands.a_few(), "trick-order" in rules.ending.ties)):
        return iter(few)
    return hands.among([*range(rules.sides)])


def _if_all_alike(few: Iterator[Possible], by_order: bool) -> list[Possible]:
    """A side's score, and a rule that ends the match for it, depend on no other defender's tricks.

    Only a tie-break `by_order` sets one's tricks against another's.
    """
    found, ends = [], set()
    for each in few:
        score = each.settlement.score
        endings = {it for it in score.firings if it.effect in ("outcome", "may_win", "counts_as")}
        ends.add((_result(each), frozenset(endings)))
        is_by_order = score.reason and score.reason.setting == "match.ties" and by_order
        if len(ends) > 1 or is_by_order:
            return []
        found.append(each)
    return found


def check_possible(rules: "Rules", standing: Standing, said: Reported) -> None:
    """Raises as `reckon` would, but stops at the first hand that fits."""
    _check(rules, said)
    hands = chain(PossibleHands(rules, standing, said).a_few(), _fitting(rules, standing, said))
    if next(hands, None) is None:
        raise PositionError(_why_impossible(rules, standing, said))


def _reckon(
    rules: "Rules", standing: Standing, said: Reported, hands: Iterable[Possible]
) -> Settlement | MissingFact:
    found = _sample(hands)
    if not found:
        raise PositionError(_why_impossible(rules, standing, said))
    if len({_result(each) for each in found}) == 1:
        return _as_far_as_known([each.settlement for each in found])
    open_questions = [
        (question, by_answer)
        for question, answer in _questions(rules, said, found)
        if len(by_answer := _results_by(answer, found)) > 1
    ]
    # Failing one that tells by itself, two may tell together.
    telling = (question for question, results in open_questions if len(set(results)) > 1)
    return next(telling, open_questions[0][0])


def _as_far_as_known(alike: list[Settlement]) -> Settlement:
    """Hands with one result may come to it in different ways. Only what they share is told."""
    standing, score = alike[0]
    firings = [it for it in score.firings if all(it in each.score.firings for each in alike)]
    reason = score.reason if all(each.score.reason == score.reason for each in alike) else None
    return Settlement(standing, replace(score, firings=tuple(firings), reason=reason))


def _fitting(rules: "Rules", standing: Standing, said: Reported) -> Iterator[Possible]:
    named = {*said.points, *said.tricks}
    if rules.settling.may_end_early and named and not rules.partner:
        # A hand that stopped short has no total to tell that the others took nothing.
        short = PossibleHands(rules, standing, said).among(sorted(named))
        if first := next(short, None):
            yield first
            yield from short
            return
    yield from every_hand(rules, standing, said)


def _sample(hands: Iterable[Possible]) -> list[Possible]:
    found, results = [], set()
    for each in hands:
        found.append(each)
        results.add(_result(each))
        if len(results) > 1 and len(found) >= _ENOUGH_TO_ASK:
            break
    return found


def _result(possible: Possible) -> Hashable:
    return _outcome(possible.settlement)


def _outcome(settlement: Settlement) -> Hashable:
    standing, score = settlement
    return standing, score.winner, score.made, score.counts_as


_Answer = Callable[[Possible], Hashable]


def _results_by(answer: _Answer, found: list[Possible]) -> list[frozenset[Hashable]]:
    results = defaultdict(set)
    for each in found:
        results[answer(each)].add(_result(each))
    return [*map(frozenset, results.values())]


def _questions(
    rules: "Rules", said: Reported, found: list[Possible]
) -> Iterator[tuple[MissingFact, _Answer]]:
    """In the order that a scorekeeper would ask them."""
    yield MissingFact("partner"), lambda it: it.hand.partner
    for side in sorted(range(rules.sides), key=lambda it: (it != said.bidder, it == said.partner)):
        is_told = side in said.points or side in said.tricks
        points_differ = rules.pool or len({it.points[side] for it in found}) > 1
        if points_differ and not is_told:
            yield MissingFact("took", side), _tricks_of(side)
    if said.best_trump_side is None:
        yield MissingFact("best-trump-side"), lambda it: it.hand.best_trump_side
    card = MissingFact("trump" if said.best_trump else "best-trump")
    yield card, lambda it: (it.hand.best_trump, it.hand.trump)
    yield MissingFact("order"), lambda it: it.hand.trick_winners
    yield MissingFact("trick"), lambda it: it.hand.best_trump_trick


def _tricks_of(side: int) -> _Answer:
    return lambda it: it.hand.trick_winners.count(side)


def _check(rules: "Rules", said: Reported) -> None:
    if rules.bidding is None and (
        said.bidder is not None or said.contract or said.made is not None
    ):
        raise PositionError(NO_AUCTION)
    if rules.bidding is not None and (said.bidder is None or said.contract is None):
        raise PositionError("this is an auction game, so a hand needs a bidder and a bid")
    if said.partner is not None and (rules.partner is None or said.partner == said.bidder):
        raise PositionError("a partner is another player, whose card the bidder called")
    if (said.jinked or said.spoilt) and rules.pool is None:
        raise PositionError("this game has no pool, so no hand is jinked or spoilt")
    if said.jinked and rules.pool and not rules.pool.jink:
        raise PositionError("there is no jinking in this game")
    if said.best_trump_side == NOBODY and said.best_trump:
        raise PositionError("if no trump was played, no card was the best trump")
    if said.order and said.best_trump_trick is not None and said.best_trump_side is not None:
        own = [trick for trick, side in enumerate(said.order) if side == said.best_trump_side]
        if said.best_trump_trick not in own:
            raise PositionError(_LOST_ITS_TRICK)
    if min([0, *said.points.values(), *said.tricks.values()]) < 0:
        raise PositionError("say what was taken, which is never less than nothing")


def _why_impossible(rules: "Rules", standing: Standing, said: Reported) -> str:
    def fits(other: Reported) -> bool:
        return next(_fitting(rules, standing, other), None) is not None

    scoring, bid = rules.scoring, Reported(said.bidder, said.contract)
    if said.made is not None and fits(said._replace(made=None)):
        return f"with that, the bid of {said.contract} was {'set' if said.made else 'made'}"
    if said.jinked and fits(said._replace(jinked=False)):
        return "a side can jink only by taking the first tricks, and then plays on"
    if said.spoilt and fits(said._replace(spoilt=False)):
        return "with those tricks the pool was won, so the hand was not spoilt"
    if said.best_trump and fits(said._replace(best_trump=None)):
        return "that card cannot have been the best trump of this hand"
    if said.best_trump_trick is not None and fits(said._replace(best_trump_trick=None)):
        return _LOST_ITS_TRICK
    worth = f"a trick is {scoring.trick}"
    if scoring.bonus:
        worth += f", and the best trump {scoring.bonus}"
    if said.best_trump_side is not None and fits(said._replace(best_trump_side=None)):
        if said.best_trump_side == NOBODY:
            return f"those points take in the bonus, so a trump was played: {worth}"
        if said.points:
            return f"the side with the best trump must have its trick, and the bonus: {worth}"
        return "the best trump always takes its trick, but that side took none"
    for side, points in said.points.items():
        if not fits(bid._replace(points={side: points})):
            return f"that side cannot have taken {points}: {worth}"
    tricks = len(said.order) or sum(said.tricks.values())
    if tricks != TRICKS and (said.order or said.tricks) and not said.points:
        return f"that makes {counted(tricks, 'trick')}, and a hand has {TRICKS}"
    total, whole = sum(said.points.values()), TRICKS * scoring.trick + scoring.bonus
    if total != whole and said.points and not (said.tricks or said.order):
        bare = said.best_trump_side is None and fits(said._replace(best_trump_side=NOBODY))
        hint = '; if no trump was played, add "no trump"' if bare else ""
        return f"that makes {total} points, and a hand has {whole}{hint}"
    return f"no hand fits all of that: there are {TRICKS} tricks, {worth}"
