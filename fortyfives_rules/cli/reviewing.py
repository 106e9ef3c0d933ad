import sys
from collections.abc import Collection
from typing import Protocol

from rich.console import Console
from rich.progress import Progress

from ..analysis.review import Review, review
from ..bots.readiness import require_expert
from ..engine.game import Series
from ..records.seats import Seats
from . import output
from .options import warm_up_expert


class Played(Protocol):
    """A record, or a room."""

    @property
    def series(self) -> Series: ...
    @property
    def seats(self) -> Seats: ...


def reviewed(match: Played, seats: Collection[int] | None) -> Review:
    drawn = sys.stderr.isatty() and not output.accessible()
    if sys.stderr.isatty() and not drawn:
        output.say("Reviewing. This takes a few seconds.", err=True)
    warm_up_expert(["expert"])
    require_expert()
    with Progress(console=Console(stderr=True), transient=True, disable=not drawn) as bar:
        task = bar.add_task("Reviewing", total=None)
        return review(
            match.series,
            match.seats,
            seats,
            lambda done, of: bar.update(task, completed=done, total=of),
        )
