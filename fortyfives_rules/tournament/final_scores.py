"""Whether a match can end with given scores.

No rule is restated here. The engine settles each last hand that could have led to the scores, and
they are possible if one of those ends the match, from scores at which it was still going on.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product
from math import gcd

from ..rules.positions import Standing
from ..rules.possible_hands import PossibleHands, Reported
from ..rules.ruleset import Rules
from ..rules.scoring import PlayedHand

_FURTHEST = 5  # Times the target. Some rules let a score run on for ever, but no evening does.
_MOST_SETS = 5  # These two are tried only where a house rule counts them.
_MOST_HANDS = 12


class FinalScores:
    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._goes_on: dict[int, bool] = {}

    @cached_property
    def step(self) -> int:
        """Every score is a multiple of this."""
        if self._rules.pool:
            return 1
        house = self._rules.house
        effects = [rule.then for rule in (*house.rules, *house.penalties.values())]
        numbers = [
            number or 0
            for it in effects
            for number in (it.points, it.add, it.cap, it.score_becomes, it.best_trump_bonus)
        ]
        return gcd(*numbers, *(change for _, _, change in self._changes)) or 1

    def can_end(self, scores: Sequence[int], winner: int) -> bool:
        rules = self._rules
        if rules.ending.first_to > 1 and self._are_matches_won(scores, winner):
            return True
        if any(score % self.step for score in scores):
            return False
        # The winner is side 0. A knockout's table may be short of a side.
        others = sorted((it for at, it in enumerate(scores) if at != winner), reverse=True)
        final = (scores[winner], *others, *[0] * (rules.sides - len(scores)))
        samples = self._sample_hands(range(min(3, rules.sides)))
        return any(self._can_be_last(hand, start, after, final) for start, hand, after in samples)

    def _can_be_last(
        self, hand: PlayedHand, standing: Standing, after: tuple[int, ...], final: tuple[int, ...]
    ) -> bool:
        """Move the standing by as much as the hand missed the final scores, and settle it there."""
        pool = self._rules.pool
        # The hand may be worth something else at the new scores, so it has a second try.
        for _ in range(2):
            moved = zip(standing.scores, final, after, strict=True)
            standing = standing._replace(scores=tuple(was + end - got for was, end, got in moved))
            if not all(map(self._play_goes_on_at, standing.scores)):
                return False
            if pool and pool.held(standing) < 0:
                return False
            after, winner = self._settled(standing, hand)
            if after == final:
                return winner == 0
        return False

    def _are_matches_won(self, scores: Sequence[int], winner: int) -> bool:
        ending = self._rules.ending
        unfinished = sum(score in range(ending.first_to) for score in scores)
        last_win = max([1, *(rule.then.counts_as or 1 for rule in self._rules.house.rules)])
        return 0 <= scores[winner] - ending.first_to < last_win and unfinished == len(scores) - 1

    def _settled(self, standing: Standing, hand: PlayedHand) -> tuple[tuple[int, ...], int | None]:
        if not self._rules.settling.hand_is_over(standing, hand):
            return standing.scores, None  # It was cut short by a win that does not happen here.
        score = self._rules.settling.settle(standing, hand).score
        return score.scores, score.winner

    def _play_goes_on_at(self, score: int) -> bool:
        """Whether a side can come to this score without that ending the match."""
        if score not in self._goes_on:
            lowest, highest = self._range
            self._goes_on[score] = score == 0 or (
                lowest <= score <= highest
                and score % self.step == 0
                and (self._rules.ending.target is None or self._can_rise_to(score))
            )
        return self._goes_on[score]

    def _can_rise_to(self, score: int) -> bool:
        for standing, hand, change in self._changes:
            before = standing._replace(scores=(score - change, *standing.scores[1:]), hand_number=1)
            if change > 0:
                scores, winner = self._settled(before, hand)
                if winner is None and scores[0] >= score:
                    return True
        return False

    @cached_property
    def _range(self) -> tuple[int, int]:
        """Of a score before the last hand."""
        rules, ending = self._rules, self._rules.ending
        changes = [0, *(change for _, _, change in self._changes)]
        loss, gain = min(changes), max(changes)
        if ending.target is not None:
            furthest = _FURTHEST * max(ending.target, gain)
            can_fall = loss < 0 or rules.house.rules or rules.house.penalties
            return -furthest if can_fall else 0, furthest
        # Level scores, or a pool still to be won, make a match run over.
        hands = (ending.hands or 1) * (_FURTHEST if rules.pool else 1)
        return hands * loss, hands * gain

    @cached_property
    def _changes(self) -> list[tuple[Standing, PlayedHand, int]]:
        """What a hand can do to side 0, with one example for each change and bidder."""
        found: dict[object, tuple[Standing, PlayedHand, int]] = {}
        for standing, hand, after in self._sample_hands(range(2)):
            change = after[0] - standing.scores[0]
            found.setdefault((change, hand.bidder, standing), (standing, hand, change))
        return [*found.values()]

    def _sample_hands(self, sides: range) -> Iterator[tuple[Standing, PlayedHand, tuple[int, ...]]]:
        """Every hand among these sides from each sample standing, with the scores that follow."""
        rules, bids = self._rules, [Reported()]
        if rules.bidding:
            bids = [Reported(*bid) for bid in product(sides, rules.bidding.playable)]
        for standing, said in product(self._sample_standings(), bids):
            for each in PossibleHands(rules, standing, said).among(list(sides)):
                yield standing, each.hand, each.settlement.score.scores

    def _sample_standings(self) -> Iterator[Standing]:
        """The opening one, and others that differ from it in what the house rules ask about."""
        rules, ending = self._rules, self._rules.ending
        asked = {fact for rule in rules.house.rules for fact in rule.when.plain()}
        zeros = (0,) * rules.sides
        opening = Standing(zeros, zeros, ending.hands or _MOST_HANDS)
        yield opening
        if "hand_number" in asked:
            yield from (opening._replace(hand_number=n) for n in range(1, opening.hand_number))
        if "sets" in asked:
            yield from (opening._replace(sets=(n,) * rules.sides) for n in range(1, _MOST_SETS))
        if ending.target and (ending.mid_hand or asked & {"score", "rival_score", "new_score"}):
            trick = rules.scoring.trick
            near = (ending.target - 1) // trick * trick
            for own, rival in ((near, 0), (near, near), (near, -trick), (-trick, near)):
                yield opening._replace(scores=(own, rival, *zeros[2:]))
