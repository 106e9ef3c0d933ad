"""When a match ends, and who has won it."""

from collections.abc import Sequence
from typing import NamedTuple

from ..config.schema.settings import Settings
from ..terms import TRICKS, Stage
from .house import Firing, HouseRules
from .played_hand import PlayedHand
from .reason import Reason
from .scoring import Scoring, Tally
from .standing import Standing


class Verdict(NamedTuple):
    """The winning side and why. With no winner, why not, if anyone might wonder."""

    winner: int | None = None
    reason: Reason | None = None


_PLAY_ON = Verdict()
_TIE_BREAKS = {
    "bidder": "the bidder goes out first",
    "highest": "it has the highest score",
    "trick-order": "it got there first, trick by trick",
}


class Ending:
    def __init__(self, settings: Settings, house: HouseRules, scoring: Scoring) -> None:
        match = settings.match
        self.hands = match.hands
        self.target = match.target
        self.must_bid_to_win = match.must_bid_to_win
        self.mid_hand = match.checked == "after-trick"
        self.ties = match.ties
        self.first_to = settings.series.first_to
        self._for_a_pool = settings.scoring.played_for == "pool"
        self._scoring = scoring
        self._house = house

    def series_winner(self, wins: Sequence[int]) -> int | None:
        return wins.index(self.first_to) if self.first_to in wins else None

    def verdict(self, standing: Standing, hand: PlayedHand, tally: Tally) -> Verdict:
        """Judge a tallied hand, adding to the tally the house rules that fire."""
        scores = tally.scores
        is_short = self.target is None or max(scores) < self.target
        if is_short and self.hands is None and not tally.facts:
            return _PLAY_ON  # As after most hands: nothing below could end the match.
        barred = dict.fromkeys(hand.cannot_win, _NOT_ROBBED)
        # Outcomes wait for the last trick, even where the target does not.
        played_out = self._for_a_pool or len(hand.trick_winners) == TRICKS
        outcomes: dict[str, dict[int, Firing]] = {"win": {}, "lose": {}}
        blocks: dict[int, Firing] = {}
        for side, facts in enumerate(tally.facts):
            for rule in self._house.due(Stage.ENDING, facts):
                if rule.then.may_win is False:
                    blocks.setdefault(side, Firing(rule.name, side, "may_win", False))
                    barred[side] = _by_rule(blocks[side], hand, "may not win on this hand")
                if (outcome := rule.then.outcome) and played_out:
                    outcomes[outcome].setdefault(side, Firing(rule.name, side, "outcome", outcome))

        if losers := outcomes["lose"]:
            tally.firings += losers.values()
            others = [side for side in range(len(scores)) if side not in losers]
            reason = _by_rule(
                next(iter(losers.values())), hand, "has the best score now that a side has lost"
            )
            return _highest(others or list(losers), scores, reason)

        reached = [] if self.target is None else self._on_target(self.target, scores)
        tally.firings += [
            firing
            for side, firing in blocks.items()
            if side in outcomes["win"] or (side in reached and not self._bar(side, hand, tally))
        ]
        if winners := {side: it for side, it in outcomes["win"].items() if side not in barred}:
            tally.firings += winners.values()
            best = max(winners, key=scores.__getitem__)
            return _highest(
                list(winners), scores, _by_rule(winners[best], hand, "is the outright winner")
            )

        if self.hands is not None and standing.hand_number >= self.hands:
            if self._for_a_pool and sum(scores) < 0:
                return Verdict(None, Reason("the pool has yet to be won", "match.hands"))
            text = f"has the highest score after hand {standing.hand_number}"
            return _highest(range(len(scores)), scores, Reason(text, "match.hands"))
        if not reached:
            return _PLAY_ON
        bars = {side: self._bar(side, hand, tally) or barred.get(side) for side in reached}
        if free := [side for side, bar in bars.items() if bar is None]:
            return self._break_tie(free, standing, hand, tally)
        text, setting = bars[max(reached, key=scores.__getitem__)] or _NOT_ROBBED
        return Verdict(None, Reason(f"the side on {self.target} or more {text}", setting))

    @staticmethod
    def _on_target(target: int, scores: Sequence[int]) -> list[int]:
        return [side for side, score in enumerate(scores) if score >= target]

    def _bar(self, side: int, hand: PlayedHand, tally: Tally) -> Reason | None:
        if side in tally.bidding and not tally.made:
            return Reason("cannot go out on a hand in which it was set")
        if self.must_bid_to_win and side != hand.bidder:
            return Reason("must make its own bid to win", "match.must_bid_to_win")
        return None

    def _break_tie(
        self, sides: list[int], standing: Standing, hand: PlayedHand, tally: Tally
    ) -> Verdict:
        if len(sides) == 1:
            return Verdict(sides[0], Reason(f"reached {self.target}", "match.target"))
        for tie in self.ties:
            if tie == "bidder":
                merit = {side: int(side == hand.bidder) for side in sides}
            elif tie == "highest":
                merit = {side: tally.scores[side] for side in sides}
            else:
                merit = {side: -self._arrival(side, standing, hand, tally) for side in sides}
            sides = [side for side in sides if merit[side] == max(merit.values())]
            if len(sides) == 1:
                text = f"reached {self.target} along with another, but {_TIE_BREAKS[tie]}"
                return Verdict(sides[0], Reason(text, "match.ties"))
        return Verdict(None, Reason("no tie-break parts the sides on the target", "match.ties"))

    def _arrival(self, side: int, standing: Standing, hand: PlayedHand, tally: Tally) -> int:
        """How many tricks it took to reach the target. Adjustments, and most bonuses, come last."""
        scoring, short = self._scoring, (self.target or 0) - standing.scores[side]
        has_bonus = hand.best_trump_side in scoring.scoring_together(hand, side)
        early = hand.top_trump_trick if has_bonus and scoring.bonus_at_once else None
        for played in range(TRICKS + 1):
            points = scoring.tricks_for(hand.after(played), side) * scoring.trick
            if points + (tally.bonus if early is not None and early < played else 0) >= short:
                return played
        return TRICKS + 1


_NOT_ROBBED = Reason("may not win on a hand in which it failed to rob", "robbing.penalty")


def _by_rule(firing: Firing, hand: PlayedHand, what: str) -> Reason:
    if (firing.side, firing.rule) in hand.penalties:
        return Reason(f'{what} by the custom "{firing.rule}"', f"customs.{firing.rule}")
    return Reason(f'{what} by the house rule "{firing.rule}"', f"house_rules.{firing.rule}")


def _highest(sides: Sequence[int], scores: Sequence[int], reason: Reason) -> Verdict:
    best = max(scores[side] for side in sides)
    leaders = [side for side in sides if scores[side] == best]
    if len(leaders) > 1:
        return Verdict(None, Reason("the leading sides are level", reason.setting))
    return Verdict(leaders[0], reason)
