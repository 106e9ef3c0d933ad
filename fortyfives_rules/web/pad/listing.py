"""A visitor's pads, the most recently used first."""

import time
from pathlib import Path
from typing import NamedTuple

from ...errors import RecordError
from ...pad import remarks
from ..pages import RefusedError, day_of
from ..stored import id_of
from .drawer import Drawer

A_PAGE = 12


class Listed(NamedTuple):
    id: str
    scores: str
    about: str
    is_finished: bool


def newest_first(paths: list[Path]) -> list[Path]:
    return sorted(paths, key=_last_used, reverse=True)


def listed(drawer: Drawer, path: Path) -> Listed:
    day = day_of(_last_used(path))
    try:
        with (pad := drawer.open(path)).in_hand():
            sheet, names = pad.tapping.keeper.sheet, pad.tapping.keeper.pad.names
    except (RecordError, RefusedError):
        return Listed(id_of(path), "A pad that cannot be read", day, is_finished=False)
    winner = sheet.series_winner
    state = f"hand {sheet.standing.hand_number}" if winner is None else f"{names.side(winner)} won"
    about = f"{sheet.rules.name} · {state} · {day}"
    return Listed(id_of(path), remarks.scores(sheet, names), about, winner is not None)


def _last_used(path: Path) -> float:
    try:
        return path.stat().st_mtime
    except OSError:
        return time.time()  # It has yet to be saved.
