"""Bidding, holding and passing: whichever leaves the side best placed in the match.

A call is judged by what each way that its contract may end is worth. Scores recur, so those
worths are remembered.
"""

from functools import lru_cache
from itertools import cycle, islice
from math import inf
from operator import mul

from ...engine.actions import Action, Bid, Hold, Look, Pass
from ...engine.view import View
from ...rules.bidding import Contract
from ...rules.positions import Standing
from ...rules.ruleset import Rules
from ...rules.scoring import PlayedHand
from ...terms import HAND_SIZE, TRICKS, Stage
from ..hand_strength import (
    CALL_ANSWERED,
    OUTCOMES,
    Prospects,
    chances,
    mean_strength,
    prospects,
    usual_prospects,
)
from ..match_chances import MatchChances, hand_points, match_chances

LONG_SHOT = 0.25  # No score justifies a bid with less chance than this.
AVERAGE_HAND = 0.85  # Its strength when someone else names trump.
UNSEEN_HAND = 1.45  # Its strength in its best suit.
DESPERATE = 0.25  # With less chance of the match than this, a blind bid is worth weighing.
LOOKING = 0.01  # What it is worth to bid or pass with one's cards in sight.
OUTBIDS = 0.7  # A rival takes a bid away this often, times the share of the points it leaves spare.

_Table = tuple[float, ...]  # A figure for each of the `OUTCOMES`.


def contract_of(view: View, action: Action) -> Contract | None:
    """The contract that a call takes on."""
    assert view.rules.bidding is not None
    if type(action) is Bid:
        return view.rules.bidding.contract(action.bid)
    return view.contract if type(action) is Hold else None


class Bidder:
    """The auction, as the seat to speak sees it. A worth is to that seat's side."""

    def __init__(self, view: View) -> None:
        assert view.rules.bidding is not None
        self._view, self._rules, self._bidding = view, view.rules, view.rules.bidding
        self._side, self._match = view.side, match_chances(view)
        self._points = hand_points(view.rules)
        # Whatever trump turns out to be, this seat's own cards help a partner and hinder a rival.
        self._help = (
            0.6 * (mean_strength(view.rules, view.hand) - AVERAGE_HAND) if view.hand else 0.0
        )
        # A kiddie in sight helps whoever has the bid, by as much as it is better than most.
        usual = AVERAGE_HAND * len(view.kiddie) / HAND_SIZE
        self._kiddie = mean_strength(view.rules, view.kiddie) - usual if view.kiddie else 0.0

    def best_call(self, least_chance: float) -> Action:
        """The call worth most. Unless it is stuck, it makes no bid with less chance than this."""
        legal = self._view.legal_actions()
        if type(legal[0]) is Look:
            return self._blind()
        view, may_pass = self._view, type(legal[0]) is Pass
        best, most, cards = legal[0], -inf, view.hand + view.kiddie
        forecasts: dict[bool, Prospects] = {}  # By whether there is a draw.
        for action in legal:
            if (contract := contract_of(view, action)) is None:
                continue
            if (forecast := forecasts.get(contract.draw)) is None:
                forecast = forecasts[contract.draw] = prospects(self._rules, cards, contract)
            if (
                may_pass
                and chance_of_making(self._match, self._side, contract, forecast) < least_chance
            ):
                continue
            if (worth := self._bidding_it(contract, forecast)) > most:
                best, most = action, worth
        if may_pass and (most == -inf or self.passing() >= most):
            return legal[0]
        return best

    def _bidding_it(self, contract: Contract, forecast: Prospects) -> float:
        """Where nobody speaks twice, a low bid is cheap for a rival to take away."""
        view, table = self._view, self._rules.table
        worth = self._playing(self._side, contract, forecast)
        if self._bidding.rounds != "once" or view.seat == view.dealer:
            return worth
        contracts, place = self._bidding.contracts, contract.place + 1
        higher = contracts[place] if place < len(contracts) else None
        for seat in table.from_left_of[view.seat][: (view.dealer - view.seat) % table.players]:
            holds = seat == view.dealer and self._bidding.dealer_hold != "no"
            side, theirs = view.teams.side(seat), contract if holds else higher
            if side == self._side or theirs is None or theirs.blind:
                continue
            if (share := self._share(theirs)) < 1:
                worth += OUTBIDS * (1.05 - share) * (self._defending(side, theirs) - worth)
        return worth

    def passing(self) -> float:
        view = self._view
        if view.bidder is not None and view.contract is not None:
            return self._defending(view.teams.side(view.bidder), view.contract)
        # Nobody has bid. Someone yet to speak probably will, most likely the next or the dealer.
        lowest = next(each for each in self._bidding.contracts if not each.blind)
        sides = {*map(view.teams.side, (self._rules.table.left_of[view.seat], view.dealer))}
        return sum(self._defending(side, lowest) for side in sides) / len(sides)

    def _blind(self) -> Action:
        """Look, unless the match is all but lost and only a blind bid's points could save it."""
        match, side, passing = self._match, self._side, self.passing()
        values: dict[Action, float] = {Look(): passing + LOOKING}
        for action in self._view.legal_actions() if passing < DESPERATE else ():
            if contract := contract_of(self._view, action):
                endings = zip(
                    worths(match, side, side, contract), made(match, side, contract), strict=True
                )
                # Being set may put off losing, but that is no reason to bid.
                table = tuple(worth if won else min(worth, passing) for worth, won in endings)
                values[action] = expected(
                    table, usual_prospects(self._rules, UNSEEN_HAND, contract)
                )
        return max(values, key=values.__getitem__)

    def _defending(self, bidder: int, contract: Contract) -> float:
        """The worth of another seat's playing the contract, with the usual hand for it."""
        effect = self._kiddie + (self._help if bidder == self._side else -self._help)
        return self._playing(bidder, contract, _usual(self._share(contract), round(effect * 20)))

    def _playing(self, bidder: int, contract: Contract, forecast: Prospects) -> float:
        match, side, sides = self._match, self._side, self._rules.sides
        if self._rules.partner is None or bidder == side:
            return expected(worths(match, side, bidder, contract), forecast)
        another = next(each for each in range(sides) if each not in (bidder, side))
        with_us, without = (
            expected(worths(match, side, bidder, contract, partner), forecast)
            for partner in (side, another)
        )
        return without + CALL_ANSWERED / (sides - 1) * (with_us - without)

    def _share(self, contract: Contract) -> float:
        needs, points = contract.needs, self._points
        return needs / points if needs and needs < points else 1


@lru_cache(maxsize=1024)
def _usual(needed: float, twentieths: int) -> Prospects:
    """For an unseen hand that bids this share of the points, shifted by some log-odds."""
    share = 0.28 + 0.65 * needed
    return Prospects(TRICKS * share, share + 0.05).shifted(twentieths / 20)


def chance_of_making(
    match: MatchChances, bidder: int, contract: Contract, forecast: Prospects
) -> float:
    if match.rules.house.act_at(Stage.BONUS):
        return expected(made(match, bidder, contract), forecast)
    return _chance_at_any_score(match.rules, contract, forecast)


def expected(table: _Table, forecast: Prospects) -> float:
    return float(sum(map(mul, table, chances(forecast))))


def made(match: MatchChances, bidder: int, contract: Contract) -> _Table:
    if match.rules.house.act_at(Stage.BONUS):
        return _tables(match.rules, _seen_from(match, bidder), contract, -1)[0]
    return _made_at_any_score(match.rules, contract)


def worths(
    match: MatchChances, side: int, bidder: int, contract: Contract, partner: int | None = None
) -> _Table:
    """Each outcome's worth to this side. A called partner not named is the last in turn."""
    sides = match.rules.sides
    called = -1 if partner is None else (partner - bidder) % sides
    by_side = _tables(match.rules, _seen_from(match, bidder), contract, called)[1]
    return by_side[(side - bidder) % sides]


@lru_cache(maxsize=256)
def _made_at_any_score(rules: Rules, contract: Contract) -> _Table:
    return _tables(rules, rules.standing(), contract, -1)[0]


@lru_cache(maxsize=8192)
def _chance_at_any_score(rules: Rules, contract: Contract, forecast: Prospects) -> float:
    return expected(_made_at_any_score(rules, contract), forecast)


@lru_cache(maxsize=32)
def _seen_from(match: MatchChances, bidder: int) -> Standing:
    """The standing with the bidder as side 0, less what makes no difference under these rules."""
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
