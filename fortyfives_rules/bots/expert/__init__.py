"""The `expert` bot: it tries each choice on many deals that fit all it has seen."""

from ...engine.actions import Action
from ...engine.view import View, may_rob
from ...errors import BotError
from ..advice import Advice, advice
from ..random_bot import choices, luck
from ..standard import Standard
from .bidding import call
from .keeping import discard, name_trump
from .playing import play, rob

SAMPLES = 400
_SEARCHES = {"bid": call, "trump": name_trump, "discard": discard, "play": play}


class Expert:
    """`samples` is how many deals each choice is tried on. No clock is read."""

    def __init__(self, seed: int = 0, samples: int = SAMPLES) -> None:
        if samples < 1:
            raise BotError("the expert needs at least one sample")
        self.seed = seed
        self.samples = samples

    def choose(self, view: View) -> Action:
        search = rob if view.trump and may_rob(view) else _SEARCHES.get(view.phase)
        # There is nothing to search in the packets, nor in taking a joker before trump is known.
        if search is None or len(choices(view)) == 1:
            return Standard().choose(view)
        return search(view, self.samples, luck(self.seed, view))

    def advise(self, view: View) -> Advice:
        return advice(view, self.choose(view))
