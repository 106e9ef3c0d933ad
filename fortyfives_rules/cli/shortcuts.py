"""Common changes to a game, as the overrides that make them."""

from functools import partial

from ..config.pipeline import for_players, resolve
from ..config.reading.source import Flagged
from ..loading import Loaded
from ..rules.ruleset import Rules
from ..terms import DEFAULT_RULESET
from ..words import fold
from .options import load_rules


def chosen_rules(
    ruleset: str | None,
    changes: dict[str, object],
    players: int | None,
    no_thirty_for_sixty: bool = False,
) -> Loaded:
    name = DEFAULT_RULESET if ruleset is None else ruleset
    if players is not None:
        changes = for_players(partial(resolve, name), changes, players, "--players")
    # If the game has faults, loading reports them.
    if no_thirty_for_sixty and (
        settings := resolve(name, changes).settings or resolve(name).settings
    ):
        bids = without_thirty_for_sixty(Rules(settings))
        changes = changes | {key: Flagged("--no-thirty-for-sixty", it) for key, it in bids.items()}
    return load_rules(ruleset, changes)


def without_thirty_for_sixty(rules: Rules) -> dict[str, object]:
    """Empty if the game has no such bid."""
    bids = [*rules.model.auction.bids]
    kept = [bid for bid in bids if fold(str(bid)) != "30-for-60"]
    return {} if kept == bids else {"auction.bids": kept}
