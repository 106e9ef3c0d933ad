"""How each person has fared, from the matches that they saved."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from .rating import RatedMatch, rating
from .summaries import MatchSummary, SeatSummary


@dataclass
class Results:
    matches: int = 0
    won: int = 0
    bids: int = 0
    made: int = 0

    def add(self, match: MatchSummary, person: SeatSummary) -> None:
        self.matches += match.counts_as
        self.won += match.counts_as if person.is_won else 0
        self.bids += person.bids
        self.made += person.made


@dataclass
class Career:
    name: str
    overall: Results = field(default_factory=Results)
    by_ruleset: dict[str, Results] = field(default_factory=lambda: defaultdict(Results))
    by_opponent: dict[str, Results] = field(default_factory=lambda: defaultdict(Results))
    badges: Counter[str] = field(default_factory=Counter)  # In how many matches each was earned.
    rated: list[RatedMatch] = field(default_factory=list)
    not_counted: int = 0

    @property
    def rating(self) -> int | None:
        return rating(self.rated)

    def add(self, match: MatchSummary, person: SeatSummary) -> None:
        if not match.is_earned:
            self.not_counted += 1
            return
        for results in (
            self.overall,
            self.by_ruleset[match.ruleset],
            self.by_opponent[person.opponents],
        ):
            results.add(match, person)
        self.badges.update(person.badges)
        self.rated += [person.rated] if person.rated else []


def careers(matches: Iterable[MatchSummary]) -> list[Career]:
    """Everyone's, by their names. A match that is in two files counts once."""
    different: dict[str, MatchSummary] = {}
    for match in matches:
        if match.id not in different or not match.is_earned:
            different[match.id] = match
    people: dict[str, Career] = {}
    for match in different.values():
        for person in match.people:
            people.setdefault(person.name.casefold(), Career(person.name)).add(match, person)
    return [*people.values()]
