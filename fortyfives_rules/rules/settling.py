"""Settling a hand: whether it ends the match, who has won, and the standing after it.

Whatever keeps a score comes through `Settling.settle`.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ..config.schema.settings import Settings
from ..errors import PositionError
from ..terms import TRICKS, Stage
from . import Reason
from .house import Firing, HouseRules
from .positions import Standing
from .scoring import PlayedHand, Pool, ScoreLine, Scoring, Tally
from .table import TableRules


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
    """When a match ends, and who has won it."""

    def __init__(self, settings: Settings, house: HouseRules, scoring: Scoring) -> None:
        match = settings.match
        self.hands = match.hands
        self.target = match.target
        self.must_bid_to_win = match.must_bid_to_win
        self.mid_hand = match.checked == "after-trick"
        self.ties = match.ties
        self.first_to = settings.series.first_to
        self._first_dealer = settings.series.first_dealer
        self._for_a_pool = settings.scoring.played_for == "pool"
        self._scoring = scoring
        self._house = house

    def series_winner(self, wins: Sequence[int]) -> int | None:
        return wins.index(max(wins)) if max(wins) >= self.first_to else None

    def counts_as(self, winner: int, tally: Tally) -> int:
        """How many matches this win counts as. A rule that makes it more is added to the tally."""
        most, name = 1, ""
        for rule in self._house.due(Stage.ENDING, tally.facts[winner]) if tally.facts else ():
            if (matches := rule.then.counts_as or 1) > most:
                most, name = matches, rule.name
        if name:
            tally.firings.append(Firing(name, winner, "counts_as", most))
        return most

    def next_to_deal(self, winner: int, scores: Sequence[int]) -> Sequence[int]:
        """The sides of which one deals first in the next match."""
        sides = range(len(scores))
        if self._first_dealer != "losers":
            return [winner] if self._first_dealer == "winners" else sides
        losers = [side for side in sides if side != winner]
        return [side for side in losers if scores[side] == min(scores[it] for it in losers)]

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
                    barred[side] = self._by_rule(blocks[side], hand, "may not win on this hand")
                if (outcome := rule.then.outcome) and played_out:
                    outcomes[outcome].setdefault(side, Firing(rule.name, side, "outcome", outcome))

        if losers := outcomes["lose"]:
            tally.firings += losers.values()
            others = [side for side in range(len(scores)) if side not in losers]
            reason = self._by_rule(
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
                list(winners), scores, self._by_rule(winners[best], hand, "is the outright winner")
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

    def _by_rule(self, firing: Firing, hand: PlayedHand, what: str) -> Reason:
        is_custom = (firing.side, firing.rule) in hand.penalties
        table, kind = ("customs", "custom") if is_custom else ("house_rules", "house rule")
        name = self._house.name_of(table, firing.rule)
        return Reason(f'{what} by the {kind} "{name}"', f"{table}.{firing.rule}")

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
        for played in range(TRICKS + 1):
            so_far = hand.after(played)
            points = scoring.tricks_for(so_far, side) * scoring.trick
            if (
                points + (tally.bonus if has_bonus and scoring.bonus_is_early(so_far) else 0)
                >= short
            ):
                return played
        return TRICKS + 1


_NOT_ROBBED = Reason("may not win on a hand in which it failed to rob", "robbing.penalty")


def _highest(sides: Sequence[int], scores: Sequence[int], reason: Reason) -> Verdict:
    best = max(scores[side] for side in sides)
    leaders = [side for side in sides if scores[side] == best]
    if len(leaders) > 1:
        return Verdict(None, Reason("the leading sides are level", reason.setting))
    return Verdict(leaders[0], reason)


@dataclass(frozen=True, slots=True)
class HandScore:
    """A scored hand, by side. `lines`, `firings` and `reason` are private to the package."""

    scores: tuple[int, ...]
    winner: int | None  # Of the match, if this hand ends it.
    made: bool | None  # None when there was no bid.
    taken: tuple[int, ...]  # For tricks and the bonus, before the bid and house rules count.
    sets: tuple[int, ...]
    lines: tuple[ScoreLine, ...]
    firings: tuple[Firing, ...]
    reason: Reason | None  # Why the winner won, or why a side on the target has not.
    pool: int | None = None  # What it holds after the hand; None in a game for points.
    counts_as: int = 1  # How many matches the winner has won by it.


class Settlement(NamedTuple):
    standing: Standing  # Once the match is won, its dealer is the first of the next.
    score: HandScore


class Settling:
    """From a standing and a hand to the next standing."""

    def __init__(
        self, table: TableRules, scoring: Scoring, ending: Ending, pool: Pool | None, redeals: int
    ) -> None:
        self._table, self._scoring, self._ending, self._pool = table, scoring, ending, pool
        self._redeals_by_dealer = redeals
        self.may_end_early = ending.mid_hand or pool is not None

    def hand_is_over(self, standing: Standing, hand: PlayedHand) -> bool:
        """Whether its tricks so far leave nothing to play for. The match may well go on."""
        if len(hand.trick_winners) == TRICKS:
            return True
        if self._pool:
            return self._pool.result(hand).decided
        if not self._ending.mid_hand or not hand.trick_winners:
            return False
        tally = self._scoring.tally(standing, hand)
        return self._ending.verdict(standing, hand, tally).winner is not None

    def settle(self, standing: Standing, hand: PlayedHand) -> Settlement:
        """Any tricks after the one that ended the hand are left out."""
        hand = self.as_it_ended(standing, hand)
        tally = self._scoring.tally(standing, hand)
        winner, reason = self._ending.verdict(standing, hand, tally)
        counts_as, dealer = 1, self._table.left_of[standing.dealer]
        if winner is not None:
            counts_as = self._ending.counts_as(winner, tally)
            dealer = self._table.first_of(self._ending.next_to_deal(winner, tally.scores), dealer)
        scores, sets, taken = tuple(tally.scores), tuple(tally.sets), tuple(tally.taken)
        lines, firings = tuple(tally.lines), tuple(tally.firings)
        pool = -sum(scores) if self._pool else None
        score = HandScore(
            scores, winner, tally.made, taken, sets, lines, firings, reason, pool, counts_as
        )
        return Settlement(Standing(scores, sets, standing.hand_number + 1, dealer), score)

    def redeal(self, standing: Standing, *, thrown_in: bool = False) -> Standing:
        """The standing after a deal in which nobody bid, or a poor hand was thrown in."""
        if thrown_in or standing.redeals < self._redeals_by_dealer:
            return standing._replace(redeals=standing.redeals + 1)
        return standing._replace(dealer=self._table.left_of[standing.dealer], redeals=0)

    def as_it_ended(self, standing: Standing, hand: PlayedHand) -> PlayedHand:
        given = len(hand.trick_winners)
        if self.may_end_early and given <= TRICKS:
            for so_far in map(hand.after, range(1, given + 1)):
                if self.hand_is_over(standing, so_far):
                    return so_far
        if given != TRICKS:
            raise PositionError(f"a hand has {TRICKS} tricks, not {given}")
        return hand
