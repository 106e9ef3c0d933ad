import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from ..errors import FortyFivesError, PositionError, UnreadableError
from ..rules.positions import Standing
from ..rules.possible_hands import Reported
from ..rules.reckoning import check_possible
from ..rules.ruleset import Rules
from ..words import quoted
from .hand_line import Listening, written
from .names import Names, plain
from .sheet import Dealer, Entry, Mark, Sheet
from .terms import Vocabulary

_MARKS = {mark.value: mark for mark in Mark}
_MARKS |= dict.fromkeys(("redeal", "all pass", "passed", "nobody bid", "no bid"), Mark.REDEAL)
_MARKS |= dict.fromkeys(("again", "new match", "new game", "next game"), Mark.NEXT_MATCH)
_LINES_REMEMBERED = 4096  # Every line is written again at each save.


class Pad:
    """Whose pad it is, and so what its lines mean."""

    def __init__(
        self, rules: Rules, names: Sequence[str] | None = None, scores: Sequence[int] | None = None
    ) -> None:
        self.rules, self.names = rules, Names(names, rules)
        self.blank = Sheet.blank(rules, scores)
        self.vocabulary = Vocabulary(rules, self.names)
        self._read_back = lru_cache(_LINES_REMEMBERED)(self._meaning)

    def is_like(self, other: "Pad") -> bool:
        mine, theirs = ((it.names.given, it.blank, it.rules.settings) for it in (self, other))
        return mine == theirs

    def read(self, line: str, sheet: Sheet) -> Entry:
        return self._read(line, sheet.standing if sheet.winner is None else None)

    def _read(self, line: str, standing: Standing | None) -> Entry:
        text = plain(line)
        if mark := _MARKS.get(text.rstrip(".")):
            return mark
        if dealer := self._dealer(text):
            return dealer
        return self.read_hand(line, standing, Reported())

    def _dealer(self, text: str) -> Dealer | None:
        faults = []
        for pattern in (r"dealer[ :](.*)", r"(.*) deals\.*"):
            if found := re.fullmatch(pattern, text):
                try:
                    return Dealer(self.vocabulary.seat(found[1]))
                except UnreadableError as fault:
                    faults.append(fault)
        # A hand may begin with Dealer Dan, or end with the Big Deals.
        if faults and not any("deal" in plain(name) for name in self.names.given):
            raise faults[0]
        return None

    def read_hand(self, line: str, standing: Standing | None, so_far: Reported) -> Reported:
        """A bare number is points if it can be, else tricks. With no standing, nothing is tried."""
        heard = Listening(self.rules.sides, so_far).hear(self.vocabulary.clauses(line))
        if heard.said == so_far and not heard.numbers:
            raise UnreadableError(f"that tells nothing new; a hand is like this: {self.example()}")
        if self.rules.bidding and heard.said.contract is None:
            raise UnreadableError(f"say who bid, and how much, like this: {self.example()}")
        robbing = self.rules.robbing
        if heard.said.cannot_win and not (robbing and robbing.penalty == "cannot-win"):
            raise PositionError("failing to rob makes no difference to the score in this game")
        readings, faults = heard.readings(for_points=self.rules.scoring.trick > 0), []
        if standing is None:
            return readings[0]
        for said in readings:
            try:
                check_possible(self.rules, standing, said)
            except PositionError as fault:
                faults.append(fault)
            else:
                return said
        trick = self.rules.scoring.trick
        raise faults[-1 if any(0 < number < trick for number in heard.numbers.values()) else 0]

    def write(self, entry: Entry) -> str:
        """The names are put in quotes if the line would be misread without them."""
        line = self._written(entry, "")
        if self._read_back(line) == entry:
            return line
        in_quotes = self._written(entry, '"')
        return in_quotes if self._read_back(in_quotes) == entry else line

    def check_legible(self, entry: Entry) -> None:
        """The line that is saved is not the one typed, and must mean the same when it is read."""
        if self._read_back(line := self.write(entry)) != entry:
            raise UnreadableError(
                f"{quoted(line, 80)} would be misread when the pad is next opened"
            )

    def _written(self, entry: Entry, quote: str) -> str:
        if isinstance(entry, Mark):
            return entry.value
        if isinstance(entry, Dealer):
            return f"dealer {quote}{self.names.seat(entry.seat)}{quote}"
        return written(entry, lambda side: f"{quote}{self.names.side(side)}{quote}")

    def _meaning(self, line: str) -> Entry | None:
        with suppress(FortyFivesError):
            return self._read(line, None)
        return None

    def example(self) -> str:
        rules, name = self.rules, self.names.side
        if rules.pool:
            return f"{name(0)} took {rules.pool.tricks_to_win}"
        trick, bonus = rules.scoring.trick, rules.scoring.bonus
        rest = f", {name(1)} {trick}" if rules.sides > 2 or not rules.bidding else ""
        if rules.bidding is None:
            return f"{name(0)} {4 * trick + bonus}{rest}"
        partner = f" with {name(2)}" if rules.partner else ""
        return (
            f"{name(0)} bid {rules.bidding.contracts[0]}{partner}, took {4 * trick + bonus}{rest}"
        )
