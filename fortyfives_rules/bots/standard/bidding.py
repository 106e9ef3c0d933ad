"""Bidding, holding and passing: whichever leaves the side best placed in the match."""

from ...cards import SUITS
from ...engine.actions import Action, Bid, Hold, Pass
from ...engine.view import View
from ...rules.bidding import Contract
from ...rules.ruleset import Rules
from ...terms import TRICKS
from ..hand_strength import Prospects, outcomes, prospects, strength
from ..match_chances import hand_points, stakes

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
            if Pass() not in legal or chance_of_making(rules, contract, hope) >= LONG_SHOT:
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


def chance_of_making(rules: Rules, contract: Contract, hope: Prospects) -> float:
    def makes(tricks: int, best: bool) -> bool:
        if contract.needs is None:
            return tricks == TRICKS
        return tricks * rules.scoring.trick + best * rules.scoring.bonus >= contract.needs

    return sum(chance for tricks, best, chance in outcomes(hope) if makes(tricks, best))


def _playing(view: View, bidder: int, contract: Contract, hope: Prospects) -> float:
    """The worth to this seat's side of that side playing the contract."""
    sides = view.rules.sides
    # The defenders' tricks are shared out in turn.
    others = [(bidder + 1 + each % (sides - 1)) % sides for each in range(TRICKS)]
    total = 0.0
    for tricks, best, chance in outcomes(hope):
        winners = [bidder] * tricks + others[: TRICKS - tricks]
        best_side = bidder if best else others[0]
        total += chance * stakes(view).worth(winners, best_side, bidder, contract)[view.side]
    return total


def _passing(view: View) -> float:
    rules = view.rules
    assert rules.bidding is not None
    if view.bidder is not None and view.contract is not None:
        side = view.bidder % rules.sides
        return _playing(view, side, view.contract, _usual(view, side, view.contract))
    # Nobody has bid. Someone yet to speak probably will, most likely the next or the dealer.
    lowest = rules.bidding.contracts[0]
    sides = dict.fromkeys([(view.seat + 1) % rules.sides, view.dealer % rules.sides])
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
