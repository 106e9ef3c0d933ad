"""Why the rules say what they say."""

from collections.abc import Mapping
from typing import Any, NamedTuple, TypeAlias

# Checked settings as plain data, shaped like a rules file. Those that do not apply are absent.
Settings: TypeAlias = Mapping[str, Any]


class Reason(NamedTuple):
    """A clause in players' words, and the setting behind it if there is one."""

    text: str
    setting: str | None = None
