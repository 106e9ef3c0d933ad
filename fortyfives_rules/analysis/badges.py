"""The feats that a person's record shows, each judged from one finished match."""

from collections.abc import Callable
from typing import NamedTuple

from ..engine.actions import Play
from ..engine.deal import Deal
from ..engine.game import Game, deals
from ..terms import TRICKS

_TOP_TRUMPS = 3
_THIRTY, _HIGH_BID = 30, 25
_A_TRICK = 5  # Points.
_SEVERAL_BIDS = 3


class _Played:
    """A finished match, from one seat."""

    def __init__(self, game: Game, seat: int) -> None:
        assert game.outcome is not None
        self.seat, self.side = seat, game.rules.table.teams.side(seat)
        self.is_won = game.outcome.winner == self.side
        self.hands = [deal for deal in deals(game) if deal.score]
        self.bids = [deal for deal in self.hands if deal.bidder == seat]
        self.made = [deal for deal in self.bids if deal.score and deal.score.made]
        after = [deal.score.scores for deal in self.hands if deal.score]
        self.scores = [scores[self.side] for scores in after]
        self.rivals = [max(it for n, it in enumerate(scores) if n != self.side) for scores in after]
        # In a game for a pool, every score begins by going down.
        self.target = 0 if game.rules.pool else game.rules.ending.target or 0
        self.is_won_on_points = self.is_won and not game.rules.pool

    def top_trumps_held(self, deal: Deal) -> list[bool]:
        played = {it.card for seat, it in deal.moves if seat == self.seat and type(it) is Play}
        return [card in played for card in deal.following().order.trumps[:_TOP_TRUMPS]]

    def took_all(self, deal: Deal) -> bool:
        return [trick.winner for trick in deal.tricks] == [self.seat] * TRICKS

    def set_rival(self, deal: Deal) -> bool:
        is_rivals = deal.bidder is not None and not deal.teams.together(self.seat, deal.bidder)
        return is_rivals and bool(deal.score and not deal.score.made)


def _needs(deal: Deal, points: int) -> bool:
    return deal.contract is not None and (deal.contract.needs or points) >= points


class Badge(NamedTuple):
    name: str
    how: str
    is_earned: Callable[[_Played], bool]


BADGES = {
    "first-win": Badge("A winner", "Win a match.", lambda it: it.is_won),
    "made-thirty": Badge(
        "Thirty made",
        "Bid 30 or more, and make it.",
        lambda it: any(_needs(deal, _THIRTY) for deal in it.made),
    ),
    "from-the-hole": Badge(
        "Out of the hole",
        "Win a match after being below zero.",
        lambda it: it.is_won_on_points and min(it.scores) < 0,
    ),
    "comeback": Badge(
        "The comeback",
        "Win a match after being half the game behind.",
        lambda it: (
            it.is_won_on_points
            and any(2 * (b - a) >= it.target > 0 for a, b in zip(it.scores, it.rivals, strict=True))
        ),
    ),
    "all-five": Badge(
        "All five", "Take all five tricks yourself.", lambda it: any(map(it.took_all, it.hands))
    ),
    "top-three": Badge(
        "The top three",
        "Play the three best trumps in one hand.",
        lambda it: any(all(it.top_trumps_held(deal)) for deal in it.hands),
    ),
    "without-the-best": Badge(
        "Nerve",
        "Make your bid with neither of the two best trumps.",
        lambda it: any(not any(it.top_trumps_held(deal)[:2]) for deal in it.made),
    ),
    "set-them": Badge(
        "Set them",
        "Set an opponent who has bid 25 or more.",
        lambda it: any(it.set_rival(deal) and _needs(deal, _HIGH_BID) for deal in it.hands),
    ),
    "bid-and-out": Badge(
        "Bid and out",
        "Win a match by making your own bid on the last hand.",
        lambda it: it.is_won and it.hands[-1] in it.made,
    ),
    "never-set": Badge(
        "Never set",
        "Win a match in which you bid three times or more, and made them all.",
        lambda it: it.is_won and len(it.made) == len(it.bids) >= _SEVERAL_BIDS,
    ),
    "skunk": Badge(
        "Skunked them",
        "Win a match with no opponent above zero.",
        lambda it: it.is_won_on_points and it.rivals[-1] <= 0,
    ),
    "close-finish": Badge(
        "By a whisker",
        "Win a match with no more than five points to spare.",
        lambda it: it.is_won_on_points and it.scores[-1] - it.rivals[-1] <= _A_TRICK,
    ),
}


def badges_earned(game: Game, seat: int) -> list[str]:
    played = _Played(game, seat)
    return [id for id, badge in BADGES.items() if badge.is_earned(played)]
