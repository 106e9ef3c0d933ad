from collections.abc import Iterable

from rich.cells import cell_len

from ...tournament import telling
from ...tournament.event import Event, Round
from ...tournament.names import alphabetical, together
from ...tournament.standings import Standings
from ...tournament.terms import Format
from ...words import listed
from .. import output


def tell(lines: Iterable[str], *, err: bool = False) -> None:
    for line in lines:
        output.say(output.wrapped(line), err=err)


def show_round(event: Event, seated: Round) -> None:
    deals = " The first named deals." * (event.format is Format.PROGRESSIVE)
    output.say(f"Round {seated.number} of {telling.length(event)}.{deals}")
    digits = max((len(str(table.number)) for table in seated.tables), default=1)
    for table in seated.tables:
        start = f"  Table {table.number:>{digits}}  "
        line = telling.game(event, table)
        if table.result:
            line = f"{telling.versus(table)} ({telling.outcome(table)})"
        first, *rest = output.wrapped(line, " " * len(start)).split("\n")
        output.say("\n".join([start + first.lstrip(), *rest]))
    if seated.sitting_out:
        output.say(output.wrapped(f"Sitting out: {listed(seated.sitting_out)}", "  ", "  "))


def show_by_name(event: Event, seated: Round) -> None:
    places = dict.fromkeys(seated.sitting_out, "sitting out")
    for table in seated.tables:
        for side in table.sides:
            for name in side:
                partners = together(other for other in side if other != name)
                places[name] = f"table {table.number}" + f", with {partners}" * bool(partners)
        if dealer := event.first_dealer(table):
            places[dealer] += ", first deal"
    output.say(f"Round {seated.number}")
    for name in sorted(places, key=alphabetical):
        output.say(output.wrapped(f"{name}: {places[name]}", "  ", "  "))


def show_standings(standings: Standings, leaders: int | None = None) -> None:
    """With `leaders`, only that many and any other prize winners, lest they scroll away."""
    headings, rows = telling.columns(standings)
    if leaders is not None:
        rows = rows[: max(leaders, sum(line.prize is not None for line in standings.lines))]
    widths = [max(map(cell_len, column)) for column in zip(headings, *rows, strict=True)]
    for row in (headings, *rows):
        cells = []
        for heading, cell, width in zip(headings, row, widths, strict=True):
            gap = " " * (width - cell_len(cell))
            cells.append(cell + gap if heading in ("Place", "Name", "") else gap + cell)
        output.say("  ".join(cells).rstrip())
    if more := len(standings.lines) - len(rows):
        output.say(f'And {more} more: type "standings all".')
    output.say()
    tell(telling.footnotes(standings))
