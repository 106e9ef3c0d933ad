"""Compiled rules: immutable tables and predicates.

Each rule is decided in one module here, which also gives the `Reason`.
"""

from typing import NamedTuple


class Reason(NamedTuple):
    """A clause in players' words, and the setting behind it if there is one."""

    text: str
    setting: str | None = None
