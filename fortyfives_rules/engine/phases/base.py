"""What every phase offers the game."""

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
    deal: Deal
    turn: int
    legal: Sequence[Action]

    @abstractmethod
    def apply(self, action: Action) -> "Phase | None":
        """Make the move and return the phase now in force, or None if the deal is over.

        A refusal is raised before anything changes.
        """

    def out_of_place(self, action: Action) -> IllegalMoveError:
        return IllegalMoveError(f"{quoted(action)} is not a move now: it is time to {self.task}")

    def check_held(self, card: Card) -> None:
        if card not in self.deal.hands[self.turn]:
            raise IllegalMoveError(f"you do not hold the {in_words(card)}")
