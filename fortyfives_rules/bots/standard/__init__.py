"""The `standard` bot: a decent club player, who reckons the odds but does not search."""

from ...cards import Card
from ...engine.actions import PLAYS, Action, Call, NameTrump, Pass
from ...engine.view import View, may_rob, nameable, playable
from ..default_move import default_move, for_searching, is_all_usual
from ..hand_strength import best_suit
from ..options import OPTIONS, on_offer, without_options
from ..random_bot import choices
from ..sound_bids import LONG_SHOT, should_not_bid
from .bidding import Bidder
from .keeping import cards_to_call, discard, rob
from .playing import best_card, jink


class Standard:
    def __init__(self, seed: int = 0) -> None:
        self.seed = seed  # Every level takes one, though this one does nothing at random.

    def choose(self, view: View) -> Action:
        actions = choices(view)
        if len(actions) == 1:
            return actions[0]
        if not is_all_usual(view):
            if usual := default_move(view):
                return usual
            if offered := on_offer(view):
                wanted = next((it for it in offered if OPTIONS[type(it)].is_wanted(view)), None)
                return wanted or self.choose(without_options(for_searching(view)))
        match view.phase:
            case "play" if not may_rob(view):
                return PLAYS[best_card(view, self._cards(view))]
            case "bid":
                return Pass() if should_not_bid(view) else self._call(view)
            case "trump":
                return NameTrump(best_suit(view.rules, view.hand + view.kiddie, nameable(view)))
            case "discard":
                return discard(view)
            case "call":
                return Call(cards_to_call(view)[0])
            case "jink":
                return jink(view)
            case _:  # Robbing is all that is left to weigh.
                return rob(view)

    def _call(self, view: View) -> Action:
        return Bidder(view).best_call(LONG_SHOT)

    def _cards(self, view: View) -> list[Card]:
        """Those that it will think of playing."""
        return playable(view)
