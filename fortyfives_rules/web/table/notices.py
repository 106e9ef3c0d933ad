"""A table's list of the seats that changed hands, which each browser is shown until it says OK."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from ...errors import RecordError
from ...records.fields import Fields

_MOST = 50


class Notice(NamedTuple):
    number: int
    text: str
    read_by: tuple[str, ...]  # Browsers.


@dataclass
class Notices:
    kept: list[Notice] = field(default_factory=list)  # Oldest first.

    def add(self, text: str, read_by: Iterable[str]) -> None:
        number = self.kept[-1].number + 1 if self.kept else 1
        self.kept = [*self.kept, Notice(number, text, tuple(read_by))][-_MOST:]

    def unread(self, browser: str) -> tuple[Notice, ...]:
        return tuple(notice for notice in self.kept if browser not in notice.read_by)

    def mark_read(self, browser: str, up_to: int) -> None:
        self.kept = [
            notice._replace(read_by=(*notice.read_by, browser))
            if notice.number <= up_to and browser not in notice.read_by
            else notice
            for notice in self.kept
        ]


def read_notices(stored: object) -> Notices:
    if not isinstance(stored, list):
        raise RecordError("its notices are damaged")
    tables = [Fields(each, Notice._fields) for each in stored]
    return Notices(
        [Notice(it.number("number", 0), it.text("text"), (*it.texts("read_by"),)) for it in tables]
    )
