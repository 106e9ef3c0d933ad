"""The course of a deal.

Each step does what needs no decision, and returns a phase if someone must make one. A step that
has no place in a game does nothing. The deal is over once a step has set its next standing.
"""

from collections.abc import Callable

from ..deal import Deal
from . import bidding, dealing, discarding, partner, playing, pool, robbing, scoring
from .phase import Phase

COURSE: tuple[Callable[[Deal], Phase | None], ...] = (
    pool.stake,
    dealing.cut,
    dealing.deal_hands,
    bidding.auction,
    bidding.kiddie_before_trump,
    bidding.name_trump,
    bidding.take_kiddie,
    discarding.take_reserves,
    discarding.discard,
    discarding.fill_hands,
    discarding.dealer_takes_stock,
    partner.call,
    robbing.turn_up,
    robbing.rob_before_lead,
    robbing.rob_in_turn,
    playing.tricks,
    pool.jink,
    playing.tricks,
    scoring.score,
)
