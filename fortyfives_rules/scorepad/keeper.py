"""Keeping the pad: each line said, with any questions that it raises. It prints nothing."""

import re
from collections import deque
from typing import NamedTuple

from ..errors import PositionError, UnreadableError
from ..rules.bidding import Contract
from ..rules.reason import Reason
from ..rules.reported import Question, Reported
from ..rules.ruleset import Rules
from ..rules.standing import Standing
from .names import plain
from .pad import Pad
from .sheet import Entry, Mark, Row, Sheet, UnsettledError

MAX_ENTRIES = 2000
_REMEMBERED = 200  # Further back, undo takes off one line at a time.
_CORRECTION = re.compile(r"(?:correct|fix|change)(?: hand)?(?: ([0-9]{1,9})\b[:,.]?)?(?: |$)(.*)")
_NOBODY = ("none", "nobody", "no one", "no-one")
_ANSWERS = {
    "partner": "partner {}",
    "best-trump-side": "best trump {}",
    "best-trump": "with the {}",
    "trump": "{}",
    "order": "order {}",
    "trick": "on trick {}",
}


class Waiting(NamedTuple):
    """Entries that cannot all be scored until a question about one of them is answered."""

    entries: list[Entry]
    sheet: Sheet  # As it stands before that one.
    question: Question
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
        elif found := _CORRECTION.fullmatch(text):
            self._correct(found[1], found[2])
        elif self._is_only_a_penalty(text):
            row = self._row(None)
            self.rewrite(row, self.pad.read_hand(text, row.before, row.said))
        else:
            self.add(self.pad.read(text, self._upcoming()))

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

    def _correct(self, number: str | None, line: str) -> None:
        row = self._row(None if number is None else int(number))
        if not line:
            now = self.pad.write(row.said)
            raise UnreadableError(f"say what it should be, like this: correct {number or ''} {now}")
        said = self.pad.read_hand(line, row.before, Reported())
        self._check_bid(said, row.before)
        self.rewrite(row, said)

    def _answer(self, waiting: Waiting, reply: str) -> None:
        (said, *_), sheet, (topic, side), _ = waiting
        assert isinstance(said, Reported)
        if reply in _NOBODY and topic in ("partner", "best-trump-side"):
            line = "alone" if topic == "partner" else "no trump"
        elif topic == "took":
            first = [term.kind for clause in self.pad.vocabulary.clauses(reply) for term in clause]
            line = reply if first[:1] == ["name"] else f"{self.pad.names.side(side)} {reply}"
        elif reply in ("alone", "no trump"):
            line = reply
        else:
            line = _ANSWERS[topic].format(reply.removeprefix("the ").removeprefix("trick "))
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
        if "penalty" not in line:
            return False
        kinds = {term.kind for clause in self.pad.vocabulary.clauses(line) for term in clause}
        return kinds - {"name"} == {"penalty"}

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
