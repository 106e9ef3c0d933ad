"""Bidding, holding and passing: whichever leaves the side best placed in the match."""

from functools import lru_cache
from math import inf

from ...engine.actions import Action, Bid, Hold, Look, Pass
from ...engine.events import Called
from ...engine.view import View
from ...rules.bidding import Contract
from ...rules.ruleset import Rules
from ...terms import HAND_SIZE, TRICKS
from ..hand_strength import (
    CALL_ANSWERED,
    Prospects,
    mean_strength,
    prospects,
    usual_prospects,
)
from ..match_chances import hand_points, match_chances
from ..sound_bids import partner_has_the_bid, reluctance
from .endings import Figure, chance_at_any_score, chance_of_making, expected, made, worths

AVERAGE_HAND = 0.85  # Its strength when someone else names trump.
UNSEEN_HAND = 1.45  # Its strength in its best suit.
DESPERATE = 0.25  # With less chance of the match than this, a blind bid is worth weighing.
LOOKING = 0.01  # What it is worth to bid or pass with one's cards in sight.
OUTBIDS = 0.8  # A rival takes a bid away this often, times the share of the points it leaves spare.
HELP = 0.7  # What a seat's own strength adds to the log-odds of a partner's trick.
USUAL_BID = 1.6  # The strength of a hand that bids.
LIKELY = 0.6  # The chance of making it at which a `plain_call` bids.
# What a seat's first call shows of a bidder's prospects, by whether it is a partner and passed.
SHOWS = {(True, True): -10, (True, False): 3, (False, True): 8, (False, False): -5}


def contract_of(view: View, action: Action) -> Contract | None:
    """The contract that a call takes on."""
    assert view.rules.bidding is not None
    if type(action) is Bid:
        return view.rules.bidding.contract(action.bid)
    return view.contract if type(action) is Hold else None


class Bidder:
    """The auction, as the seat to speak sees it. A worth is to that seat's side."""

    def __init__(self, view: View, figure: Figure = "worths") -> None:
        assert view.rules.bidding is not None
        self._view, self._rules, self._bidding = view, view.rules, view.rules.bidding
        self._side, self._match, self._figure = view.side, match_chances(view), figure
        # Whatever trump turns out to be, this seat's own cards help a partner and hinder a rival.
        self._help = (
            HELP * (mean_strength(view.rules, view.hand) - AVERAGE_HAND) if view.hand else 0.0
        )
        # A kiddie in sight helps whoever has the bid, by as much as it is better than most.
        usual = AVERAGE_HAND * len(view.kiddie) / HAND_SIZE
        self._kiddie = mean_strength(view.rules, view.kiddie) - usual if view.kiddie else 0.0
        self._forecasts: dict[bool, Prospects] = {}  # By whether there is a draw.

    def best_call(self, least_chance: float) -> Action:
        """The call worth most. Unless it is stuck, it makes no bid with less chance than this."""
        view, legal = self._view, self._view.legal_actions()
        if type(legal[0]) is Look:
            return self._blind()
        best, most, may_pass = legal[0], -inf, type(legal[0]) is Pass
        for action in legal:
            if (contract := contract_of(view, action)) is None:
                continue
            if (chance := self.making(contract)) < least_chance and may_pass:
                continue
            if (worth := self.bidding(contract) - reluctance(self._rules, chance)) > most:
                best, most = action, worth
        if may_pass and (most == -inf or self.passing() >= most):
            return legal[0]
        return best

    def making(self, contract: Contract) -> float:
        """The chance of making it, if this seat has the bid."""
        return chance_of_making(self._match, self._side, contract, self._forecast(contract))

    def _forecast(self, contract: Contract) -> Prospects:
        if (forecast := self._forecasts.get(contract.draw)) is None:
            view = self._view
            by_the_cards = prospects(self._rules, view.hand + view.kiddie, contract)
            forecast = self._forecasts[contract.draw] = _after_calls(by_the_cards, _shown(view))
        return forecast

    def bidding(self, contract: Contract) -> float:
        """Where nobody speaks twice, a low bid is cheap for a rival to take away."""
        view, table = self._view, self._rules.table
        worth = self._playing(self._side, contract, self._forecast(contract))
        if self._bidding.rounds != "once" or view.seat == view.dealer:
            return worth
        contracts, place = self._bidding.contracts, contract.place + 1
        higher = contracts[place] if place < len(contracts) else None
        for seat in table.from_left_of[view.seat][: (view.dealer - view.seat) % table.players]:
            holds = seat == view.dealer and self._bidding.dealer_hold != "no"
            side, theirs = view.teams.side(seat), contract if holds else higher
            if side == self._side or theirs is None or theirs.blind:
                continue
            if (share := _share(self._rules, theirs)) < 1:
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
        return self._playing(bidder, contract, _usual(self._rules, contract, round(effect * 20)))

    def _playing(self, bidder: int, contract: Contract, forecast: Prospects) -> float:
        match, side, sides = self._match, self._side, self._rules.sides
        if self._rules.partner is None or bidder == side:
            return expected(worths(match, side, bidder, contract, None, self._figure), forecast)
        another = next(each for each in range(sides) if each not in (bidder, side))
        with_us, without = (
            expected(worths(match, side, bidder, contract, partner, self._figure), forecast)
            for partner in (side, another)
        )
        return without + CALL_ANSWERED / (sides - 1) * (with_us - without)


def plain_call(view: View) -> Action:
    """The cheapest bid if it is likely to be made, whatever the score; but not over a partner."""
    first, *others = view.legal_actions()
    if type(first) is not Pass or partner_has_the_bid(view):
        return first
    if (contract := contract_of(view, others[0])) is None:
        return first
    forecast = prospects(view.rules, view.hand + view.kiddie, contract)
    return others[0] if chance_at_any_score(view.rules, contract, forecast) >= LIKELY else first


def _share(rules: Rules, contract: Contract) -> float:
    needs, points = contract.needs, hand_points(rules)
    return needs / points if needs and needs < points else 1


def _shown(view: View) -> int:
    passed: dict[int, bool] = {}
    for event in view.events:
        if type(event) is Called and event.seat != view.seat:
            passed.setdefault(event.seat, type(event.call) is Pass)
    shown = 0
    for seat, has_passed in passed.items():
        shown += SHOWS[view.teams.together(seat, view.seat), has_passed]
    return shown


@lru_cache(maxsize=16384)
def _after_calls(forecast: Prospects, shown: int) -> Prospects:
    """The calls tell more of who has the best trump than of the tricks."""
    return forecast.shifted(0.03 + 0.004 * shown, 0.025 * shown)


@lru_cache(maxsize=1024)
def _usual(rules: Rules, contract: Contract, twentieths: int) -> Prospects:
    """For an unseen hand that bids this, shifted by some log-odds."""
    by_the_bid = 0.28 + 0.65 * _share(rules, contract)
    share = (by_the_bid + usual_prospects(rules, USUAL_BID, contract).tricks / TRICKS) / 2
    usual = Prospects(TRICKS * share, min(share + 0.1, 0.97))
    return usual.shifted(twentieths / 20, twentieths / 20)
