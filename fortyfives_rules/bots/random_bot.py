"""The `random` bot, and where every bot gets its choices and its random numbers."""

from collections.abc import Sequence

from ..engine.actions import Action
from ..engine.pack import seeded_number
from ..engine.view import View
from ..errors import BotError


def view_seed(seed: int, view: View) -> int:
    """A number fixed by the seed and the view.

    Bots keep no state, so one that is resumed, or asked again after an undo, plays the same.
    """
    cards = sorted(card.index for card in view.hand)
    return seeded_number(seed, view.hand_number, view.dealer, len(view.events), cards)


def choices(view: View) -> Sequence[Action]:
    if not (actions := view.legal_actions()):
        raise BotError(f"seat {view.seat} has no move to choose: it is not its turn")
    return actions


class RandomBot:
    """Any legal action, each as likely as another."""

    def __init__(self, seed: int = 0) -> None:
        self.seed = seed

    def choose(self, view: View) -> Action:
        actions = choices(view)
        return actions[view_seed(self.seed, view) % len(actions)]
