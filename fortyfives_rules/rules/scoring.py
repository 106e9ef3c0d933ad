"""What a hand is worth to each side, in points or in counters from a pool."""

from functools import lru_cache
from typing import NamedTuple

from ..cards import Card
from ..config.schema.settings import Settings
from ..terms import TRICKS, Stage
from .bidding import Contract
from .house import Facts, Firing, HouseRule, HouseRules, names_of
from .positions import Standing
from .table import CalledPartner, Teams


class PlayedHand(NamedTuple):
    """All that scoring needs to know of a hand, or of its tricks so far. Everything is by side."""

    trick_winners: tuple[int, ...]
    best_trump_side: int | None = None
    bidder: int | None = None
    contract: Contract | None = None
    best_trump: Card | None = None
    trump: str | None = None
    cannot_win: tuple[int, ...] = ()  # Sides under the penalty for not robbing.
    partner: int | None = None  # The holder of the called card.
    best_trump_trick: int | None = None  # From 0.
    best_is_top: bool = False  # Whether the best trump is the first of the ranking.
    jinked: bool = False
    penalties: tuple[tuple[int, str], ...] = ()  # Each a side, and the name of a custom.

    def after(self, tricks: int) -> "PlayedHand":
        """The hand as it stood after so many tricks."""
        return self._replace(trick_winners=self.trick_winners[:tricks])


class PoolResult(NamedTuple):
    """What the tricks so far have done to the pool."""

    decided: bool
    taker: int | None = None
    may_jink: bool = False  # The taker has every trick so far, and may go on for the rest.


class Pool:
    """Spoil Five's pool. A score is counters won less counters paid, so it is what they lack."""

    def __init__(self, settings: Settings, teams: Teams) -> None:
        pool = settings.pool
        self.ante, self.after_spoil, self.dealer_pays = (
            pool.ante,
            pool.after_spoil,
            pool.dealer_pays,
        )
        self.cap, self.tricks_to_win = pool.cap, pool.tricks_to_win
        self.jink = pool.jink and pool.tricks_to_win < TRICKS
        self._teams = teams

    def held(self, standing: Standing) -> int:
        """Before the next deal's stakes."""
        return -sum(standing.scores)

    def stakes(self, standing: Standing) -> tuple[int, ...]:
        """What each seat pays as the deal begins."""
        held, seats = self.held(standing), range(self._teams.players)
        if self.cap is not None and held >= self.cap:
            return (0,) * len(seats)
        each = self.after_spoil if held else self.ante
        return tuple(each + (self.dealer_pays if seat == standing.dealer else 0) for seat in seats)

    def at_stake(self, standing: Standing) -> int:
        return self.held(standing) + sum(self.stakes(standing))

    def shows_a_jink(self, hand: PlayedHand) -> bool:
        """To play on after taking the pool with the first tricks is to jink."""
        return len(hand.trick_winners) > self.tricks_to_win and self.result(hand).may_jink

    def result(self, hand: PlayedHand) -> PoolResult:
        winners = hand.trick_winners
        for played, side in enumerate(winners, start=1):
            if winners[:played].count(side) == self.tricks_to_win and side not in hand.cannot_win:
                may_jink = self.jink and played == self.tricks_to_win
                if not (may_jink and hand.jinked):
                    return PoolResult(True, side, may_jink)
                if winners.count(side) < len(winners):
                    return PoolResult(True)
                return PoolResult(True, side) if len(winners) == TRICKS else PoolResult(False)
        return PoolResult(len(winners) == TRICKS)


class ScoreLine(NamedTuple):
    """One line of a score sheet. A side's lines add up to the change in its score."""

    side: int
    points: int
    kind: str  # tricks, bonus, partner, contract, house-rule, back-to-zero, stake, pool or jink
    setting: str


_line = lru_cache(maxsize=1024)(ScoreLine)  # The same few serve most hands.


class Tally:
    """The points of one hand, worked out stage by stage."""

    def __init__(self, standing: Standing) -> None:
        self.scores = list(standing.scores)
        self.sets = list(standing.sets)
        self.taken = [0] * len(self.scores)  # Tricks and bonus, before any adjustment.
        self.bonus = 0
        self.made: bool | None = None
        self.bidding: tuple[int, ...] = ()  # The sides that gain or lose by the bid.
        self.lines: list[ScoreLine] = []
        self.firings: list[Firing] = []
        self.facts: list[Facts] = []  # Only where there are house rules to ask.

    def add(self, side: int, points: int, kind: str, setting: str) -> None:
        if points:
            self.scores[side] += points
            self.lines.append(_line(side, points, kind, setting))


class Scoring:
    def __init__(
        self,
        settings: Settings,
        house: HouseRules,
        teams: Teams,
        pool: Pool | None,
        partner: CalledPartner | None,
    ) -> None:
        self.trick = settings.scoring.trick
        self.bonus = settings.scoring.best_trump_bonus
        self.back_to_zero = settings.scoring.back_to_zero
        self.bonus_at_once = settings.scoring.bonus_counted == "at-once"
        self.bonus_may_come_early = settings.scoring.bonus_counted != "last"
        self._house, self._teams, self._pool = house, teams, pool
        self._partner_shares = partner is not None and partner.shares

    def scoring_together(self, hand: PlayedHand, side: int) -> tuple[int, ...]:
        """The sides whose tricks and bonus make this side's points."""
        if hand.partner is None or hand.bidder is None or side not in (hand.bidder, hand.partner):
            return (side,)
        return (
            (hand.bidder, hand.partner) if side == hand.bidder or self._partner_shares else (side,)
        )

    def tricks_for(self, hand: PlayedHand, side: int) -> int:
        return sum(map(hand.trick_winners.count, self.scoring_together(hand, side)))

    def bonus_comes_with_its_trick(self, hand: PlayedHand) -> bool:
        """Otherwise it is counted after the last."""
        return hand.best_is_top if self.bonus_at_once else self.bonus_may_come_early

    def bonus_is_early(self, hand: PlayedHand) -> bool:
        """Whether it has come with one of these tricks."""
        trick, played = hand.best_trump_trick, len(hand.trick_winners)
        return self.bonus_comes_with_its_trick(hand) and trick is not None and trick < played

    def bonus_is_earned(self, hand: PlayedHand) -> bool:
        return len(hand.trick_winners) == TRICKS or self.bonus_is_early(hand)

    def tally(self, standing: Standing, hand: PlayedHand) -> Tally:
        tally = Tally(standing)
        sides = range(len(standing.scores))
        if self._house.rules or hand.penalties:
            tally.facts = [self._facts(standing, hand, side) for side in sides]
        if self._pool:
            self._pay_pool(tally, standing, hand, self._pool)
        for side in sides:
            tally.taken[side] = points = hand.trick_winners.count(side) * self.trick
            tally.add(side, points, "tricks", "scoring.trick")
        if hand.best_trump_side is not None and self.bonus_is_earned(hand):
            self._pay_bonus(tally, hand.best_trump_side)
        if hand.contract is not None and hand.bidder is not None:
            self._judge_bid(tally, hand, hand.contract, hand.bidder)
        for side, facts in enumerate(tally.facts):
            facts.result = "made" if tally.made else "set"
            facts.sets, facts.new_score = tally.sets[side], tally.scores[side]
            for stage in (Stage.POINTS, Stage.TOTAL):
                for rule in self._house.due(stage, facts):
                    _adjust(tally, side, rule, stage)
        for side in sides if self.back_to_zero is not None else ():
            if tally.scores[side] == self.back_to_zero:
                tally.add(side, -tally.scores[side], "back-to-zero", "scoring.back_to_zero")
        for side, facts in enumerate(tally.facts):
            facts.new_score = tally.scores[side]
        return tally

    def _facts(self, standing: Standing, hand: PlayedHand, side: int) -> Facts:
        facts = self._house.opening_facts(side, standing)
        if side in (hand.bidder, hand.partner):
            facts.role = "bidder" if side == hand.bidder else "partner"
        facts.contract = self._house.bid_ranks[hand.contract.name] if hand.contract else 0
        facts.tricks = self.tricks_for(hand, side)
        facts.best_trump = names_of(hand.best_trump, hand.trump) if hand.best_trump else ()
        facts.penalties = [name for broke_it, name in hand.penalties if broke_it == side]
        return facts

    def _pay_bonus(self, tally: Tally, side: int) -> None:
        bonus, setting = self.bonus, "scoring.best_trump_bonus"
        due = [*self._house.due(Stage.BONUS, tally.facts[side])] if tally.facts else []
        if due and due[-1].then.best_trump_bonus != bonus:
            bonus, setting = due[-1].then.best_trump_bonus or 0, f"house_rules.{due[-1].name}"
            tally.firings.append(Firing(due[-1].name, side, "best_trump_bonus", bonus))
        tally.bonus = bonus
        tally.taken[side] += bonus
        tally.add(side, bonus, "bonus", setting)

    def _judge_bid(self, tally: Tally, hand: PlayedHand, contract: Contract, bidder: int) -> None:
        together = self.scoring_together(hand, bidder)
        taken = 0
        for side in together:
            taken += tally.taken[side]
        if contract.needs is None:
            tally.made = self.tricks_for(hand, bidder) == TRICKS
        else:
            tally.made = taken >= contract.needs
        if tally.made:
            points = taken if contract.if_made is None else contract.if_made
        else:
            points = -contract.if_set
            tally.sets[bidder] += 1
        term = f"auction.contracts.{contract.name}.{'if_made' if tally.made else 'if_set'}"
        tally.bidding = together if self._partner_shares else (bidder,)
        for side in tally.bidding:
            tally.add(side, taken - tally.taken[side], "partner", "partner.scores")
            tally.add(side, points - taken, "contract", term)
            tally.taken[side] = taken

    def _pay_pool(self, tally: Tally, standing: Standing, hand: PlayedHand, pool: Pool) -> None:
        stakes, teams, taker = pool.stakes(standing), self._teams, pool.result(hand).taker
        setting = "pool.after_spoil" if pool.held(standing) else "pool.ante"
        for side in range(teams.sides):
            tally.add(side, -sum(stakes[seat] for seat in teams.seats(side)), "stake", setting)
        if taker is not None:
            tally.add(taker, pool.at_stake(standing), "pool", "pool.tricks_to_win")
        if taker is not None and hand.jinked:
            owed = pool.ante * len(teams.seats(taker))  # By each rival side.
            for side in range(teams.sides):
                tally.add(
                    side, owed * (teams.sides - 1) if side == taker else -owed, "jink", "pool.jink"
                )


def _adjust(tally: Tally, side: int, rule: HouseRule, stage: Stage) -> None:
    """Apply a rule's effects of one stage, in their order."""
    then, facts = rule.then, tally.facts[side]

    def becomes(score: int, effect: str, value: int) -> None:
        if score != facts.new_score:
            tally.add(side, score - facts.new_score, "house-rule", rule.setting)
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
