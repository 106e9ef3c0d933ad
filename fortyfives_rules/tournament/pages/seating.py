from collections.abc import Sequence

from ...words import listed
from ..event import Event, Round
from ..names import alphabetical, together
from ..terms import Format
from .markup import batches, closely, grid, page, tag, text

_ROUNDS_ACROSS = 12
_ROUNDS_IN_WORDS = 4  # More headings like "Round 1" would squeeze the names onto two lines.
MOVEMENT = "Winners move up a table and deal. Losers stay."


def by_name(event: Event, rounds: Sequence[Round]) -> list[str]:
    pages = []
    for some in batches(rounds, _ROUNDS_ACROSS):
        places = [
            {name: str(table.number) for table in each.tables for name in table.names}
            | dict.fromkeys(each.sitting_out, "out")
            for each in some
        ]
        everyone = sorted({name for each in places for name in each}, key=alphabetical)
        rows = [[text(name), *(each.get(name, "") for each in places)] for name in everyone]
        label = "Round " * (len(some) <= _ROUNDS_IN_WORDS)
        chart = grid(
            ["Name", *(f"{label}{each.number}" for each in some)],
            rows,
            closely("list.by-name", rows),
        )
        key = tag("p", "Find your name, then your table under the number of the round.")
        narrow = tag("div.two-columns", chart) if len(some) == 1 and len(rows) > 20 else chart
        pages.append(page(event, "Seating by name", key, narrow))
    return pages


def by_table(event: Event, rounds: Sequence[Round]) -> list[str]:
    sides = event.rules.sides
    first = "Deals first" if event.format is Format.PROGRESSIVE else "Playing"
    names_dealers = any(table.dealer is not None for each in rounds for table in each.tables)
    parts = []
    for each in rounds:
        rows = []
        for table in each.tables:
            cells = [text(together(side)) for side in table.sides]
            cells += [""] * (sides - len(cells))
            rows.append([str(table.number), *(cells if sides <= 4 else [" · ".join(cells)])])
            if names_dealers:
                rows[-1].append(text(event.first_dealer(table) or ""))
        headings = ["Table", first, *["Against"] * (sides - 1 if sides <= 4 else 0)]
        if names_dealers:
            headings.append("First deal")
        out = tag("p", f"Sitting out: {text(listed(each.sitting_out))}") * bool(each.sitting_out)
        heading = tag("h2", f"Round {each.number}")
        kind = "div.round" if len(rows) <= 20 else "div"
        parts.append(tag(kind, heading, grid(headings, rows, "list.by-table"), out))
    return [page(event, "Seating by table", *parts)]


def table_count(event: Event) -> int:
    return max((table.number for table in event.tables()), default=0)


def table_numbers(event: Event) -> list[str]:
    """Each folds across the middle to stand on its table, so the top half is upside down."""
    count, signs = table_count(event), []
    for number in range(1, count + 1):
        face = [tag("span", "Table"), tag("b", str(number))]
        if event.format is Format.PROGRESSIVE:
            face.append(tag("span", f"Winners go to table {number % count + 1}"))
        signs.append(tag("div.page.sign", tag("div.back", *face), tag("div", *face)))
    return signs
