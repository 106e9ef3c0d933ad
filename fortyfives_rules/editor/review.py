"""A draft in a few sentences: how it differs from another, and how long its matches take."""

import re
from collections.abc import Iterator
from statistics import mean

from ..analysis.bot_matches import try_matches
from ..config.checks.scores import is_proof
from ..english.differences import differences
from ..rules.ruleset import Rules
from ..validating import diagnose
from ..words import capital, counted, listed
from .draft import Draft

# These follow from another topic, or change along with one, and would only lengthen the list.
_DETAILS = re.compile(
    r"With \d+|Order.*|Losing|No bid left|Bidding blind|Calling|Always trumps"
    r"|(Hearts|Clubs) off-suit|(Diamonds|Clubs) as trump"
)
_WITH_THE_TEAMS = ("Called card", "Partner's score")
_MOST_SENTENCES = 2


def what_changed(before: Draft, after: Draft) -> list[str]:
    counts_of: dict[str, list[int]] = {}
    for count, game in after.games.items():
        for line in _lines(before.games.get(count, before.rules), game):
            counts_of.setdefault(line, []).append(count)
    lines = [
        line
        if len(counts) == len(after.games) or line.startswith("Players")
        else f"With {listed(counts, 'or')} players. {line}"
        for line, counts in counts_of.items()
    ]
    return sorted(lines, key=lambda line: not line.startswith("Players"))


def _lines(old: Rules, new: Rules) -> Iterator[str]:
    found = differences(old, new)
    reseated = any(each.subject == "Players" for each in found)
    main = [
        each
        for each in found
        if not _DETAILS.fullmatch(each.subject)
        and not (reseated and each.subject in _WITH_THE_TEAMS)
    ]
    for subject, was, now in main or [it for it in found if not it.subject.startswith("With ")]:
        if subject.startswith("Custom") and now != "No such rule.":
            yield f"Custom (printed, not enforced): {now}"
        else:
            sentences = re.split(r"(?<=\.) ", now)
            fresh = [each for each in sentences if each not in was] or sentences
            yield f"{subject}: {' '.join(fresh[:_MOST_SENTENCES])}"


def match_length(draft: Draft) -> str:
    """Empty if matches seldom end with any number of players."""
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


def endless_matches(draft: Draft) -> list[str]:
    """Why matches seldom end, or cannot, if that is so; or else where some drag on."""
    found = [
        f"{capital(each.message)}."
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
