"""Bidding, holding and passing: whichever leaves the side best placed in the match."""

from functools import lru_cache
from math import inf

from ...engine.actions import Action, Bid, Hold, Look, Pass
from ...engine.view import View
from ...rules.bidding import Contract
from ...terms import TRICKS
from ..hand_strength import CALL_ANSWERED, Prospects, mean_strength, prospects, usual_prospects
from ..match_chances import hand_points, match_chances
from .endings import chance_of_making, expected, made, worths

LONG_SHOT = 0.25  # No score justifies a bid with less chance than this.
AVERAGE_HAND = 0.85  # Its strength when someone else names trump.
UNSEEN_HAND = 1.45  # Its strength in its best suit.
DESPERATE = 0.25  # With less chance of the match than this, a blind bid is worth weighing.
LOOKING = 0.01  # What it is worth to bid or pass with one's cards in sight.
OUTBIDS = 0.7  # A rival takes a bid away this often, times the share of the points it leaves spare.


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
        self._help = 0.6 * (mean_strength(view.rules, view.hand) - AVERAGE_HAND) * bool(view.hand)

    def best_call(self, least_chance: float) -> Action:
        """It freely makes no bid with less chance than this."""
        legal = self._view.legal_actions()
        if type(legal[0]) is Look:
            return self._blind()
        view, may_pass = self._view, type(legal[0]) is Pass
        best, most = legal[0], -inf
        hopes: dict[bool, Prospects] = {}  # By whether there is a draw.
        for action in legal:
            if (contract := contract_of(view, action)) is None:
                continue
            if (hope := hopes.get(contract.draw)) is None:
                hope = hopes[contract.draw] = prospects(self._rules, view.hand, contract)
            if (
                may_pass
                and chance_of_making(self._match, self._side, contract, hope) < least_chance
            ):
                continue
            if (worth := self._bidding_it(contract, hope)) > most:
                best, most = action, worth
        if may_pass and (most == -inf or self.passing() >= most):
            return legal[0]
        return best

    def _bidding_it(self, contract: Contract, hope: Prospects) -> float:
        """Where nobody speaks twice, a low bid is cheap for a rival to take away."""
        view, table = self._view, self._rules.table
        worth = self._playing(self._side, contract, hope)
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
        effect = self._help if bidder == self._side else -self._help
        return self._playing(bidder, contract, _usual(self._share(contract), round(effect * 20)))

    def _playing(self, bidder: int, contract: Contract, hope: Prospects) -> float:
        match, side, sides = self._match, self._side, self._rules.sides
        if self._rules.partner is None or bidder == side:
            return expected(worths(match, side, bidder, contract), hope)
        another = next(each for each in range(sides) if each not in (bidder, side))
        with_us, without = (
            expected(worths(match, side, bidder, contract, partner), hope)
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
