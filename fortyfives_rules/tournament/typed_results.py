"""Reading a table's result as an organiser types it."""

import re
from collections.abc import Sequence

from ..config.schema.written_values import whole_number
from ..words import fold, quoted
from . import names
from .event import CALLED_OFF, Result, Table
from .terms import TournamentError

_BETWEEN_SCORES = re.compile(r"(?i)(-?[0-9]+)(?:[-–/]| [-–/] | to )(?=-?[0-9])")


def read_result(table: Table, words: Sequence[str], winner: str | None = None) -> Result | None:
    """Scores, then perhaps the winner's name; or `off`; or `clear`, which gives None."""
    line = names.tidy(" ".join(words))
    if winner is None and fold(line) in ("off", "clear"):
        return CALLED_OFF if fold(line) == "off" else None
    if winner is None and names_a_side(table, line):
        return table.outcome([], line)
    scores, rest = _scores_and_rest(line, len(table.sides))
    if not rest:
        return table.outcome(scores, winner)
    # Too few numbers to be the scores may begin a name, as in "5 of Hearts".
    is_all_name = winner is None and len(scores) < len(table.sides)
    try:
        table.side_of(line if is_all_name else rest)
    except TournamentError:
        if is_all_name and names_a_side(table, rest):
            raise TournamentError(table.scores_needed) from None
        raise TournamentError(
            f"{quoted(rest)} is not a score or a winner here; {table.scores_needed}"
        ) from None
    return table.outcome([], line) if is_all_name else table.outcome(scores, winner or rest)


def names_a_side(table: Table, line: str) -> bool:
    """Whether the line is, in full, the name of someone at this table."""
    if not any(map(str.isalpha, line)):  # "20/20" may be a team, but "20 20" is two scores.
        return line in table.names
    return names.match_key(line) in map(names.match_key, table.names)


def _scores_and_rest(line: str, most: int) -> tuple[list[int], str]:
    words = _parted(line).split()
    scores: list[int] = []
    while words and len(scores) < most:
        parts = [whole_number(part) for part in words[0].split(",") if part]
        if None in parts:
            break
        scores += [part for part in parts if part is not None]
        del words[0]
    return scores, " ".join(words)


def _parted(line: str) -> str:
    """120-45, 120/45 and 120 to 45 are two scores. Only in 120 -45 is the dash a minus."""
    parted, at = "", 0
    while found := _BETWEEN_SCORES.match(line, at):  # From the start, to leave a name alone.
        parted, at = f"{parted}{found[1]} ", found.end()
    return parted + line[at:]
