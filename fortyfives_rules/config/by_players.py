"""A game at one number of players, and how it differs at the others that its files name."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from ..errors import Diagnostic
from ..words import fold
from .checks.bids import all_bids
from .checks.contradictions import check
from .layer import Layer, read_mapping
from .merging import Merged, merge
from .reading.source import KeyPath, Place, Report
from .schema.kinds import SAME_END
from .schema.outline import SETTINGS
from .schema.written_values import ANY


class MergedGame(NamedTuple):
    players: int | None
    tree: dict[str, Any] | None  # None if it has an error.
    origins: dict[KeyPath, Place]
    idle: set[KeyPath]


def count_of(files: Sequence[Layer]) -> int | None:
    given = [file.tree.get("table", {}).get("players") for file in files]
    return next(filter(None, reversed(given)), None)


def merged_game(files: Sequence[Layer], count: int | None, report: Report) -> MergedGame:
    """Merge and check the files. Each one's table for `count` players comes right after it."""
    layers = [each for file in files for each in (file, file.by_players.get(count or 0)) if each]
    errors = report.errors
    merged = merge(layers, report)
    check(merged)
    _warn_of_new_faults(merged)
    origins = {path: origin.spot.key for path, origin in merged.origins.items()}
    sound = report.errors == errors and not merged.spoiled
    return MergedGame(count, _tree(merged, origins) if sound else None, origins, merged.idle)


def _warn_of_new_faults(merged: Merged) -> None:
    """Give the warnings about bundled settings that the user's changes have brought about."""
    users = [layer for layer in merged.layers if not layer.bundled and layer.tree]
    if not (merged.inherited_warnings and users):
        return
    known = []
    if merged.layers[0].bundled:
        check(alone := merge([layer for layer in merged.layers if layer.bundled], Report()))
        known = alone.inherited_warnings
    for warning in merged.inherited_warnings:
        if warning not in known:
            merged.report.warn(Place(users[-1].source), *warning)


def other_counts(files: Sequence[Layer], game: MergedGame, report: Report) -> dict[str, Any]:
    """Check the game at each count named, and return what differs there from this one."""
    *written, overrides = files
    named = {count for file in files for count in file.by_players}
    if not named or game.tree is None:
        return {}
    differing, games, found = {}, [game], [*report.diagnostics]
    for count in sorted({*named, count_of(written) or 0} - {game.players, 0}):
        # Overrides are for today's table, so they are not held against the others.
        its_own = count in overrides.by_players
        other, faults = _tried(files if its_own else written, count)
        is_ours = its_own or count in written[-1].by_players
        found += [_at(count, it, is_ours) for it in faults if it not in report.diagnostics]
        games.append(other)
        tree = other.tree if its_own or not overrides.tree else _tried(files, count)[0].tree
        if tree and (changes := _changes(game.tree, tree, ())):
            differing[str(count)] = changes
    # A setting is not idle if it has an effect at any count.
    used = {path for each in games for path in each.origins if path not in each.idle}
    excused = {".".join(path) for each in games for path in each.idle & used}
    report.diagnostics = [it for it in found if it.severity == "error" or it.key not in excused]
    return differing


def _tried(files: Sequence[Layer], count: int) -> tuple[MergedGame, list[Diagnostic]]:
    """The game when this many play, and its faults."""
    report = Report()
    seated = read_mapping({"table.players": count}, "by_players", report)
    assert seated is not None
    seated.bundled = True  # So that a fault is blamed on a setting that somebody wrote.
    for file in files:
        if not file.bundled and (table := file.by_players.get(count)) and table.spots:
            seated.is_own_count = True
            seated.spots["table", "players"] = next(iter(table.spots.values()))
    return merged_game([*files, seated], count, report), report.diagnostics


def _at(count: int, fault: Diagnostic, is_ours: bool) -> Diagnostic:
    """A fault at one count. It is a warning if only a parent names that count."""
    severity = fault.severity if is_ours else "warning"
    return replace(fault, finding=fault.finding.but(with_players=count), severity=severity)


def _changes(ours: dict[str, Any], theirs: dict[str, Any], above: KeyPath) -> dict[str, Any]:
    """The settings that, laid over our game, make theirs."""
    changes = {}
    for key in ours | theirs:
        path, mine, its = (*above, key), ours.get(key), theirs.get(key)
        is_table = isinstance(mine or its, dict) and ".".join(path) not in SETTINGS
        if its is None and above in (("house_rules",), ("customs",)):
            changes[key] = {"enabled": False}
        elif above[:1] == ("house_rules",) and key == "when":
            if its != mine:
                changes[key] = _conditions(mine or {}, its or {})
        elif is_table:
            if inner := _changes(mine or {}, its or {}, path):
                changes[key] = inner
        elif its is not None and its != mine and path != ("table", "players"):
            changes[key] = its
    return changes


def _conditions(ours: dict[str, Any], theirs: dict[str, Any]) -> dict[str, Any]:
    """Their conditions, written so that none of ours is left when they are laid over them."""
    written = dict.fromkeys(ours, ANY) | theirs
    for fact, bounds in ours.items():
        if isinstance(bounds, dict) and isinstance(its := written[fact], dict):
            written[fact] = {end: ANY for end in bounds if SAME_END[end] not in its} | its
    return written


def _tree(merged: Merged, origins: dict[KeyPath, Place]) -> dict[str, Any]:
    """Key each contract, and its origins, by its bid as spelt, in the order of the bids."""
    tree = _without_empty_tables(merged.tree)
    auction = tree.get("auction", {})
    if terms := auction.get("contracts"):
        names = [str(bid) for bid in all_bids(merged)]
        auction["contracts"] = {name: terms[fold(name)] for name in names if fold(name) in terms}
        for name, contract in auction["contracts"].items():
            for term in contract:
                if place := origins.pop(("auction", "contracts", fold(name), term), None):
                    origins["auction", "contracts", name, term] = place
    return tree


def _without_empty_tables(table: dict[str, Any]) -> dict[str, Any]:
    kept = {k: _without_empty_tables(v) if isinstance(v, dict) else v for k, v in table.items()}
    return {key: value for key, value in kept.items() if value != {}}
