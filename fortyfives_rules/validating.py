"""Every check on a rules file: those that loading makes, trial matches, and its examples."""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING

from .config.checks.scores import is_proof
from .config.pipeline import Resolved, at_other_counts
from .config.reading.source import KeyPath, Place, Report, Source
from .errors import Diagnostic, RulesetError
from .findings import Finding

if TYPE_CHECKING:
    from .analysis.bot_matches import Trials
    from .rules.ruleset import Rules

_SUSPECTS = 3  # Each costs a trial of its own.


def validate(
    ruleset: str | os.PathLike[str] | Mapping[str, object],
    overrides: Mapping[str, object] | None = None,
    *,
    quick: bool = False,
) -> list[Diagnostic]:
    """Every error and warning. The rules load if none is an error. `quick` plays no hand."""
    from .loading import resolve_given

    return diagnose(resolve_given(ruleset, overrides), quick=quick)


def diagnose(resolved: Resolved, *, quick: bool) -> list[Diagnostic]:
    return [*(resolved.diagnostics if quick else _after_trials(resolved)), *bad_examples(resolved)]


def bad_examples(resolved: Resolved) -> list[Diagnostic]:
    """They are held against their file's own rules, whatever is overridden today."""
    if not (resolved.layers and resolved.layers[-1].examples):
        return []
    from .situations.examples import check_examples

    return check_examples(resolved.layers)


def _after_trials(resolved: Resolved) -> list[Diagnostic]:
    from .loading import compile_rules  # The engine and the bots would slow a quick check.

    try:
        rules = compile_rules(resolved).rules
    except RulesetError as error:
        return error.diagnostics
    # Where a match is proved endless, trials would only say so again. None is the game's own count.
    proved = {each.facts.get("with_players") for each in filter(is_proof, resolved.diagnostics)}
    if None in proved:
        return resolved.diagnostics
    from .analysis.bot_matches import Trials

    trials = Trials()
    found = _endless_matches(rules, resolved, trials)
    for count, settings in at_other_counts(rules.model).items():
        if count not in proved:
            found += _endless_matches(type(rules)(settings), resolved, trials, with_players=count)
    return resolved.diagnostics + found


def _endless_matches(
    rules: "Rules", resolved: Resolved, trials: "Trials", **facts: int
) -> list[Diagnostic]:
    trial = trials.of(rules)
    if not trial.seldom_ends:
        return []
    played = trial.endless + len(trial.lengths)
    finding = Finding("seldom-ends", endless=trial.endless, played=played, deals=trial.limit)
    blamed: KeyPath = ()
    # A rule can also do harm by the bids that it puts players off, and so never fire.
    suspects = sorted(rules.house.rules, key=lambda rule: -trial.fired[rule.name])
    for rule in suspects[:_SUSPECTS]:
        without = trials.of(_without(rules, rule.name))
        if len(without.lengths) > without.endless and not without.seldom_ends:
            blamed = ("house_rules", rule.name)
            finding = finding.but(name=rules.model.name_of("house_rules", rule.name))
            break
    report = Report()
    place = resolved.origins.get(blamed, Place(Source(resolved.file)))
    report.warn(place, ".".join(blamed) or None, finding.but(**facts))
    return report.diagnostics


def _without(rules: "Rules", house_rule: str) -> "Rules":
    kept = {name: rule for name, rule in rules.model.house_rules.items() if name != house_rule}
    return type(rules)(rules.model.model_copy(update={"house_rules": kept}))
