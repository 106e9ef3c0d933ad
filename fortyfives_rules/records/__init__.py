"""Saved matches: one readable TOML file with the rules, the cards and the moves."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..config.reading.text import why_failed
from ..engine.game import Game
from ..engine.series import Series
from ..errors import RecordError
from .files import replace_file
from .reading import read_record, record_from_text
from .seats import Seats
from .writing import RecordWriter


def save_match(
    game: Game, path: str | os.PathLike[str], *, names: Sequence[str] | None = None
) -> None:
    """Write the match so far. Any file at `path` is replaced, all at once or not at all."""
    text = match_to_text(game, names=names)
    try:
        replace_file(Path(path), text)
    except OSError as error:
        raise RecordError(f"{os.fspath(path)} could not be saved: {why_failed(error)}") from error


def load_match(path: str | os.PathLike[str]) -> Game:
    """The game as it stood when saved, with every move checked. Of a series, the last match."""
    return read_record(Path(path)).game


def match_to_text(game: Game, *, names: Sequence[str] | None = None) -> str:
    return RecordWriter(Seats.named(names, game.rules.players)).text(Series(game))


def match_from_text(text: str) -> Game:
    return record_from_text(text).game
