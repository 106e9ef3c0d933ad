from collections.abc import Sequence

from ..rules.ruleset import Rules
from ..words import counted, listed
from . import names
from .event import Entrant, Event, Ranking
from .schedules import progressive, rotation, round_robin, seat_from
from .schedules.knockout import evenly
from .schedules.meetings import Meetings
from .standings import standings
from .terms import Format, RankBy, TournamentError


def usual_ranking(form: Format) -> Ranking:
    return Ranking(RankBy.POINTS if form is Format.ROTATION else RankBy.WINS)


def start(
    title: str,
    form: Format,
    rules: Rules,
    entrants: Sequence[str],
    *,
    seed: int,
    length: int | None = None,
    ranking: Ranking | None = None,
) -> Event:
    ranking = ranking or usual_ranking(form)
    event = Event(names.tidy(title), form, rules, seed, length, ranking, [*map(Entrant, entrants)])
    event.check_size()
    if len(entrants) < event.shape.table:
        needs, has = counted(event.shape.table, event.noun), len(entrants)
        raise TournamentError(f"one table of {rules.name} needs {needs}, and the list has {has}")
    if form is Format.KNOCKOUT and length is not None:
        raise TournamentError("a knockout lasts until one is left; leave out --rounds")
    if form is Format.PROGRESSIVE:
        event.length = length or progressive.USUAL_LENGTH
    if form is Format.ROTATION:
        event.length = length or rotation.usual_length(event)
    if form is Format.ROUND_ROBIN:
        _check_round_robin(event)
    seat_from(event, 1)
    if form is Format.ROUND_ROBIN and length and Meetings.of(event.rounds).rematches:
        raise TournamentError(
            f"no way was found to seat {counted(len(entrants), event.noun)} for {length} rounds "
            "without a rematch; give fewer rounds, or leave out --rounds, so that everyone meets"
        )
    return event


def _check_round_robin(event: Event) -> None:
    most = int(round_robin.rounds_to_meet(len(event.entrants), event.rules.sides))
    these = counted(len(event.entrants), event.noun)
    if event.length is None and most > event.most_rounds:
        raise TournamentError(f"it would take {most} rounds for all {these} to meet; give --rounds")
    if event.length is not None and event.length > most:
        raise TournamentError(
            f"{these} can play at most {counted(most, 'round')} without a rematch; "
            "give fewer, or choose the progressive format"
        )


def qualifiers(
    events: Sequence[Event], top: int | None, rules: Rules
) -> tuple[list[str], list[str]]:
    """The seeds of a play-off, and what the organiser should know about them."""
    lines = [line for line in standings(events).lines if not line.dropped]
    if not any(line.played for line in lines):
        raise TournamentError("there are no results yet to seed a play-off from")
    # Individuals who go on to a team game are put into teams of even strength.
    size = max(1, rules.players // rules.sides // events[0].people_each)
    top = len(lines) // size * size if top is None else top
    if top > len(lines):
        raise TournamentError(f"--top is {top}, but only {len(lines)} are in the standings")
    if top % size or not top:
        raise TournamentError(f"they will play in teams of {size}; make --top a multiple of {size}")
    notes = ["Some results are still to come, so the seeds may not be final."]
    notes *= not all(event.is_over for event in events)
    if top < len(lines) and lines[top].place == lines[top - 1].place:
        level = [line.name for line in lines if line.place == lines[top].place]
        left_out = [line.name for line in lines[top:] if line.name in level]
        notes.append(
            f"{listed(level)} are level for the last place. Left out, by the alphabet: "
            f"{listed(left_out)}. Use add and drop if you settle it another way."
        )
    teams = evenly([line.name for line in lines[:top]], top // size)
    return [names.together(team)[: names.LONGEST_NAME].strip() for team in teams], notes


def repeats(event: Event) -> list[str]:
    """Where the seating falls short of the format's ideal, for the organiser to know."""
    met = Meetings.of(event.rounds)
    if event.format is Format.ROUND_ROBIN and met.rematches:
        again = counted(met.rematches, "rematch", "rematches")
        return [f"With this number at these tables, the seating has {again}."]
    if event.format is Format.ROTATION and met.repeated_partners:
        again = counted(met.repeated_partners, "time")
        return [f"With this many rounds, a partnership comes round again {again}."]
    return []
