"""A tournament as data: its entrants, and its rounds of tables with their results."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from ..rules.ruleset import Rules
from ..words import counted, fold
from . import names
from .terms import (
    LARGEST_SCORE,
    MOST_MEETINGS,
    MOST_PEOPLE,
    MOST_ROUND_ROBIN_ROUNDS,
    MOST_ROUNDS,
    PartyFormat,
    RankBy,
    TieBreak,
    TournamentError,
)

Side = tuple[str, ...]


class TableResult(NamedTuple):
    """How a game ended. One with no scores and no winner was called off."""

    scores: tuple[int, ...] = ()  # Empty if only the winner was reported.
    winner: int | None = None  # A place in the table's sides; None for a draw.


CALLED_OFF = TableResult()


@dataclass
class SeatedTable:
    """One table in one round: who plays at it, and how their game ended."""

    number: int
    sides: tuple[Side, ...]
    result: TableResult | None = None
    dealer: int | None = None  # Who has the first deal, as a place in `names`, if that is fixed.

    @property
    def names(self) -> list[str]:
        return [name for side in self.sides for name in side]

    @property
    def winners(self) -> Side:
        won = self.result.winner if self.result else None
        return () if won is None else self.sides[won]

    @property
    def scores_needed(self) -> str:
        order = ", then ".join(map(names.together, self.sides))
        return f"table {self.number} needs {len(self.sides)} scores: {order}"

    def rename(self, old: str, new: str) -> None:
        self.sides = tuple(tuple(new if it == old else it for it in side) for side in self.sides)

    def outcome(self, scores: Sequence[int], winner: str | None = None) -> TableResult:
        """The highest score wins unless a winner is named, as when the bidder goes out first."""
        if len(scores) != len(self.sides) and (scores or winner is None):
            raise TournamentError(self.scores_needed)
        if any(abs(score) > LARGEST_SCORE for score in scores):
            raise TournamentError(f"a score is between -{LARGEST_SCORE} and {LARGEST_SCORE}")
        if winner is None:
            best = max(scores)
            return TableResult(
                tuple(scores), scores.index(best) if scores.count(best) == 1 else None
            )
        return TableResult(tuple(scores), self.side_of(winner))

    def side_of(self, typed: str) -> int:
        sides = {names.together(side): place for place, side in enumerate(self.sides)}
        sides |= {name: place for place, side in enumerate(self.sides) for name in side}
        choices = list(sides) if len(names.members(typed)) > 1 else self.names
        return sides[names.find(typed, choices, f"at table {self.number}")]


class Seat(NamedTuple):
    """Where one entrant plays in a round, and with whom."""

    table: SeatedTable
    side: Side
    partners: Side


@dataclass
class Round:
    number: int
    tables: list[SeatedTable]
    sitting_out: list[str]

    @classmethod
    def seated(
        cls, number: int, seats: Sequence[str], sitting_out: Sequence[str], shape: "Shape"
    ) -> "Round":
        """Fill the tables in order, a side at a time."""
        sides = [tuple(seats[at : at + shape.side]) for at in range(0, len(seats), shape.side)]
        tables = [
            SeatedTable(at // shape.sides + 1, tuple(sides[at : at + shape.sides]))
            for at in range(0, len(sides), shape.sides)
        ]
        return cls(number, tables, list(sitting_out))

    @property
    def has_begun(self) -> bool:
        return any(table.result for table in self.tables)

    @property
    def waiting(self) -> list[SeatedTable]:
        return [table for table in self.tables if not table.result]

    def seats(self) -> dict[str, Seat | None]:
        """By name, with None for whoever sits out."""
        return dict.fromkeys(self.sitting_out) | {
            name: Seat(table, side, tuple(other for other in side if other != name))
            for table in self.tables
            for side in table.sides
            for name in side
        }

    def rename(self, old: str, new: str) -> None:
        self.sitting_out = [new if name == old else name for name in self.sitting_out]
        for table in self.tables:
            table.rename(old, new)

    def table(self, number: int) -> SeatedTable:
        for table in self.tables:
            if table.number == number:
                return table
        has = counted(len(self.tables), "table")
        raise TournamentError(f"round {self.number} has no table {number}; it has {has}")


class Shape(NamedTuple):
    """How entrants fill a table."""

    sides: int
    side: int  # Entrants to a side: one team, or several individuals.

    @property
    def table(self) -> int:
        return self.sides * self.side


class PunchCard(NamedTuple):
    """A punch card, handed in at the end of the night."""

    wins: int
    played: int


@dataclass
class Entrant:
    name: str
    joins: list[int] = field(default_factory=lambda: [1])
    leaves: list[int] = field(default_factory=list)  # The first round missed, each time.
    card: PunchCard | None = None
    group: int | None = None  # In a play-off, those with one number came from one group.

    def is_in(self, number: int) -> bool:
        joined = max((each for each in self.joins if each <= number), default=0)
        return joined > max((each for each in self.leaves if each <= number), default=0)

    @property
    def has_left(self) -> bool:
        return max(self.leaves, default=0) >= max(self.joins, default=0)

    def set_presence(self, first: int, present: bool) -> None:
        """Put them in, or take them out of, this round and every later one."""
        self.joins = [each for each in self.joins if each < first]
        self.leaves = [each for each in self.leaves if each < first]
        if self.is_in(first) != present:
            (self.joins if present else self.leaves).append(first)


class Ranking(NamedTuple):
    """What the places go by."""

    by: RankBy
    tie_breaks: tuple[TieBreak, ...] | None = None  # None for the usual ones.
    share_places: bool = False

    @classmethod
    def usual(cls, form: PartyFormat) -> "Ranking":
        return cls(RankBy.POINTS if form is PartyFormat.ROTATION else RankBy.WINS)

    @property
    def breaks(self) -> tuple[TieBreak, ...]:
        if self.tie_breaks is not None or self.share_places:
            return self.tie_breaks or ()
        return (TieBreak.POINTS if self.by is RankBy.WINS else TieBreak.WINS, TieBreak.DIFFERENCE)

    def amended(
        self, by: RankBy | None, tie_breaks: Sequence[str] | None, share_places: bool | None
    ) -> "Ranking":
        """This ranking, with each part that is not None in place of its own."""
        breaks = self.tie_breaks
        if tie_breaks is not None:
            words = [word for word in tie_breaks if fold(word) not in ("", "none")]
            breaks = tuple(names.choice(word, TieBreak, "a tie-break") for word in words)
        shares = self.share_places if share_places is None else share_places
        return Ranking(by or self.by, breaks, shares)


def people_each(form: PartyFormat, rules: Rules) -> int:
    """How many people make one entrant."""
    return 1 if form is PartyFormat.ROTATION else rules.players // rules.sides


@dataclass
class Event:
    """One tournament: everything that its file holds."""

    title: str
    format: PartyFormat
    rules: Rules
    seed: int
    length: int | None  # In rounds. None if it lasts until all have met, or one is left.
    ranking: Ranking
    entrants: list[Entrant]
    rounds: list[Round] = field(default_factory=list)
    meetings: int = 1  # How often each meets each other, in a round robin.
    id: str | None = None  # A copy of the file has the same. Release 1.1 wrote none.

    @property
    def shape(self) -> Shape:
        return Shape(self.rules.sides, self.rules.players // self.rules.sides // self.people_each)

    @property
    def people_each(self) -> int:
        return people_each(self.format, self.rules)

    @property
    def noun(self) -> str:
        return "player" if self.people_each == 1 else "team"

    @property
    def most_rounds(self) -> int:
        in_twos = self.format is PartyFormat.ROUND_ROBIN and self.rules.sides == 2
        return MOST_ROUND_ROBIN_ROUNDS if in_twos else MOST_ROUNDS

    @property
    def needs_winners(self) -> bool:
        """Whether each round is seated by the results of the last."""
        return self.format in (PartyFormat.PROGRESSIVE, PartyFormat.KNOCKOUT)

    @property
    def last_begun(self) -> int:
        return max((each.number for each in self.rounds if each.has_begun), default=0)

    @property
    def current(self) -> Round | None:
        """The first round that waits for a result."""
        return next((each for each in self.rounds if each.waiting), None)

    @property
    def goes_by_cards(self) -> bool:
        return any(entrant.card for entrant in self.entrants)

    @property
    def is_over(self) -> bool:
        all_in = self.goes_by_cards and all(each.card or each.has_left for each in self.entrants)
        return all_in or self.current is None

    def present(self, number: int) -> list[str]:
        return [entrant.name for entrant in self.entrants if entrant.is_in(number)]

    def rounds_present(self, entrant: Entrant) -> int:
        return sum(map(entrant.is_in, range(1, (self.length or len(self.rounds)) + 1)))

    def tables(self) -> Iterator[SeatedTable]:
        return (table for each in self.rounds for table in each.tables)

    def first_dealer(self, table: SeatedTable) -> str | None:
        place = 0 if self.format is PartyFormat.PROGRESSIVE else table.dealer
        return None if place is None else table.names[place]

    def entrant(self, typed: str) -> Entrant:
        by_name = {entrant.name: entrant for entrant in self.entrants}
        return by_name[names.find(typed, list(by_name))]

    def round(self, number: int) -> Round:
        if 1 <= number <= len(self.rounds):
            return self.rounds[number - 1]
        to_come = len(self.rounds) < number <= (self.length or number)
        if self.needs_winners and to_come and (current := self.current):
            waits = f"round {current.number} waits for {counted(len(current.waiting), 'result')}"
            raise TournamentError(f"round {number} is not seated yet: {waits}")
        has = counted(len(self.rounds), "round")
        raise TournamentError(f"there is no round {number}; this tournament has {has}")

    def check_size(self) -> None:
        staying = sum(not entrant.has_left for entrant in self.entrants)
        if (people := staying * self.people_each) > MOST_PEOPLE:
            are_teams = people > staying
            these = f"{staying} teams are {people} people" if are_teams else f"{people} is too many"
            raise TournamentError(
                f"a tournament takes up to {MOST_PEOPLE} people, and {these}; "
                "split them into two tournaments"
            )
        if self.length is not None and not 1 <= self.length <= self.most_rounds:
            raise TournamentError(f"this tournament can have 1 to {self.most_rounds} rounds")
        if self.meetings != 1 and self.format is not PartyFormat.ROUND_ROBIN:
            raise TournamentError("only a round robin has a number of meetings")
        if not 1 <= self.meetings <= MOST_MEETINGS:
            raise TournamentError(f"a round robin can have 1 to {MOST_MEETINGS} meetings")
