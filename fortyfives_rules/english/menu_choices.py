import re
from collections.abc import Sequence

from ..errors import UnreadableError


def spelt_out(reply: str, choices: Sequence[object]) -> str:
    """The reply with each of #1, #2 ... replaced by what it stands for."""

    def choice(found: re.Match[str]) -> str:
        if not 1 <= int(found[1]) <= len(choices):
            raise UnreadableError(f"there is no choice #{found[1]}")
        return f" {choices[int(found[1]) - 1]} "

    return re.sub(r"# ?([0-9]{1,3})", choice, reply)
