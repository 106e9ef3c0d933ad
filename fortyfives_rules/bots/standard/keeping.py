"""Which cards to keep, at the draw and when robbing."""

from ...cards import Card
from ...engine.actions import Announce, Discard, Rob
from ...engine.view import View
from ...rules.bidding import Contract
from ...terms import HAND_SIZE
from ..hand_strength import best_first, best_suit, worth_keeping
from ..memory import Memory


def fewest_kept(view: View, seat: int, bidder: int, contract: Contract) -> int:
    assert view.rules.draw is not None
    return view.rules.draw.keep(seat, bidder, contract, view.standing).fewest


def discard(view: View) -> Discard:
    assert view.trump and view.contract and view.bidder is not None
    order = view.rules.following(view.trump).order
    fewest = fewest_kept(view, view.seat, view.bidder, view.contract)
    # A defender seldom has the lead, to cash a card that is no trump.
    is_defending = view.called is None and not view.teams.together(view.seat, view.bidder)
    good = (order.trump_set if is_defending else worth_keeping(order)).intersection(view.hand)
    ranked = best_first(order, view.hand)
    if view.called and view.called in ranked:
        good, ranked = good | {view.called}, sorted(ranked, key=lambda it: it is not view.called)
    return Discard(ranked[min(max(len(good), fewest), HAND_SIZE) :])


def rob(view: View) -> Rob | Announce:
    """The turned card is a trump, and it costs only the worst card held."""
    # A turned joker is taken before trump is known.
    order = view.rules.following(view.trump or best_suit(view.rules, view.hand)).order
    worst = best_first(order, view.hand)[-1]
    if Announce() in view.legal_actions() and view.turned and order.winner((view.turned, worst)):
        return Announce()
    return Rob(worst)


def cards_to_call(view: View) -> list[Card]:
    """The best trumps that another player may hold, best first."""
    assert view.trump is not None
    order, unseen = view.rules.following(view.trump).order, Memory(view).unseen
    return best_first(order, [*unseen])
