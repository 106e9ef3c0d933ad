"""The games on offer, each in a few words."""

from ..config import library
from ..config.pipeline import resolve
from ..rules.ruleset import Rules
from ..terms import BUNDLED_PREFIX, DEFAULT_NAME
from ..words import counted


def bundled_games() -> dict[str, Rules]:
    """The default first, then the other auction games, then the turn-up games."""
    found = {name: resolve(BUNDLED_PREFIX + name).settings for name in library.bundled()}
    games = {name: Rules(settings) for name, settings in found.items() if settings}
    order = sorted(games, key=lambda name: (name != DEFAULT_NAME, games[name].bidding is None))
    return {name: games[name] for name in order}


def summary(rules: Rules) -> str:
    seating = "each alone" if rules.sides == rules.players else f"in {rules.sides} teams"
    seating = "with a called partner" if rules.partner else seating
    ending = (
        counted(rules.ending.hands, "hand") if rules.ending.hands else f"to {rules.ending.target}"
    )
    ending += " for a pool" * bool(rules.pool)
    return f"{'auction' if rules.bidding else 'turn-up'}, {rules.players} {seating}, {ending}"
