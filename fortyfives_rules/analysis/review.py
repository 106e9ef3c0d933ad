"""Where a match was won and lost: each move is judged by what its seat could see."""

from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from ..bots.bid_coach import BidOdds, best_sound_move, bid_odds, is_coached
from ..bots.default_move import can_weigh, for_searching
from ..bots.evaluation import Valued, first_look, second_look
from ..bots.match_chances import MatchChances
from ..engine.actions import Action, Bid
from ..engine.deal import Deal
from ..engine.game import Game, Series, deals, rewound
from ..engine.view import View
from ..records.seats import Seats
from ..rules.positions import Standing
from ..rules.ruleset import Rules

MATTERS = 0.02  # Of the match.
# Where a match is nearly decided, less matters: this share of the hope left, or of the risk.
MATTERS_OF_WHAT_IS_LEFT, NEVER_MATTERS = 0.2, 0.002
CLEAR = 3  # Standard errors.
LOOKED_AT_AGAIN = 6  # The leading moves, besides the one made.


class Decision(NamedTuple):
    """A move that was made, valued beside the others that could have been."""

    view: View
    move: Action
    alternatives: list[Valued]  # Best first, the move made among them.
    odds: BidOdds | None = None

    @property
    def best(self) -> Valued:
        return self.alternatives[0]

    @property
    def played(self) -> Valued:
        return next(each for each in self.alternatives if each.action == self.move)

    @property
    def loss(self) -> float:
        return self.best.chance - self.played.chance

    @property
    def loss_that_matters(self) -> float:
        left = min(self.best.chance, 1 - self.played.chance)
        return max(min(MATTERS, MATTERS_OF_WHAT_IS_LEFT * left), NEVER_MATTERS)

    @property
    def mistake(self) -> bool:
        return self.loss >= max(self.loss_that_matters, CLEAR * self.best.noise(self.played))


class ReviewedDeal(NamedTuple):
    match: int  # From 1.
    deal: Deal
    decisions: list[Decision]

    @property
    def hand_number(self) -> int:
        return self.deal.standing.hand_number

    @property
    def before(self) -> list[float]:
        """Each side's chance of the match, going by the score alone."""
        return self._chances(self.deal.standing)

    @property
    def after(self) -> list[float]:
        deal = self.deal
        if deal.score and deal.score.winner is not None:
            return [float(side == deal.score.winner) for side in range(deal.rules.sides)]
        assert deal.next_standing is not None
        return self._chances(deal.next_standing)

    def _chances(self, standing: Standing) -> list[float]:
        return MatchChances(self.deal.rules, standing, ()).if_redealt()


class Review(NamedTuple):
    series: Series
    names: tuple[str, ...]
    seats: list[int]  # Whose choices were judged.
    deals: list[ReviewedDeal]

    @property
    def rules(self) -> Rules:
        return self.series.game.rules

    @property
    def matches(self) -> range:
        """Their numbers."""
        return range(1, len(self.series.games) + 1)

    @property
    def decisions(self) -> list[tuple[ReviewedDeal, Decision]]:
        return [(deal, decision) for deal in self.deals for decision in deal.decisions]

    def worst(self, count: int) -> list[tuple[ReviewedDeal, Decision]]:
        mistakes = [(deal, each) for deal, each in self.decisions if each.mistake]
        return sorted(mistakes, key=lambda pair: -pair[1].loss)[:count]

    def hands(self, match: int) -> list[ReviewedDeal]:
        """That match's deals that were played out, and not thrown in."""
        return [each for each in self.deals if each.match == match and each.deal.score]


class Progress(NamedTuple):
    """How far a review has got."""

    share: float
    review: Review
    finished: ReviewedDeal | None  # Just now.


def review(
    series: Series,
    seated: Seats,
    seats: Collection[int] | None = None,
    progress: Callable[[Progress], None] = lambda _: None,
) -> Review:
    """Judge these seats' moves: by default the people's, or everyone's if none is a person.

    A deal that is still in play is left out, since even a verdict on it could give a card away.
    """
    judged = sorted({*(seats or seated.humans or range(len(seated.names)))})
    found, waiting = Review(series, seated.names, judged, []), []
    for number, game in enumerate(series.games, start=1):
        for deal, choices in _finished_deals(game):
            found.deals.append(each := ReviewedDeal(number, deal, []))
            own = [(view, move) for view, move in choices if view.seat in judged]
            waiting += [(each, view, move, view is own[-1][0]) for view, move in own]
    for done, (each, view, move, is_last) in enumerate(waiting, start=1):
        each.decisions.append(judge(view, move))
        progress(Progress(done / len(waiting), found, each if is_last else None))
    return found


def _finished_deals(game: Game) -> Iterator[tuple[Deal, list[tuple[View, Action]]]]:
    again = rewound(game, 0)
    for deal in deals(game):
        if deal.next_standing is None:
            return
        choices = []
        for seat, move in deal.moves:
            if is_a_choice(view := again.view(seat)) and can_weigh(view, move):
                choices.append((view, move))
            again.apply(move)
        yield deal, choices


def is_a_choice(view: View) -> bool:
    """Whether there are moves for the expert to compare."""
    legal = for_searching(view).legal_actions()
    return len(legal) > 1 and can_weigh(view, legal[0])


def judge(view: View, move: Action) -> Decision:
    if type(move) is Bid and view.rules.bidding:
        move = Bid(view.rules.bidding.contract(move.bid))  # It may have been typed any way.
    odds = bid_odds(view, by_search=True) if is_coached(view) else None
    decision = _decision(view, move, first_look(view, [move]), odds)
    if decision.loss < decision.loss_that_matters / 2:
        return decision
    leading = [each.action for each in decision.alternatives[:LOOKED_AT_AGAIN]]
    return _decision(view, move, second_look(view, [*leading, move]), odds)


def _decision(view: View, move: Action, valued: list[Valued], odds: BidOdds | None) -> Decision:
    """Nobody is told that they should have made a bid that the bots would not."""
    if odds:
        moves = [each.action for each in valued]
        sound = best_sound_move(view, odds, {each.action: each.chance for each in valued})
        unsound = {*moves[: moves.index(sound)]} - {move}
        valued = [each for each in valued if each.action not in unsound]
    return Decision(view, move, valued, odds)
