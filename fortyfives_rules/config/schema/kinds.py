"""The kinds of value. Each tidies what people write for pydantic, and says what it takes."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from pydantic_core import core_schema

from ...words import closest, fold, listed
from .written_values import (
    ANY,
    LARGEST,
    MAX_ITEMS,
    NO,
    WHOLE_NUMBER,
    YES,
    BadValueError,
    any_punctuation,
    any_spelling,
    is_writable,
    items_of,
    items_schema,
    matching,
    number_pattern,
    reference,
    shown,
    table_schema,
    whole_number,
    word_of,
    words_schema,
)

_IN_WORDS = r"[<>]|\d ?(?:\+|or )|least|most|above|below"  # A range, as people try to write one.
_LONGEST_BID = 40
_NOT_BIDS = (*YES, *NO, "pass", "hold")
# The two ways to write each end of a range.
SAME_END = {"at_least": "above", "above": "at_least", "at_most": "below", "below": "at_most"}


class Whole(NamedTuple):
    """Marks an `int` with its limits."""

    low: int = -LARGEST
    high: int = LARGEST

    def __get_pydantic_core_schema__(self, source: object, handler: object) -> Any:
        return core_schema.int_schema(ge=self.low, le=self.high, strict=True)


class Kind(ABC):
    parts: Sequence[str] = ()  # The keys it takes when written as a table.
    words: Sequence[str] = ()  # Those that it takes as values.

    @abstractmethod
    def tidy(self, raw: object) -> object:
        """The value as the model holds it. Anything unreadable is left for pydantic to refuse."""

    def plain(self, value: Any) -> Any:
        """A value of the model as a file has it."""
        return value

    @abstractmethod
    def values(self) -> str:
        """What it takes, in words."""

    def typed(self) -> str:
        """What may be typed in a form's box: `values`, less the words that the form offers."""
        return self.values()

    @abstractmethod
    def json_schema(self) -> dict[str, Any]: ...

    def list_in_text(self) -> dict[str, Any]:
        """The schema of one piece of text that lists values of this kind."""
        return {}

    def refusal(self, raw: object) -> BadValueError:
        meant = closest(raw, self.words) if isinstance(raw, str) else None
        takes, typed = self.values(), self.typed()
        return BadValueError(
            "bad-value", raw, value=shown(raw), meant=meant, takes=takes, typed=typed
        )

    def emptiness(self) -> BadValueError:
        return BadValueError("empty-value", takes=self.values(), typed=self.typed())


class Choice(Kind):
    def __init__(self, *words: str, also: Mapping[str, str] | None = None) -> None:
        self.words = words
        self._spellings = {word.replace("-", ""): word for word in words} | dict(also or {})
        for off in {"no", "none", "nobody"}.intersection(words):
            self._spellings |= dict.fromkeys(NO, off)

    def match(self, raw: object) -> str | None:
        word = re.sub("[-'’]", "", word_of(raw) or "")
        return self._spellings.get(word.replace("kitty", "kiddie"))

    def tidy(self, raw: object) -> object:
        return self.match(raw) or raw

    def values(self) -> str:
        return listed((f'"{word}"' for word in self.words), "or")

    def json_schema(self) -> dict[str, Any]:
        usual = [*self.words, *([False] if "no" in self._spellings else [])]
        return words_schema(usual, any_punctuation(*self._spellings))

    def list_in_text(self) -> dict[str, Any]:
        return items_schema(word := any_punctuation(*self._spellings), word)


class Switch(Kind):
    def tidy(self, raw: object) -> object:
        return word_of(raw) in YES if word_of(raw) in YES + NO else raw

    def values(self) -> str:
        return "true or false"

    def json_schema(self) -> dict[str, Any]:
        return words_schema([True, False], any_spelling(*YES, *NO))


class Number(Kind):
    """A whole number, or a word of `choice`. "No" stands for `off`: 0, or False for no number."""

    def __init__(
        self, limits: Whole | None = None, choice: Choice | None = None, off: int | None = None
    ) -> None:
        self.low, self.high = limits or Whole()
        self.choice, self.off = choice, off
        self.words = choice.words if choice else ()

    def tidy(self, raw: object) -> object:
        if self.choice and (word := self.choice.match(raw)):
            return word
        if self.off is not None and word_of(raw) in NO:
            return None if self.off is False else self.off
        number = whole_number(raw)
        return raw if number is None else number

    def plain(self, value: Any) -> Any:
        return False if value is None and self.off is False else value

    def refusal(self, raw: object) -> BadValueError:
        if type(raw) is int and abs(raw) > LARGEST:
            return BadValueError("number-too-large", raw, value=shown(raw), most=LARGEST)
        return super().refusal(raw)

    def values(self) -> str:
        text = f"{self.typed()}, or {self.choice.values()}" if self.choice else self.typed()
        return f"{text}, or false" if self.off is False else text

    def typed(self) -> str:
        if self.high < LARGEST:
            return f"a whole number from {self.low} to {self.high}"
        return f"a whole number, {self.low} or more" if self.low > -LARGEST else "a whole number"

    def json_schema(self) -> dict[str, Any]:
        schemas: list[dict[str, Any]] = [
            {"type": "integer", "minimum": self.low, "maximum": self.high},
            matching(number_pattern(self.low, self.high)),
        ]
        schemas += [self.choice.json_schema()] if self.choice else []
        schemas += [] if self.off is None else [_no_schema()]
        return {"anyOf": schemas}


class Text(Kind):
    def __init__(self, *, off: str | None = None) -> None:
        self.off = off

    def tidy(self, raw: object) -> object:
        if self.off and word_of(raw) in NO:
            return self.off
        return str(raw).encode(errors="replace").decode().strip() if is_writable(raw) else raw

    def values(self) -> str:
        return "text in quotes"

    def json_schema(self) -> dict[str, Any]:
        text = {"type": ["string", "integer"]}
        return {"anyOf": [text, {"const": False}]} if self.off else text


class BidName(Kind):
    def __init__(self, *, optional: bool = False) -> None:
        self.optional = optional

    def tidy(self, raw: object) -> object:
        if self.optional and word_of(raw) in NO:
            return None
        if (number := whole_number(raw)) is not None:
            return number
        if not isinstance(raw, str) or word_of(raw) in ("", *_NOT_BIDS):
            raise self.refusal(raw)
        name = " ".join(raw.split())
        if not name.isprintable() or len(name) > _LONGEST_BID:
            raise BadValueError("bad-bid-name", raw, value=shown(raw))
        return name

    def plain(self, value: Any) -> Any:
        return False if value is None and self.optional else value

    def refusal(self, raw: object) -> BadValueError:
        return Number(Whole(1)).refusal(raw) if type(raw) is int else super().refusal(raw)

    def values(self) -> str:
        return f"{self.typed()}, or false" if self.optional else self.typed()

    def typed(self) -> str:
        return 'a bid, such as 20 or "30 for 60"'

    def json_schema(self) -> dict[str, Any]:
        schemas = [*Number(Whole(1)).json_schema()["anyOf"], matching(self._name_pattern(""))]
        return {"anyOf": [*schemas, _no_schema()] if self.optional else schemas}

    def list_in_text(self) -> dict[str, Any]:
        number = number_pattern(1, LARGEST)
        return items_schema(f"(?:{number}|{self._name_pattern(',')})", number)

    @staticmethod
    def _name_pattern(comma: str) -> str:
        """A bid that is no number. In a list it ends at a comma."""
        end = rf"\s*(?:{comma}|$)" if comma else r"\s*$"
        letter = rf"[^\s\x00-\x1f\x7f{comma}]"
        refused = f"(?:{WHOLE_NUMBER.pattern}|{any_spelling(*_NOT_BIDS)}){end}"
        return rf"(?!{refused}){letter}(?:{letter}|\s+(?={letter})){{0,{_LONGEST_BID - 1}}}"


class ListOf(Kind):
    """A list with no repeats."""

    def __init__(self, item: Kind, *, may_be_empty: bool = True) -> None:
        self.item, self.may_be_empty = item, may_be_empty

    def tidy(self, raw: object) -> tuple[object, ...]:
        items = [*map(self.item.tidy, [] if word_of(raw) in NO else items_of(raw))]
        if not items and not self.may_be_empty:
            raise self.emptiness()
        folded = [fold(str(item)) for item in items if is_writable(item)]
        for item in filter(is_writable, items):
            if folded.count(fold(str(item))) > 1:
                raise BadValueError("repeated-item", str(item), item=shown(item))
        return tuple(items)

    def plain(self, value: Any) -> Any:
        return None if value is None else list(value)

    def refusal(self, raw: object) -> BadValueError:
        return self.item.refusal(raw)

    def values(self) -> str:
        return f"a list, each item {self.item.values()}"

    def json_schema(self) -> dict[str, Any]:
        text = self.item.list_in_text()
        one = {"if": {"type": "string"}, "then": text, "else": self.item.json_schema()}
        none = [_no_schema(), matching(r"[\s,]*")]
        return self.list_or({"anyOf": [one, *none]} if self.may_be_empty else one)

    def list_or(self, other: dict[str, Any]) -> dict[str, Any]:
        items = {"items": self.item.json_schema(), "uniqueItems": True, "maxItems": MAX_ITEMS}
        items |= {} if self.may_be_empty else {"minItems": 1}
        return {"if": {"type": "array"}, "then": items, "else": other}


class AllOf(ListOf):
    """One word, or a list of words that all hold. Their order means nothing."""

    def __init__(self, item: Choice) -> None:
        super().__init__(item, may_be_empty=False)
        self.words = item.words

    def tidy(self, raw: object) -> tuple[object, ...]:
        items = super().tidy([raw] if word_of(raw) in NO else raw)
        known = [word for word in self.words if word in items]
        return (*known, *(item for item in items if item not in known))

    def plain(self, value: Any) -> Any:
        return value[0] if len(value) == 1 else list(value)

    def values(self) -> str:
        return f"{self.item.values()}; or a list of them"


class OneOf(Kind):
    """One value, or a list of which any will do."""

    def __init__(self, item: Kind) -> None:
        self.item, self.words = item, item.words
        self._list = ListOf(item, may_be_empty=False)

    def tidy(self, raw: object) -> object:
        items = self._list.tidy(raw) if isinstance(raw, list | tuple) else (self.item.tidy(raw),)
        return items[0] if len(items) == 1 and not isinstance(items[0], list | dict) else items

    def plain(self, value: Any) -> Any:
        return list(value) if isinstance(value, tuple) else value

    def refusal(self, raw: object) -> BadValueError:
        return self.item.refusal(raw)

    def values(self) -> str:
        return f"{self.item.values()}; or a list of them"

    def json_schema(self) -> dict[str, Any]:
        return self._list.list_or(self.item.json_schema())


class Compound(Kind):
    """A kind that may be written as a small table, each part of it of the kind `item`."""

    item: Kind

    def tidy_parts(self, raw: Mapping[str, object]) -> dict[str, object]:
        if not raw:
            raise self.emptiness()
        parts = dict(raw)
        for part in filter(raw.__contains__, self.parts):
            try:
                parts[part] = None if raw[part] is None else self.item.tidy(raw[part])
            except BadValueError as mistake:
                mistake.part = part
                raise
        return parts

    def plain(self, value: Any) -> Any:
        given = getattr(value, "model_fields_set", None)
        if given is None:
            return list(value) if isinstance(value, tuple) else value
        return {part: self.item.plain(getattr(value, part)) for part in self.parts if part in given}

    @property
    def part_key(self) -> str:
        """What `part_schema` is called among the schema's definitions."""
        return f"{type(self).__name__}.{type(self.item).__name__}"

    def part_schema(self) -> dict[str, Any]:
        return self.item.json_schema()

    def table_or(self, other: Kind) -> dict[str, Any]:
        # With anyOf, an editor would flag the whole table for one wrong key.
        table = table_schema(dict.fromkeys(self.parts, reference(self.part_key)))
        table["minProperties"] = 1
        return {"if": {"type": "object"}, "then": table, "else": other.json_schema()}


def or_any(schema: dict[str, Any]) -> dict[str, Any]:
    return {"if": words_schema([ANY], any_spelling(ANY)), "else": schema}


def _no_schema() -> dict[str, Any]:
    return words_schema([False], any_spelling(*NO))


class Range(Compound):
    parts = tuple(SAME_END)

    def __init__(self, item: Kind) -> None:
        self.item = item

    def tidy(self, raw: object) -> object:
        if isinstance(raw, dict):
            return self.tidy_parts({k: None if word_of(v) == ANY else v for k, v in raw.items()})
        if isinstance(raw, str) and isinstance(self.item, Number) and re.search(_IN_WORDS, raw):
            raise BadValueError("range-in-words", value=shown(raw))
        return OneOf(self.item).tidy(raw)

    def plain(self, value: Any) -> Any:
        plain = super().plain(value)
        if isinstance(plain, dict):
            return {part: ANY if bound is None else bound for part, bound in plain.items()}
        return plain

    def part_schema(self) -> dict[str, Any]:
        return or_any(super().part_schema())

    def refusal(self, raw: object) -> BadValueError:
        return self.item.refusal(raw)

    def values(self) -> str:
        bounds = "at_least, at_most, above or below"
        return f"{self.item.values()}; a list of them; or a range with {bounds}"

    def json_schema(self) -> dict[str, Any]:
        return self.table_or(OneOf(self.item))
