"""Making a review in a terminal, with a bar that shows how far it has got."""

import sys
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import Progress as ProgressBar

from ..analysis.review import Progress, Review, review
from ..analysis.review_text import as_it_comes
from ..bots.readiness import require_expert
from ..records.reading import Record
from . import output
from .options import warm_up_expert


def reviewed(record: Record, seats: Collection[int] | None) -> Review:
    with review_progress() as progress:
        return review(record.series, record.seats, seats, progress)


@contextmanager
def review_progress() -> Iterator[Callable[[Progress], None]]:
    """Gets the expert ready, and gives the function that moves the bar and tells of each hand."""
    is_watched = sys.stderr.isatty()
    drawn = is_watched and not output.accessible()
    if is_watched and not drawn:
        output.say("Reviewing. This takes a few seconds.", err=True)
    warm_up_expert(["expert"])
    require_expert()
    with ProgressBar(console=Console(stderr=True), transient=True, disable=not drawn) as bar:
        task = bar.add_task("Reviewing", total=None)

        def show(progress: Progress) -> None:
            bar.update(task, completed=progress.share, total=1)
            if is_watched and (text := as_it_comes(progress, output.style())):
                bar.console.print(text, markup=False, emoji=False, highlight=False)

        yield show
