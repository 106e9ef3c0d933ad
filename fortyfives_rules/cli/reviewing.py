"""Making a review in a terminal, with a bar that shows how far it has got."""

import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress

from ..analysis.review import Review, review
from ..bots.readiness import require_expert
from ..records.reading import Record
from . import output
from .options import warm_up_expert


def reviewed(record: Record, seats: Collection[int] | None) -> Review:
    with review_progress() as progress:
        return review(record.series, record.seats, seats, progress)


@contextmanager
def review_progress() -> Iterator[Callable[[int, int], None]]:
    """Gets the expert ready, and gives the function that moves the bar."""
    drawn = sys.stderr.isatty() and not output.accessible()
    if sys.stderr.isatty() and not drawn:
        output.say("Reviewing. This takes a few seconds.", err=True)
    warm_up_expert(["expert"])
    require_expert()
    with Progress(console=Console(stderr=True), transient=True, disable=not drawn) as bar:
        task = bar.add_task("Reviewing", total=None)
        yield lambda done, of: bar.update(task, completed=done, total=of)
