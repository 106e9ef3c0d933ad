"""The results of `simulate` and `duel`, laid out for reading."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from ..words import listed, printable
from . import output

Json = dict[str, Any]
_LABELS, _CELLS = 22, 26  # Their widths.
_HISTOGRAM_ROWS = 14


def _figure(estimate: Json | None, style: str = ".0%") -> str:
    if not estimate or estimate["value"] is None:
        return "-"
    text = format(estimate["value"], style)
    if estimate["low"] is not None:
        low, high = (format(estimate[end], style).rstrip("%") for end in ("low", "high"))
        text += f" ({low} to {high})"
    return f"{text} *" if estimate.get("differs") else text


def _unfinished(count: int, max_deals: int) -> str:
    return (
        f"{count:,} of the matches reached the limit of {max_deals:,} deals with no winner. "
        "They are left out of the figures about whole matches."
    )


def duel_report(result: Json) -> str:
    first, second = result["bots"]
    won, even = result["matches_won"], 1 / result["sides"]
    if won["low"] is None or won["low"] <= even <= won["high"]:
        verdict = "Neither bot is clearly ahead on matches won."
    else:
        verdict = f"{first} is {'ahead' if won['low'] > even else 'behind'} by more than noise."
    figures = [
        ("  Net points a hand", _figure(result["net_points_per_hand"], "+.2f")),
        ("  Matches won", f"{_figure(won, '.1%')}, where even is {even:.1%}"),
    ]
    lines = [
        f"{first} against {second} at {result['ruleset']}: {result['matches']:,} matches, "
        f"{result['hands']:,} hands, seed {result['seed']}",
        *output.columns(figures, [{"no_wrap": True}]),
        f"{verdict} Brackets hold 95% intervals.",
    ]
    if result["unfinished"]:
        lines.append(output.wrapped(_unfinished(result["unfinished"], result["max_deals"])))
    return "\n".join(lines)


def _rows(columns: Sequence[Json]) -> Iterator[tuple[str, list[str]]]:
    def row(label: str, *path: str, style: str = ".1%") -> Iterator[tuple[str, list[str]]]:
        cells: list[Any] = list(columns)
        for key in path:
            cells = [cell and cell.get(key) for cell in cells]
        if any(cells):
            yield label, [_figure(cell, style) for cell in cells]

    yield "Matches", [f"{column['matches']:,}" for column in columns]
    yield "Unfinished", [f"{column['unfinished']:,}" for column in columns]
    yield from row("Hands a match", "hands_per_match", style=".2f")
    yield from row("First dealer wins", "first_dealer_wins")
    yield "  even would be", [f"{1 / column['sides']:.1%}" for column in columns]
    yield from row("Comebacks", "comebacks")
    yield from row("Reneges a hand", "reneges_per_hand", style=".2f")
    yield from row("Stuck dealers", "stuck_dealers")
    yield from row("Redeals", "redeals")
    for bid in dict.fromkeys(bid for column in columns for bid in column["bids"]):
        yield from row(f"Bid of {bid} taken", "bids", bid, "taken")
        yield from row("  and made", "bids", bid, "made")
    yield from row("Bidder left alone", "bidder_alone")
    yield from row("Hands spoilt", "spoilt")
    yield from row("Jinks", "jinks", "taken")
    yield from row("  and made", "jinks", "made")
    yield from row("Back to Zero", "back_to_zero")
    for rule in dict.fromkeys(rule for column in columns for rule in column["house_rules"]):
        yield from row(f'"{rule}" fires', "house_rules", rule)


def _histogram(columns: Sequence[Json]) -> Iterator[tuple[str, list[str]]]:
    lengths = [int(hands) for column in columns for hands in column["hands_histogram"]]
    if not lengths:
        return
    shortest = min(lengths)
    step = (max(lengths) - shortest) // _HISTOGRAM_ROWS + 1
    shares: list[Counter[int]] = [Counter() for _ in columns]
    for column, share in zip(columns, shares, strict=True):
        for hands, count in column["hands_histogram"].items():
            share[(int(hands) - shortest) // step] += count
    tallest = max(max(share.values()) / share.total() for share in shares if share)
    block = "" if output.accessible() else "█"
    for row, start in enumerate(range(shortest, max(lengths) + 1, step)):
        parts = [share[row] / (share.total() or 1) for share in shares]
        label = f"  {start} to {start + step - 1}" if step > 1 else f"  {start}"
        yield label, [f"{part:>5.1%} {block * round(16 * part / tallest)}" for part in parts]


def _differs(figures: Json) -> bool:
    """Whether any estimate among these, however deep, stands out from the first ruleset's."""
    inner = [each for each in figures.values() if isinstance(each, dict)]
    return figures.get("differs") is True or any(map(_differs, inner))


def _headings(columns: Sequence[Json]) -> list[str]:
    names = [" ".join(printable(column["name"]).split()) for column in columns]
    if len(set(names)) == len(names):
        return names
    return [f"{name} #{place}" for place, name in enumerate(names, start=1)]


def simulation_report(result: Json) -> str:
    columns = result["rulesets"]
    across = max(1, (output.width() - _LABELS) // (_CELLS + 1))
    layout = [{"width": width, "overflow": "fold"} for width in (_LABELS, *[_CELLS] * across)]
    most = _LABELS + 1 + across * (_CELLS + 1)  # Even on a screen too narrow for one column.
    headings, lines = _headings(columns), []
    rows = [("", headings), *_rows(columns), ("", []), ("Match length in hands", [])]
    rows += _histogram(columns)
    for start in range(0, len(columns), across):
        shown = [(label, *cells[start : start + across]) for label, cells in rows]
        lines += [*output.columns(shown, layout, gap=1, most=most), ""]
    bots = listed(dict.fromkeys(bot for column in columns for bot in column["bots"]))
    notes = [
        f"Bots: {bots}. Seed {result['seed']}. Brackets hold 95% intervals. People will bid and "
        "play differently, so trust the comparison more than the figures.",
        "A comeback is a win by a side that was behind half way through the match's hands. "
        "Redeals and house rules are counted by the deal, and the other rates by the hand.",
    ]
    if any(column["first_to"] > 1 for column in columns):
        notes.append("These figures are for single matches, not for a series.")
    if len(columns) > 1:
        notes.append(
            f"* differs from {headings[0]} by more than noise, on the same deals."
            if any(map(_differs, columns))
            else f"No difference from {headings[0]} is more than noise."
        )
    if unfinished := sum(column["unfinished"] for column in columns):
        notes.append(_unfinished(unfinished, result["max_deals"]))
    return "\n".join([*lines, *map(output.wrapped, notes)])
