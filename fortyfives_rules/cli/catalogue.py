"""The list of rulesets."""

from collections.abc import Iterator

from ..config import library
from ..config.merging.one_file import holds_a_match, stem_of
from ..config.pipeline import resolve
from ..rules.ruleset import Rules
from ..terms import DEFAULT_RULESET
from ..words import counted, fold, listed
from . import output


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


def _entry(name: str, rules: Rules) -> Iterator[str]:
    notes = " (the default)" if name == DEFAULT_RULESET else ""
    if aliases := rules.model.aliases:
        notes += f" (also {listed(aliases)})"
    yield f"  {name:<22} {summary(rules)}{notes}"
    if rules.description:
        yield output.wrapped(rules.description, "    ")


def catalogue() -> Iterator[str]:
    games = bundled_games()
    for heading, by_auction in (
        ("Auction games: players bid, and the winner names trump", True),
        ("Turn-up games: no bidding, and a card is turned for trump", False),
    ):
        yield heading
        for name, rules in games.items():
            if (rules.bidding is not None) == by_auction:
                yield from _entry(name, rules)
        yield ""
    yield f"Your own, in {library.user_folder()}"
    own = [path for path in library.rules_files(library.user_folder()) if not holds_a_match(path)]
    for path in own:
        name = fold(stem_of(path))
        if name in games or name in library.bundled_aliases():
            yield f"  {name:<22} hidden by the bundled game of that name: rename {path.name}"
        elif settings := resolve(path).settings:
            yield from _entry(name, Rules(settings))
        else:
            yield f"  {name:<22} has faults; see: fortyfives validate {name}"
    if not own:
        yield '  None yet. "fortyfives new ours.toml" writes one; put it here to use it by name.'
    yield f"\nExamples to copy are in {library.BUNDLED / 'examples'}"
