"""What a hand is worth to each side."""

from typing import NamedTuple

from ..config.schema.settings import Settings
from ..terms import TRICKS, Stage
from .bidding import Contract
from .house import Facts, Firing, HouseRule, HouseRules
from .played_hand import PlayedHand
from .standing import Standing


class ScoreLine(NamedTuple):
    """One line of a score sheet. A side's lines add up to the change in its score."""

    side: int
    points: int
    kind: str  # tricks, bonus, contract, house-rule or back-to-zero
    setting: str


class Tally:
    """The points of one hand, worked out stage by stage."""

    def __init__(self, standing: Standing) -> None:
        self.scores = list(standing.scores)
        self.sets = list(standing.sets)
        self.taken = [0] * len(self.scores)  # Tricks and bonus, before any adjustment.
        self.made: bool | None = None
        self.lines: list[ScoreLine] = []
        self.firings: list[Firing] = []
        self.facts: list[Facts] = []  # Only where there are house rules to ask.

    def add(self, side: int, points: int, kind: str, setting: str) -> None:
        if points:
            self.scores[side] += points
            self.lines.append(ScoreLine(side, points, kind, setting))


class Scoring:
    def __init__(self, settings: Settings, house: HouseRules) -> None:
        self.trick = settings.scoring.trick
        self.bonus = settings.scoring.best_trump_bonus
        self.back_to_zero = settings.scoring.back_to_zero
        self._house = house

    def tally(self, standing: Standing, hand: PlayedHand) -> Tally:
        tally = Tally(standing)
        sides = range(len(standing.scores))
        if self._house.rules:
            tally.facts = [self._facts(standing, hand, side) for side in sides]
        for side in sides:
            tally.taken[side] = points = hand.trick_winners.count(side) * self.trick
            tally.add(side, points, "tricks", "scoring.trick")
        # The best trump is not known until the last card, so a hand cut short has no bonus.
        if hand.best_trump_side is not None and len(hand.trick_winners) == TRICKS:
            self._pay_bonus(tally, hand.best_trump_side)
        if hand.contract is not None and hand.bidder is not None:
            _judge_bid(tally, hand, hand.contract, hand.bidder)
        for side, facts in enumerate(tally.facts):
            facts.result = "made" if tally.made else "set"
            facts.sets, facts.new_score = tally.sets[side], tally.scores[side]
            for stage in (Stage.POINTS, Stage.TOTAL):
                for rule in self._house.due(stage, facts):
                    _adjust(tally, side, rule, stage)
        for side in sides:
            if tally.scores[side] == self.back_to_zero:
                tally.add(side, -tally.scores[side], "back-to-zero", "scoring.back_to_zero")
        for side, facts in enumerate(tally.facts):
            facts.new_score = tally.scores[side]
        return tally

    def _facts(self, standing: Standing, hand: PlayedHand, side: int) -> Facts:
        facts = self._house.opening_facts(side, standing)
        facts.role = "bidder" if side == hand.bidder else "defender"
        facts.contract = hand.contract.place if hand.contract else 0
        facts.tricks = hand.trick_winners.count(side)
        if card := hand.best_trump:
            facts.best_trump = (str(card), card.rank) if card.suit == hand.trump else (str(card),)
        return facts

    def _pay_bonus(self, tally: Tally, side: int) -> None:
        bonus, setting = self.bonus, "scoring.best_trump_bonus"
        due = [*self._house.due(Stage.BONUS, tally.facts[side])] if tally.facts else []
        if due and due[-1].then.best_trump_bonus != bonus:
            bonus, setting = due[-1].then.best_trump_bonus or 0, f"house_rules.{due[-1].name}"
            tally.firings.append(Firing(due[-1].name, side, "best_trump_bonus", bonus))
        tally.taken[side] += bonus
        tally.add(side, bonus, "bonus", setting)


def _judge_bid(tally: Tally, hand: PlayedHand, contract: Contract, bidder: int) -> None:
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


def _adjust(tally: Tally, side: int, rule: HouseRule, stage: Stage) -> None:
    """Apply a rule's effects of one stage, in their order."""
    then, facts = rule.then, tally.facts[side]

    def becomes(score: int, effect: str, value: int) -> None:
        if score != facts.new_score:
            tally.add(side, score - facts.new_score, "house-rule", f"house_rules.{rule.name}")
            tally.firings.append(Firing(rule.name, side, effect, value))
            facts.new_score = score

    began = facts.score
    if stage is Stage.POINTS:
        if then.points is not None:
            becomes(began + then.points, "points", then.points)
        if then.multiply is not None:
            becomes(began + (facts.new_score - began) * then.multiply, "multiply", then.multiply)
        if then.add is not None:
            becomes(facts.new_score + then.add, "add", then.add)
    else:
        if then.cap is not None:
            becomes(min(facts.new_score, max(then.cap, began)), "cap", then.cap)
        if then.score_becomes is not None:
            becomes(then.score_becomes, "score_becomes", then.score_becomes)
