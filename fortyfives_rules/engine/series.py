from collections.abc import Callable

from .game import Game, deals, from_pack
from .pack import Pack, seeded_number


class Series:
    """Matches between the same sides, until one has won enough. Most series are of one match."""

    def __init__(self, first: Game) -> None:
        self.games = [first]

    @property
    def game(self) -> Game:
        return self.games[-1]

    @property
    def wins(self) -> list[int]:
        winners = [game.outcome.winner for game in self.games if game.outcome]
        return [winners.count(side) for side in range(self.game.rules.sides)]

    @property
    def winner(self) -> int | None:
        return self.game.rules.ending.series_winner(self.wins)

    @property
    def is_over(self) -> bool:
        """A match that reaches its limit of deals ends the series too."""
        outcome = self.game.outcome
        return outcome is not None and (outcome.winner is None or self.winner is not None)

    def next_match(self, pack: Callable[[int], Pack] = Pack) -> None:
        """Scores start afresh, and the deal moves left."""
        last, rules = self.game, self.game.rules
        assert last.outcome is not None and not self.is_over
        standing = rules.standing(dealer=rules.table.left_of[deals(last)[-1].dealer])
        seed = seeded_number(last.seed, "next match")
        self.games.append(from_pack(rules, pack(seed), standing, last.max_deals))
