"""The `steady` bot: `standard`'s play, with bids that a partner can read."""

from ..cards import Card
from ..engine.actions import Action
from ..engine.view import View, following, playable, player_at
from .sound_bids import LONG_SHOT, partner_has_the_bid
from .standard import Standard
from .standard.bidding import Bidder

SOUND = 0.76  # The chance of making it that a club player wants before bidding.
OVER_PARTNER = 0.9
LAST_CHANCE = 0.1  # With less chance of the match than this on passing, anyone gambles.


class Steady(Standard):
    def _call(self, view: View) -> Action:
        bidder = Bidder(view)
        if view.bidder is None:
            return bidder.best_call(SOUND)
        if partner_has_the_bid(view):
            return bidder.best_call(OVER_PARTNER)
        return bidder.best_call(LONG_SHOT if bidder.passing() < LAST_CHANCE else SOUND)

    def _cards(self, view: View) -> list[Card]:
        """It does not trump a fellow defender who already has the bidder beaten."""
        cards, bidder, together = playable(view), view.bidder, view.teams.together
        played = [player_at(view, place) for place in range(len(view.trick))]
        if bidder not in played or bidder is None or view.called or together(bidder, view.seat):
            return cards
        order = following(view).order
        ahead = played[order.winner(view.trick)]
        bidding_to_come = any(
            together(seat, bidder) and seat not in played for seat in range(view.rules.players)
        )
        if together(ahead, bidder) or together(ahead, view.seat) or bidding_to_come:
            return cards
        takes = [card for card in cards if order.winner((*view.trick, card)) == len(played)]
        return [card for card in cards if not (card in takes and order.is_trump(card))] or cards
