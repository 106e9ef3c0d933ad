"""The course of a deal.

Each step does what needs no decision, and returns a phase if someone must make one. A step that
has no place in a game does nothing. The deal is over once a step has set its next standing.
"""

from collections.abc import Callable

from ..deal import Deal, Phase
from . import bidding, dealing, digging, discarding, naming, playing, robbing

COURSE: tuple[Callable[[Deal], Phase | None], ...] = (
    dealing.stake,
    dealing.cut,
    dealing.deal_hands,
    bidding.auction,
    naming.kiddie_before_trump,
    naming.name_trump,
    naming.call_before_kiddie,
    naming.take_kiddie,
    discarding.take_reserves,
    discarding.discard,
    discarding.fill_hands,
    discarding.dealer_takes_stock,
    naming.call_partner,
    playing.choose_lead,
    robbing.turn_up,
    robbing.rob_before_lead,
    robbing.rob_in_turn,
    digging.dig_in_turn,
    playing.tricks,
    playing.jink,
    playing.tricks,
    playing.score,
)
