"""A record's text back into a game, with every card and move checked."""

from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from ..config.reading.source import Source
from ..config.reading.text import MAX_RECORD_BYTES, read_text, tidied
from ..config.schema.keys import standard
from ..engine.game import Game, Series, from_pack
from ..engine.pack import StackedPack
from ..errors import FortyFivesError, RecordError
from ..terms import MAX_DEALS
from .replaying import ListedDeal, read_deal, replay
from .seats import Seats
from .stored import Number, StoredTable, read_document, read_table, refusing, rules_in, within
from .writing import FORMAT


class _WrittenMatch(StoredTable):
    format: Number = FORMAT
    seed: Number = 0
    max_deals: Number = MAX_DEALS
    scores: list[Number] | None = None
    undo_in: list[Number] = []
    names: list[str] = []
    played_by: list[str] = []
    rules: Any
    deals: Any = None  # Each is read apart, so that a fault can be told with its hand.


class Record(NamedTuple):
    series: Series
    seats: Seats
    deals: int  # How many the file lists; the game may already have dealt the next.
    text: str

    @property
    def game(self) -> Game:
        return self.series.game


def read_record(path: Path) -> Record:
    with refusing(str(path)):
        text = read_text(path, MAX_RECORD_BYTES)
    return _parsed(Source(str(path), text), path)


def record_from_text(text: str) -> Record:
    """Any path in its rules is taken from the current folder."""
    name = "the record"
    with refusing(name):
        text = tidied(text.encode(errors="replace")[: MAX_RECORD_BYTES + 1], MAX_RECORD_BYTES)
    return _parsed(Source(name, text), Path(name))


def _parsed(source: Source, path: Path) -> Record:
    document = read_document(source.name, source.text, FORMAT, "record")
    with within(source.name):
        return _record(document, path, source.text)


def _record(document: dict[str, Any], path: Path, text: str) -> Record:
    if "rules" not in map(standard, document):
        raise RecordError('this is not a saved match: it has no rules, like rules = "nova-scotia"')
    written = read_table(_WrittenMatch, document)
    rules, tables = rules_in(written.rules, path), written.deals
    seats = Seats.named(written.names or None, rules.players, written.played_by)
    if not isinstance(tables, list) or not tables:
        raise RecordError("it has no deals; begin each with the heading [[deals]]")

    # The pack needs every deal's cards at once, but a fault is told when play reaches its deal,
    # since only then is it known which hand that is.
    listed_deals: list[ListedDeal | FortyFivesError] = []
    for table in tables:
        try:
            listed_deals.append(read_deal(table, rules, seats))
        except FortyFivesError as error:
            listed_deals.append(error)
    good = {n: deal for n, deal in enumerate(listed_deals, start=1) if isinstance(deal, ListedDeal)}
    stacks = {number: deal.stack for number, deal in good.items() if deal.stack}
    pack = StackedPack(written.seed, stacks)
    dealer = good[1].dealer if 1 in good else None
    standing = rules.standing(written.scores, dealer=dealer or 0)
    game = from_pack(rules, pack, standing, written.max_deals)
    series, earlier = Series(game), 0  # The deals of the matches before this one.
    series.undone = {*written.undo_in}
    for number, deal in enumerate(listed_deals, start=1):
        if series.game.outcome and not series.is_over:
            earlier = number - 1
            its_own = {n - earlier: stack for n, stack in stacks.items() if n > earlier}
            series.next_match(partial(StackedPack, stacks=its_own))
        with within(f"match {len(series.games)}") if earlier else nullcontext():
            replay(series.game, number - earlier, deal, seats, opens_file=number == 1)
    return Record(series, seats, len(tables), text)
