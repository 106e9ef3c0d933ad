"""A pad's entries, scored one after another. There is no other way to reach a score."""

from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple, TypeAlias

from ..errors import PositionError
from ..rules.positions import Standing
from ..rules.possible_hands import MissingFact, Reported
from ..rules.reckoning import reckon
from ..rules.ruleset import Rules
from ..rules.settling import HandScore


class Mark(Enum):
    REDEAL = "all passed"
    THROWN_IN = "thrown in"
    NEXT_MATCH = "next match"


class Dealer(NamedTuple):
    seat: int


Entry: TypeAlias = Reported | Dealer | Mark


class SheetRow(NamedTuple):
    """One hand on the sheet."""

    place: int  # Among the entries.
    match: int
    said: Reported
    before: Standing
    score: HandScore | None  # None if a correction ended the match before this hand.

    def points(self) -> list[int]:
        after = self.score.scores if self.score else self.before.scores
        return [now - was for now, was in zip(after, self.before.scores, strict=True)]


class UnsettledError(PositionError):
    """A hand cannot be scored, after this sheet, until more is known of it."""

    def __init__(self, sheet: "Sheet", said: Reported, missing: MissingFact) -> None:
        super().__init__(f"its result depends on {missing.words}")
        self.sheet, self.said, self.missing = sheet, said, missing


class Sheet(NamedTuple):
    """All that is written on a pad, and where that leaves the match. `then` gives a longer one."""

    rules: Rules
    standing: Standing
    wins: tuple[int, ...]  # In this series.
    entries: tuple[Entry, ...] = ()
    rows: tuple[SheetRow, ...] = ()
    match: int = 1
    winner: int | None = None

    @classmethod
    def blank(
        cls, rules: Rules, scores: Sequence[int] | None, sets: Sequence[int] | None
    ) -> "Sheet":
        standing = rules.standing(scores, sets)
        if min(standing.sets) < 0:
            raise PositionError("sets counts how often each side has been set, so none is below 0")
        if any(standing.sets) and rules.bidding is None:
            raise PositionError("this game has no auction, so no side can have been set")
        return cls(rules, standing, (0,) * rules.sides)

    @property
    def series_winner(self) -> int | None:
        return self.rules.ending.series_winner(self.wins)

    @property
    def ends_a_series(self) -> bool:
        """Whether it ends with the deciding match of more than one."""
        return self.series_winner is not None and self.rules.ending.first_to > 1

    @property
    def may_all_pass(self) -> bool:
        return self.rules.bidding is not None and self.rules.bidding.all_pass == "redeal"

    def this_match(self) -> list[SheetRow]:
        return [row for row in self.rows if row.match == self.match]

    def last_counted(self) -> SheetRow | None:
        return next((row for row in reversed(self.this_match()) if row.score), None)

    def hand(self, number: int | None) -> SheetRow:
        """A hand of this match; the last, if no number is given."""
        rows = self.this_match()
        if not rows:
            raise PositionError("this match has no hand yet, so give the hand first")
        if number is not None and not 1 <= number <= len(rows):
            raise PositionError(f"there is no hand {number}: this match has had {len(rows)}")
        return rows[-1 if number is None else number - 1]

    def upcoming(self) -> "Sheet":
        """The sheet on which the next hand would be played."""
        return self if self.winner is None else self.then(Mark.NEXT_MATCH)

    def then_all(self, entries: Sequence[Entry]) -> "Sheet":
        """Score several entries. A later hand that the first has made impossible is named."""
        sheet = self
        for entry in entries:
            try:
                sheet = sheet.then(entry)
            except PositionError as fault:
                if sheet is self or isinstance(fault, UnsettledError):
                    raise
                later = f"hand {sheet.standing.hand_number} could not have gone as it is written"
                raise PositionError(f"then {later} ({fault}), so undo back to it") from None
        return sheet

    def then(self, entry: Entry) -> "Sheet":
        rules, standing = self.rules, self.standing
        after = self._replace(entries=(*self.entries, entry))
        if isinstance(entry, Dealer):
            return after._replace(standing=standing._replace(dealer=entry.seat))
        if entry is Mark.REDEAL:
            if not self.may_all_pass:
                why = "the dealer must bid" if rules.bidding else "there is no auction"
                done = "passed out" if rules.table.throw_in else "thrown in"
                raise PositionError(f"no hand is {done} at this table: {why}")
            return after._replace(standing=rules.settling.redeal(standing))
        if entry is Mark.THROWN_IN:
            if not rules.table.throw_in:
                fix = '; if nobody bid, say "all passed"' if self.may_all_pass else ""
                raise PositionError(f"no player may throw a hand in at this table{fix}")
            return after._replace(standing=rules.settling.redeal(standing, thrown_in=True))
        if entry is Mark.NEXT_MATCH:
            return after._replace(
                standing=rules.standing(dealer=standing.dealer),
                wins=self.wins if self.series_winner is None else (0,) * rules.sides,
                match=self.match + 1,
                winner=None,
            )
        row = SheetRow(len(self.entries), self.match, entry, standing, None)
        if self.winner is not None:
            return after._replace(rows=(*self.rows, row))
        found = reckon(rules, standing, entry)
        if isinstance(found, MissingFact):
            raise UnsettledError(self, entry, found)
        winner, wins = found.score.winner, [*self.wins]
        if winner is not None:
            wins[winner] += found.score.counts_as
        return after._replace(
            standing=found.standing,
            rows=(*self.rows, row._replace(score=found.score)),
            wins=tuple(wins),
            winner=winner,
        )
