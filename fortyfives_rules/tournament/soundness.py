"""Whether the seating holds together. It is asked of what is read, and of what is to be saved."""

from collections import Counter
from collections.abc import Hashable, Iterable

from ..errors import RecordError
from ..records.stored import within
from ..words import quoted
from .event import Event, Round
from .schedules import knockout
from .terms import Format


def check_seating(event: Event) -> None:
    entrants = {entrant.name for entrant in event.entrants}
    for each in event.rounds:
        with within(f"round {each.number}"):
            _check_round(each, entrants)
    if event.format is Format.KNOCKOUT:
        _check_bracket(event)


def repeated(items: Iterable[Hashable]) -> object:
    return next((item for item, times in Counter(items).items() if times > 1), None)


def _check_round(seated: Round, entrants: set[str]) -> None:
    everyone = [name for table in seated.tables for name in table.names] + seated.sitting_out
    if strangers := set(everyone) - entrants:
        raise RecordError(f"{quoted(min(strangers))} is not among the entrants")
    if twice := repeated(everyone):
        raise RecordError(f"{quoted(twice)} is in two places")
    if twice := repeated(table.number for table in seated.tables):
        raise RecordError(f"two tables are numbered {twice}")


def _check_bracket(event: Event) -> None:
    """Every change draws the bracket again, which would drop a result that has no place in it."""
    places = {(r.number, table.number) for r in knockout.rounds(event) for table in r.tables}
    for each in event.rounds:
        for table in each.tables:
            if table.result and (each.number, table.number) not in places:
                raise RecordError(
                    f"round {each.number}, table {table.number} has no place in the bracket of "
                    "these entrants; put the list back as it was, and use add and drop"
                )
