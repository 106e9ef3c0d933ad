"""The server's limits, and the count of each browser's requests against them."""

import sys
import time
from collections import Counter, OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager

from .pages import RefusedError

TABLES = 100
DRAFTS = 200
CONNECTIONS = 500 if sys.platform == "win32" else 1000  # There, select() takes 512 sockets.
BODY_BYTES = 1024 * 1024  # Room for the largest rules file, however a form encodes it.
FIELDS = 2000
SECONDS_TO_SEND = 10
# For a change to a page. A browser then asks again, which is how one that has gone is noticed.
SECONDS_TO_WAIT = 15
REQUESTS_A_SECOND = 100
REQUESTS_IN_A_BURST = 500
REQUESTS_AT_ONCE = 16
_REMEMBERED = 5 * CONNECTIONS


class Rates:
    """How much each browser is asking. One that is not yet let in counts by its address."""

    def __init__(self) -> None:
        self._allowances: OrderedDict[str, tuple[float, float]] = OrderedDict()
        self._under_way: Counter[str] = Counter()

    @contextmanager
    def request(self, who: str) -> Iterator[None]:
        now = time.monotonic()
        left, then = self._allowances.pop(who, (REQUESTS_IN_A_BURST, now))
        left = min(left + (now - then) * REQUESTS_A_SECOND, REQUESTS_IN_A_BURST)
        allowed = left >= 1 and self._under_way[who] < REQUESTS_AT_ONCE
        self._allowances[who] = left - 1 if allowed else left, now
        if len(self._allowances) > _REMEMBERED:
            self._allowances.popitem(last=False)
        if not allowed:
            raise RefusedError("that is too many requests; wait a moment, and try again", 429)
        self._under_way[who] += 1
        try:
            yield
        finally:
            self._under_way[who] -= 1
            if not self._under_way[who]:
                del self._under_way[who]
