from textwrap import fill

from ...engine.events import HandScored
from ...engine.view import View
from ...english.moves import DecisionWording, open_decisions
from ...lessons.course import before_deciding
from ...lessons.first_hand import TUTOR
from ...table.move_prompt import MovePrompt, move_prompt
from ...table.room import Room
from .display import Display
from .menus import Question
from .turn_loop import QuitError, TurnLoop


class GuidedHand(TurnLoop):
    """One hand at the real table, with each step explained and a move offered for Enter."""

    def __init__(self, room: Room, display: Display) -> None:
        super().__init__(room, display)
        self.goes_on = False  # Whether the learner wants the rest of the lesson.
        self._explained: set[DecisionWording] = set()

    def _prompt(self, view: View) -> MovePrompt:
        for decision in open_decisions(view):
            if decision not in self._explained:
                self._explained.add(decision)
                self._explain(before_deciding(view.rules, decision))
        return move_prompt(view, self.room.seats.names, self.display.style, TUTOR.advise(view))

    def _explain(self, paragraphs: list[str]) -> None:
        text = "\n\n".join(fill(each, self.display.width()) for each in paragraphs)
        self.display.page(["", *text.splitlines()], then="go on")

    def _converse(self, asked: Question, view: View | None, answer: str | None = None) -> str:
        reply = super()._converse(asked, view, answer)
        if reply.lower() == "skip":
            self.goes_on = True
            raise QuitError
        return reply

    def _show(self) -> None:
        self._tell_news()
        while happening := self.display.viewer.next():
            self.display.show(happening)
            if type(happening.event) is HandScored:
                return

    def _is_over(self) -> bool:
        return self.room.game.hands_played > 0 or self.room.game.outcome is not None

    def _at_the_end(self) -> None:
        self._converse(Question("That was a whole hand. Press Enter to go on."), None)
        self.goes_on = True

    def _farewell(self) -> None:
        """The lesson has its own."""
