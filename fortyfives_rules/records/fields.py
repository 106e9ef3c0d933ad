"""The tables of a record, read field by field so that a fault is named in plain words."""

from collections.abc import Sequence
from typing import Any

from ..cards import Card, read_cards
from ..config.schema.keys import standard
from ..config.schema.written_values import shown, whole_number
from ..errors import RecordError
from ..words import closest, listed, quoted


class Fields:
    def __init__(self, table: object, keys: Sequence[str]) -> None:
        if not isinstance(table, dict):
            raise RecordError(f"{shown(table)} stands where a [[deals]] table should be")
        self._values: dict[str, Any] = {}
        for written, value in table.items():
            key = standard(written)
            if key not in keys:
                near = closest(key, keys)
                fix = f'did you mean "{near}"?' if near else f"it may have {listed(keys)}"
                raise RecordError(
                    f"{quoted(written)} does not belong in this part of a record; {fix}"
                )
            if key in self._values:
                raise RecordError(f"{key} is given twice")
            self._values[key] = value

    def get(self, key: str) -> Any:
        return self._values.get(key)

    def number(self, key: str, default: int) -> int:
        number = whole_number(self._values.get(key, default))
        if number is None or number.bit_length() > 4096:
            raise RecordError(f"{key} must be a whole number, not {shown(self._values[key])}")
        return number

    def numbers(self, key: str) -> list[int] | None:
        if (value := self._values.get(key)) is None:
            return None
        numbers = [*map(whole_number, value)] if isinstance(value, list) else [None]
        if any(number is None or number.bit_length() > 4096 for number in numbers):
            raise RecordError(f"{key} must be a list of whole numbers, like [100, 90]")
        return [number or 0 for number in numbers]

    def text(self, key: str) -> str:
        if not isinstance(value := self._values.get(key, ""), str):
            raise RecordError(f"{key} must be in quotes, unlike {shown(value)}")
        return value

    def texts(self, key: str) -> list[str]:
        return _texts(key, self._values.get(key, []))

    def cards(self, key: str) -> tuple[Card, ...]:
        return _cards(key, self._values.get(key, ""))

    def cards_by_name(self, key: str) -> dict[str, tuple[Card, ...]]:
        table = self._values.get(key, {})
        if not isinstance(table, dict):
            raise RecordError(f'{key} takes a line for each player, like {key}.Ann = "5S JH 2C"')
        return {name: _cards(f"{key}.{name}", cards) for name, cards in table.items()}


def _texts(key: str, value: object) -> list[str]:
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise RecordError(f'{key} must be a list with each item in quotes, like ["a", "b"]')
    return value


def _cards(key: str, value: object) -> tuple[Card, ...]:
    return read_cards(value if isinstance(value, str) else _texts(key, value))
