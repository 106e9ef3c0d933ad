"""Every change reads the file and replaces it under a lock, so two desks lose nothing."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from ..config.reading.text import why_failed
from ..errors import RecordError
from ..records.files import replace_file
from ..records.stored import within
from .event import Event
from .reading import read_event
from .soundness import check_seating
from .terms import TournamentError
from .writing import event_text

_WAIT_SECONDS = 30


def check_new(path: Path) -> None:
    if os.path.lexists(path):
        raise TournamentError(f"{path} is already there, and is left as it is; choose another name")


def create(path: Path, event: Event) -> None:
    with _held(path):
        check_new(path)
        replace_file(path, event_text(event))


@contextmanager
def changing(path: Path) -> Iterator[Event]:
    """The event as it now stands. It is saved unless the change is refused."""
    if not path.is_file():
        read_event(path)  # Says what is wrong, before a lock is left beside it.
    with _held(path):
        event = read_event(path)
        yield event
        # An edited file can pass, and yet lead to a seating that could not be read again.
        with within(f"not saved, since {path} has been edited so that this would follow"):
            check_seating(event)
        replace_file(path, event_text(event))


def export(path: Path, text: str, suffixes: tuple[str, ...]) -> None:
    """A slip of the keyboard must not write a printout over a tournament."""
    if os.path.lexists(path) and path.suffix.lower() not in suffixes:
        raise TournamentError(f"{path} is already there; choose a name ending in {suffixes[0]}")
    with _saving(path):
        replace_file(path, text)


@contextmanager
def _held(path: Path) -> Iterator[None]:
    real = Path(os.path.realpath(path))
    if not real.parent.is_dir():
        raise RecordError(f"{path} could not be saved: there is no such folder")
    with _saving(path), FileLock(real.with_name(f".{real.name}.lock"), timeout=_WAIT_SECONDS):
        yield


@contextmanager
def _saving(path: Path) -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise RecordError(f"{path} is busy in another window; try again") from None
    except OSError as error:
        raise RecordError(f"{path} could not be saved: {why_failed(error)}") from None
