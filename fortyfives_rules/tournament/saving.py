"""Every change reads the file and replaces it under a lock, so two desks lose nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import RecordError
from ..records.stored import refusing, within
from ..storage.comments import carry_comments
from ..storage.files import check_writable, create_file, saving
from ..storage.store import FileStore, Lock
from .event import Event
from .reading import MOST_BYTES, read_event
from .soundness import check_seating
from .terms import TournamentError
from .writing import OLD_BANNER, event_text

_WAIT_SECONDS = 30


def check_new(path: Path) -> None:
    if os.path.lexists(path):
        raise TournamentError(f"{path} already exists, and is left as it is; choose another name")


def create(path: Path, event: Event) -> None:
    check_new(path)
    if not path.parent.is_dir():
        raise RecordError(f"{path} could not be saved: there is no such folder")
    with saving(path):
        create_file(path, event_text(event))


@contextmanager
def changing(path: Path) -> Iterator[Event]:
    """The event as it now stands. It is saved unless the change is refused."""
    if not path.is_file():
        read_event(path)  # Says what is wrong.
    with saving(path):
        check_writable(path)
        lock = Lock(path, wait=_WAIT_SECONDS)
    with lock:
        file = FileStore(path, MOST_BYTES)
        with refusing(str(path)):
            text = file.load()
        event = read_event(path)
        yield event
        # An edited file can pass, and yet lead to a seating that could not be read again.
        with within(f"not saved, since {path} has been edited so that this would follow"):
            check_seating(event)
        with saving(path):
            file.save(carry_comments(text, event_text(event), OLD_BANNER))
