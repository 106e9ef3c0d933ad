"""What the pad's page shows."""

from typing import Any, NamedTuple

from ...pad import remarks
from ...pad.rows import pad_rows
from ...pad.sheet import Mark
from ..stored import id_of
from .open_pad import OpenPad


class Side(NamedTuple):
    name: str
    score: int
    change: int  # In the last hand.
    deals: bool
    won: bool


def facts_of(open_pad: OpenPad) -> dict[str, Any]:
    tapping = open_pad.tapping
    pad, sheet = tapping.keeper.pad, tapping.keeper.sheet
    rules, names, standing = pad.rules, pad.names, sheet.standing
    last = sheet.last_counted()
    changes = last.points() if last else [0] * rules.sides
    dealing = rules.table.teams.side(standing.dealer) if sheet.series_winner is None else None
    sides = [
        Side(names.side(side), score, changes[side], side == dealing, side == sheet.winner)
        for side, score in enumerate(standing.scores)
    ]
    news = [*remarks.about_last_hand(sheet, names)]
    if sheet.entries and sheet.entries[-1] is Mark.REDEAL:
        news = ["All passed, so the hand was thrown in."]
    news += remarks.series(sheet, names) if any(sheet.wins) else ()
    news += remarks.duties(sheet, names)
    spoken = [*news, f"Scores: {remarks.scores(sheet, names)}."]
    return {
        "address": f"/pad/{id_of(open_pad.path)}",
        "version": open_pad.version,
        "fault": open_pad.fault,
        "rules": rules,
        "sides": sides,
        "goal": remarks.goal(rules),
        "deal": [*remarks.whose_deal(sheet, names)],
        "news": [line for line in news if line != f"{tapping.step.question}."],
        "spoken": " ".join([*spoken, *remarks.whose_deal(sheet, names)]),
        "rows": pad_rows(pad, sheet),
        "step": tapping.step,
        "tools": tapping.tools(),
    }
