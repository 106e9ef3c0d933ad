"""Places in a file, and the report that points at them."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from ...errors import Diagnostic
from ...words import fold

MAX_DEPTH = 20
MAX_ERRORS = 100
MAX_VALUES = 20_000  # Keys count too.
_LONGEST_MESSAGE = 1000
CURLY_QUOTES = "“”„‘’«»"

KeyPath: TypeAlias = tuple[str, ...]


class Source(NamedTuple):
    """A file's name and text. Overrides have a name but no text."""

    name: str
    text: str = ""
    is_yaml: bool = False

    def in_own_syntax(self, advice: str) -> str:
        """Advice is worded for TOML. This puts its settings and headings as this file would."""
        if not self.is_yaml:
            return advice
        advice = re.sub(r"under \[([^\]]+)\]", r"under \1:", advice)
        return re.sub(r"(?<=\w) = ", ": ", advice.replace("any [heading]", "any table"))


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
    """A fault that stops a whole file from being read."""

    def __init__(self, problem: str, fix: str = "", place: Place | None = None) -> None:
        super().__init__(problem)
        self.problem, self.fix, self.place = problem, fix, place


def too_deep(place: Place) -> FileError:
    return FileError(f"this is nested more than {MAX_DEPTH} levels deep", "flatten it", place)


def too_many_values(place: Place) -> FileError:
    problem = f"the file holds over {MAX_VALUES:,} keys and values, counting what aliases repeat"
    return FileError(problem, "write only the settings that differ", place)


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


def given_twice(table: str, first: Place) -> str:
    """The fix for a table that a file gives a second time."""
    if fold(table).startswith("house-rules."):
        return f"the first is on line {first.line}; a second house rule needs a name of its own"
    return f"move these settings in with those on line {first.line}"


def curly_quotes(place: Place) -> FileError:
    fix = 'retype them as straight quotes (") in a plain text editor'
    return FileError("these are curly quotes, as a word processor makes", fix, place)


def _clipped(message: str) -> str:
    """Messages repeat what a file says, which may be very long."""
    return message[:_LONGEST_MESSAGE] + "..." * (len(message) > _LONGEST_MESSAGE)


class Report:
    def __init__(self) -> None:
        self.diagnostics: list[Diagnostic] = []
        self.errors = 0
        self.notes: list[str] = []  # Which file a name was taken for, where there was a choice.

    def include(self, other: "Report") -> None:
        self.diagnostics += other.diagnostics
        self.errors += other.errors
        self.notes += other.notes

    def error(self, place: Place, key: str | None, problem: str, fix: str = "") -> None:
        self.errors += self._add("error", place, key, problem, fix)

    def warn(self, place: Place, key: str | None, problem: str, fix: str = "") -> None:
        self._add("warning", place, key, problem, fix)

    def refuse(self, refusal: FileError, place: Place, key: str | None = None) -> None:
        self.error(refusal.place or place, key, refusal.problem, refusal.fix)

    def _add(
        self,
        severity: Literal["error", "warning"],
        place: Place,
        key: str | None,
        problem: str,
        fix: str,
    ) -> bool:
        text, column, line = place.source.text, None, ""
        if place.start is not None:
            begin = text.rfind("\n", 0, place.start) + 1
            column = place.start - begin + 1
            line = text[begin:].partition("\n")[0]
        diagnostic = Diagnostic(
            severity=severity,
            file=place.source.name,
            line=place.line,
            column=column,
            key=key,
            problem=_clipped(problem),
            fix=place.source.in_own_syntax(_clipped(fix)),
            source=line,
            width=place.end - (place.start or 0),
        )
        if diagnostic in self.diagnostics:
            return False
        self.diagnostics.append(diagnostic)
        return True
