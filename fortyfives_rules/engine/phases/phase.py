from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import ClassVar

from ...cards import Card, in_words
from ...errors import IllegalMoveError
from ...words import quoted
from ..actions import Action
from ..deal import Deal
from ..view import PhaseName


class Phase(ABC):
    name: ClassVar[PhaseName]
    task: ClassVar[str]  # Completes "it is time to ...".
    legal: Sequence[Action]

    def __init__(self, deal: Deal, turn: int) -> None:
        self.deal, self.turn = deal, turn

    @abstractmethod
    def apply(self, action: Action) -> bool:
        """Make the move, and return whether that ends the phase. A refusal changes nothing."""

    def out_of_place(self, action: Action) -> IllegalMoveError:
        return IllegalMoveError(f"{quoted(action)} is not a move now: it is time to {self.task}")

    def check_held(self, card: Card) -> None:
        if card not in self.deal.hands[self.turn]:
            raise IllegalMoveError(f"you do not hold the {in_words(card)}")
