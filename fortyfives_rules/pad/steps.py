"""A question that is answered by one tap."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

Then: TypeAlias = Callable[[], "Step | None"]  # None once something has been written down.


class Choice(NamedTuple):
    key: str
    label: str
    then: Then
    note: str = ""


class Step(NamedTuple):
    topic: str
    question: str
    choices: Sequence[Choice]
    so_far: str = ""
    who: str = ""  # In the question, where it is put to one side after another.
    unusual: Sequence[Choice] = ()  # Kept out of the way, since few hands need them.
