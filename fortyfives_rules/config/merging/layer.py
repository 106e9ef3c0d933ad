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
        self.rule_names: dict[str, Word] = {}  # How each was first spelt.
        # Keys with a fault already reported. Checks pass over them, so a mistake is told once.
        self.spoiled: set[KeyPath] = set()
