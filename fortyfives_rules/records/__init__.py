"""Saved matches: one readable TOML file with the rules, the cards and the moves."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ..config.reading.source import FileError
from ..config.reading.text import MAX_RECORD_BYTES, read_text
from ..engine.game import Game, Series
from ..errors import RecordError
from ..storage.comments import has_comments
from ..storage.files import check_writable, keeping_copy, replace_file, saving
from .reading import Record, read_record, record_from_text
from .seats import Seats
from .writing import BANNER, OUR_COMMENTS, RecordWriter


def save_match(
    game: Game,
    path: str | os.PathLike[str],
    *,
    names: Sequence[str] | None = None,
    force: bool = False,
) -> None:
    """Write the match so far, all at once or not at all.

    An earlier saved match at `path` is replaced, and any other file only with `force`. A file
    that has more in it than a `Game` holds, such as comments, is first copied to a `.bak`.
    """
    text, path = match_to_text(game, names=names), Path(path)
    with saving(path):
        old = _text_at(path)
        is_a_match = old is not None and BANNER in old
        if old == "" or (old and is_a_match and not _has_more_than_a_game(old)):
            replace_file(path, text)
        elif force or is_a_match:
            with keeping_copy(path):
                replace_file(path, text)
        else:
            raise RecordError(
                f"{path} already exists and is not a match that fortyfives saved, so it is left "
                "as it is; choose another name, or pass force=True to replace it and keep a .bak"
            )


def _has_more_than_a_game(text: str) -> bool:
    """A table also saves who played each seat, any undo, and the earlier matches of a series."""
    from_a_table = re.search("^(played_by|undo_in|# Match 2)", text, re.MULTILINE)
    return bool(from_a_table) or has_comments(text, OUR_COMMENTS)


def _text_at(path: Path) -> str | None:
    """Empty if there is nothing to lose, and None if it cannot be read."""
    check_writable(path)
    if not path.exists() or path.stat().st_size == 0:
        return ""
    with suppress(FileError):
        return read_text(path, MAX_RECORD_BYTES)
    return None


def load_match(path: str | os.PathLike[str]) -> Game:
    """The game as it stood when saved, with every move checked. Of a series, the last match."""
    return _named(read_record(Path(path)))


def match_to_text(game: Game, *, names: Sequence[str] | None = None) -> str:
    seats = Seats.named(game.names if names is None else names, game.rules.players)
    return RecordWriter(seats).text(Series(game))


def match_from_text(text: str) -> Game:
    return _named(record_from_text(text))


def _named(record: Record) -> Game:
    record.game.names = record.seats.names
    return record.game
