"""A draft in a few sentences: how it differs from another, and how long its matches take."""

import re
from collections.abc import Iterator
from statistics import mean

from ..analysis.bot_matches import try_matches
from ..config.checks.scores import is_proof
from ..english.differences import differences_by_topic
from ..rules.ruleset import Rules
from ..terms import MOST_PLAYERS
from ..validating import diagnose
from ..words import counted, listed, printable
from .draft import Draft
from .labels import problem_and_fix
from .prompts import TrialPrompt

# These follow from another topic, or change along with one, and would only lengthen the list.
_DETAILS = (
    *("order", "losing", "no-bid-left", "bidding-blind", "calling", "always-trumps"),
    *("hearts-off-suit", "clubs-off-suit", "diamonds-as-trump", "clubs-as-trump"),
)
_WITH_THE_TEAMS = ("called-card", "partners-score")
_OTHER_COUNTS = {f"with-{count}" for count in range(MOST_PLAYERS + 1)}
_MOST_SENTENCES = 2


def what_changed(before: Draft, after: Draft) -> list[str]:
    """A line for each main difference, with who plays first."""
    counts_of: dict[tuple[str, str], list[int]] = {}
    for count, game in after.games.items():
        for found in _differences(before.games.get(count, before.rules), game):
            counts_of.setdefault(found, []).append(count)
    players, others = [], []
    for (topic, line), counts in counts_of.items():
        if topic == "players":
            players.append(line)
        elif len(counts) == len(after.games):
            others.append(line)
        else:
            others.append(f"With {listed(counts, 'or')} players. {line}")
    return [*map(printable, players + others)]


def _differences(old: Rules, new: Rules) -> Iterator[tuple[str, str]]:
    """The id of each topic that differs, and what is new in it."""
    found = differences_by_topic(old, new)
    topics = [topic for topic in found if topic not in _OTHER_COUNTS]
    details = _DETAILS + _WITH_THE_TEAMS if "players" in found else _DETAILS
    customs = {f"customs.{name}" for name in new.model.customs}
    for topic in [topic for topic in topics if topic not in details] or topics:
        subject, was, now = found[topic]
        if topic in customs:
            yield topic, f"Custom (printed, not enforced): {now}"
        else:
            sentences = re.split(r"(?<=\.) ", now)
            fresh = [each for each in sentences if each not in was] or sentences
            yield topic, f"{subject}: {' '.join(fresh[:_MOST_SENTENCES])}"


def shortened(lines: list[str], most: int, rest: str) -> list[str]:
    """No more than about so many lines. `rest` tells of the others, with {} for their number."""
    return lines if len(lines) <= most + 1 else [*lines[:most], rest.format(len(lines) - most)]


def trial_report(draft: Draft) -> TrialPrompt:
    """Play a few matches, which is slow, and say how they went."""
    return TrialPrompt(text=_match_length(draft), warnings=_endless_matches(draft))


def _match_length(draft: Draft) -> str:
    """How long a match takes; empty if matches seldom end with any number of players."""
    lengths = {}
    for count, game in draft.games.items():
        trial = try_matches(game)
        if not trial.seldom_ends and (hands := trial.lengths or [game.ending.hands or 0])[0]:
            lengths[count] = f"about {counted(round(mean(hands)), 'hand')}"
    if not lengths:
        return ""
    if len(draft.games) == 1:
        return f"A match takes {listed(lengths.values())}."
    each = listed(f"{length} with {count} players" for count, length in lengths.items())
    return f"A match takes {each}."


def _endless_matches(draft: Draft) -> list[str]:
    """Why matches seldom end, or cannot, if that is so; or else where some drag on."""
    found = [
        problem_and_fix(each.finding)
        for each in diagnose(draft.resolved, quick=False)
        if is_proof(each) or each not in draft.resolved.diagnostics
    ]
    # `validate` lets one or two pass, but a table that is about to sit down would want to know.
    return found or [
        f"With {count} players, a match may never end: {trial.endless} of "
        f"{trial.endless + len(trial.lengths)} played by the computer had no winner after "
        f"{trial.limit} deals. A lower winning score, or fewer ways to lose points, would help."
        for count, game in draft.games.items()
        if (trial := try_matches(game)).endless
    ]
