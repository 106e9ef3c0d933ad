"""The list of rulesets."""

from collections.abc import Iterator

from ..config import library
from ..config.layer import stem_of
from ..config.pipeline import resolve
from ..english.rulebook import bundled_games, summary
from ..rules.ruleset import Rules
from ..terms import BUNDLED_PREFIX, DEFAULT_NAME
from ..words import fold, listed
from . import output


def _entry(name: str, rules: Rules, *, is_default: bool = False) -> Iterator[str]:
    notes = " (the default)" if is_default else ""
    if aliases := rules.model.aliases:
        notes += f" (also {listed(aliases)})"
    yield f"  {name:<22} {summary(rules)}{notes}"
    if rules.description:
        yield output.wrapped(rules.description, "    ")


def _as_typed(name: str) -> str:
    """A bundled game's name, made longer if a file of the user's has taken it."""
    return name if library.is_bundled(name) else BUNDLED_PREFIX + name


def catalogue() -> Iterator[str]:
    games = bundled_games()
    for heading, by_auction in (
        ("Auction games: players bid, and the winner names trump", True),
        ("Turn-up games: no bidding, and a card is turned for trump", False),
    ):
        yield heading
        for name, rules in games.items():
            if (rules.bidding is not None) == by_auction:
                yield from _entry(_as_typed(name), rules, is_default=name == DEFAULT_NAME)
        yield ""
    yield f"Your own, in {library.user_folder()}"
    own = library.own_files()
    for path in own:
        name = fold(stem_of(path))
        if settings := resolve(path).settings:
            yield from _entry(name, Rules(settings))
        else:
            yield f"  {name:<22} has faults; see: fortyfives validate {name}"
    if not own:
        yield '  None yet. "fortyfives new ours.toml" writes one; put it here to use it by name.'
    yield f"\nExamples to copy are in {library.BUNDLED / 'examples'}"
