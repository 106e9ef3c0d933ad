"""Bidding, holding and passing: whichever leaves the side best placed in the match."""

from collections.abc import Iterator

from ...cards import SUITS
from ...engine.actions import Action, Bid, Hold, Pass
from ...engine.view import View
from ...rules.bidding import Contract
from ...rules.played_hand import PlayedHand
from ...terms import TRICKS
from ..hand_strength import Prospects, outcomes, prospects, strength
from ..match_chances import MatchChances, hand_points, match_chances

LONG_SHOT = 0.25  # No score justifies a bid with less chance than this.
AVERAGE_HAND = 0.85  # Its strength when someone else names trump.


def call(view: View) -> Action:
    rules, legal = view.rules, view.legal_actions()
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


def contract_of(view: View, action: Action) -> Contract | None:
    """The contract that a call takes on."""
    assert view.rules.bidding is not None
    if type(action) is Bid:
        return view.rules.bidding.contract(action.bid)
    return view.contract if type(action) is Hold else None


def _endings(
    sides: int, bidder: int, contract: Contract, hope: Prospects
) -> Iterator[tuple[PlayedHand, float]]:
    """Each way that the bidding side may finish, and its chance."""
    # The defenders' tricks are shared out in turn.
    others = tuple((bidder + 1 + each % (sides - 1)) % sides for each in range(TRICKS))
    for tricks, best, chance in outcomes(hope):
        winners = (bidder,) * tricks + others[: TRICKS - tricks]
        yield PlayedHand(winners, bidder if best else others[0], bidder, contract), chance


def chance_of_making(
    match: MatchChances, bidder: int, contract: Contract, hope: Prospects
) -> float:
    endings = _endings(match.rules.sides, bidder, contract, hope)
    return sum(chance for hand, chance in endings if match.result(hand).made)


def _playing(view: View, bidder: int, contract: Contract, hope: Prospects) -> float:
    """The worth to this seat's side of that side playing the contract."""
    match, endings = match_chances(view), _endings(view.rules.sides, bidder, contract, hope)
    return sum(chance * match.result(hand).worths[view.side] for hand, chance in endings)


def _passing(view: View) -> float:
    rules = view.rules
    assert rules.bidding is not None
    if view.bidder is not None and view.contract is not None:
        side = view.teams.side(view.bidder)
        return _playing(view, side, view.contract, _usual(view, side, view.contract))
    # Nobody has bid. Someone yet to speak probably will, most likely the next or the dealer.
    lowest = rules.bidding.contracts[0]
    sides = dict.fromkeys(map(view.teams.side, (rules.table.left_of[view.seat], view.dealer)))
    worths = [_playing(view, side, lowest, _usual(view, side, lowest)) for side in sides]
    return sum(worths) / len(worths)


def _usual(view: View, side: int, contract: Contract) -> Prospects:
    """The prospects of an unseen hand that bids this much."""
    rules, points = view.rules, hand_points(view.rules)
    share = 0.28 + 0.65 * min((contract.needs or points) / points, 1)
    # Whatever trump turns out to be, this seat's own cards help a partner and hinder a rival.
    mine = sum(strength(rules.following(suit).order, view.hand) for suit in SUITS) / len(SUITS)
    effect = 0.6 * (mine - AVERAGE_HAND) * (1 if side == view.side else -1)
    return Prospects(TRICKS * share, share + 0.05).shifted(effect)
