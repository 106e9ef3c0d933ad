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
    source: Source
    start: int | None = None
    end: int = 0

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


class Spot(NamedTuple):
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
    """The same for every spelling of a key. A house rule's or custom's name is kept as written."""
    folded = [fold(word.text) for word in path]
    if (at := _name_at(folded)) is not None:
        folded[at] = path[at].text
    return tuple(folded)


def heading(path: Sequence[Word]) -> KeyPath:
    """What a table may not share with another. Only in house rules would merging do harm."""
    found = identity(path)
    return tuple(word.text for word in path) if _name_at(found) is None else found


def _name_at(folded: Sequence[str]) -> int | None:
    at = 2 if folded[0] == "by-players" else 0
    return at + 1 if folded[at + 1 :] and folded[at] in ("house-rules", "customs") else None


def given_twice(key: str, first: Place) -> Finding:
    """For a table that a file gives a second time."""
    advice = "rename" if fold(key).startswith("house-rules.") else "merge"
    return Finding("repeated-table", key=key, first_line=first.line, advice=advice)


class Report:
    """The diagnostics found so far, each once."""

    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.errors = 0
        self.notes: list[str] = []  # Which file a name was taken for, where there was a choice.

    def include(self, other: "Report") -> None:
        self.diagnostics += other.diagnostics
        self.errors += other.errors
        self.notes += other.notes

    def error(self, place: Place, key: str | None, finding: Finding) -> None:
        self.errors += self._add(_diagnostic("error", place, key, finding))

    def warn(self, place: Place, key: str | None, finding: Finding) -> None:
        self._add(_diagnostic("warning", place, key, finding))

    def refuse(self, refusal: FileError, place: Place, key: str | None = None) -> None:
        self.error(refusal.place or place, key, refusal.finding)

    def _add(self, diagnostic: Diagnostic) -> bool:
        if diagnostic in self.diagnostics:
            return False
        self.diagnostics.append(diagnostic)
        return True


def _diagnostic(
    severity: Literal["error", "warning"], place: Place, key: str | None, finding: Finding
) -> Diagnostic:
    text, column, line = place.source.text, None, ""
    if place.start is not None:
        begin = text.rfind("\n", 0, place.start) + 1
        column = place.start - begin + 1
        line = text[begin:].partition("\n")[0]
    return Diagnostic(
        severity=severity,
        file=place.source.name,
        line=place.line,
        column=column,
        key=key,
        finding=finding,
        source=line,
        width=place.end - (place.start or 0),
        is_yaml=place.source.is_yaml,
    )
