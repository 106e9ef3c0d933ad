from typing import NamedTuple

from ...bots.evaluation import Valued, first_look, second_look
from ...engine.actions import Action, Bid
from ...engine.view import View

MATTERS = 0.02  # Of the match.
# Where a match is nearly decided, less matters: this share of the hope left, or of the risk.
MATTERS_OF_WHAT_IS_LEFT, NEVER_MATTERS = 0.2, 0.002
CLEAR = 3  # Standard errors.
LOOKED_AT_AGAIN = 6  # The leading moves, besides the one made.


class Decision(NamedTuple):
    view: View
    move: Action
    alternatives: list[Valued]  # Best first, the move made among them.

    @property
    def best(self) -> Valued:
        return self.alternatives[0]

    @property
    def played(self) -> Valued:
        return next(each for each in self.alternatives if each.action == self.move)

    @property
    def loss(self) -> float:
        return self.best.chance - self.played.chance

    @property
    def loss_that_matters(self) -> float:
        left = min(self.best.chance, 1 - self.played.chance)
        return max(min(MATTERS, MATTERS_OF_WHAT_IS_LEFT * left), NEVER_MATTERS)

    @property
    def mistake(self) -> bool:
        return self.loss >= max(self.loss_that_matters, CLEAR * self.best.noise(self.played))


def is_a_choice(view: View) -> bool:
    """How the dealer splits the packets changes no odds."""
    return view.phase != "deal" and len(view.legal_actions()) > 1


def judge(view: View, move: Action) -> Decision:
    if type(move) is Bid and view.rules.bidding:
        move = Bid(view.rules.bidding.contract(move.bid))  # It may have been typed any way.
    decision = Decision(view, move, first_look(view, [move]))
    if decision.loss < decision.loss_that_matters / 2:
        return decision
    leading = [each.action for each in decision.alternatives[:LOOKED_AT_AGAIN]]
    return Decision(view, move, second_look(view, [*leading, move]))
