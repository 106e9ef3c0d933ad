"""Loading rules: the checks of the settings, and then a few trial hands."""

import os
import warnings
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple, TypeAlias

from .config.pipeline import Resolved, resolve, resolve_table
from .engine.game import Game
from .engine.pack import seeded_number
from .errors import Diagnostic, RulesetError, RulesetWarning
from .findings import Finding
from .rules.ruleset import Rules
from .terms import DEFAULT_RULESET

_TRIAL_DEALS = 3
# A mapping is read as if it were this file in the working folder, and so has this name by default.
_NO_FILE = Path("Unnamed rules")

# A name, a path, or a mapping shaped like a rules file.
RulesetLike: TypeAlias = str | os.PathLike[str] | Mapping[str, object]


class Loaded(NamedTuple):
    rules: Rules
    resolved: Resolved


def load(
    ruleset: RulesetLike = DEFAULT_RULESET,
    overrides: Mapping[str, object] | None = None,
) -> Rules:
    """The rules of a name, a path or a mapping, with `overrides` like `{"match.target": 120}`."""
    resolved = resolve_given(ruleset, overrides)
    rules = compile_rules(resolved).rules
    caused = []
    if isinstance(ruleset, Mapping):  # Nobody will run `validate` on it, as they might on a file.
        caused = [it.message for it in resolved.diagnostics]
    elif overrides and resolved.diagnostics:
        known = resolve_given(ruleset).diagnostics  # These are for `validate` to give.
        caused = [it.message for it in resolved.diagnostics if it not in known]
    for text in (*resolved.notes, *caused):
        warnings.warn(text, RulesetWarning, stacklevel=2)
    return rules


def resolve_given(ruleset: RulesetLike, overrides: Mapping[str, object] | None = None) -> Resolved:
    """Resolve what a program gives to `load` or `validate`."""
    if isinstance(ruleset, Mapping):
        return resolve_table(ruleset, _NO_FILE, overrides, "overrides")
    return resolve(ruleset, overrides, "overrides")


def compile_rules(resolved: Resolved) -> Loaded:
    """Make rules of the settings, and play a few hands by them. Raises RulesetError."""
    if resolved.settings is None:
        raise RulesetError(resolved.diagnostics)
    try:
        rules = Rules(resolved.settings)
        _trial(rules)
    except Exception as error:
        # The checks should let nothing unplayable through; if they do, say so before a match.
        finding = Finding("trial-failed", error=repr(error))
        failure = Diagnostic(severity="error", file=resolved.file, finding=finding)
        raise RulesetError([*resolved.diagnostics, failure]) from error
    return Loaded(rules, resolved)


def _trial(rules: Rules) -> None:
    game, move = Game(rules, seed=0, max_deals=_TRIAL_DEALS), 0
    while actions := game.legal_actions():
        move += 1
        game.apply(actions[seeded_number(move) % len(actions)])
