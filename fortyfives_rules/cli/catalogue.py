"""The list of rulesets."""

from collections.abc import Iterator
from pathlib import Path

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


def _own_games() -> Iterator[tuple[str, Path, Rules | None]]:
    """The user's games, each with the name to type. One with a mistake has no rules."""
    for path in library.own_files():
        settings = resolve(path).settings
        yield fold(stem_of(path)), path, Rules(settings) if settings else None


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
    own = [*_own_games()]
    for name, _, game in own:
        if game:
            yield from _entry(name, game)
        else:
            yield f"  {name:<22} has faults; see: fortyfives validate {name}"
    if not own:
        yield '  None yet. "fortyfives new ours.toml" writes one; put it here to use it by name.'
    yield f"\nExamples to copy are in {library.BUNDLED / 'examples'}"


def catalogue_json() -> dict[str, object]:
    bundled = [
        _fields(_as_typed(name), library.bundled()[name], rules)
        | {"bundled": True, "default": name == DEFAULT_NAME}
        for name, rules in bundled_games().items()
    ]
    own = [_fields(*game) for game in _own_games()]
    return {"folder": str(library.user_folder()), "rulesets": bundled + own}


def _fields(name: str, path: Path, rules: Rules | None) -> dict[str, object]:
    return {
        "name": name,
        "path": str(path),
        "bundled": False,
        "default": False,
        "valid": rules is not None,
        "title": rules and rules.name,
        "description": rules and rules.description,
        "aliases": rules and [*(rules.model.aliases or ())],
        "summary": rules and summary(rules),
        "kind": rules and rules.model.trump.chosen_by,
        "players": rules and rules.players,
        "sides": rules and rules.sides,
        "target": rules and rules.model.match.target,
        "hands": rules and rules.model.match.hands,
    }
