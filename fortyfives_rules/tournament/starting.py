"""Starting a tournament, from a list of entrants or as the play-off of earlier ones."""

import secrets
from collections import Counter
from collections.abc import Sequence

from ..rules.ruleset import Rules
from ..words import counted, listed
from . import names
from .event import Entrant, Event, Ranking
from .schedules import progressive, rotation, round_robin, seat_from
from .schedules.fairness import Meetings
from .schedules.knockout import evenly, keep_groups_apart
from .standings import standings
from .terms import PartyFormat, TournamentError


def start(
    title: str,
    form: PartyFormat,
    rules: Rules,
    entrants: Sequence[Entrant],
    *,
    seed: int | None = None,
    length: int | None = None,
    ranking: Ranking | None = None,
    meetings: int = 1,
) -> Event:
    """A new tournament, with every round seated that can be known before play."""
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    ranking = ranking or Ranking.usual(form)
    event = Event(names.tidy(title), form, rules, seed, length, ranking, [*entrants])
    event.meetings, event.id = meetings, secrets.token_hex(6)
    event.check_size()
    if len(entrants) < event.shape.table:
        needs, has = counted(event.shape.table, event.noun), len(entrants)
        raise TournamentError(f"one table of {rules.name} needs {needs}, and the list has {has}")
    match form:
        case PartyFormat.PROGRESSIVE:
            event.length = length or progressive.USUAL_LENGTH
        case PartyFormat.ROTATION:
            event.length = length or rotation.usual_length(event)
        case PartyFormat.ROUND_ROBIN:
            _check_round_robin(event)
        case PartyFormat.KNOCKOUT:
            if length is not None:
                raise TournamentError("a knockout lasts until one is left; leave out --rounds")
            keep_groups_apart(event)
    seat_from(event, 1)
    if form is PartyFormat.ROUND_ROBIN and length and Meetings.of(event.rounds).rematches(meetings):
        raise TournamentError(
            f"no way was found to seat {counted(len(entrants), event.noun)} for {length} rounds "
            f"{_without_rematch(event)}; give fewer rounds, or leave out --rounds, so that "
            "everyone meets"
        )
    return event


def _check_round_robin(event: Event) -> None:
    most = int(round_robin.rounds_to_meet(len(event.entrants), event))
    these = counted(len(event.entrants), event.noun)
    if event.length is None and most > event.most_rounds:
        raise TournamentError(f"it would take {most} rounds for all {these} to meet; give --rounds")
    if event.length is not None and event.length > most:
        raise TournamentError(
            f"{these} can play at most {counted(most, 'round')} {_without_rematch(event)}; "
            "give fewer, more --meetings, or the progressive format"
        )


def _without_rematch(event: Event) -> str:
    if event.meetings == 1:
        return "without a rematch"
    return f"without two meeting more than {event.meetings} times"


def qualifiers(
    events: Sequence[Event], top: int | None, rules: Rules
) -> tuple[list[Entrant], list[str]]:
    """The seeds of a play-off, and what the organiser should know about them."""
    found = standings(events)
    everyone = found.lines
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
    if not found.is_final:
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
    groups = found.season.groups()
    if size > 1 or len(set(groups.values())) == 1:
        teams = map(names.together, evenly(through, top // size))
        return [Entrant(team[: names.LONGEST_NAME].strip()) for team in teams], notes
    sent = Counter(groups[name] for name in through)
    counts = [f"{sent[it]} from {events[it - 1].title}" for it in sorted(set(groups.values()))]
    notes.append(f"Through from the groups: {listed(counts)}.")
    return [Entrant(name, group=groups[name]) for name in through], notes
