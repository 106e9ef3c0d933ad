"""Common changes to a game, as the overrides that make them."""

from ..rules.ruleset import Rules
from ..words import fold


def seating(rules: Rules, players: int) -> dict[str, object]:
    """This many players; each alone if they cannot form the game's teams."""
    alone = rules.sides == rules.players
    fits = alone or (players % rules.sides == 0 and players > rules.sides)
    return {"table.players": players} | ({} if fits else {"table.teams": "none"})


def without_thirty_for_sixty(rules: Rules) -> dict[str, object]:
    """Empty if the game has no such bid."""
    bids = [*rules.model.auction.bids]
    kept = [bid for bid in bids if fold(str(bid)) != "30-for-60"]
    return {} if kept == bids else {"auction.bids": kept}
