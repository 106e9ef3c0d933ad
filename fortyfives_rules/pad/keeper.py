"""Keeping the pad: each line said, with any questions that it raises. It prints nothing."""

import re
from collections import deque
from contextlib import suppress
from typing import NamedTuple

from ..errors import PositionError, UnreadableError
from ..rules import Reason
from ..rules.bidding import Contract
from ..rules.positions import Standing
from ..rules.possible_hands import MissingFact, Reported
from ..rules.ruleset import Rules
from .names import plain
from .numbers import NUMBER, with_figures
from .pad import Pad
from .sheet import Entry, Mark, Row, Sheet, UnsettledError

MAX_ENTRIES = 2000
_REMEMBERED = 200  # Further back, undo takes off one line at a time.
_CORRECTION = re.compile(r"(?:correct|fix|change)( hand)?(?: |$)(.*)")
_HAND_NUMBER = re.compile(rf"({NUMBER})\b[:,.]?(?: |$)(.*)")
_NOBODY = ("none", "nobody", "no one", "no-one")
_ANSWERS = {
    "partner": "partner {}",
    "best-trump-side": "best trump {}",
    "best-trump": "with the {}",
    "trump": "{}",
    "order": "order {}",
    "trick": "on trick {}",
}
_ANSWERED_BY_A_NAME = ("partner", "best-trump-side")


class Waiting(NamedTuple):
    """Entries that cannot all be scored until a question about one of them is answered."""

    entries: list[Entry]
    sheet: Sheet  # As it stands before that one.
    question: MissingFact
    correcting: bool


def why_never_bid(rules: Rules, standing: Standing, side: int, bid: Contract) -> Reason | None:
    assert rules.bidding is not None
    is_dealer = rules.table.teams.side(standing.dealer) == side
    return rules.bidding.why_never(bid, rules.bidding.floors(standing)[side], is_dealer)


class Keeper:
    """A refused line raises, and changes nothing."""

    def __init__(self, pad: Pad, sheet: Sheet | None = None) -> None:
        self.pad, self.sheet = pad, sheet or pad.blank
        self.waiting: Waiting | None = None
        self._earlier: deque[Sheet] = deque(maxlen=_REMEMBERED)

    def hear(self, line: str) -> None:
        text = plain(line)
        if self.waiting:
            self._answer(self.waiting, text)
        elif (found := _CORRECTION.fullmatch(text)) and not self.pad.vocabulary.opening_name(text):
            self._correct(found[2], is_numbered=bool(found[1]))
        elif self._is_only_a_penalty(text):
            row = self._row(None)
            self.rewrite(row, self.pad.read_hand(text, row.before, row.said))
        else:
            self.add(self.pad.read(text, self._upcoming()))

    def is_the_name_asked_for(self, line: str) -> bool:
        """Then it is no command, even if somebody is called Q."""
        asks_who = self.waiting is not None and self.waiting.question.topic in _ANSWERED_BY_A_NAME
        return asks_who and self.pad.vocabulary.named(line) is not None

    def copy(self, line: str, *, begins_match: bool) -> None:
        """A line from a pad's file. It must need no question, and its bid is taken as played.

        Once a match of a series is won, the line begins the next if `begins_match` allows. Any
        other hand after the end of a match stays on the sheet, not counted.
        """
        if self._is_only_a_penalty(plain(line)):
            self.hear(line)
            if self.waiting:
                raise UnsettledError(self.waiting.question)
            return
        goes_on = begins_match and self.sheet.series_winner is None
        sheet = self._upcoming() if goes_on else self.sheet
        entry = self.pad.read(line, sheet)
        self.sheet = (self.sheet if entry is Mark.NEXT_MATCH else sheet).then(entry)
        self.pad.check_legible(entry)

    def undo(self) -> None:
        """Take back the line being asked about, or else the last thing done."""
        if self.waiting:
            self.waiting = None
        else:
            self.sheet = self.undone()
            if self._earlier:
                self._earlier.pop()

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier or self.sheet.entries)

    def undone(self) -> Sheet:
        """The sheet that `undo` would leave."""
        if not self.can_undo:
            raise PositionError("there is nothing to undo")
        return self._earlier[-1] if self._earlier else self._up_to(len(self.sheet.entries) - 1)

    def add(self, entry: Entry) -> None:
        sheet, entries = self.sheet, []
        if len(sheet.entries) >= MAX_ENTRIES - 1:
            raise PositionError(f"a pad holds {MAX_ENTRIES} lines, so begin another")
        if sheet.winner is not None and entry is not Mark.NEXT_MATCH:
            if sheet.series_winner is not None:
                raise PositionError('the match is over; type "again" for another, or "undo"')
            entries.append(Mark.NEXT_MATCH)
        if isinstance(entry, Reported):
            self._check_bid(entry, self._upcoming().standing)
        self.pad.check_legible(entry)
        self._score(sheet, [*entries, entry])

    def rewrite(self, row: Row, said: Reported) -> None:
        self.pad.check_legible(said)
        self._score(self._up_to(row.place), [said, *self.sheet.entries[row.place + 1 :]])

    def carry_on(self, waiting: Waiting, said: Reported) -> None:
        """With more now known of the hand that was asked about."""
        self.pad.check_legible(said)
        self._score(waiting.sheet, [said, *waiting.entries[1:]])

    def _upcoming(self) -> Sheet:
        return self.sheet if self.sheet.winner is None else self.sheet.then(Mark.NEXT_MATCH)

    def _correct(self, line: str, *, is_numbered: bool) -> None:
        number, found = None, _HAND_NUMBER.fullmatch(line)
        if found and (is_numbered or not self._begins_a_name(found[1], line)):
            number, line = int(with_figures(found[1])), found[2]
        row = self._row(number)
        if not line:
            now = self.pad.write(row.said)
            raise UnreadableError(f"say what it should be, like this: correct {number or ''} {now}")
        said = self.pad.read_hand(line, row.before, Reported())
        self._check_bid(said, row.before)
        self.rewrite(row, said)

    def _begins_a_name(self, number: str, line: str) -> bool:
        """In "correct 120 Club bid 20" and "correct 45 bid 20", no hand's number is given."""
        name = self.pad.vocabulary.opening_name(line)
        return len(name) > len(number) or line.startswith(f"{name} bid ")

    def _answer(self, waiting: Waiting, reply: str) -> None:
        (said, *_), sheet, (topic, side), _ = waiting
        assert isinstance(said, Reported)
        name = self.pad.names.side
        if topic in _ANSWERED_BY_A_NAME and (seat := self.pad.vocabulary.named(reply)) is not None:
            line = _ANSWERS[topic].format(f'"{self.pad.names.seat(seat)}"')
        elif reply in _NOBODY and topic in _ANSWERED_BY_A_NAME:
            line = "alone" if topic == "partner" else "no trump"
        elif topic == "took":
            first = [term.kind for clause in self.pad.vocabulary.clauses(reply) for term in clause]
            line = reply if first[:1] == ["name"] else f'"{name(side)}" {reply}'
        elif reply in ("alone", "no trump"):
            line = reply
        elif topic in ("best-trump", "trick"):
            line = _ANSWERS[topic].format(re.sub(r"^(?:the|trick) | trick$", "", reply))
        else:
            line = _ANSWERS[topic].format(reply)
        self.carry_on(waiting, self.pad.read_hand(line, sheet.standing, said))

    def _score(self, sheet: Sheet, entries: list[Entry]) -> None:
        for done, entry in enumerate(entries):
            try:
                sheet = sheet.then(entry)
            except UnsettledError as unsettled:
                correcting = len(sheet.entries) < len(self.sheet.entries)
                self.waiting = Waiting(entries[done:], sheet, unsettled.question, correcting)
                return
            except PositionError as fault:
                if not done or entries[0] is Mark.NEXT_MATCH:
                    raise
                later = f"hand {sheet.standing.hand_number} could not have gone as it is written"
                raise PositionError(f"then {later} ({fault}), so undo back to it") from None
        self._earlier.append(self.sheet)
        self.sheet, self.waiting = sheet, None

    def _check_bid(self, said: Reported, standing: Standing) -> None:
        """Only of a new line. A bid that a correction makes wrong was played all the same."""
        if said.contract is None or said.bidder is None:
            return
        if reason := why_never_bid(self.pad.rules, standing, said.bidder, said.contract):
            raise PositionError(reason.text.replace("your side", self.pad.names.side(said.bidder)))

    def _is_only_a_penalty(self, line: str) -> bool:
        if "penalty" in line:
            with suppress(UnreadableError):  # Such as "dealer Penalty Box".
                clauses = self.pad.vocabulary.clauses(line)
                return {term.kind for each in clauses for term in each} - {"name"} == {"penalty"}
        return False

    def _row(self, number: int | None) -> Row:
        """A hand of this match; the last, if no number is given."""
        rows = self.sheet.this_match()
        if not rows:
            raise PositionError("this match has no hand yet, so give the hand first")
        if number is not None and not 1 <= number <= len(rows):
            raise PositionError(f"there is no hand {number}: this match has had {len(rows)}")
        return rows[-1 if number is None else number - 1]

    def _up_to(self, place: int) -> Sheet:
        sheet = self.pad.blank
        for entry in self.sheet.entries[:place]:
            sheet = sheet.then(entry)
        return sheet
