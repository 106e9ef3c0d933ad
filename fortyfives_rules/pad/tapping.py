"""Keeping the pad by taps: the question in hand, and the way back from it. It draws nothing."""

from functools import partial

from ..errors import FortyFivesError, UnreadableError
from ..rules.possible_hands import Reported
from . import remarks
from .hand_steps import HandSteps
from .keeper import Keeper, Waiting
from .sheet import Dealer, Entry, Mark, Row
from .steps import Choice, Step


class Tapping:
    """A refused tap raises, and changes nothing."""

    def __init__(self, keeper: Keeper) -> None:
        self.keeper, self._pad = keeper, keeper.pad
        self._taken: list[tuple[str, Step]] = []
        self._opening: Step | None = None

    @property
    def trail(self) -> list[str]:
        """The taps since anything was written down."""
        return [key for key, _ in self._taken]

    @property
    def step(self) -> Step:
        if self._taken:
            return self._taken[-1][1]
        self._opening = self._opening or self._opening_step()
        return self._opening

    def tools(self) -> list[Choice]:
        """What may be tapped instead of an answer."""
        if self._taken:
            return [Choice("back", "Back", self._back)]
        undo = [Choice("undo", "Undo", self._sure_of_undo)] * self.keeper.can_undo
        return [*undo, Choice("more", "More", self._more)]

    def tap(self, key: str) -> None:
        offered = (*self.tools(), *self.step.choices, *self.step.unusual)
        if (choice := next((each for each in offered if each.key == key), None)) is None:
            raise UnreadableError("that is not one of the choices here")
        sheet, step = self.keeper.sheet, choice.then()
        if self.keeper.sheet is not sheet:
            self._taken, self._opening = [], None
        elif step and key == "recount":
            # The same question in other words, so Back still leads to the one before.
            self._recounted(step)
        elif step:
            self._taken.append((key, step))

    def on(self, keeper: Keeper) -> "Tapping | None":
        """The same taps on a corrected pad, if they lead to the same question about a new hand."""
        is_same_hand = len(keeper.sheet.entries) == len(self.keeper.sheet.entries)
        if not is_same_hand or self.trail[:1] in (["undo"], ["more"]):
            return None
        # On a spare keeper first, since a tap that now ends the hand would write it down.
        for each in (Keeper(keeper.pad, keeper.sheet), keeper):
            again, sheet = Tapping(each), each.sheet
            try:
                for key in self.trail:
                    again.tap(key)
            except FortyFivesError:
                return None
            if each.sheet is not sheet or again.step.question != self.step.question:
                return None
        return again

    def _recounted(self, step: Step) -> None:
        if self._taken:
            self._taken[-1] = self._taken[-1][0], step
        else:
            self._opening = step

    def _back(self) -> None:
        self._taken.pop()

    def _opening_step(self) -> Step:
        sheet = self.keeper.sheet
        if sheet.winner is not None:
            label = "Next match" if sheet.series_winner is None else "Another match"
            again = Choice("again", label, partial(self._add, Mark.NEXT_MATCH))
            won = "match" if sheet.series_winner is None or sum(sheet.wins) == 1 else "series"
            return Step("won", f"{self._pad.names.side(sheet.winner)} won the {won}", [again])
        step = HandSteps(self._pad, sheet.standing, self._add).first()
        if not sheet.may_throw_in:
            return step
        passed = Choice("passed", "Nobody", partial(self._add, Mark.REDEAL), Mark.REDEAL.value)
        return step._replace(choices=[*step.choices, passed])

    def _sure_of_undo(self) -> Step:
        now, then = self.keeper.sheet, self.keeper.undone()
        is_correction = len(then.entries) == len(now.entries)
        last = "The correction" if is_correction else self._pad.write(now.entries[-1])
        note = f"Back to {remarks.scores(then, self._pad.names)}"
        yes = Choice("yes", "Yes, take it back", self.keeper.undo, note)
        return Step("sure", "Take this back?", [yes], last)

    def _more(self) -> Step:
        sheet, choices = self.keeper.sheet, []
        if rows := sheet.this_match():
            choices.append(Choice("correct", "Correct a hand", self._which_hand))
            last = rows[-1]
            steps = self._correcting(last, len(rows))
            for penalty in steps.penalties(last.said, steps.done):
                choices.append(penalty._replace(note="on the last hand"))
        if sheet.series_winner is None:
            choices.append(Choice("dealer", "Change the dealer", self._who_deals))
        if sheet.winner is None:
            choices.append(Choice("again", "Begin another match", self._sure_of_again))
        return Step("more", "What would you like to do?", choices)

    def _which_hand(self) -> Step:
        choices = [
            Choice(str(n), f"Hand {n}", self._correcting(row, n).first, self._pad.write(row.said))
            for n, row in enumerate(self.keeper.sheet.this_match(), start=1)
        ]
        return Step("correct", "Which hand was wrong?", choices[::-1])

    def _correcting(self, row: Row, number: int) -> HandSteps:
        rewrite = partial(self._rewrite, row)
        return HandSteps(self._pad, row.before, rewrite, f"Correcting hand {number}")

    def _who_deals(self) -> Step:
        choices = [
            Choice(str(seat), name, partial(self._add, Dealer(seat)))
            for seat, name in enumerate(self._pad.names.given)
        ]
        return Step("dealer", "Whose deal is it?", choices)

    def _sure_of_again(self) -> Step:
        again = partial(self._add, Mark.NEXT_MATCH)
        yes = Choice("yes", "Yes, begin another", again, "The scores go back to 0")
        return Step("sure", "Leave this match unfinished?", [yes])

    def _add(self, entry: Entry) -> Step | None:
        self.keeper.add(entry)
        return self._any_question()

    def _rewrite(self, row: Row, said: Reported) -> Step | None:
        self.keeper.rewrite(row, said)
        return self._any_question()

    def _carry_on(self, waiting: Waiting, said: Reported) -> Step | None:
        self.keeper.carry_on(waiting, said)
        return self._any_question()

    def _any_question(self) -> Step | None:
        """A correction may leave a later hand in doubt."""
        if (waiting := self.keeper.waiting) is None:
            return None
        self.keeper.undo()  # The step holds it from here, so that Back needs no tidying.
        said, standing = waiting.entries[0], waiting.sheet.standing
        assert isinstance(said, Reported)
        heading = f"Now about hand {standing.hand_number}"
        return HandSteps(self._pad, standing, partial(self._carry_on, waiting), heading).after(said)
