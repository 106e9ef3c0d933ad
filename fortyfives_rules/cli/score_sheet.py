"""A score pad's sheet, as people keep it: what each hand made, and the total under way."""

from collections.abc import Iterator

from rich.cells import cell_len, set_cell_size

from ..scorepad.pad import Pad
from ..scorepad.sheet import Row, Sheet
from . import output

_NARROWEST = 6


def sheet_lines(pad: Pad, sheet: Sheet, last: int | None = None) -> list[str]:
    rows = [*enumerate(sheet.this_match(), start=1)]
    shown = rows[-last:] if last else rows
    if output.accessible():
        return [*_in_words(pad, sheet, shown)]
    names = [*map(pad.names.side, range(pad.rules.sides))]
    room = max((output.width() - 4) // len(names) - 2, _NARROWEST)
    table = _table(pad, sheet, shown, with_points=True)
    if any(cell_len(cell) > room for line in table for cell in line[1:-1]):
        table = _table(pad, sheet, shown, with_points=False)
    table.insert(0, ["Hand", *names, "Bid" if pad.rules.bidding else ""])
    widths = [max(cell_len(line[n]) for line in table) for n in range(len(names) + 1)]
    if sum(widths) + 2 * len(names) > output.width():
        figures = max(len(cell) for line in table[1:] for cell in line[1:-1])
        widths = [min(width, max(room, figures)) for width in widths]
    return [_line(line, widths) for line in table]


def _table(
    pad: Pad, sheet: Sheet, rows: list[tuple[int, Row]], *, with_points: bool
) -> list[list[str]]:
    def cell(score: int | str, points: int = 0) -> str:
        return f"{score} {f'({points:+})' if points else '':<5}" if with_points else str(score)

    began = rows[0][1].before.scores if rows else sheet.standing.scores
    table = [["", *map(cell, began), ""]] if any(began) or not rows else []
    for number, row in rows:
        scores = row.score.scores if row.score else "-" * len(began)
        table.append([str(number), *map(cell, scores, row.points()), _bid(pad, row)])
    return table


def _bid(pad: Pad, row: Row) -> str:
    if row.score is None:
        return "not counted"
    if row.said.bidder is None:
        return ""
    return f"{pad.names.side(row.said.bidder)} {row.said.contract}{', set' * (not row.score.made)}"


def _line(cells: list[str], widths: list[int]) -> str:
    fitted = [
        " " * (width - cell_len(cell)) + cell
        if cell_len(cell) <= width
        else set_cell_size(cell, width)
        for cell, width in zip(cells, widths, strict=False)
    ]
    figures = "  ".join(fitted)
    room = max(output.width() - cell_len(figures) - 3, 0)
    return f"{figures}   {set_cell_size(cells[-1], room)}".rstrip()


def _in_words(pad: Pad, sheet: Sheet, rows: list[tuple[int, Row]]) -> Iterator[str]:
    name = pad.names.side
    for number, row in rows:
        points = "; ".join(f"{name(side)} {each:+}" for side, each in enumerate(row.points()))
        yield f"Hand {number}: {points if row.score else 'not counted'}."
    scores = "; ".join(f"{name(side)} {each}" for side, each in enumerate(sheet.standing.scores))
    yield f"Scores: {scores}."
