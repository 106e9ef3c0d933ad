import secrets
from collections.abc import Sequence

from ..rules.ruleset import Rules
from ..words import counted, listed
from . import names
from .event import Entrant, Event, Ranking
from .schedules import progressive, rotation, round_robin, seat_from
from .schedules.groups_apart import keep_groups_apart
from .schedules.meetings import Meetings
from .terms import Format, RankBy, TournamentError


def usual_ranking(form: Format) -> Ranking:
    return Ranking(RankBy.POINTS if form is Format.ROTATION else RankBy.WINS)


def start(
    title: str,
    form: Format,
    rules: Rules,
    entrants: Sequence[Entrant],
    *,
    seed: int,
    length: int | None = None,
    ranking: Ranking | None = None,
    meetings: int = 1,
) -> Event:
    ranking = ranking or usual_ranking(form)
    event = Event(names.tidy(title), form, rules, seed, length, ranking, [*entrants])
    event.meetings, event.id = meetings, secrets.token_hex(6)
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
    if form is Format.KNOCKOUT:
        keep_groups_apart(event)
    seat_from(event, 1)
    if form is Format.ROUND_ROBIN and length and Meetings.of(event.rounds).rematches(meetings):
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


def repeats(event: Event) -> list[str]:
    """Where the seating falls short of the format's ideal, for the organiser to know."""
    met = Meetings.of(event.rounds)
    if event.format is Format.ROUND_ROBIN and (rematches := met.rematches(event.meetings)):
        noun = "rematch" if event.meetings == 1 else "extra rematch"
        again = counted(rematches, noun, f"{noun}es")
        return [f"With this number at these tables, the seating has {again}."]
    if event.format is Format.ROTATION and met.repeated_partners:
        again = counted(met.repeated_partners, "time")
        return [f"With this many rounds, a partnership comes round again {again}."]
    if event.format is Format.KNOCKOUT and event.rounds:
        groups = {entrant.name: entrant.group or entrant.name for entrant in event.entrants}
        if tables := [
            table.number
            for table in event.rounds[0].tables
            if len({groups[name] for name in table.names}) < len(table.names)
        ]:
            where = f"{'table' if len(tables) == 1 else 'tables'} {listed(tables)}"
            return [f"Too many came from one group to keep them all apart: see round 1, {where}."]
    return []
