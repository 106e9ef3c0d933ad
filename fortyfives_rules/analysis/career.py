"""How each person has fared, from the matches that they saved."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from ..engine.game import Game, deals, moves
from ..errors import RecordError
from ..records.reading import read_record
from ..records.seats import HUMAN, Seats
from ..words import fold, listed


@dataclass
class Results:
    matches: int = 0
    won: int = 0
    bids: int = 0  # Auctions won by the person, and not by a partner.
    made: int = 0

    def add(self, game: Game, seat: int) -> None:
        assert game.outcome is not None
        scores = [deal.score for deal in deals(game) if deal.score and deal.bidder == seat]
        self.matches += game.outcome.counts_as
        if game.outcome.winner == game.rules.table.teams.side(seat):
            self.won += game.outcome.counts_as
        self.bids += len(scores)
        self.made += sum(bool(score.made) for score in scores)


@dataclass
class Career:
    name: str
    overall: Results = field(default_factory=Results)
    by_ruleset: dict[str, Results] = field(default_factory=lambda: defaultdict(Results))
    by_opponent: dict[str, Results] = field(default_factory=lambda: defaultdict(Results))


def careers(paths: Iterable[Path]) -> tuple[list[Career], list[Path]]:
    """Everyone's matches played from start to finish, and the files that could not be read."""
    people: dict[str, Career] = {}
    unread, counted = [], set()
    for path in paths:
        try:
            series, seats, _, _ = read_record(path)
        except RecordError:
            unread.append(path)
            continue
        for game in series.games:
            # A match carried on in a copy is in two files.
            match = game.seed, game.rules, seats.names, tuple(moves(game))
            if game.outcome is None or game.outcome.winner is None or match in counted:
                continue
            if any(deals(game)[0].standing.scores):
                continue  # It began from given scores, so nobody earned its result.
            counted.add(match)
            for seat in seats.humans:
                name = seats.names[seat]
                career = people.setdefault(name.casefold(), Career(name))
                career.overall.add(game, seat)
                career.by_ruleset[game.rules.name].add(game, seat)
                career.by_opponent[_opponents(game, seats, seat)].add(game, seat)
    return [*people.values()], unread


def _opponents(game: Game, seats: Seats, seat: int) -> str:
    """People by their names, and bots by their levels."""
    rivals = {
        name if player == HUMAN else f"{player if ':' in player else fold(player)} bot"
        for other, (name, player) in enumerate(zip(seats.names, seats.played_by, strict=True))
        if not game.rules.table.teams.together(seat, other)
    }
    return listed(sorted(rivals))
