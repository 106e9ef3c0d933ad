"""A tournament's file: reading, writing and changing it.

It is checked throughout whenever it is read, since people may have edited it.
"""

import os
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeAlias

import tomli
from pydantic import BeforeValidator

from ..config.reading.source import Source
from ..config.reading.text import KIB, read_text
from ..config.reading.toml_reader import load_toml
from ..config.schema.written_values import is_writable, shown
from ..config.writing import standalone, to_toml, toml_value
from ..errors import RecordError
from ..records.stored import (
    Flag,
    Number,
    StoredTable,
    check_format,
    read_table,
    refusing,
    rules_in,
    within,
)
from ..storage.comments import carry_comments
from ..storage.files import check_writable, create_file, saving
from ..storage.store import FileStore
from ..words import quoted
from . import names
from .event import CALLED_OFF, Entrant, Event, PunchCard, Ranking, Round, SeatedTable
from .schedules import knockout
from .season import copies, results_of
from .terms import MOST_PEOPLE, PartyFormat, RankBy, TournamentError

_WAIT_SECONDS = 30
_MOST_BYTES = 32 * KIB * KIB
_FORMAT = 1
_PUT_BACK = "put the list back as it was, and use add and drop"
_BANNER = "# A Forty-Fives tournament, which the command `fortyfives tournament run` opens.\n"
# A pattern for the one in release 1.1's files, lest it be kept as a person's comment.
_OLD_BANNER = r"# A Forty-Fives tournament\. To carry on: fortyfives tournament run FILE"


def _as_text(written: object) -> object:
    return str(written) if is_writable(written) or isinstance(written, date) else written


def _as_table(entrant: object) -> object:
    return entrant if isinstance(entrant, dict) else {"name": entrant}


# A title or a name may be a number or a date, typed without its quotes.
_Text: TypeAlias = Annotated[str, BeforeValidator(_as_text)]


class _WrittenEntrant(StoredTable):
    name: _Text
    joins: list[Number] = [1]
    leaves: list[Number] = []
    wins: Number | None = None
    played: Number = 0
    group: Number = 0


class _WrittenTable(StoredTable):
    table: Number | None = None
    sides: list[Any] = []  # Their shape depends on the rules.
    first_deal: Number | None = None
    scores: list[Number] = []
    winner: _Text | None = None
    off: Flag = False


class _WrittenRound(StoredTable):
    number: Number | None = None
    sitting_out: list[str] = []
    tables: list[_WrittenTable] = []


class _WrittenEvent(StoredTable):
    format: Number
    tournament: _Text
    title: _Text = ""
    seed: Number = 0
    length: Number | None = None
    rank_by: _Text | None = None
    tie_breaks: list[str] | None = None
    share_places: Flag = False
    meetings: Number = 1
    id: _Text | None = None
    entrants: list[Annotated[_WrittenEntrant, BeforeValidator(_as_table)]] = []
    rounds: list[Any] = []  # Each is read apart, so that a fault can be told with its round.
    rules: Any = None


def read_event(path: Path) -> Event:
    with refusing(str(path)):
        return _parsed(read_text(path, _MOST_BYTES), path)


def read_season(files: Sequence[Path]) -> list[Event]:
    """Several nights, none of which would count twice."""
    if len({os.path.realpath(file) for file in files}) < len(files):
        raise TournamentError("a file is named twice, so its results would count twice")
    events = [*map(read_event, files)]
    for one, other in copies(events):
        entered = {at: len(results_of(events[at])) for at in (one, other)}
        spare = files[min(other, one, key=entered.__getitem__)]
        which = f"{spare}, which has fewer results" if len({*entered.values()}) > 1 else "either"
        raise TournamentError(
            f"{files[one]} and {files[other]} are copies of one night, which would count twice; "
            f"leave out {which}. If they really are two nights, give one of them an id of its "
            'own: a line such as id = "second night", under its title'
        )
    return events


def check_new(path: Path) -> None:
    """Refuse a path at which no tournament can be made."""
    if os.path.lexists(path):
        raise TournamentError(f"{path} already exists, and is left as it is; choose another name")
    if not path.parent.is_dir():
        raise RecordError(f"{path} could not be saved: there is no such folder")


def create(path: Path, event: Event) -> None:
    check_new(path)
    with saving(path):
        create_file(path, event_text(event))


@contextmanager
def changing(path: Path) -> Iterator[Event]:
    """The event as it now stands, which is saved unless the change is refused.

    The file is read and replaced under a lock, so that two desks lose nothing.
    """
    if not path.is_file():
        read_event(path)  # Says what is wrong.
    with closing(FileStore(path, _MOST_BYTES)) as file:
        with saving(path):
            check_writable(path)
            file.lock(wait=_WAIT_SECONDS)
        with refusing(str(path)):
            text = file.load()
            event = _parsed(text, path)
        yield event
        # An edited file can pass, and yet lead to a seating that does not hold together.
        with within(f"not saved, since {path} has been edited so that this would follow"):
            _check_seating(event)
            if event.format is PartyFormat.KNOCKOUT:
                _check_nobody_is_lost(event)
        with saving(path):
            file.save(carry_comments(text, event_text(event), _OLD_BANNER))


def _parsed(text: str, path: Path) -> Event:
    try:
        document = tomli.loads(text)
    except (ValueError, RecursionError):
        document = load_toml(Source(str(path), text))  # Slower, but it points at the fault.
    with within(str(path)):
        keys = check_format(document, _FORMAT, "file")
        if "tournament" not in keys:
            raise RecordError("this is not a tournament; make one with: fortyfives tournament new")
        if "format" not in keys:
            raise RecordError(f"it needs the line format = {_FORMAT}")
        return _event(read_table(_WrittenEvent, document), path)


def _event(written: _WrittenEvent, path: Path) -> Event:
    form, by = names.choice(written.tournament, PartyFormat, "a kind of tournament"), None
    if written.rank_by is not None:
        by = names.choice(written.rank_by, RankBy, "something to rank by")
    event = Event(
        title=names.tidy(written.title or path.stem),
        format=form,
        rules=rules_in(written.rules, path),
        seed=written.seed,
        length=written.length,
        ranking=Ranking.usual(form).amended(by, written.tie_breaks, written.share_places),
        entrants=[*map(_entrant, written.entrants)],
        meetings=written.meetings,
        id=written.id,
    )
    if not event.entrants:
        raise RecordError("it has no entrants")
    event.check_size()
    if twice := _repeated(names.identity(entrant.name) for entrant in event.entrants):
        raise RecordError(f"two entrants are called {quoted(twice)}; {names.TELL_APART}")
    if len(written.rounds) > event.most_rounds:
        raise RecordError(f"it has {len(written.rounds)} rounds, and can have {event.most_rounds}")
    for number, each in enumerate(written.rounds, start=1):
        with within(f"round {number}"):
            event.rounds.append(_round(read_table(_WrittenRound, each), number, event))
    _check_seating(event)
    return event


def _entrant(written: _WrittenEntrant) -> Entrant:
    name, card = names.checked(written.name), None
    if written.wins is not None:
        card = PunchCard(written.wins, written.played)
        if not 0 <= card.wins <= card.played < KIB:
            raise RecordError(f"the wins of {quoted(name)} do not fit the games played")
    return Entrant(name, written.joins, written.leaves, card, written.group or None)


def _round(written: _WrittenRound, number: int, event: Event) -> Round:
    if written.number not in (None, number):
        raise RecordError(f"it is numbered {written.number}; is a round missing?")
    tables = [_table(each, at, event) for at, each in enumerate(written.tables, start=1)]
    return Round(number, tables, written.sitting_out)


def _table(written: _WrittenTable, at: int, event: Event) -> SeatedTable:
    number = at if written.table is None else written.table
    if not 1 <= number <= MOST_PEOPLE:
        raise RecordError(f"a table's number is from 1 to {MOST_PEOPLE}, not {shown(number)}")
    sides, shape, is_knockout = written.sides, event.shape, event.format is PartyFormat.KNOCKOUT
    fits = all(
        isinstance(side, list) and [*map(type, side)] == [str] * shape.side for side in sides
    )
    if not fits or not (2 if is_knockout else shape.sides) <= len(sides) <= shape.sides:
        example = ", ".join([f"[{', '.join(['NAME'] * shape.side)}]"] * shape.sides)
        raise RecordError(f"table {number} needs its sides like this: [{example}]")
    table = SeatedTable(number, tuple(map(tuple, sides)))
    if written.first_deal is not None:
        table.dealer = written.first_deal - 1
        if table.dealer not in range(len(table.names)):
            raise RecordError(f"table {number} needs a first_deal from 1 to {len(table.names)}")
    has_result = written.scores or written.winner is not None
    if written.off and has_result:
        raise RecordError(f"table {number} has a result, and also off = true; take one out")
    if written.off and not is_knockout:
        table.result = CALLED_OFF
    elif has_result:
        table.result = table.outcome(written.scores, written.winner)
        if event.needs_winners and not table.winners:
            raise RecordError(f"table {number} has level scores, and needs winner = NAME")
    return table


def _check_seating(event: Event) -> None:
    """Refuse a seating that does not hold together, whether it is being read or saved."""
    entrants = {entrant.name for entrant in event.entrants}
    for each in event.rounds:
        with within(f"round {each.number}"):
            _check_round(each, entrants)
    if event.format is PartyFormat.KNOCKOUT:
        _check_bracket(event)


def _repeated(items: Iterable[Hashable]) -> object:
    return next((item for item, times in Counter(items).items() if times > 1), None)


def _check_round(seated: Round, entrants: set[str]) -> None:
    everyone = [name for table in seated.tables for name in table.names] + seated.sitting_out
    if strangers := set(everyone) - entrants:
        raise RecordError(f"{quoted(min(strangers))} is not among the entrants")
    if twice := _repeated(everyone):
        raise RecordError(f"{quoted(twice)} is in two places")
    if twice := _repeated(table.number for table in seated.tables):
        raise RecordError(f"two tables are numbered {twice}")


def _check_bracket(event: Event) -> None:
    """Every change draws the bracket again, which would drop a result that has no place in it."""
    places = {
        (r.number, table.number) for r in knockout.bracket(event).rounds for table in r.tables
    }
    for each in event.rounds:
        for table in each.tables:
            if table.result and (each.number, table.number) not in places:
                raise RecordError(
                    f"round {each.number}, table {table.number} has no place in the bracket of "
                    f"these entrants; {_PUT_BACK}"
                )


def _check_nobody_is_lost(event: Event) -> None:
    """A seed who is moved up or down the list may land at a table that others have played at."""
    for first in knockout.bracket(event).rounds[:1]:
        placed = first.seats()
        for each in event.entrants:
            if each.is_in(1) and not each.has_left and each.name not in placed:
                raise RecordError(f"{quoted(each.name)} has no place in the bracket; {_PUT_BACK}")


def event_text(event: Event) -> str:
    heading = {
        "format": _FORMAT,
        "tournament": str(event.format),
        "title": event.title,
        "id": event.id,
        "seed": event.seed,
        "meetings": event.meetings if event.meetings > 1 else None,
        "length": event.length,
        "rank_by": str(event.ranking.by),
        "tie_breaks": event.ranking.tie_breaks and [*map(str, event.ranking.tie_breaks)],
        "share_places": event.ranking.share_places,
    }
    lines = [f"{key} = {toml_value(value)}" for key, value in heading.items() if value is not None]
    lines += ["", "entrants = [", *(f"  {_entrant_text(each)}," for each in event.entrants), "]"]
    for each in event.rounds:
        lines += ["", "[[rounds]]", f"number = {each.number}"]
        if each.sitting_out:
            lines.append(f"sitting_out = {_names(each.sitting_out)}")
        tables = (", ".join(_table_fields(table)) for table in each.tables)
        lines += ["tables = [", *(f"  {{ {table} }}," for table in tables), "]"]
    rules = to_toml(standalone(event.rules.model.spelt()), at=("rules",))
    return _BANNER + "\n".join(lines) + "\n" + rules


@cache
def _name(name: str) -> str:
    """A name in TOML. Each comes up in every round, and spelling it is most of a save's work."""
    return toml_value(name)


def _names(names: Iterable[str]) -> str:
    return f"[{', '.join(map(_name, names))}]"


def _entrant_text(entrant: Entrant) -> str:
    extras: dict[str, object] = {}
    extras |= {"joins": entrant.joins} if entrant.joins != [1] else {}
    extras |= {"leaves": entrant.leaves} if entrant.leaves else {}
    extras |= {"group": entrant.group} if entrant.group else {}
    extras |= entrant.card._asdict() if entrant.card else {}
    return toml_value({"name": entrant.name, **extras}) if extras else _name(entrant.name)


def _table_fields(table: SeatedTable) -> Iterator[str]:
    yield f"table = {table.number}"
    yield f"sides = [{', '.join(map(_names, table.sides))}]"
    if table.dealer is not None:
        yield f"first_deal = {table.dealer + 1}"
    if table.result == CALLED_OFF:
        yield "off = true"
    elif table.result:
        scores = table.result.scores
        if scores:
            yield f"scores = {list(scores)}"
        # Named only where the scores do not show it, so that editing a score changes the winner.
        if not scores or table.outcome(scores) != table.result:
            yield f"winner = {_name(table.winners[0])}"
