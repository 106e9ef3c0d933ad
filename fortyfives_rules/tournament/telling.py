"""The words that the terminal and the printed pages share."""

from ..words import capital, counted, listed
from .event import CALLED_OFF, Event, Table
from .names import together
from .schedules.knockout import bracket
from .standings import Line, Standings
from .terms import Format, RankBy, TieBreak

_ORDINALS = ("1st", "2nd", "3rd")
_COUNTED = "Points counted"
# Those that have no column of their own unless they decide a place.
_TIE_BREAK_FORMS: dict[str, str] = {
    TieBreak.DIFFERENCE: "+.0f",
    TieBreak.HEAD_TO_HEAD: "+.0f",
    TieBreak.OPPONENTS: ".1%",
}


def summary(event: Event) -> str:
    entrants = counted(sum(not each.has_left for each in event.entrants), event.noun)
    form = f"{event.format} of {event.meetings} meetings" if event.meetings > 1 else event.format
    return f"{event.rules.name}, {form}: {entrants}, {counted(length(event), 'round')}"


def length(event: Event) -> int:
    if event.format is Format.KNOCKOUT:
        return bracket(event).length
    return (event.length if event.format is Format.PROGRESSIVE else None) or len(event.rounds)


def versus(table: Table) -> str:
    return " v ".join(map(together, table.sides))


def game(event: Event, table: Table) -> str:
    """The sides, and who deals first. At a progressive night that is always the first named."""
    dealer = None if event.format is Format.PROGRESSIVE else event.first_dealer(table)
    return " v ".join(
        together(f"{name} (first deal)" if name == dealer else name for name in side)
        for side in table.sides
    )


def outcome(table: Table) -> str:
    if table.result is None:
        return "no result"
    if table.result == CALLED_OFF:
        return "not played"
    scores, winner = table.result
    if winner is None:
        return f"a draw, {' to '.join(map(str, scores))}"
    ordered = [*scores[winner : winner + 1], *scores[:winner], *scores[winner + 1 :]]
    return f"won by {together(table.winners)}" + f", {' to '.join(map(str, ordered))}" * bool(
        scores
    )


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
    first = "the round reached" if standings.by_round_reached else ranking.by
    notes = [f"Ranked by {', then '.join([first, *ranking.breaks])}."]
    notes += ["Those who are level share a place."] * ranking.share_places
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
