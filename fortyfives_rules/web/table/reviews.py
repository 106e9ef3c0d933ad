import asyncio
from concurrent.futures import ThreadPoolExecutor
from weakref import WeakKeyDictionary

from starlette.responses import HTMLResponse, Response

from ...analysis.review import review
from ...analysis.review_page import html_body
from ...bots.readiness import require_expert
from ...engine.game import Series
from ..pages import RefusedError, page
from ..routing import Visit
from .stage import Finished
from .table import Table


class _StoppedError(Exception):
    """The server is stopping."""


class Reviews:
    """They are made one at a time, since each takes seconds, and once for all who ask."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._made: WeakKeyDictionary[Series, asyncio.Future[str]] = WeakKeyDictionary()
        self._progress: WeakKeyDictionary[Series, float] = WeakKeyDictionary()
        self._is_stopped = False

    async def page(self, visit: Visit, table: Table) -> Response:
        await _finished(table)
        return page("table/review.html", booking=table.booking)

    async def body(self, visit: Visit, table: Table) -> Response:
        """The review; or, with 202, how far it has got."""
        match = await _finished(table)
        if match.series not in self._made:
            loop = asyncio.get_running_loop()
            self._made[match.series] = loop.run_in_executor(self._thread, self._make, match)
        made = self._made[match.series]
        await asyncio.wait([made], timeout=0.5)
        if made.done() and not made.cancelled():
            return HTMLResponse(made.result())
        return Response(str(self._progress.get(match.series, 0)), 202)

    def stop(self) -> None:
        self._is_stopped = True
        self._thread.shutdown(wait=False, cancel_futures=True)

    def _make(self, match: Finished) -> str:
        def progress(done: int, of: int) -> None:
            if self._is_stopped:
                raise _StoppedError
            self._progress[match.series] = done / of

        require_expert()
        try:
            return html_body(review(match.series, match.seats, progress=progress))
        except _StoppedError:
            return ""


async def _finished(table: Table) -> Finished:
    async with table.still() as stage:
        if stage.finished is None:
            raise RefusedError(
                "a review shows every hand, so it waits until the match is over", 409
            )
        return stage.finished
