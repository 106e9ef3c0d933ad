from collections.abc import Iterator

from ..event import Event
from ..names import alphabetical, together
from ..telling import length
from ..terms import Format
from .markup import grid, tag, text
from .seating import MOVEMENT


def cards(event: Event) -> list[str]:
    """One for each entrant, to be cut apart."""
    staying = sorted((e.name for e in event.entrants if not e.has_left), key=alphabetical)
    rows: dict[str, dict[int, list[str]]] = {entrant.name: {} for entrant in event.entrants}
    for name, number, cells in _games(event):
        rows[name][number] = cells
    count = length(event)
    is_punched = event.format is Format.PROGRESSIVE
    made = [
        tag(
            "div.card",
            tag("p.event", text(event.title)),
            tag("h2", text(name)),
            _punch_card(rows[name], count) if is_punched else _score_card(event, rows[name], count),
        )
        for name in staying
    ]
    return [tag("div.page.punched" if is_punched else "div.page", *made)]


def _games(event: Event) -> Iterator[tuple[str, int, list[str]]]:
    """Each entrant's table, partners and opponents, round by round."""
    for each in event.rounds:
        yield from ((name, each.number, ["out", "", ""]) for name in each.sitting_out)
        for table in each.tables:
            for side in table.sides:
                against = text(", ".join(together(o) for o in table.sides if o != side))
                for name in side:
                    partners = text(together(other for other in side if other != name))
                    deals = table.dealer is not None and name == event.first_dealer(table)
                    where = f"{table.number}, deal" if deals else str(table.number)
                    yield name, each.number, [where, partners, against]


def _punch_card(games: dict[int, list[str]], count: int) -> str:
    start = ""
    if games:
        number, (table, *_) = min(games.items())
        start = f"Sit out game {number}." if table == "out" else f"Start at table {table}."
    holes = (tag("span", str(number)) for number in range(1, count + 1))
    totals = tag("p", "Wins ________ Games played ________")
    return tag("p", tag("b", start), " ", MOVEMENT) + tag("div.holes", *holes) + totals


def _score_card(event: Event, games: dict[int, list[str]], count: int) -> str:
    headings = ["Round", "Table", "Partner", "Against", "Score", "Won"]
    rows = [[str(n), *games.get(n, ["", "", ""]), "", ""] for n in range(1, count + 1)]
    rows.append(["Total", "", "", "", "", ""])
    if event.shape.side == 1:
        for row in (headings, *rows):
            del row[2]
    return grid(headings, rows, "ruled")
