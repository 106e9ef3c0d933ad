from collections.abc import Sequence
from contextlib import suppress
from itertools import permutations

from ..errors import FortyFivesError, PositionError, UnreadableError
from ..rules.reckoning import check_possible
from ..rules.reported import Reported
from ..rules.ruleset import Rules
from ..rules.standing import Standing
from ..terms import TRICKS
from ..words import quoted
from .hand_line import Listening, written
from .names import Names, plain
from .sheet import Dealer, Entry, Mark, Sheet
from .terms import Vocabulary

_MARKS = {mark.value: mark for mark in Mark}
_MARKS |= dict.fromkeys(("redeal", "all pass", "passed", "nobody bid", "no bid"), Mark.REDEAL)
_MARKS |= dict.fromkeys(("again", "new match", "new game", "next game"), Mark.NEXT_MATCH)


class Pad:
    """Whose pad it is, and so what its lines mean."""

    def __init__(
        self, rules: Rules, names: Sequence[str] | None = None, scores: Sequence[int] | None = None
    ) -> None:
        self.rules, self.names = rules, Names(names, rules)
        self.blank = Sheet.blank(rules, scores)
        self.vocabulary = Vocabulary(rules, self.names)
        self._check_names()

    def read(self, line: str, sheet: Sheet) -> Entry:
        return self._read(line, sheet.standing if sheet.winner is None else None)

    def _read(self, line: str, standing: Standing | None) -> Entry:
        text = plain(line).rstrip(".")
        if text in _MARKS:
            return _MARKS[text]
        if text.startswith(("dealer ", "dealer:")):
            return Dealer(self.vocabulary.seat(text.removeprefix("dealer")))
        if text.endswith(" deals"):
            return Dealer(self.vocabulary.seat(text.removesuffix("deals")))
        return self.read_hand(line, standing, Reported())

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
        if isinstance(entry, Dealer):
            return f"dealer {self.names.seat(entry.seat)}"
        return entry.value if isinstance(entry, Mark) else written(entry, self.names)

    def check_legible(self, entry: Entry) -> None:
        """The line that is saved is not the one typed, and must mean the same when it is read."""
        line = self.write(entry)
        with suppress(FortyFivesError):
            if self._read(line, None) == entry:
                return
        raise UnreadableError(
            f"with these names, {quoted(line, 80)} could be misread; use plainer names"
        )

    def _check_names(self) -> None:
        """Finds at the start the names that `check_legible` would refuse in mid-match."""
        bid = self.rules.bidding.contracts[0] if self.rules.bidding else None
        for seat in range(len(self.names.given)):
            self.check_legible(Dealer(seat))
        for side, other in permutations(range(self.rules.sides), 2):
            said = Reported(side if bid else None, bid, best_trump_side=other)
            for tricks in range(TRICKS + 1):
                self.check_legible(said._replace(tricks={side: tricks, other: tricks}))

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
