"""What every stored file shares: its faults told as a record's, and the rules kept inside it."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from ..config.pipeline import resolve_table
from ..config.reading.source import FileError, Place, Report, Source
from ..config.schema.keys import standard
from ..config.schema.written_values import shown, whole_number
from ..errors import FortyFivesError, RecordError, RulesetError, RulesetWarning
from ..loading import compile_rules
from ..rules.ruleset import Rules


@contextmanager
def refusing(name: str) -> Iterator[None]:
    try:
        yield
    except FileError as refusal:
        report = Report()
        report.refuse(refusal, Place(Source(name)))
        raise RecordError(str(report.diagnostics[0]).removeprefix("error: ")) from None


@contextmanager
def within(where: str) -> Iterator[None]:
    try:
        yield
    except RulesetError as error:
        faults = [each.message for each in error.diagnostics if each.severity == "error"]
        raise RecordError(f"{where}: its rules have a fault: {'. '.join(faults)}") from None
    except FortyFivesError as error:
        raise RecordError(f"{where}: {error}") from None


def rules_in(written: object, path: Path) -> Rules:
    if isinstance(written, str):
        written = {"name": written, "extends": written}
    if not isinstance(written, dict):
        raise RecordError("rules must be the name of a ruleset, or a [rules] table")
    resolved = resolve_table(written, path)
    for note in resolved.notes:
        warnings.warn(note, RulesetWarning, stacklevel=1)
    return compile_rules(resolved).rules


def check_format(document: dict[str, Any], newest: int, what: str) -> set[str]:
    """Returns the file's keys. This comes first, since a newer file may have others."""
    values = {standard(key): value for key, value in document.items()}
    written = values.get("format", newest)
    if (version := whole_number(written)) is None:
        raise RecordError(f"format must be a whole number, not {shown(written)}")
    if version > newest:
        newer = f"this {what} is in format {shown(version)}, and this version reads up to {newest}"
        raise RecordError(f"{newer}; upgrade fortyfives")
    if version < 1:
        raise RecordError(f"there is no format {shown(version)}")
    return set(values)
