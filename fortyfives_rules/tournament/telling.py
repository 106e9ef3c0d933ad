"""The words that the terminal and the printed pages share."""

from ..words import capital, counted, listed
from .event import CALLED_OFF, Event, Table
from .names import together
from .schedules.knockout import bracket
from .standings import Line, Standings
from .terms import Format, TieBreak

_ORDINALS = ("1st", "2nd", "3rd")
# Those that have no column of their own unless they decide a place.
_TIE_BREAK_FORMS: dict[str, str] = {
    TieBreak.DIFFERENCE: "+.0f",
    TieBreak.HEAD_TO_HEAD: "+.0f",
    TieBreak.OPPONENTS: ".1%",
}


def summary(event: Event) -> str:
    entrants = counted(sum(not each.has_left for each in event.entrants), event.noun)
    return f"{event.rules.name}, {event.format}: {entrants}, {counted(length(event), 'round')}"


def length(event: Event) -> int:
    if event.format is Format.KNOCKOUT:
        return bracket(event).length
    return (event.length if event.format is Format.PROGRESSIVE else None) or len(event.rounds)


def versus(table: Table) -> str:
    return " v ".join(map(together, table.sides))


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
    if line.prize is None:
        return "dropped out" * line.dropped
    return f"{'tie for ' * line.tied}{_ORDINALS[line.prize - 1]} prize"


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
    if standings.counts_byes:
        cells["With byes"] = [f"{float(line.with_byes):.2f}" for line in lines]
    for tie_break, figures in standings.parted_by.items():
        if form := _TIE_BREAK_FORMS.get(tie_break):
            shown = {name: format(float(figure), form) for name, figure in figures.items()}
            cells[capital(tie_break)] = [shown.get(line.name, "") for line in lines]
    cells[""] = [prize(line) for line in lines]
    return list(cells), [list(row) for row in zip(*cells.values(), strict=True)]


def footnotes(standings: Standings) -> list[str]:
    ranking = standings.ranking
    first = "the round reached" if standings.by_round_reached else ranking.by
    notes = [f"Ranked by {', then '.join([first, *ranking.breaks])}."]
    notes += ["Those who are level share a place."] * ranking.share_places
    if standings.counts_byes:
        notes.append(f"With byes: {ranking.by}, with each bye counted as one's own average game.")
    if not standings.is_final:
        return [*notes, "Some results are still to come."]
    for at, ordinal in enumerate(_ORDINALS, start=1):
        if level := [line.name for line in standings.lines if line.prize == at and line.tied]:
            notes.append(f"Tie for {ordinal} prize: {listed(level)}. Split it, cut or play off.")
    return notes
