"""The draft so far and the answers that made it. No answer is changed without asking."""

from collections.abc import Iterable

from ..config.reading.source import KeyPath
from ..editor import head_counts, review, snags
from ..editor.draft import PLAYERS, Changes, Draft
from ..editor.questions import AS_IT_IS, Question, chosen
from ..errors import RulesetError
from ..words import listed
from . import output
from .asking import ask, choose, confirm, tell, tell_each

_TEAMS = ("table", "teams")


class AnswerSheet:
    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.answers: dict[KeyPath, str] = {}
        self._short_stocks: set[int] = set()  # The counts at which the player will shuffle.

    def put(self, question: Question, *, insist: bool = True) -> bool:
        """Whether an answer was taken. With `insist`, it is asked until one is."""
        while True:
            answer, changes = ask(
                question.text,
                question.offered,
                lambda answer: (answer, question.changes(answer)),
                question.choices,
            )
            if question.choices and answer != AS_IT_IS:
                answer = question.choices[chosen(answer, question.choices)]
            taken = self.take(changes, [question.path], f"{question.text} You said: {answer}")
            if taken or not insist:
                return taken

    def seat(self, offered: Iterable[int] = ()) -> None:
        while True:
            usual = listed(offered or self.draft.counts, "or")
            text = "How many may turn up to play (such as 4, or 5 or 6, or 4-6)?"
            counts = ask(text, usual, head_counts.read_counts)
            teams = {count: self._teams(count) for count in counts}
            answer = f"{listed(counts, 'or')} play, and who partners whom."
            if self.take(head_counts.seating(self.draft, teams), [PLAYERS, _TEAMS], answer):
                return
            output.say()

    def _teams(self, count: int) -> head_counts.Teams:
        ways = head_counts.ways_to_sit(self.draft, count)
        values, usual = [*ways.values()], head_counts.usual_teams(self.draft, count)
        output.say()
        if len(ways) == 1:
            tell(f"With {count} there can be no partners in this game, so each plays alone.")
            return values[0]
        text = f"With {count}, who partners whom?"
        if usual not in values:
            text = f"{count} players cannot make {usual} equal teams. {text}"
        return values[choose(text, [*ways], values.index(usual) if usual in values else 0)]

    def take(self, changes: Changes, settles: Iterable[KeyPath], answer: str) -> bool:
        """False if the changes cannot be played, or the player thinks better of them."""
        after = self._playable(changes) if changes else self.draft
        if after is None or not self._agreed(after):
            return False
        undone = snags.undone(self.draft, after, self.answers)
        self.answers = {path: it for path, it in self.answers.items() if it not in undone}
        self.answers |= dict.fromkeys(settles, answer)
        self.draft = after
        return True

    def _playable(self, changes: Changes) -> Draft | None:
        while True:
            try:
                return self.draft.changed(changes)
            except RulesetError as error:
                problem, ways = snags.refusal(self.draft, changes, error)
            if not ways:
                tell(problem, "  ")
                return None
            output.say()
            labels = [*(way.label for way in ways), "Take my answer back"]
            if (place := choose(f"{problem} What shall we do?", labels)) == len(ways):
                return None
            changes = snags.together(changes, ways[place].changes)

    def _agreed(self, after: Draft) -> bool:
        undone = snags.undone(self.draft, after, self.answers)
        warnings = snags.new_warnings(self.draft, after)
        if undone:
            tell_each("That changes what you told me earlier:", undone)
            tell_each("It would now be:", review.what_changed(self.draft, after))
        tell_each("Take care:", warnings)
        return not (undone or warnings) or confirm("Go ahead?", "no" if warnings else "yes")

    def see_to_the_stock(self) -> None:
        for count, (problem, ways) in snags.short_stocks(self.draft).items():
            if count in self._short_stocks:
                continue
            output.say()
            if len(ways) == 1:
                tell(f"{problem} The discards are then shuffled, and drawn from.")
            place = choose(f"{problem} What do you do?", [w.label for w in ways]) if ways[1:] else 0
            if ways[place].changes:
                self.draft = self.draft.changed(ways[place].changes)
            else:
                self._short_stocks.add(count)
