"""Reading any stored file into a pydantic model, with its faults told in plain words."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, TypeAlias, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Strict,
    ValidationError,
    model_validator,
)
from pydantic_core import ErrorDetails

from ..config.pipeline import resolve_table
from ..config.reading.source import FileError, Source
from ..config.reading.toml_reader import load_toml
from ..config.schema.keys import standard
from ..config.schema.written_values import shown, whole_number
from ..errors import FortyFivesError, RecordError, RulesetError, RulesetWarning
from ..loading import compile_rules
from ..rules.ruleset import Rules
from ..words import closest, listed, quoted

_LONGEST_NUMBER = 4096  # Bits. Python will not write out a much longer one.
_MUST_BE = {
    "string_type": "in quotes",
    "int_type": "a whole number",
    "bool_type": "true or false",
    "list_type": "a list in square brackets",
    "dict_type": "a table, with a line for each name",
}


def _whole(written: object) -> object:
    number = whole_number(written)
    if number is not None and number.bit_length() > _LONGEST_NUMBER:
        return float("inf")
    return written if number is None else number


def _yes_or_no(written: object) -> object:
    return bool(written) if written in (0, 1) else written


Number: TypeAlias = Annotated[int, Strict(), BeforeValidator(_whole)]  # It may be in quotes.
Flag: TypeAlias = Annotated[bool, Strict(), BeforeValidator(_yes_or_no)]


class StoredTable(BaseModel):
    """A table of a stored file. Its keys may be in any letter case, and it takes no others."""

    model_config = ConfigDict(defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _standard_keys(cls, table: object) -> dict[str, object]:
        if not isinstance(table, dict):
            raise RecordError(f"{shown(table)} stands where a table should be")
        keys, values = [*cls.model_fields], {}
        for written, value in table.items():
            key = written if written in keys else standard(written)
            if key not in keys:
                near = closest(key, keys)
                fix = f'did you mean "{near}"?' if near else f"it may have {listed(keys)}"
                raise RecordError(
                    f"{quoted(written)} does not belong in this part of a record; {fix}"
                )
            if key in values:
                raise RecordError(f"{key} is given twice")
            values[key] = value
        return values


_Model = TypeVar("_Model", bound=BaseModel)


def read_table(model: type[_Model], table: object) -> _Model:
    """Raises RecordError at the first fault. So may the model's validators, in their own words."""
    try:
        return model.model_validate(table)
    except ValidationError as failure:
        raise RecordError(_in_words(failure.errors()[0])) from None


def _in_words(error: ErrorDetails) -> str:
    places: list[str] = []
    for part in error["loc"]:
        places.append(f"item {part + 1} of {places.pop()}" if isinstance(part, int) else part)
    if error["type"] == "value_error":
        return ": ".join([*places, str(error["ctx"]["error"])])
    *above, key = places
    if error["type"] == "missing":
        problem = f"{key} is missing"
    elif wanted := _MUST_BE.get(error["type"]):
        problem = f"{key} must be {wanted}, not {shown(error['input'])}"
    else:
        problem = f"{key} cannot be {shown(error['input'])}"
    return ": ".join([*above, problem])


def read_document(name: str, text: str, newest: int, what: str) -> dict[str, Any]:
    """The TOML of a stored file, if it is in a format that this version reads."""
    with refusing(name):
        document = load_toml(Source(name, text))
    with within(name):
        check_format(document, newest, what)
    return document


@contextmanager
def refusing(name: str) -> Iterator[None]:
    try:
        yield
    except FileError as refusal:
        raise RecordError(refusal.report(name)) from None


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
