"""Bidding, holding and passing: whichever leaves the side best placed in the match."""

from collections.abc import Iterator
from itertools import cycle, islice

from ...cards import SUITS
from ...engine.actions import Action, Bid, Hold, Look, Pass
from ...engine.view import View
from ...rules.bidding import Contract
from ...rules.played_hand import PlayedHand
from ...rules.ruleset import Rules
from ...terms import TRICKS
from ..hand_strength import CALL_ANSWERED, Prospects, outcomes, prospects, strength, usual_prospects
from ..match_chances import MatchChances, hand_points, match_chances

LONG_SHOT = 0.25  # No score justifies a bid with less chance than this.
AVERAGE_HAND = 0.85  # Its strength when someone else names trump.
UNSEEN_HAND = 1.45  # Its strength in its best suit.
DESPERATE = 0.25  # With less chance of the match than this, a blind bid is worth weighing.
LOOKING = 0.01  # What it is worth to bid or pass with one's cards in sight.


def call(view: View) -> Action:
    rules, legal = view.rules, view.legal_actions()
    if Look() in legal:
        return _blind(view)
    values: dict[Action, float] = {}
    if Pass() in legal:
        values[Pass()] = 0.0
    for action in legal:
        if contract := contract_of(view, action):
            hope = prospects(rules, view.hand, contract)
            chance = chance_of_making(match_chances(view), view.side, contract, hope)
            if Pass() not in legal or chance >= LONG_SHOT:
                values[action] = _playing(view, view.side, contract, hope)
    if Pass() in legal and len(values) > 1:
        values[Pass()] = _passing(view)
    return max(values, key=values.__getitem__)


def _blind(view: View) -> Action:
    """Look, unless the match is all but lost and only a blind bid's points could save it."""
    match, passing = match_chances(view), _passing(view)
    values: dict[Action, float] = {Look(): passing + LOOKING}
    for action in view.legal_actions() if passing < DESPERATE else ():
        if contract := contract_of(view, action):
            hope = usual_prospects(view.rules, UNSEEN_HAND, contract)
            endings = _endings(view.rules, view.side, contract, hope)
            results = [(match.result(hand), chance) for hand, chance in endings]
            # Being set may put off losing, but that is no reason to bid.
            values[action] = sum(
                chance * (worths[view.side] if made else min(worths[view.side], passing))
                for (worths, made), chance in results
            )
    return max(values, key=values.__getitem__)


def contract_of(view: View, action: Action) -> Contract | None:
    """The contract that a call takes on."""
    assert view.rules.bidding is not None
    if type(action) is Bid:
        return view.rules.bidding.contract(action.bid)
    return view.contract if type(action) is Hold else None


def _endings(
    rules: Rules, bidder: int, contract: Contract, hope: Prospects, partner: int | None = None
) -> Iterator[tuple[PlayedHand, float]]:
    """Each way that the bidding side may finish, and its chance."""
    defenders = [(bidder + step) % rules.sides for step in range(1, rules.sides)]
    if rules.partner:
        partner = defenders[-1] if partner is None else partner
        defenders.remove(partner)
    # Tricks are shared out in turn among the defenders, and two to one with a called partner.
    theirs = tuple(islice(cycle(defenders), TRICKS))
    ours = tuple(islice(cycle([bidder] if partner is None else [bidder, partner, bidder]), TRICKS))
    for tricks, best, chance in outcomes(hope):
        winners, best_side = (
            ours[:tricks] + theirs[: TRICKS - tricks],
            bidder if best else theirs[0],
        )
        yield PlayedHand(winners, best_side, bidder, contract, partner=partner), chance


def chance_of_making(
    match: MatchChances, bidder: int, contract: Contract, hope: Prospects
) -> float:
    endings = _endings(match.rules, bidder, contract, hope)
    return sum(chance for hand, chance in endings if match.result(hand).made)


def _playing(view: View, bidder: int, contract: Contract, hope: Prospects) -> float:
    """The worth to this seat's side of that side playing the contract."""
    rules, match = view.rules, match_chances(view)

    def worth(partner: int | None) -> float:
        endings = _endings(rules, bidder, contract, hope, partner)
        return sum(chance * match.result(hand).worths[view.side] for hand, chance in endings)

    if rules.partner is None or bidder == view.side:
        return worth(None)
    another = next(side for side in range(rules.sides) if side not in (bidder, view.side))
    called = CALL_ANSWERED / (rules.sides - 1)
    return called * worth(view.side) + (1 - called) * worth(another)


def _passing(view: View) -> float:
    rules = view.rules
    assert rules.bidding is not None
    if view.bidder is not None and view.contract is not None:
        side = view.teams.side(view.bidder)
        return _playing(view, side, view.contract, _usual(view, side, view.contract))
    # Nobody has bid. Someone yet to speak probably will, most likely the next or the dealer.
    lowest = next(each for each in rules.bidding.contracts if not each.blind)
    sides = dict.fromkeys(map(view.teams.side, (rules.table.left_of[view.seat], view.dealer)))
    worths = [_playing(view, side, lowest, _usual(view, side, lowest)) for side in sides]
    return sum(worths) / len(worths)


def _usual(view: View, side: int, contract: Contract) -> Prospects:
    """The prospects of an unseen hand that bids this much."""
    rules, points = view.rules, hand_points(view.rules)
    share = 0.28 + 0.65 * min((contract.needs or points) / points, 1)
    # Whatever trump turns out to be, this seat's own cards help a partner and hinder a rival.
    mine = sum(strength(rules.following(suit).order, view.hand) for suit in SUITS) / len(SUITS)
    effect = 0.6 * (mine - AVERAGE_HAND if view.hand else 0) * (1 if side == view.side else -1)
    return Prospects(TRICKS * share, share + 0.05).shifted(effect)
