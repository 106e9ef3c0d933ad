"""Common changes to a game, as the overrides that make them."""

from ..rules.ruleset import Rules
from ..words import fold


def without_thirty_for_sixty(rules: Rules) -> dict[str, object]:
    """Empty if the game has no such bid."""
    bids = [*rules.model.auction.bids]
    kept = [bid for bid in bids if fold(str(bid)) != "30-for-60"]
    return {} if kept == bids else {"auction.bids": kept}
