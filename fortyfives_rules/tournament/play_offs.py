"""Who goes through from earlier tournaments to a play-off."""

from collections import Counter
from collections.abc import Sequence

from ..rules.ruleset import Rules
from ..words import listed
from . import names
from .event import Entrant, Event
from .schedules.knockout import evenly
from .season import Season
from .standings import standings
from .terms import TournamentError


def qualifiers(
    events: Sequence[Event], top: int | None, rules: Rules
) -> tuple[list[Entrant], list[str]]:
    """The seeds of a play-off, and what the organiser should know about them."""
    everyone = standings(events).lines
    lines = [line for line in everyone if not line.dropped]
    if not any(line.played for line in lines):
        raise TournamentError("there are no results yet to seed a play-off from")
    # Individuals who go on to a team game are put into teams of even strength.
    size = max(1, rules.players // rules.sides // events[0].people_each)
    top = len(lines) // size * size if top is None else top
    if top > len(lines):
        but = " who have not dropped out" if len(lines) < len(everyone) else ""
        raise TournamentError(f"--top is {top}, but only {len(lines)} are in the standings{but}")
    if top % size or not top:
        raise TournamentError(f"they will play in teams of {size}; make --top a multiple of {size}")

    notes = []
    if not all(event.is_over for event in events):
        notes.append("Some results are still to come, so the seeds may not be final.")
    last_place = lines[top - 1].place
    if passed := [line.name for line in everyone if line.dropped and line.place <= last_place]:
        notes.append(f"Passed over, having dropped out: {listed(passed)}.")
    if top < len(lines) and lines[top].place == last_place:
        level = [line.name for line in lines if line.place == last_place]
        left_out = [line.name for line in lines[top:] if line.name in level]
        notes.append(
            f"{listed(level)} are level for the last place. Left out, by the alphabet: "
            f"{listed(left_out)}. Use add and drop if you settle it another way."
        )

    through = [line.name for line in lines[:top]]
    groups = Season(events).groups()
    if size > 1 or len(set(groups.values())) == 1:
        teams = map(names.together, evenly(through, top // size))
        return [Entrant(team[: names.LONGEST_NAME].strip()) for team in teams], notes
    sent = Counter(groups[name] for name in through)
    counts = [f"{sent[it]} from {events[it - 1].title}" for it in sorted(set(groups.values()))]
    notes.append(f"Through from the groups: {listed(counts)}.")
    return [Entrant(name, group=groups[name]) for name in through], notes
