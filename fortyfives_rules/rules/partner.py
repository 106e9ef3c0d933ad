from collections.abc import Sequence

from ..cards import Card, in_words
from ..config.schema.settings import Settings
from .reason import Reason


class CalledPartner:
    def __init__(self, settings: Settings) -> None:
        self.play_by_trick = settings.partner.play_by_trick
        self.shares = settings.partner.scores == "with-bidder"

    def is_due(self, called: Card | None, hand: Sequence[Card], trick_number: int) -> bool:
        """Whether the called card is this hand's only legal card."""
        return trick_number == self.play_by_trick and called in hand

    def why_due(self, called: Card) -> Reason:
        text = (
            f"the {in_words(called)} was called, and must be played by trick {self.play_by_trick}"
        )
        return Reason(text, "partner.play_by_trick")
