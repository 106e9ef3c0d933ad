"""What a controller hands to a client: the question to put, and any slow work to do first.

A controller takes a command, and gives its state and the next `Prompt`. It touches no file, thread,
clock or screen. A client draws the prompt, and sends back a command.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

_T = TypeVar("_T")


@dataclass(frozen=True)
class Option:
    """One answer that can be picked."""

    command: str  # What the client sends back.
    label: str
    note: str = ""
    is_suggested: bool = False


@dataclass(frozen=True, kw_only=True)
class Prompt:
    """One question, as plain data: `dataclasses.asdict` makes it fit to send as JSON."""

    id: str  # Which kind of question it is, for a client that draws some kinds specially.
    text: str
    options: tuple[Option, ...] = ()


@dataclass(frozen=True)
class Job(Generic[_T]):
    """Slow work that shares nothing with its controller, so that any thread may run it.

    The controller drops the result if its state has moved on from this `version`.
    """

    version: int
    run: Callable[[], _T]
