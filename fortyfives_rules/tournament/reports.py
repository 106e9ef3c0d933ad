"""A tournament as it is reported: in words for the terminal and the pages, and as JSON or CSV."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable

from ..words import capital, counted, listed
from .event import CALLED_OFF, Event, Round, SeatedTable
from .names import together
from .schedules.knockout import bracket
from .standings import Line, Standings
from .terms import PartyFormat, RankBy, TieBreak

_ORDINALS = ("1st", "2nd", "3rd")
_COUNTED = "Points counted"
# Those that have no column of their own unless they decide a place.
_TIE_BREAK_FORMS: dict[str, str] = {
    TieBreak.DIFFERENCE: "+.0f",
    TieBreak.HEAD_TO_HEAD: "+.0f",
    TieBreak.OPPONENTS: ".1%",
}
# What a spreadsheet would take for a formula, or turn into a number, a date or a truth value.
_MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
_NOT_TEXT = re.compile(
    rf"(?i)[=+\-@]|(?:true|false)$|(?=.*\d)(?:[\W\d]|(?<=\d)e|[ap]m|{_MONTH})++$"
)


def summary(event: Event) -> str:
    entrants = counted(sum(not each.has_left for each in event.entrants), event.noun)
    form = f"{event.format} of {event.meetings} meetings" if event.meetings > 1 else event.format
    return f"{event.rules.name}, {form}: {entrants}, {counted(length(event), 'round')}"


def length(event: Event) -> int:
    if event.format is PartyFormat.KNOCKOUT:
        return bracket(event).length
    return (event.length if event.format is PartyFormat.PROGRESSIVE else None) or len(event.rounds)


def versus(table: SeatedTable) -> str:
    return " v ".join(map(together, table.sides))


def game(event: Event, table: SeatedTable) -> str:
    """The sides, and who deals first. At a progressive night that is always the first named."""
    dealer = None if event.format is PartyFormat.PROGRESSIVE else event.first_dealer(table)
    return " v ".join(
        together(f"{name} (first deal)" if name == dealer else name for name in side)
        for side in table.sides
    )


def outcome(table: SeatedTable) -> str:
    if table.result is None:
        return "no result"
    if table.result == CALLED_OFF:
        return "not played"
    scores, winner = table.result
    if winner is None:
        return f"a draw, {' to '.join(map(str, scores))}"
    ordered = [*scores[winner : winner + 1], *scores[:winner], *scores[winner + 1 :]]
    won = f"won by {together(table.winners)}"
    return f"{won}, {' to '.join(map(str, ordered))}" if scores else won


def prize(line: Line) -> str:
    marks = ["dropped out"] if line.dropped else []
    if line.prize is not None:
        marks.insert(0, f"{'tie for ' if line.tied else ''}{_ORDINALS[line.prize - 1]} prize")
    return ", ".join(marks)


def columns(standings: Standings) -> tuple[list[str], list[list[str]]]:
    """The headings and the rows. A column that would say nothing is left out."""
    lines = standings.lines
    cells = {
        "Place": [f"{line.place}{'=' if line.tied else ''}" for line in lines],
        "Name": [line.name for line in lines],
        "Played": [str(line.played) for line in lines],
        "Wins": [str(line.wins) for line in lines],
    }
    if any(line.points for line in lines):
        cells["Points"] = [str(line.points) for line in lines]
    goes_by_points = standings.ranking.by is RankBy.POINTS and not standings.by_round_reached
    if standings.counts_byes or (standings.stand_ins and goes_by_points):
        heading = "With byes" if standings.counts_byes else _COUNTED
        cells[heading] = [f"{float(line.with_byes):.2f}" for line in lines]
    for tie_break in standings.ranking.breaks:
        figures = standings.parted_by.get(tie_break)
        heading, form = capital(tie_break), _TIE_BREAK_FORMS.get(tie_break)
        if tie_break is TieBreak.POINTS and standings.stand_ins:
            heading, form = _COUNTED, ".2f"
        if figures and form:
            cells[heading] = [
                ", ".join(format(float(figure), form) for figure in figures.get(line.name, []))
                for line in lines
            ]
    cells[""] = [prize(line) for line in lines]
    return list(cells), [list(row) for row in zip(*cells.values(), strict=True)]


def footnotes(standings: Standings) -> list[str]:
    ranking = standings.ranking
    first = "the round reached" if standings.by_round_reached else str(ranking.by)
    first += " with byes" if standings.counts_byes else ""
    notes = [f"Ranked by {', then '.join([first, *ranking.breaks])}."]
    if ranking.share_places:
        notes.append("Those who are level share a place.")
    if standings.counts_byes:
        notes.append(f"With byes: {ranking.by}, with each bye counted as one's own average game.")
    if usual := standings.stand_ins:
        won, lost = (f"{round(float(it), 2):g}" for it in (usual.winning, usual.losing))
        notes.append(f"A game with no scores counts as {won} points for a win, {lost} for a loss.")
    if not standings.is_final:
        return [*notes, "Some results are still to come."]
    for at, ordinal in enumerate(_ORDINALS, start=1):
        if level := [line.name for line in standings.lines if line.prize == at and line.tied]:
            notes.append(f"Tie for {ordinal} prize: {listed(level)}. Split it, cut or play off.")
    return notes


def seating_json(event: Event, rounds: Iterable[Round]) -> dict[str, object]:
    return {
        "rounds": [
            {
                "number": each.number,
                "sitting_out": each.sitting_out,
                "tables": [_table_json(event, table) for table in each.tables],
            }
            for each in rounds
        ]
    }


def _table_json(event: Event, table: SeatedTable) -> dict[str, object]:
    dealer = event.first_dealer(table)
    return {
        "number": table.number,
        "sides": table.sides,
        "dealer": next((at for at, side in enumerate(table.sides) if dealer in side), None),
        "dealer_name": dealer,
        "result": table.result and table.result._asdict(),
    }


def _fields(line: Line) -> dict[str, object]:
    return line._asdict() | {"with_byes": round(float(line.with_byes), 4)}


def standings_json(standings: Standings) -> dict[str, object]:
    return {
        "standings": [*map(_fields, standings.lines)],
        "final": standings.is_final,
        "near_misses": standings.season.near_misses(),
    }


def as_text_cell(name: str) -> str:
    return f"'{name}" if _NOT_TEXT.match(unicodedata.normalize("NFKC", name)) else name


def standings_csv(standings: Standings) -> str:
    # Without the mark, Excel reads accents as Windows-1252. The quotes keep a name in one cell.
    text = io.StringIO()
    text.write("\ufeff")
    writer = csv.DictWriter(text, Line._fields, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    for line in standings.lines:
        marks = {"tied": "yes" if line.tied else "", "dropped": "yes" if line.dropped else ""}
        writer.writerow(_fields(line) | marks | {"name": as_text_cell(line.name)})
    return text.getvalue()
