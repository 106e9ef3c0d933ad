"""The pad's dialogue: what a typed line or a picked option leads to.

It changes nothing. Each command gives the next question or a new sheet, or raises if refused.
"""

import re
from collections.abc import Sequence
from hashlib import sha256
from typing import NamedTuple, TypeAlias, assert_never

from ..errors import FortyFivesError, PositionError, UnreadableError
from ..rules.possible_hands import MissingFact, Reported
from . import remarks
from .names import plain
from .pad import Pad
from .questions import Answer, Draft, HandQuestions, Menu, PadPrompt, Step, nobody
from .sheet import Dealer, Entry, Mark, Sheet, SheetRow, UnsettledError
from .vocabulary import NUMBER, with_figures

_CORRECTION = re.compile(r"(?:correct|fix|change)( hand)?(?: |$)(.*)")
_HAND_NUMBER = re.compile(rf"({NUMBER})\b[:,.]?(?: |$)(.*)")
_NO_PENALTY = re.compile(r"[,;]? ?\bno penalty\b\.?")
_NOBODY = ("none", "nobody", "no one", "no-one")
_AS_CLAUSES = {
    "partner": "partner {}",
    "best-trump-side": "best trump {}",
    "best-trump": "with the {}",
    "trump": "{}",
    "order": "order {}",
    "trick": "on trick {}",
}
_ANSWERED_BY_A_NAME = ("partner", "best-trump-side")


class Undone(NamedTuple):
    sheet: Sheet


# The next question; the sheet with something written down or taken back; or the entry dropped.
Reply: TypeAlias = Step | Sheet | Undone | None


class Dialogue(NamedTuple):
    """The dialogue about one state of the sheet. The entry in progress is passed in."""

    pad: Pad
    sheet: Sheet
    earlier: Sheet | None = None  # As it was before the last change, if that is remembered.
    follows_another: bool = False  # Whether somebody else wrote the last line.

    def opening(self) -> Step:
        """The question when nothing has been entered."""
        sheet = self.sheet
        if sheet.winner is not None:
            label = "Next match" if sheet.series_winner is None else "Another match"
            won = "series" if sheet.ends_a_series else "match"
            text = f"{self.pad.names.side(sheet.winner)} won the {won}"
            return Step("won", text, [Answer("again", label, Mark.NEXT_MATCH)])
        step = HandQuestions(self.pad, Draft(sheet.standing)).next()
        assert isinstance(step, Step)
        if sheet.rules.table.throw_in:
            thrown = Answer("thrown-in", "A hand with no face card was thrown in", Mark.THROWN_IN)
            step = step._replace(unusual=[*step.unusual, thrown])
        if not sheet.may_all_pass:
            return step
        passed = nobody("passed", Mark.REDEAL, Mark.REDEAL.value)
        return step._replace(answers=[*step.answers, passed])

    def prompt(self, step: Step) -> PadPrompt:
        shown = [*map(self.pad.write, self.sheet.entries)], [*step.picks]
        return PadPrompt(
            id=step.topic,
            text=step.text,
            options=tuple(each.option for each in step.answers),
            unusual=tuple(each.option for each in step.unusual),
            tools=tuple(each.option for each in self._tools(step)),
            so_far=step.so_far,
            who=step.who,
            how_to_type=step.how_to_type,
            version=sha256(repr((shown, step.topic)).encode()).hexdigest()[:16],
        )

    def _tools(self, step: Step) -> list[Answer]:
        if not step.is_opening:
            return [Answer("back", "Back", "back")]
        more = Answer("more", "More", "more")
        return [Answer("undo", "Undo", "ask-undo"), more] if self._can_undo else [more]

    # Picked options

    def picked(self, step: Step, key: str) -> Reply:
        offered = (*self._tools(step), *step.answers, *step.unusual)
        leads_to = next((each.leads_to for each in offered if str(each.key) == key), None)
        if leads_to is None:
            raise UnreadableError("that is not one of the choices here")
        if leads_to == "back":
            return step.previous
        if leads_to == "drop":
            return None
        if isinstance(leads_to, Sheet):
            return leads_to
        if isinstance(leads_to, Draft):
            reply: Reply = self._carry_on(leads_to)
        elif isinstance(leads_to, Dealer | Mark):
            reply = self._add(leads_to)
        else:
            reply = self._menu(leads_to)
        if isinstance(reply, Sheet) and self.follows_another and self._repeats_the_last(reply):
            reply = self._ask_if_twice(reply)
        return _following(step, key, reply)

    def _repeats_the_last(self, sheet: Sheet) -> bool:
        """Whether its new line says what the one before does, in points or in tricks."""
        if len(sheet.entries) != len(self.sheet.entries) + 1 or not self.sheet.entries:
            return False
        last, new = sheet.entries[-2:]
        if not (isinstance(last, Reported) and isinstance(new, Reported)):
            return last is new and new in (Mark.REDEAL, Mark.THROWN_IN)
        one, other = sheet.rows[-2:]
        is_same_bid = (last.bidder, last.contract) == (new.bidder, new.contract)
        return last == new or (is_same_bid and one.points() == other.points())

    def _ask_if_twice(self, sheet: Sheet) -> Step:
        answers = [
            Answer("same", "It is the same hand", "drop", "Count it once"),
            Answer("another", "It is another hand", sheet, "Count both", is_minor=True),
        ]
        text = "Another phone has just written down a hand like this. Is it the same one?"
        return Step("twice", text, answers, self.pad.write(self.sheet.entries[-1]))

    def after(self, picks: Sequence[str]) -> Step | None:
        """The question that these picks lead to, if they lead to one."""
        step = self.opening()
        for key in picks:
            try:
                reply = self.picked(step, key)
            except FortyFivesError:
                return None
            if not isinstance(reply, Step):
                return None
            step = reply
        return step

    def repeated(self, step: Step, was: Sheet) -> Step | None:
        """The picks made on another sheet, if here they lead to the same question of that hand."""
        match step.picks:
            case ("more", "correct", number, *_):
                hands = (it.this_match()[: int(number)] for it in (was, self.sheet))
                then, now = ([(row.place, row.said) for row in rows] for rows in hands)
                is_that_hand = then[-1:] == now[-1:]
            case ("more" | "undo", *_):
                is_that_hand = False
            case _:
                is_that_hand = len(was.entries) == len(self.sheet.entries)
        again = self.after(step.picks) if is_that_hand and not step.is_typed else None
        return again if again and again.text == step.text else None

    def _menu(self, menu: Menu) -> Step | Undone:
        match menu:
            case "more":
                return Step("more", "What would you like to do?", self._more())
            case "correct":
                hands = [
                    Answer(n, f"Hand {n}", self._correction(row), self.pad.write(row.said))
                    for n, row in enumerate(self.sheet.this_match(), start=1)
                ]
                return Step("correct", "Which hand was wrong?", hands[::-1])
            case "dealer":
                seats = enumerate(self.pad.names.given)
                dealers = [Answer(seat, name, Dealer(seat)) for seat, name in seats]
                return Step("dealer", "Whose deal is it?", dealers)
            case "ask-again":
                yes = Answer(
                    "yes", "Yes, begin another", Mark.NEXT_MATCH, "The scores go back to 0"
                )
                return Step("sure", "Leave this match unfinished?", [yes])
            case "ask-undo":
                now, then = self.sheet, self._undone().sheet
                is_correction = len(then.entries) == len(now.entries)
                last = "The correction" if is_correction else self.pad.write(now.entries[-1])
                note = f"Back to {remarks.scores(then, self.pad.names)}"
                yes = Answer("yes", "Yes, take it back", "undo", note)
                return Step("sure", "Take this back?", [yes], last)
            case "undo":
                return self._undone()
        assert_never(menu)

    def _more(self) -> list[Answer]:
        sheet, answers = self.sheet, []
        if rows := sheet.this_match():
            answers.append(Answer("correct", "Correct a hand", "correct"))
            last = self._correction(rows[-1])._replace(said=rows[-1].said, is_whole=True)
            for penalty in HandQuestions(self.pad, last).penalties():
                answers.append(penalty._replace(note="on the last hand"))
        if sheet.series_winner is None:
            answers.append(Answer("dealer", "Change the dealer", "dealer"))
        if sheet.winner is None:
            answers.append(Answer("again", "Begin another match", "ask-again"))
        return answers

    # Typed lines

    def typed(self, step: Step | None, line: str) -> Reply:
        text = plain(line)
        if step is None or step.is_opening:
            return self._undone() if text == "undo" else self._new_line(text)
        if self.drops(step, text):
            return None
        if step.draft is None or step.missing is None:
            raise UnreadableError('pick one of the choices, or type "undo" to leave them')
        clause = self._as_clause(step.missing, text)
        said = self.pad.read_hand(clause, step.draft.standing, step.draft.said)
        return _following(step, f"typed {text}", self._carry_on(step.draft.knowing(said)))

    def drops(self, step: Step | None, line: str) -> bool:
        """Whether the line gives up the entry in progress."""
        if step is None or step.is_opening or self.is_the_name_asked_for(step, line):
            return False
        return plain(line) in ("undo", "cancel")

    def is_the_name_asked_for(self, step: Step | None, line: str) -> bool:
        """Whether the question is answered by a name, and the line is one."""
        asks_who = step is not None and step.topic in _ANSWERED_BY_A_NAME
        return asks_who and self.pad.vocabulary.named(line) is not None

    def _new_line(self, text: str) -> Step | Sheet:
        pad = self.pad
        if (found := _CORRECTION.fullmatch(text)) and not pad.vocabulary.opening_name(text):
            row, said = self._read_correction(found[2], is_numbered=bool(found[1]))
        elif penalised := pad.read_penalty(text, self.sheet):
            row, said = penalised
        else:
            return self._add(pad.read(text, self.sheet.upcoming()), is_typed=True)
        return self._write(self._correction(row)._replace(is_typed=True), said)

    def _read_correction(self, line: str, *, is_numbered: bool) -> tuple[SheetRow, Reported]:
        number, found = None, _HAND_NUMBER.fullmatch(line)
        if found and (is_numbered or not self._begins_a_name(found[1], line)):
            number, line = int(with_figures(found[1])), found[2]
        row = self.sheet.hand(number)
        if not line:
            now = self.pad.write(row.said)
            raise UnreadableError(f"say what it should be, like this: correct {number or ''} {now}")
        line, is_lifted = _NO_PENALTY.subn("", line)
        kept = () if is_lifted or "penalty" in line else row.said.penalties
        said = self.pad.read_hand(line, row.before, Reported(penalties=kept))
        self.pad.check_bid(said, row.before)
        return row, said

    def _begins_a_name(self, number: str, line: str) -> bool:
        """In "correct 120 Club bid 20" and "correct 45 bid 20", no hand's number is given."""
        name = self.pad.vocabulary.opening_name(line)
        return len(name) > len(number) or line.startswith(f"{name} bid ")

    def _as_clause(self, missing: MissingFact, reply: str) -> str:
        """A bare answer, such as "Kellys", as it would be said in a hand's line."""
        (topic, side), names, vocabulary = missing, self.pad.names, self.pad.vocabulary
        if topic in _ANSWERED_BY_A_NAME and (seat := vocabulary.named(reply)) is not None:
            return _AS_CLAUSES[topic].format(f'"{names.seat(seat)}"')
        if topic in _ANSWERED_BY_A_NAME and reply in _NOBODY:
            return "alone" if topic == "partner" else "no trump"
        if topic == "took":
            kinds = [term.kind for clause in vocabulary.clauses(reply) for term in clause]
            return reply if kinds[:1] == ["name"] else f'"{names.side(side)}" {reply}'
        if reply in ("alone", "no trump"):
            return reply
        if topic in ("best-trump", "trick"):
            reply = re.sub(r"^(?:the|trick) | trick$", "", reply)
        return _AS_CLAUSES[topic].format(reply)

    # Writing down, however it was entered

    def _correction(self, row: SheetRow) -> Draft:
        after = self.sheet.entries[row.place + 1 :]
        heading = f"Correcting hand {self.sheet.this_match().index(row) + 1}"
        kept = Reported(penalties=row.said.penalties)
        return Draft(row.before, kept, row.place, after=after, heading=heading)

    def _carry_on(self, draft: Draft) -> Step | Sheet:
        found = HandQuestions(self.pad, draft).next()
        return found if isinstance(found, Step) else self._write(draft, found)

    def _add(self, entry: Entry, *, is_typed: bool = False) -> Step | Sheet:
        try:
            return self.pad.added(self.sheet, entry)
        except UnsettledError as unsettled:
            return self._ask(unsettled, len(self.sheet.entries), (), is_typed=is_typed)

    def _write(self, draft: Draft, said: Reported) -> Step | Sheet:
        if draft.place is None:
            return self._add(said)
        self.pad.check_legible(said)
        sheet = self.pad.up_to(self.sheet, draft.place).then_all(draft.before)
        try:
            return sheet.then_all((said, *draft.after))
        except UnsettledError as unsettled:
            scored = len(unsettled.sheet.entries) - len(sheet.entries)
            return self._ask(unsettled, draft.place, draft.after[scored:], is_typed=draft.is_typed)

    def _ask(
        self, unsettled: UnsettledError, place: int, after: Sequence[Entry], *, is_typed: bool
    ) -> Step | Sheet:
        """Ask about a hand that cannot be scored yet. A correction may leave a later one so."""
        sheet, number = unsettled.sheet, unsettled.sheet.standing.hand_number
        draft = Draft(sheet.standing, unsettled.said, place, sheet.entries[place:], tuple(after))
        if not is_typed:
            return self._carry_on(draft._replace(heading=f"Now about hand {number}"))
        step = HandQuestions(self.pad, draft._replace(is_typed=True)).about(unsettled.missing)
        assert isinstance(step, Step)
        is_earlier = len(sheet.entries) < len(self.sheet.entries)
        return step._replace(text=f"In hand {number}: {step.text}") if is_earlier else step

    @property
    def _can_undo(self) -> bool:
        return bool(self.earlier or self.sheet.entries)

    def _undone(self) -> Undone:
        if not self._can_undo:
            raise PositionError("there is nothing to undo")
        return Undone(self.earlier or self.pad.up_to(self.sheet, len(self.sheet.entries) - 1))


def _following(step: Step, command: str, reply: Reply) -> Reply:
    """Give a new question its way back."""
    if not isinstance(reply, Step):
        return reply
    # A recount is the same question in other words, so Back still leads to the one before.
    is_recount = reply.draft is not None and reply.draft.due == "recount"
    previous = step.previous if is_recount else step
    return reply._replace(picks=(*step.picks, command), previous=previous)
