"""The `expert` bot: it tries each choice on many deals that fit all it has seen."""

from collections.abc import Callable
from typing import assert_never

from ...engine.actions import Action
from ...engine.view import View, may_rob
from ...errors import BotError
from ..advice import Advice, advice
from ..random_bot import choices, luck
from ..standard import Standard
from .bidding import call
from .keeping import call_a_partner, discard, name_trump
from .measures import Effort, worth
from .playing import jink, play, rob

SAMPLES = 400


def _search(view: View) -> Callable[[View, Effort], Action] | None:
    match view.phase:
        case "deal" | "over":
            return None
        case "bid":
            # Unseen cards give nothing to search, and playouts flatter a bidder who calls a card.
            return call if view.hand and not view.rules.partner else None
        case "call":
            return call_a_partner
        case "jink":
            return jink
        case "trump":
            return name_trump
        case "discard":
            return discard
        case "rob":
            return rob if view.trump else None  # A joker is taken before trump is known.
        case "play":
            return rob if may_rob(view) else play
        case _:
            assert_never(view.phase)


class Expert:
    """`samples` is how many deals each choice is tried on. No clock is read."""

    def __init__(self, seed: int = 0, samples: int = SAMPLES) -> None:
        if samples < 1:
            raise BotError("the expert needs at least one sample")
        self.seed = seed
        self.samples = samples

    def choose(self, view: View) -> Action:
        search = _search(view) if len(choices(view)) > 1 else None
        if search is None:
            return Standard().choose(view)
        return search(view, Effort(self.samples, luck(self.seed, view), worth))

    def advise(self, view: View) -> Advice:
        return advice(view, self.choose(view))
