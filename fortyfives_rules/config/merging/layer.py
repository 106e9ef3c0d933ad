from pathlib import Path
from typing import Any

from ..reading.source import KeyPath, Source, Spot, Word


class Layer:
    """One file's own settings, or the overrides', and where each is written."""

    def __init__(self, source: Source, path: Path | None = None, *, bundled: bool = False) -> None:
        self.source = source
        self.path = path
        self.bundled = bundled
        self.tree: dict[str, Any] = {}
        self.spots: dict[KeyPath, Spot] = {}
        self.names: dict[KeyPath, Word] = {}  # How each rule or custom was first spelt.
        self.by_players: dict[int, Layer] = {}
        self.is_own_count = False  # It seats a number that a user's by_players names.
        # Keys with a fault already reported. Checks pass over them, so a mistake is told once.
        self.spoiled: set[KeyPath] = set()
