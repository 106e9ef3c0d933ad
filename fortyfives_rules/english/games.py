"""The games on offer, each in a few words."""

from pathlib import Path

from ..config import library
from ..config.merging.one_file import holds_a_match
from ..config.pipeline import resolve
from ..rules.ruleset import Rules
from ..terms import DEFAULT_RULESET
from ..words import counted


def own_files() -> list[Path]:
    return [path for path in library.rules_files(library.user_folder()) if not holds_a_match(path)]


def bundled_games() -> dict[str, Rules]:
    """The default first, then the other auction games, then the turn-up games."""
    found = {name: resolve(path).settings for name, path in library.bundled().items()}
    games = {name: Rules(settings) for name, settings in found.items() if settings}
    order = sorted(games, key=lambda name: (name != DEFAULT_RULESET, games[name].bidding is None))
    return {name: games[name] for name in order}


def summary(rules: Rules) -> str:
    seating = "each alone" if rules.sides == rules.players else f"in {rules.sides} teams"
    seating = "with a called partner" if rules.partner else seating
    ending = (
        counted(rules.ending.hands, "hand") if rules.ending.hands else f"to {rules.ending.target}"
    )
    ending += " for a pool" * bool(rules.pool)
    return f"{'auction' if rules.bidding else 'turn-up'}, {rules.players} {seating}, {ending}"
