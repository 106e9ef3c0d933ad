"""Loading rules: the checks of the settings, and then a few trial hands."""

import os
import warnings
from collections.abc import Mapping
from typing import NamedTuple

from .config.pipeline import Resolved, resolve
from .engine.game import Game
from .engine.pack import seeded_number
from .errors import Diagnostic, RulesetError, RulesetWarning
from .findings import Finding
from .rules.ruleset import Rules
from .terms import DEFAULT_RULESET

_TRIAL_DEALS = 3


class Loaded(NamedTuple):
    rules: Rules
    resolved: Resolved


def load(
    ruleset: str | os.PathLike[str] = DEFAULT_RULESET,
    overrides: Mapping[str, object] | None = None,
) -> Rules:
    """The rules of a name or a path, with `overrides` such as `{"match.target": 120}` on top."""
    resolved = resolve(ruleset, overrides, "overrides")
    rules = compile_rules(resolved).rules
    # Those of the files alone are for `validate` to give.
    known = resolve(ruleset).diagnostics if overrides and resolved.diagnostics else None
    caused = [it.message for it in resolved.diagnostics if known is not None and it not in known]
    for text in (*resolved.notes, *caused):
        warnings.warn(text, RulesetWarning, stacklevel=2)
    return rules


def compile_rules(resolved: Resolved) -> Loaded:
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
