"""Choosing the deal that a learner plays first, with the tutor who advises on it."""

from ..bots.steady import Steady
from ..engine.deal import Deal
from ..engine.game import Game, deals
from ..engine.pack import seeded_number
from ..records.seats import HUMAN
from ..rules.ruleset import Rules

LEARNER = 0
TUTOR = Steady()  # Its bids are ones that a beginner should copy.
CLASSMATES = "steady"  # The same, so that the hand goes as it did when it was chosen.
_DEALS_TRIED = 24
_MOST_REDEALS = 20


def who_plays(rules: Rules) -> list[str]:
    return [HUMAN if seat == LEARNER else CLASSMATES for seat in range(rules.players)]


def played_out(game: Game) -> Deal | None:
    """Have the tutor play to the first score, if anyone ever bids."""
    while game.outcome is None and not game.hands_played:
        game.apply(TUTOR.choose(game.view(game.turn)))
    return next((deal for deal in deals(game) if deal.score), None)


def new_game(rules: Rules, seed: int, dealer: int | None = None) -> Game:
    return Game(rules, seed, max_deals=_MOST_REDEALS, dealer=dealer)


def first_hand(rules: Rules, seed: int) -> Game:
    """A deal in which a learner who takes the advice meets every step, and does well."""
    dealer = rules.players - 1  # So that the learner speaks or leads first.

    def suitability(candidate: int) -> tuple[int, ...]:
        deal = played_out(new_game(rules, candidate, dealer))
        if deal is None or deal.score is None:
            return ()
        tricks = [trick.winner for trick in deal.tricks].count(LEARNER)
        return deal.number == 1, deal.bidder == LEARNER and bool(deal.score.made), tricks

    seeds = [seeded_number(seed, "first hand", n) for n in range(_DEALS_TRIED)]
    return new_game(rules, max(seeds, key=suitability), dealer)
