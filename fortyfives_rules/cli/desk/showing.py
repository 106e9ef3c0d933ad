"""Showing a tournament's seating and standings at a terminal, and saving them to be printed."""

from collections.abc import Iterable, Sequence
from pathlib import Path

from ...storage.outputs import OutputKind
from ...tournament import reports
from ...tournament.event import Event, Round
from ...tournament.names import alphabetical, together
from ...tournament.season import Season
from ...tournament.standings import Line, Standings
from ...tournament.terms import PartyFormat, TournamentError
from ...words import listed
from .. import documents, output

# The first line of pages.css, by which a file is known to be a printout of any release.
_PRINTOUT_MARK = "/* Sized to fit both Letter and A4, and to be read without glasses. */"
_UNWRAPPED = 10_000  # A width at which each entrant has one line, with no name or figure cut.


def tell(lines: Iterable[str], *, err: bool = False) -> None:
    for line in lines:
        output.say(output.wrapped(line), err=err)


def show_round(event: Event, seated: Round) -> None:
    deals = " The first named deals." if event.format is PartyFormat.PROGRESSIVE else ""
    output.say(f"Round {seated.number} of {reports.length(event)}.{deals}")
    digits = max((len(str(table.number)) for table in seated.tables), default=1)
    for table in seated.tables:
        start = f"Table {table.number:>{digits}}  "
        line = reports.game(event, table)
        if table.result:
            line = f"{reports.versus(table)} ({reports.outcome(table)})"
        output.say(output.wrapped(start + line, "  ", " " * len(start)))
    if seated.sitting_out:
        output.say(output.wrapped(f"Sitting out: {listed(seated.sitting_out)}", "  ", "  "))


def show_by_name(event: Event, seated: Round) -> None:
    output.say(f"Round {seated.number}")
    seats = seated.seats()
    for name in sorted(seats, key=alphabetical):
        where = "sitting out"
        if seat := seats[name]:
            where = f"table {seat.table.number}"
            where += f", with {together(seat.partners)}" if seat.partners else ""
            where += ", first deal" if name == event.first_dealer(seat.table) else ""
        output.say(output.wrapped(f"{name}: {where}", "  ", "  "))


def show_standings(standings: Standings, leaders: int | None = None) -> None:
    """Show everyone, or so many `leaders` and any other prize winners, lest they scroll away."""
    headings, rows = reports.columns(standings)
    if leaders is not None:
        rows = rows[: max(leaders, sum(line.prize is not None for line in standings.lines))]
    layout = [{"justify": "left" if it in ("Place", "Name", "") else "right"} for it in headings]
    output.say("\n".join(output.columns([headings, *rows], layout, most=_UNWRAPPED)))
    if more := len(standings.lines) - len(rows):
        output.say(f'And {more} more: type "standings all".')
    output.say()
    tell(reports.footnotes(standings))


def show_matching(season: Season, files: Sequence[Path], *, err: bool = False) -> None:
    """Tell which names on a season's nights were counted as one, and which were not."""
    for spellings in season.respellings():
        tell([f"""Counted as one: {listed(f'"{name}"' for name in spellings)}."""], err=err)
    for one, other in season.near_misses():
        tell([f'Counted apart: "{one}" and "{other}". If they are one, mend the name:'], err=err)
        # The spelling that was used on fewer nights is taken for the slip.
        wrong, right = sorted((other, one), key=lambda who: len(season.nights[who]))
        for night in sorted(season.nights[wrong]):
            entrants = season.events[night].entrants
            spelt = next(each.name for each in entrants if season.who[each.name] == wrong)
            # A space, which rename ignores, keeps a name from being taken for an option.
            both = (f" {name}" if name.startswith("-") else name for name in (spelt, right))
            words = " ".join(map(output.as_typed, (files[night], *both)))
            output.say(f"  {output.program()} tournament rename {words}", err=err)


def beside(path: Path, pages: Sequence[str] = ()) -> Path:
    return path.with_name(f"{path.stem}-{'-'.join(pages) or 'pages'}.html")


def save_printout(path: Path, html: str, *, force: bool = False) -> str:
    documents.save(path, html, OutputKind("a tournament's pages", _PRINTOUT_MARK), force=force)
    return f"The pages are in {path}. Open it in a web browser, and print from there."


def save_standings(path: Path, standings: Standings, *, force: bool) -> None:
    if path.suffix.lower() in (".xls", ".xlsx", ".ods", ".numbers"):
        raise TournamentError("choose a name ending in .csv, which any spreadsheet opens")
    heading = ",".join(f'"{field}"' for field in Line._fields[:3])
    kind = OutputKind("a file of standings", heading)
    documents.save(path, reports.standings_csv(standings), kind, force=force)
