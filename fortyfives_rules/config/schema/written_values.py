"""Values as people write them: reading them, showing them, and matching their spellings."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from ...findings import Finding
from ...words import fold, quoted

LARGEST = 100_000
MAX_ITEMS = 100
YES = ("yes", "on", "true", "y")
NO = ("no", "none", "off", "false", "n")
ANY = "any"  # As a condition, or one end of its range, it takes away what was inherited.
WHOLE_NUMBER = re.compile(r"([+\-−–]?) ?0*([0-9]{1,18})(?:\.00?)?")  # Not 1.000: 1 or 1000?
_TOO_LONG = 10**18


class BadValueError(ValueError):
    """A bad value. Its finding lacks only the `key`; `word` and `part` narrow down where it is."""

    def __init__(self, code: str, word: object = "", /, **facts: object) -> None:
        super().__init__(code)
        self.finding, self.part = Finding(code, **facts), ""
        self.word = word if isinstance(word, str) else shown(word)


def word_of(raw: object) -> str | None:
    return fold(str(raw)) if isinstance(raw, str | bool) else None


def whole_number(raw: object) -> int | None:
    if isinstance(raw, float) and raw.is_integer():
        return int(raw)
    if isinstance(raw, str) and (found := WHOLE_NUMBER.fullmatch(raw.strip())):
        return int(found[2]) * (1 if found[1] in "+" else -1)
    return raw if type(raw) is int else None


def is_writable(raw: object) -> bool:
    """Whether this is text, or a number that `str` can be trusted to write out."""
    number = whole_number(raw)
    return isinstance(raw, str) or (number is not None and abs(number) < _TOO_LONG)


def shown(raw: object) -> str:
    if isinstance(raw, bool):
        return str(raw).lower()
    if isinstance(raw, int) and abs(raw) >= _TOO_LONG:
        return "so large a number"
    if isinstance(raw, int | float):
        return str(raw)
    if isinstance(raw, list | tuple | dict):
        return "a table" if isinstance(raw, dict) else "a list"
    return quoted(raw)


def items_of(raw: object) -> list[object]:
    """A list, or one piece of text with commas."""
    if isinstance(raw, str):
        numbers_only = re.fullmatch(r"[0-9\s,]+", raw)
        items: list[object] = [
            each.strip() for each in re.split("[, ]" if numbers_only else ",", raw)
        ]
        items = [each for each in items if each]
    else:
        items = list(raw) if isinstance(raw, list | tuple) else [raw]
    if len(items) > MAX_ITEMS:
        raise BadValueError("too-many-items", most=MAX_ITEMS)
    return items


def any_spelling(*words: str) -> str:
    """A pattern for these words in any case and punctuation. JSON Schema's have no flags."""

    def letters(word: str) -> str:
        return "".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in word)

    spellings = dict.fromkeys([*words, *(word.replace("kiddie", "kitty") for word in words)])
    pieces = [map(letters, re.findall(r"s(?=[-_])|[a-z]+?(?=s?[-_]|$)", it)) for it in spellings]
    return "|".join("[-_ '’]*".join(each) for each in pieces)


def words_schema(usual: Sequence[object], *spellings: str) -> dict[str, Any]:
    pattern = f"^ *(?:{any_spelling(*spellings)}) *$"
    return {"anyOf": [{"enum": [*usual]}, {"type": "string", "pattern": pattern}]}


def table_schema(properties: Mapping[str, Any]) -> dict[str, Any]:
    respelt = {f"^(?!{key}$)(?:{any_spelling(key)})$": it for key, it in properties.items()}
    return {
        "type": "object",
        "properties": dict(properties),
        "patternProperties": respelt,
        "additionalProperties": False,
    }
