"""Places in a file, and the report that points at them."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from ...errors import Diagnostic
from ...findings import Finding
from ...words import fold

MAX_DEPTH = 20
MAX_ERRORS = 100
MAX_VALUES = 20_000  # Keys count too.
CURLY_QUOTES = "“”„‘’«»"

KeyPath: TypeAlias = tuple[str, ...]


class Source(NamedTuple):
    """A file's name and text. Overrides have a name but no text."""

    name: str
    text: str = ""
    is_yaml: bool = False


class Place(NamedTuple):
    """A stretch of a file's text or, with no `start`, the file as a whole."""

    source: Source
    start: int | None = None
    end: int = 0

    @property
    def text(self) -> str:
        return self.source.text[self.start : self.end]

    @property
    def line(self) -> int | None:
        return None if self.start is None else self.source.text.count("\n", 0, self.start) + 1

    def narrowed(self, word: str) -> "Place":
        """The last place within this one where the word stands, if it does."""
        if self.start is None or not word:
            return self
        alone = re.compile(rf"(?i)(?<!\w){re.escape(word)}(?!\w)")
        found = [*alone.finditer(self.source.text, self.start, self.end)]
        return Place(self.source, *found[-1].span()) if found else self

    def __str__(self) -> str:
        return self.source.name if self.start is None else f"{self.source.name}:{self.line}"


def rest_of_line(source: Source, start: int) -> Place:
    return Place(source, start, start + len(source.text[start:].partition("\n")[0]))


def line_at(source: Source, position: int) -> Place:
    return rest_of_line(source, source.text.rfind("\n", 0, position) + 1)


class Spot(NamedTuple):
    """Where a key is written, and where its value is."""

    key: Place
    value: Place


class Word(NamedTuple):
    text: str
    place: Place


class Written(NamedTuple):
    """One key and its value as a file has them. A table's own value is `{}`."""

    path: Sequence[Word]
    value: object
    place: Place


class Flagged(NamedTuple):
    """An override's value, and the flag to blame for it."""

    flag: str
    value: object


BROKEN = object()  # The value of a key whose line could not be read, and has been reported.


class FileError(Exception):
    """A fault that stops a whole file from being read, as a code from findings.toml and facts."""

    def __init__(self, code: str, place: Place | None = None, /, **facts: object) -> None:
        super().__init__(code)
        self.finding, self.place = Finding(code, **facts), place

    @property
    def problem(self) -> str:
        return self.finding.problem()

    @property
    def fix(self) -> str:
        return self.finding.fix()

    def __str__(self) -> str:
        return self.problem

    def report(self, name: str) -> str:
        """The problem, where it is in the file of this name, and its fix."""
        return _diagnostic("error", self.place or Place(Source(name)), None, self.finding).report()


def too_deep(place: Place) -> FileError:
    return FileError("nested-too-deep", place, most=MAX_DEPTH)


def too_many_values(place: Place) -> FileError:
    return FileError("too-many-values", place, most=MAX_VALUES)


def identity(path: Sequence[Word]) -> KeyPath:
    """A key in one spelling, except that a house rule's or custom's name is kept as written."""
    folded = [fold(word.text) for word in path]
    if (at := _name_at(folded)) is not None:
        folded[at] = path[at].text
    return tuple(folded)


def heading(path: Sequence[Word]) -> KeyPath:
    """What two tables must share to count as one table that is given twice.

    Most tables may be repeated under another spelling, and merge. Two house rules must not merge.
    """
    found = identity(path)
    return tuple(word.text for word in path) if _name_at(found) is None else found


def _name_at(folded: Sequence[str]) -> int | None:
    at = 2 if folded[0] == "by-players" else 0
    return at + 1 if folded[at + 1 :] and folded[at] in ("house-rules", "customs") else None


def given_twice(key: str, first: Place) -> Finding:
    """The finding for a table that a file gives a second time."""
    advice = "rename" if fold(key).startswith("house-rules.") else "merge"
    return Finding("repeated-table", key=key, first_line=first.line, advice=advice)


class Report:
    """The diagnostics found so far, each once."""

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.notes: list[str] = []  # Which file a name was taken for, where there was a choice.

    @property
    def errors(self) -> int:
        return sum(each.severity == "error" for each in self.diagnostics)

    def include(self, other: "Report") -> None:
        self.diagnostics += other.diagnostics
        self.notes += other.notes

    def error(self, place: Place, key: str | None, finding: Finding) -> None:
        self._add(_diagnostic("error", place, key, finding))

    def warn(self, place: Place, key: str | None, finding: Finding) -> None:
        self._add(_diagnostic("warning", place, key, finding))

    def refuse(self, refusal: FileError, place: Place, key: str | None = None) -> None:
        self.error(refusal.place or place, key, refusal.finding)

    def _add(self, diagnostic: Diagnostic) -> None:
        if diagnostic not in self.diagnostics:
            self.diagnostics.append(diagnostic)


def _diagnostic(
    severity: Literal["error", "warning"], place: Place, key: str | None, finding: Finding
) -> Diagnostic:
    column, text = None, ""
    if place.start is not None:
        line = line_at(place.source, place.start)
        column, text = place.start - (line.start or 0) + 1, line.text
    return Diagnostic(
        severity=severity,
        file=place.source.name,
        line=place.line,
        column=column,
        key=key,
        finding=finding,
        source=text,
        width=place.end - (place.start or 0),
        is_yaml=place.source.is_yaml,
    )
