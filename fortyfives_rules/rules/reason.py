from typing import NamedTuple


class Reason(NamedTuple):
    """A clause in players' words, and the setting behind it if there is one."""

    text: str
    setting: str | None = None
