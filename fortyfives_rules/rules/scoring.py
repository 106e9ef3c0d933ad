"""What a hand is worth to each side."""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..cards import Card
from ..terms import TRICKS, Stage
from .bidding import Contract
from .house import Facts, Firing, HouseRules
from .reason import Settings


class PlayedHand(NamedTuple):
    """All that scoring needs to know of a hand. Everything is by side."""

    scores: Sequence[int]
    trick_winners: Sequence[int]
    best_trump_side: int | None
    best_trump: Card | None
    trump: str | None
    bidder: int | None
    contract: Contract | None
    sets: Sequence[int]  # Before this hand.
    hand_number: int
    cannot_win: Collection[int] = ()  # Sides under the penalty for not robbing.


class ScoreLine(NamedTuple):
    """One line of a score sheet. A side's lines add up to the change in its score."""

    side: int
    points: int
    kind: str  # tricks, bonus, contract, house-rule or back-to-zero
    setting: str


_line = lru_cache(maxsize=1024)(ScoreLine)  # The same few come up hand after hand.


class Tally:
    """The points of one hand, worked out stage by stage."""

    __slots__ = ("facts", "firings", "lines", "made", "scores", "sets", "taken")

    def __init__(self, hand: PlayedHand) -> None:
        self.scores = list(hand.scores)
        self.sets = list(hand.sets)
        self.taken = [0] * len(hand.scores)  # Tricks and bonus, before any adjustment.
        self.made: bool | None = None
        self.lines: list[ScoreLine] = []
        self.firings: list[Firing] = []
        self.facts: list[Facts] = []

    def add(self, side: int, points: int, kind: str, setting: str) -> None:
        if points:
            self.scores[side] += points
            self.lines.append(_line(side, points, kind, setting))


class Scoring:
    def __init__(self, settings: Settings, house: HouseRules) -> None:
        scoring = settings["scoring"]
        self.trick: int = scoring["trick"]
        self.bonus: int = scoring["best_trump_bonus"]
        zero = scoring["back_to_zero"]
        self.back_to_zero: int | None = None if zero is False else zero
        self._house = house

    def tally(self, hand: PlayedHand) -> Tally:
        tally = Tally(hand)
        sides = range(len(hand.scores))
        if self._house.rules:
            tally.facts = [self._facts(hand, side) for side in sides]
        for side in sides:
            tally.taken[side] = points = hand.trick_winners.count(side) * self.trick
            tally.add(side, points, "tricks", "scoring.trick")
        # The best trump is not known until the last card, so a hand cut short has no bonus.
        if hand.best_trump_side is not None and len(hand.trick_winners) == TRICKS:
            self._pay_bonus(tally, hand.best_trump_side)
        if hand.contract is not None and hand.bidder is not None:
            _settle(tally, hand, hand.contract, hand.bidder)
        for side, facts in enumerate(tally.facts):
            facts["result"] = "made" if tally.made else "set"
            facts["sets"] = tally.sets[side]
            self._adjust(tally, side, facts)
        if self.back_to_zero is not None:
            for side in sides:
                if tally.scores[side] == self.back_to_zero:
                    tally.add(side, -self.back_to_zero, "back-to-zero", "scoring.back_to_zero")
        for side, facts in enumerate(tally.facts):
            facts["new_score"] = tally.scores[side]
        return tally

    def _facts(self, hand: PlayedHand, side: int) -> Facts:
        card = hand.best_trump
        names = [] if card is None else [str(card)]
        if card is not None and card.suit == hand.trump:
            names.append(card.rank)
        return self._house.opening_facts(side, hand.scores, hand.hand_number) | {
            "role": "bidder" if side == hand.bidder else "defender",
            "contract": hand.contract.place if hand.contract else None,
            "tricks": hand.trick_winners.count(side),
            "best_trump": names,
        }

    def _pay_bonus(self, tally: Tally, side: int) -> None:
        bonus, setting = self.bonus, "scoring.best_trump_bonus"
        if tally.facts and (due := [*self._house.effects(Stage.BONUS, tally.facts[side])]):
            rule, effect, value = due[-1]
            if value != bonus:
                bonus, setting = value, f"house_rules.{rule}"
                tally.firings.append(Firing(rule, side, effect, value))
        tally.taken[side] += bonus
        tally.add(side, bonus, "bonus", setting)

    def _adjust(self, tally: Tally, side: int, facts: Facts) -> None:
        began = facts["score"]
        facts["new_score"] = tally.scores[side]
        for stage in (Stage.POINTS, Stage.TOTAL):
            for rule, effect, value in self._house.effects(stage, facts):
                now = tally.scores[side]
                new = facts["new_score"] = _adjusted(effect, value, began, now)
                if new != now:
                    tally.add(side, new - now, "house-rule", f"house_rules.{rule}")
                    tally.firings.append(Firing(rule, side, effect, value))


def _settle(tally: Tally, hand: PlayedHand, contract: Contract, bidder: int) -> None:
    taken = tally.taken[bidder]
    if contract.needs is None:
        tally.made = hand.trick_winners.count(bidder) == TRICKS
    else:
        tally.made = taken >= contract.needs
    if tally.made:
        points = taken if contract.if_made is None else contract.if_made
    else:
        points = -contract.if_set
        tally.sets[bidder] += 1
    term = "if_made" if tally.made else "if_set"
    tally.add(bidder, points - taken, "contract", f"auction.contracts.{contract.name}.{term}")


def _adjusted(effect: str, value: int, began: int, now: int) -> int:
    """A side's score after one effect, given its score as the hand began and so far."""
    match effect:
        case "points":
            return began + value
        case "multiply":
            return began + (now - began) * value
        case "add":
            return now + value
        case "cap":
            return min(now, max(value, began))
        case _:
            return value
