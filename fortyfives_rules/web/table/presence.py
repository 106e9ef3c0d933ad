import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

_GRACE = 5  # Seconds: long enough for a page to reload.


class Presence:
    """Which browsers have a table's page open."""

    def __init__(self) -> None:
        self._listening: Counter[str] = Counter()
        self._heard: dict[str, float] = {}
        self.last_visit = time.monotonic()

    @contextmanager
    def listening(self, browser: str) -> Iterator[None]:
        self._listening[browser] += 1
        try:
            yield
        finally:
            self._listening -= Counter([browser])
            self.hear(browser)

    def hear(self, browser: str) -> None:
        now = self.last_visit = time.monotonic()
        self._heard = {who: then for who, then in self._heard.items() if now - then < _GRACE}
        self._heard[browser] = now

    def is_here(self, browser: str) -> bool:
        lately = browser in self._heard and time.monotonic() - self._heard[browser] < _GRACE
        return lately or browser in self._listening

    def idle_for(self) -> float:
        return 0 if self._listening else time.monotonic() - self.last_visit
