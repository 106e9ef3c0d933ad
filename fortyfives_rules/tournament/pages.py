"""The pages to print for a card party, as one HTML file that needs nothing else.

Each `Page` has a template of its name in `templates/tournament/`, and its facts come from here.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..english.rulebook import rules_sheet
from . import reports
from .event import Event, Round, Seat
from .names import alphabetical
from .schedules.knockout import BracketGame, Slot, bracket
from .standings import Standings, standings
from .terms import Page, PartyFormat, TournamentError

_LINES_TO_A_PAGE = 16  # Of a bracket.
_SHEET_HANDS = 20
_ROUNDS_ACROSS = 12
_ROUNDS_IN_WORDS = 4  # More headings like "Round 1" would squeeze the names onto two lines.


def printout(event: Event, pages: Sequence[Page] = (), only_round: int | None = None) -> str:
    """These pages, or all of them. The seating is of one round, or of those still to be played."""
    from ..templating import render  # Jinja is slow to import, and only printing needs it.

    if Page.BRACKET in pages and event.format is not PartyFormat.KNOCKOUT:
        raise TournamentError("only a knockout has a bracket")
    if only_round is not None:
        rounds = [event.round(only_round)]
    else:
        rounds = [each for each in event.rounds if each.waiting] or event.rounds
    found, tables = standings([event]), [table for each in rounds for table in each.tables]
    return render(
        "tournament/printout.html",
        event=event,
        title=event.title,
        rounds=rounds,
        pages=[*dict.fromkeys(pages or Page)],
        is_progressive=event.format is PartyFormat.PROGRESSIVE,
        table_count=max((table.number for table in event.tables()), default=0),
        charts=[*_charts_by_name(rounds)],
        names_dealers=any(table.dealer is not None for table in tables),
        cards=_cards(event),
        length=reports.length(event),
        hands=min(2 * _SHEET_HANDS, max(_SHEET_HANDS, event.rules.ending.hands or 0)),
        trees=_bracket_trees(event) if event.format is PartyFormat.KNOCKOUT else [],
        sheet=rules_sheet(event.rules),
        **_standings_facts(found),
    )


def standings_page(found: Standings) -> str:
    """The standings alone, which may be a season's."""
    from ..templating import render

    first, *later = (event.title for event in found.season.events)
    title = f"{first} to {later[-1]}" if later else first
    facts = _standings_facts(found)
    return render("tournament/printout.html", title=title, pages=[Page.STANDINGS], **facts)


def _standings_facts(found: Standings) -> dict[str, object]:
    columns, footnotes = reports.columns(found), reports.footnotes(found)
    return {"lines": found.lines, "columns": columns, "footnotes": footnotes}


def _charts_by_name(rounds: Sequence[Round]) -> Iterator[tuple[list[str], list[list[str]]]]:
    """For each page, the headings, and a row for each entrant: their table in each round."""
    for at in range(0, len(rounds), _ROUNDS_ACROSS):
        some = rounds[at : at + _ROUNDS_ACROSS]
        places = [
            {name: str(seat.table.number) if seat else "out" for name, seat in each.seats().items()}
            for each in some
        ]
        everyone = sorted({name for each in places for name in each}, key=alphabetical)
        label = "Round " if len(some) <= _ROUNDS_IN_WORDS else ""
        rows = [[name, *(each.get(name, "") for each in places)] for name in everyone]
        yield ["Name", *(f"{label}{each.number}" for each in some)], rows


def _cards(event: Event) -> dict[str, dict[int, Seat | None]]:
    """Each entrant's seats, by the number of the round. The names are in alphabetical order."""
    seats = {each.number: each.seats() for each in event.rounds}
    staying = (entrant.name for entrant in event.entrants if not entrant.has_left)
    return {
        name: {number: each[name] for number, each in seats.items() if name in each}
        for name in sorted(staying, key=alphabetical)
    }


class _Branch(NamedTuple):
    """A box of the bracket, with those that lead to it on the same page."""

    slot: Slot
    seed: int | None
    score: int | None  # In the game that it leads to.
    feeders: list["_Branch"]


def _bracket_trees(event: Event) -> list[_Branch]:
    """One for each page: the last rounds first, and then a large bracket's earlier ones."""
    sides, depth = event.rules.sides, 1
    while sides ** (depth + 1) <= _LINES_TO_A_PAGE:
        depth += 1
    whole = bracket(event)
    seeds = {name: seed for seed, name in enumerate(event.present(1), start=1)}
    roots = [(whole.champion, whole.length % depth or depth)]

    def branch(slot: Slot, levels: int, score: int | None = None) -> _Branch:
        game, feeders = slot.game, []
        if game and levels:
            feeders = [branch(each, levels - 1, _score(game, each)) for each in game.slots]
        elif game:
            roots.append((slot, depth))  # It goes on, on a page of its own.
        return _Branch(slot, seeds.get(slot.name or ""), score, feeders)

    return [branch(slot, levels) for slot, levels in roots]


def _score(game: BracketGame, slot: Slot) -> int | None:
    table = game.table
    if table and table.result and table.result.scores and slot.name in table.names:
        return table.result.scores[table.names.index(slot.name)]
    return None
