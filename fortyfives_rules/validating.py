"""Every check on a rules file: those that loading makes, trial matches, and its examples.

The engine and the bots are imported only when needed, since they would slow a quick check.
"""

import os
from collections.abc import Mapping
from typing import TYPE_CHECKING

from .config.checks.scores import is_proof
from .config.pipeline import Resolved, at_other_counts
from .config.reading.source import Place, Report, Source
from .config.schema.settings import Settings
from .errors import Diagnostic, RulesetError
from .findings import Finding

if TYPE_CHECKING:
    from .analysis.bot_matches import Trial, Trials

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
    """The faults in a file's examples, by that file's own rules and without any overrides."""
    if not (resolved.layers and resolved.layers[-1].examples):
        return []
    from .situations.examples import check_examples

    return check_examples(resolved.layers)


def _after_trials(resolved: Resolved) -> list[Diagnostic]:
    from .loading import compile_rules

    try:
        rules = compile_rules(resolved).rules
    except RulesetError as error:
        return error.diagnostics
    # Where a match is proved endless, trials would only say so again. None is the game's own count.
    proved = {each.facts.get("with_players") for each in filter(is_proof, resolved.diagnostics)}
    if None in proved:
        return resolved.diagnostics
    games = [(None, rules.model), *at_other_counts(rules.model).items()]
    to_try = {count: game for count, game in games if count not in proved}
    return resolved.diagnostics + _endless_matches(to_try, resolved)


def _endless_matches(games: Mapping[int | None, Settings], resolved: Resolved) -> list[Diagnostic]:
    """Play trial matches at each number of players, and warn of those at which they seldom end."""
    from .analysis.bot_matches import Trials
    from .rules.ruleset import Rules

    report, whole_file, untried = Report(), Place(Source(resolved.file)), []
    for count, game in games.items():
        # Endless matches are slow, so the trials that follow a warning share one allowance of work.
        if not report.diagnostics:
            trials = Trials()
        trial = trials.of(Rules(game))
        if report.diagnostics and not trial.work:
            untried.append(count)
        elif trial.seldom_ends:
            finding = Finding(
                "seldom-ends", endless=trial.endless, played=trial.played, deals=trial.limit
            )
            finding = finding.but(with_players=count) if count else finding
            if rule := _rule_to_blame(game, trial, trials):
                place = resolved.origins.get(("house_rules", rule), whole_file)
                name = game.name_of("house_rules", rule)
                report.warn(place, f"house_rules.{rule}", finding.but(name=name))
            else:
                report.warn(whole_file, None, finding)
    if untried:
        report.warn(whole_file, None, Finding("not-tried", counts=untried))
    return report.diagnostics


def _rule_to_blame(game: Settings, trial: "Trial", trials: "Trials") -> str | None:
    """A house rule without which matches end, if one is found."""
    from .rules.ruleset import Rules

    # A rule can also do harm by the bids that it puts players off, and so never fire.
    for suspect in sorted(game.house_rules, key=lambda name: -trial.fired[name])[:_SUSPECTS]:
        kept = {name: rule for name, rule in game.house_rules.items() if name != suspect}
        without = trials.of(Rules(game.model_copy(update={"house_rules": kept})))
        if without.lengths and not without.seldom_ends:
            return suspect
    return None
