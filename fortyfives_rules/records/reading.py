"""A record's text back into a game, with every card and move checked."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..config.pipeline import resolve_table
from ..config.reading.source import FileError, Place, Report, Source
from ..config.reading.text import MAX_RECORD_BYTES, read_text, tidied
from ..config.reading.toml_reader import load_toml
from ..config.schema.keys import standard
from ..config.schema.written_values import shown, whole_number
from ..engine.game import Game, from_pack
from ..engine.pack import StackedPack
from ..engine.series import Series
from ..errors import FortyFivesError, RecordError
from ..loading import compile_rules
from ..rules.ruleset import Rules
from ..terms import MAX_DEALS
from .fields import Fields
from .listed_deal import DEAL_KEYS, ListedDeal, read_deal
from .replaying import replay, within
from .seats import Seats
from .writing import FORMAT

_KEYS = ("format", "seed", "max_deals", "scores", "names", "played_by", "rules", "deals")


class Record(NamedTuple):
    series: Series
    seats: Seats
    deals: int  # How many the file lists; the game may already have dealt the next.
    text: str

    @property
    def game(self) -> Game:
        return self.series.game


def read_record(path: Path) -> Record:
    with _refusing(str(path)):
        text = read_text(path, MAX_RECORD_BYTES)
    return _parsed(Source(str(path), text), path)


def record_from_text(text: str) -> Record:
    """Any path in its rules is taken from the current folder."""
    name = "the record"
    with _refusing(name):
        text = tidied(text.encode(errors="replace")[: MAX_RECORD_BYTES + 1], MAX_RECORD_BYTES)
    return _parsed(Source(name, text), Path(name))


def _parsed(source: Source, path: Path) -> Record:
    with _refusing(source.name):
        document = load_toml(source)
    with within(source.name):
        return _record(document, path, source.text)


@contextmanager
def _refusing(name: str) -> Iterator[None]:
    try:
        yield
    except FileError as refusal:
        report = Report()
        report.refuse(refusal, Place(Source(name)))
        raise RecordError(str(report.diagnostics[0]).removeprefix("error: ")) from None


def _record(document: dict[str, Any], path: Path, text: str) -> Record:
    keys = {standard(key): value for key, value in document.items()}
    if (version := whole_number(keys.get("format")) or FORMAT) > FORMAT:
        newer = f"this record is in format {shown(version)}, and this version reads up to {FORMAT}"
        raise RecordError(f"{newer}; upgrade fortyfives")
    if "rules" not in keys:
        raise RecordError('this is not a saved match: it has no rules, like rules = "nova-scotia"')
    fields = Fields(document, _KEYS)
    if fields.number("format", FORMAT) < 1:
        raise RecordError(f"there is no format {fields.get('format')}")
    rules = _rules(fields.get("rules"), path)
    seats = Seats.named(fields.texts("names") or None, rules.players, fields.texts("played_by"))
    tables = fields.get("deals")
    if not isinstance(tables, list) or not tables:
        raise RecordError("it has no deals; begin each with the heading [[deals]]")

    # The pack needs every deal's cards at once, but a fault is told when play reaches its deal,
    # since only then is it known which hand that is.
    listed_deals: list[ListedDeal | FortyFivesError] = []
    for table in tables:
        try:
            listed_deals.append(read_deal(Fields(table, DEAL_KEYS), rules, seats))
        except FortyFivesError as error:
            listed_deals.append(error)
    good = {n: deal for n, deal in enumerate(listed_deals, start=1) if isinstance(deal, ListedDeal)}
    stacks = {number: deal.stack for number, deal in good.items() if deal.stack}
    pack = StackedPack(fields.number("seed", 0), stacks)
    dealer = good[1].dealer if 1 in good else None
    standing = rules.standing(fields.numbers("scores"), dealer=dealer or 0)
    game = from_pack(rules, pack, standing, fields.number("max_deals", MAX_DEALS))
    series, earlier = Series(game), 0  # The deals of the matches before this one.
    for number, deal in enumerate(listed_deals, start=1):
        if series.game.outcome and not series.is_over:
            earlier = number - 1
            its_own = {n - earlier: stack for n, stack in stacks.items() if n > earlier}
            series.next_match(partial(StackedPack, stacks=its_own))
        with within(f"match {len(series.games)}") if earlier else nullcontext():
            replay(series.game, number - earlier, deal, seats, opens_file=number == 1)
    return Record(series, seats, len(tables), text)


def _rules(written: object, path: Path) -> Rules:
    if isinstance(written, str):
        written = {"name": written, "extends": written}
    if not isinstance(written, dict):
        raise RecordError("rules must be the name of a ruleset, or a [rules] table")
    return compile_rules(resolve_table(written, path)).rules
