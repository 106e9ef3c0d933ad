"""A score sheet, as people keep it: what each hand made, and the total under way."""

from collections.abc import Iterator, Sequence

from rich.align import Align
from rich.cells import cell_len
from rich.text import Text

from ..english.narration import ScoreRow
from ..pad import remarks
from ..pad.pad import Pad
from ..pad.sheet import Sheet
from ..table.sheets import match_rows
from ..table.viewer import Viewer
from ..words import printable
from . import output

_NARROWEST = 6


def sheet_lines(pad: Pad, sheet: Sheet, last: int | None = None) -> list[str]:
    """The match in play on a pad: all its hands, or only the `last` few."""
    names, hands = pad.names.sides, remarks.rows(sheet, pad.names)
    shown = hands[-last:] if last else hands
    if output.accessible():
        scores = remarks.scores(sheet, pad.names)
        return [*_in_words(names, shown, with_bids=False), f"Scores: {scores}."]
    return _drawn(names, shown, sheet.standing.scores, bool(pad.rules.bidding), output.width())


def earlier_match_lines(pad: Pad, sheet: Sheet) -> Iterator[str]:
    """The sheets of a pad's earlier matches, the oldest first, to go above that of this one."""
    names, earlier = pad.names.sides, remarks.earlier_matches(sheet, pad.names)
    for number, winner, hands in reversed(earlier):
        yield f"Match {number}: {'not finished' if winner is None else f'won by {names[winner]}'}"
        if output.accessible():
            yield from _in_words(names, hands, with_bids=False)
        else:
            yield from _drawn(names, hands, (), bool(pad.rules.bidding), output.width())
        yield ""
    if earlier:
        yield "This match:"


def match_sheet_lines(viewer: Viewer, width: int, *, in_words: bool) -> list[str]:
    """The hands scored so far in a match at the table; nothing before the first."""
    game, hands = viewer.match.game, match_rows(viewer.match.game, viewer.match.seats.names)
    names = [*map(viewer.narrator.side, range(game.rules.sides))]
    if in_words or not hands:
        return [*_in_words(names, hands, with_bids=True)]
    return _drawn(names, hands, game.scores, bool(game.rules.bidding), width)


def _drawn(
    names: list[str], hands: list[ScoreRow], scores: Sequence[int], has_bids: bool, width: int
) -> list[str]:
    room = max((width - 4) // len(names) - 2, _NARROWEST)
    table = _table(hands, scores, with_points=True)
    if any(cell_len(cell) > room for line in table for cell in line[1:-1]):
        table = _table(hands, scores, with_points=False)
    heading = ["Hand", *names, "Bid" if has_bids else ""]
    widths = [max(cell_len(line[n]) for line in (heading, *table)) for n in range(len(names) + 1)]
    if sum(widths) + 2 * len(names) > width:
        figures = max(len(cell) for line in table for cell in line[1:-1])
        widths = [min(each, max(room, figures)) for each in widths]
    # The bid is cut to the room that the figures leave, and never the other way round.
    taken = sum(widths) + 2 * len(widths)
    widths.append(max(width - taken, 1))
    layout = [{"width": each, "no_wrap": True, "overflow": "crop"} for each in widths]
    # Rich's own right-justifying would drop the spaces that keep the totals in line.
    rows: list[list[Align | str]] = [
        [*map(_to_the_right, line[:-1]), f" {line[-1]}"] for line in (heading, *table)
    ]
    return output.columns(rows, layout, most=taken + widths[-1])


def _to_the_right(cell: str) -> Align:
    return Align.right(Text(printable(cell)))


def _table(hands: list[ScoreRow], scores: Sequence[int], *, with_points: bool) -> list[list[str]]:
    def cell(score: int | str, points: int = 0) -> str:
        return f"{score} {f'({points:+})' if points else '':<5}" if with_points else str(score)

    began = hands[0].before if hands else scores
    table = [["", *map(cell, began), ""]] if any(began) or not hands else []
    for hand in hands:
        after = hand.after or "-" * len(began)
        table.append([str(hand.number), *map(cell, after, hand.points()), hand.bid])
    return table


def _in_words(names: list[str], hands: list[ScoreRow], *, with_bids: bool) -> Iterator[str]:
    for hand in hands:
        points = "; ".join(f"{name} {n:+}" for name, n in zip(names, hand.points(), strict=True))
        bid = f" Bid: {hand.bid}." if with_bids and hand.bid else ""
        yield f"Hand {hand.number}: {points if hand.after else 'not counted'}.{bid}"
