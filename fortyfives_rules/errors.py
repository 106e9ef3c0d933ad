"""Everything this package raises on purpose, and the diagnostics that rules files get."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from .findings import Finding, as_toml, as_yaml
from .words import printable

_SOURCE_WIDTH = 100


class FortyFivesError(ValueError):
    """The base of every error here. Its text is fit to show to a player."""


class UnreadableError(FortyFivesError):
    """Text that is not a card, suit, bid, move or bot."""


class NotACardError(UnreadableError):
    """A word among cards that names none."""

    word = ""


class AmbiguousMoveError(FortyFivesError):
    """Text that could mean more than one move."""


class IllegalMoveError(FortyFivesError):
    """A move that the rules forbid now."""


class PositionError(FortyFivesError):
    """A question about a position that cannot arise under these rules."""


class RecordError(FortyFivesError):
    """A saved match that cannot be read, replayed or written."""


class BotError(FortyFivesError):
    """A bot that cannot be made, or that broke down or broke the rules."""


@dataclass(frozen=True, kw_only=True)
class Diagnostic:
    """One mistake or surprise in a rules file. `str()` gives the full report."""

    severity: Literal["error", "warning"]
    file: str
    finding: Finding
    line: int | None = None
    column: int | None = None
    key: str | None = None
    source: str = ""  # The text of the line.
    width: int = 1
    is_yaml: bool = False

    @property
    def code(self) -> str:
        """What kind of fault it is, such as `unknown-setting`. Its words may change; this stays."""
        return self.finding.code

    @property
    def facts(self) -> Mapping[str, Any]:
        return self.finding.facts

    @property
    def problem(self) -> str:
        return self.finding.problem()

    @property
    def fix(self) -> str:
        return self.finding.fix(as_yaml if self.is_yaml else as_toml)

    @property
    def message(self) -> str:
        """The problem and its fix on one line."""
        return f"{self.problem}; {self.fix}" if self.fix else self.problem

    def __str__(self) -> str:
        return f"{self.severity}: {self.report()}"

    def report(self) -> str:
        """The problem, where it is, and its fix."""
        lines = [self.problem]
        if self.line is None or self.column is None:
            lines.append(f"  --> {self.file}")
            if self.fix:
                lines.append(f"   = {self.fix}")
        else:
            gutter = " " * (len(str(self.line)) + 1)
            start = max(0, self.column - 1 - _SOURCE_WIDTH // 2)
            source = self.source[start : start + _SOURCE_WIDTH]
            before = source[: self.column - 1 - start]
            carets = "^" * max(1, min(self.width, len(source) - len(before)))
            lines += [
                f"{gutter}--> {self.file}:{self.line}:{self.column}",
                f"{gutter} |",
                f" {self.line} | {source}",
                f"{gutter} | {' ' * _cells(before)}{carets} {self.fix}",
            ]
        return "\n".join(printable(line).rstrip() for line in lines)


def _cells(text: str) -> int:
    return sum(2 if unicodedata.east_asian_width(c) in "WF" else 1 for c in text)


class RulesetWarning(UserWarning):
    """An override with a surprising effect or none, or a name that could be more than one file."""


class RulesetError(FortyFivesError):
    """Rules that cannot be played. `diagnostics` is what `validate` would return."""

    def __init__(self, diagnostics: Iterable[Diagnostic]) -> None:
        self.diagnostics = list(diagnostics)
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n\n".join(map(str, self.diagnostics))
