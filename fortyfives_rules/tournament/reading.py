"""A tournament's file, checked throughout, since people may have edited it."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path
from typing import Any

import tomli

from ..config.reading.source import Source
from ..config.reading.text import KIB, read_text
from ..config.reading.toml_reader import load_toml
from ..config.schema.written_values import is_writable, shown, whole_number
from ..errors import RecordError
from ..records.fields import Fields
from ..records.stored import refusing, rules_in, within
from ..words import quoted
from . import names
from .event import CALLED_OFF, Card, Entrant, Event, Round, Table
from .soundness import check_seating, repeated
from .starting import usual_ranking
from .terms import MOST_PEOPLE, Format, RankBy
from .writing import FORMAT

MOST_BYTES = 32 * KIB * KIB
_KEYS = ("format", "tournament", "title", "seed", "length", "rank_by", "tie_breaks")
_KEYS_BELOW = ("share_places", "meetings", "id", "entrants", "rounds", "rules")


def read_event(path: Path) -> Event:
    with refusing(str(path)):
        text = read_text(path, MOST_BYTES)
        try:
            document = tomli.loads(text)
        except (ValueError, RecursionError):
            document = load_toml(Source(str(path), text))  # Slower, but it points at the fault.
    with within(str(path)):
        return _event(document, path)


def _event(document: dict[str, Any], path: Path) -> Event:
    if (version := whole_number(document.get("format")) or 0) > FORMAT:
        newer = f"it is in format {shown(version)}, and this version reads up to {FORMAT}"
        raise RecordError(f"{newer}; upgrade fortyfives")
    if "tournament" not in document:
        raise RecordError("this is not a tournament; make one with: fortyfives tournament new")
    if version < 1:
        raise RecordError(f"it needs the line format = {FORMAT}")
    fields = Fields(document, _KEYS + _KEYS_BELOW)
    form = names.choice(_words(fields, "tournament"), Format, "a kind of tournament")
    by, breaks = _words(fields, "rank_by"), fields.get("tie_breaks")
    event = Event(
        title=names.tidy(_words(fields, "title") or path.stem),
        format=form,
        rules=rules_in(fields.get("rules"), path),
        seed=fields.number("seed", 0),
        length=None if fields.get("length") is None else fields.number("length", 0),
        ranking=usual_ranking(form).amended(
            None if by is None else names.choice(by, RankBy, "something to rank by"),
            None if breaks is None else fields.texts("tie_breaks"),
            _flag(fields, "share_places"),
        ),
        entrants=[*map(_entrant, _list(fields, "entrants"))],
        meetings=fields.number("meetings", 1),
        id=_words(fields, "id"),
    )
    if not event.entrants:
        raise RecordError("it has no entrants")
    event.check_size()
    if twice := repeated(names.identity(entrant.name) for entrant in event.entrants):
        raise RecordError(f"two entrants are called {quoted(twice)}; {names.TELL_APART}")
    if len(rounds := _list(fields, "rounds")) > event.most_rounds:
        raise RecordError(f"it has {len(rounds)} rounds, and can have {event.most_rounds}")
    for number, written in enumerate(rounds, start=1):
        with within(f"round {number}"):
            event.rounds.append(_round(written, number, event))
    check_seating(event)
    return event


def _list(fields: Fields, key: str) -> list[Any]:
    if not isinstance(value := fields.get(key) or [], list):
        raise RecordError(f"{key} must be a list, not {shown(value)}")
    return value


def _words(fields: Fields, key: str) -> str | None:
    """A title or a name may be a number or a date, typed without its quotes."""
    value = fields.get(key)
    return str(value) if is_writable(value) or isinstance(value, date) else fields.text(key) or None


def _flag(fields: Fields, key: str) -> bool:
    if not isinstance(value := fields.get(key) or False, bool):
        raise RecordError(f"{key} must be true or false, not {shown(value)}")
    return value


def _fields(written: object, what: str, keys: Sequence[str]) -> Fields:
    if not isinstance(written, dict):
        raise RecordError(f"{shown(written)} stands where {what} should be")
    return Fields(written, keys)


def _entrant(written: object) -> Entrant:
    if isinstance(written, str):
        return Entrant(names.checked(written))
    fields = _fields(written, "an entrant", ("name", "joins", "leaves", "wins", "played", "group"))
    name, joins = names.checked(_words(fields, "name") or ""), fields.numbers("joins")
    entrant = Entrant(name, [1] if joins is None else joins, fields.numbers("leaves") or [])
    entrant.group = fields.number("group", 0) or None
    if fields.get("wins") is not None:
        entrant.card = Card(fields.number("wins", 0), fields.number("played", 0))
        if not 0 <= entrant.card.wins <= entrant.card.played < KIB:
            raise RecordError(f"the wins of {quoted(name)} do not fit the games played")
    return entrant


def _round(written: object, number: int, event: Event) -> Round:
    fields = _fields(written, "a round", ("number", "sitting_out", "tables"))
    if fields.number("number", number) != number:
        raise RecordError(f"it is numbered {fields.get('number')}; is a round missing?")
    tables = [_table(each, at, event) for at, each in enumerate(_list(fields, "tables"), start=1)]
    return Round(number, tables, fields.texts("sitting_out"))


def _table(written: object, at: int, event: Event) -> Table:
    fields = _fields(
        written, "a table", ("table", "sides", "first_deal", "scores", "winner", "off")
    )
    number, sides, shape = fields.number("table", at), _list(fields, "sides"), event.shape
    if not 1 <= number <= MOST_PEOPLE:
        raise RecordError(f"a table's number is from 1 to {MOST_PEOPLE}, not {shown(number)}")
    is_knockout = event.format is Format.KNOCKOUT
    fits = all(
        isinstance(side, list) and [*map(type, side)] == [str] * shape.side for side in sides
    )
    if not fits or not (2 if is_knockout else shape.sides) <= len(sides) <= shape.sides:
        example = ", ".join([f"[{', '.join(['NAME'] * shape.side)}]"] * shape.sides)
        raise RecordError(f"table {number} needs its sides like this: [{example}]")
    table = Table(number, tuple(map(tuple, sides)))
    if fields.get("first_deal") is not None:
        table.dealer = fields.number("first_deal", 1) - 1
        if table.dealer not in range(len(table.names)):
            raise RecordError(f"table {number} needs a first_deal from 1 to {len(table.names)}")
    scores, winner = fields.numbers("scores"), _words(fields, "winner")
    if _flag(fields, "off") and not is_knockout:
        table.result = CALLED_OFF
    elif scores or winner is not None:
        table.result = table.outcome(scores or [], winner)
        if event.needs_winners and not table.winners:
            raise RecordError(f"table {number} has level scores, and needs winner = NAME")
    return table
