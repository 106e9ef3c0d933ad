"""The kinds of value a setting takes. Each reads what people write and describes itself."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any

from ...cards import RANKS, Card, read_mentions
from ...errors import UnreadableError
from ...terms import HAND_SIZE
from ...words import closest, fold, listed, quoted

LARGEST = 100_000
MAX_ITEMS = 100
_TOO_LONG = 10**18
_YES = ("yes", "on", "true", "y")
_NO = ("no", "none", "off", "false", "n")
_WHOLE_NUMBER = re.compile(r"([+\-−–]?) ?0*([0-9]{1,18})(?:\.00?)?")  # Not 1.000: 1 or 1000?
_IN_WORDS = r"[<>]|\d ?(?:\+|or )|least|most|above|below"  # A range, as people try to write one.
_TEXT_OR_LIST: dict[str, Any] = {"type": ["string", "array", "integer"]}


class BadValueError(ValueError):
    """A bad value. `problem` follows the key; `word` and `part` narrow down where it is."""

    def __init__(self, problem: str, fix: str = "", word: object = "", part: str = "") -> None:
        super().__init__(problem)
        self.problem, self.fix, self.part = problem, fix, part
        self.word = word if isinstance(word, str) else shown(word)


def word_of(raw: object) -> str | None:
    return fold(str(raw)) if isinstance(raw, str | bool) else None


def whole_number(raw: object) -> int | None:
    if isinstance(raw, float) and raw.is_integer():
        return int(raw)
    if isinstance(raw, str) and (found := _WHOLE_NUMBER.fullmatch(raw.strip())):
        return int(found[2]) * (1 if found[1] in "+" else -1)
    return raw if type(raw) is int else None


def _is_writable(raw: object) -> bool:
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


def any_spelling(*words: str) -> str:
    """A pattern for these words in any case and punctuation. JSON Schema's have no flags."""

    def letters(word: str) -> str:
        return "".join(f"[{c}{c.upper()}]" if c.isalpha() else c for c in word)

    spellings = dict.fromkeys([*words, *(word.replace("kiddie", "kitty") for word in words)])
    pieces = [map(letters, re.findall(r"s(?=[-_])|[a-z]+?(?=s?[-_]|$)", it)) for it in spellings]
    return "|".join("[-_ '’]*".join(each) for each in pieces)


def _words_schema(usual: Sequence[object], *spellings: str) -> dict[str, Any]:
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


class Kind(ABC):
    parts: Sequence[str] = ()  # The keys it takes when written as a table.

    @abstractmethod
    def read(self, raw: object) -> Any:
        """The value in its one standard form."""

    @abstractmethod
    def values(self) -> str:
        """What it takes, in words."""

    @abstractmethod
    def json_schema(self) -> dict[str, Any]: ...

    def refusal(self, raw: object, words: Sequence[str] = ()) -> BadValueError:
        meant = closest(raw, words) if isinstance(raw, str) else None
        fix = f'did you mean "{meant}"?' if meant else f"write {self.values()}"
        return BadValueError(f"cannot be {shown(raw)}", fix, raw)


class Choice(Kind):
    """One of some words. `off` is the one that no, none, off and false all mean."""

    def __init__(
        self, *words: str, off: str | None = None, also: Mapping[str, str] | None = None
    ) -> None:
        self.words = words
        self._spellings = {word.replace("-", ""): word for word in words} | dict(also or {})
        if off:
            self._spellings |= dict.fromkeys(_NO, off)

    def match(self, raw: object) -> str | None:
        word = re.sub("[-'’]", "", word_of(raw) or "")
        return self._spellings.get(word.replace("kitty", "kiddie"))

    def read(self, raw: object) -> str:
        if (word := self.match(raw)) is None:
            raise self.refusal(raw, self.words)
        return word

    def values(self) -> str:
        return listed((f'"{word}"' for word in self.words), "or")

    def json_schema(self) -> dict[str, Any]:
        usual = [*self.words, *([False] if "no" in self._spellings else [])]
        others = [each for each, word in self._spellings.items() if each != word.replace("-", "")]
        return _words_schema(usual, *self.words, *others)


class Switch(Kind):
    def read(self, raw: object) -> bool:
        if word_of(raw) not in _YES + _NO:
            raise self.refusal(raw)
        return word_of(raw) in _YES

    def values(self) -> str:
        return "true or false"

    def json_schema(self) -> dict[str, Any]:
        return _words_schema([True, False], *_YES, *_NO)


class Number(Kind):
    """A whole number, or one of `words`. `off` is what no, none, off and false stand for."""

    def __init__(
        self,
        low: int = -LARGEST,
        high: int = LARGEST,
        *,
        off: int | str | None = None,
        words: Choice | None = None,
    ) -> None:
        self.low, self.high, self.off, self.words = low, high, off, words

    def read(self, raw: object) -> int | str:
        if self.words and (word := self.words.match(raw)):
            return word
        if self.off is not None and word_of(raw) in _NO:
            return self.off
        number = whole_number(raw)
        if number is None:
            raise self.refusal(raw, self.words.words if self.words else ())
        if abs(number) > LARGEST:
            raise BadValueError(f"cannot be {shown(number)}", f"no number may pass {LARGEST:,}")
        if not self.low <= number <= self.high:
            raise self.refusal(number)
        return number

    def values(self) -> str:
        text = "a whole number"
        if self.high < LARGEST:
            text += f" from {self.low} to {self.high}"
        elif self.low > -LARGEST:
            text += f", {self.low} or more"
        if self.words:
            text += f", or {self.words.values()}"
        return text + ", or false" * (self.off is False)

    def json_schema(self) -> dict[str, Any]:
        schemas: list[dict[str, Any]] = [
            {"type": "integer", "minimum": self.low, "maximum": self.high},
            {"type": "string", "pattern": f"^ *{_WHOLE_NUMBER.pattern} *$"},
        ]
        schemas += [self.words.json_schema()] if self.words else []
        schemas += [] if self.off is None else [_words_schema([False], *_NO)]
        return {"anyOf": schemas}


class Text(Kind):
    def __init__(self, *, off: str | None = None) -> None:
        self.off = off

    def read(self, raw: object) -> str:
        if self.off and word_of(raw) in _NO:
            return self.off
        if not _is_writable(raw):
            raise self.refusal(raw)
        return str(raw).encode(errors="replace").decode().strip()

    def values(self) -> str:
        return "text in quotes"

    def json_schema(self) -> dict[str, Any]:
        return {"type": ["string", "integer", *["boolean"] * bool(self.off)]}


class BidName(Kind):
    def __init__(self, *, optional: bool = False) -> None:
        self.optional = optional

    def read(self, raw: object) -> int | str:
        if self.optional and word_of(raw) in _NO:
            return False
        if (number := whole_number(raw)) is not None:
            return Number(1).read(number)
        if not isinstance(raw, str) or word_of(raw) in ("", *_YES, *_NO, "pass", "hold"):
            raise self.refusal(raw)
        name = " ".join(raw.split())
        if not name.isprintable() or len(name) > 40:
            raise BadValueError(f"cannot have {shown(raw)}", "keep a bid's name short and plain")
        return name

    def values(self) -> str:
        return 'a bid, such as 20 or "30 for 60"' + ", or false" * self.optional

    def json_schema(self) -> dict[str, Any]:
        return {"type": ["integer", "string", *["boolean"] * self.optional]}


class ListOf(Kind):
    """A list with no repeats. One piece of text, with commas, does as well."""

    def __init__(self, item: Kind, *, may_be_empty: bool = True) -> None:
        self.item, self.may_be_empty = item, may_be_empty

    def read(self, raw: object) -> list[Any]:
        items = [*map(self._read_item, [] if word_of(raw) in _NO else _items(raw))]
        if not items and not self.may_be_empty:
            raise BadValueError("cannot be empty", f"write {self.values()}")
        folded = [fold(str(item)) for item in items]
        for item, name in zip(items, folded, strict=True):
            if folded.count(name) > 1:
                raise BadValueError(f"has {shown(item)} twice", "remove one", str(item))
        return items

    def _read_item(self, raw: object) -> Any:
        try:
            return self.item.read(raw)
        except BadValueError as mistake:
            raise BadValueError(mistake.problem, mistake.fix, raw) from None

    def values(self) -> str:
        return f"a list, each item {self.item.values()}"

    def json_schema(self) -> dict[str, Any]:
        kinds = ["array", "string", "integer", *["boolean"] * self.may_be_empty]
        return {"type": kinds, "items": self.item.json_schema(), "uniqueItems": True}


def _items(raw: object) -> list[object]:
    if isinstance(raw, str):
        numbers_only = re.fullmatch(r"[0-9\s,]+", raw)
        items: list[object] = [
            each.strip() for each in re.split("[, ]" if numbers_only else ",", raw)
        ]
        items = [each for each in items if each]
    else:
        items = list(raw) if isinstance(raw, list | tuple) else [raw]
    if len(items) > MAX_ITEMS:
        raise BadValueError(f"has more than {MAX_ITEMS} items", "shorten it")
    return items


class Packets(Kind):
    _choice = Choice("dealers-choice")

    def read(self, raw: object) -> list[int] | str:
        if word := self._choice.match(raw):
            return word
        numbers = [whole_number(each) or 0 for each in _items(raw)]
        for item, number in zip(_items(raw), numbers, strict=True):
            if not 0 < number <= LARGEST:
                raise self.refusal(item, self._choice.words)
        if sum(numbers) != HAND_SIZE:
            fix = "make them add up to 5, as [3, 2] does"
            raise BadValueError(f"add up to {sum(numbers)}, but a hand is five cards", fix)
        return numbers

    def values(self) -> str:
        return 'a list of numbers adding up to five, or "dealers-choice"'

    def json_schema(self) -> dict[str, Any]:
        numbers = {"type": "array", "items": Number(1, HAND_SIZE).json_schema()}
        in_text = {"type": ["string", "integer"], "pattern": "^[0-9, ]+$"}
        return {"anyOf": [numbers, in_text, self._choice.json_schema()]}


class Cards(Kind):
    """Cards and bare ranks, as one piece of text or a list; or one of `words`."""

    def __init__(self, words: Choice | None = None) -> None:
        self.words = words

    def read(self, raw: object) -> str:
        if self.words and (word := self.words.match("none" if raw == [] else raw)):
            return word
        mentions: list[str] = []
        for item in raw if isinstance(raw, list | tuple) else [raw]:
            if not (_is_writable(item) or isinstance(item, Card)):
                raise self.refusal(item)
            try:
                mentions += read_mentions(str(item))
            except UnreadableError as error:
                words = self.words.words if self.words else ()
                if word_of(item) in _YES + _NO or closest(str(item), words):
                    raise self.refusal(item, words) from None
                word = str(error).partition(" is not a card")[0]
                fix = "write a rank such as J or 10, or a whole card such as AH or Joker"
                raise BadValueError(
                    f"has {word}, which is not a card", fix, word.strip('"')
                ) from None
        if not mentions:
            raise BadValueError("cannot be empty", f"write {self.values()}")
        seen: set[str] = set()
        for mention in mentions:
            if mention in seen:
                raise BadValueError(f"has {mention} twice", "remove one", mention)
            seen.add(mention)
        return " ".join(mentions)

    def values(self) -> str:
        cards = 'cards such as "5 J AH"'
        return f"{self.words.values()}, or {cards}" if self.words else cards

    def json_schema(self) -> dict[str, Any]:
        if self.words is None:
            return dict(_TEXT_OR_LIST)
        return {"anyOf": [self.words.json_schema(), _TEXT_OR_LIST]}


class Compound(Kind):
    """A kind that may be written as a small table, each part of it of the kind `item`."""

    item: Kind

    def read_parts(self, raw: Mapping[str, object]) -> dict[str, Any]:
        if not raw:
            raise BadValueError("cannot be empty", f"write {self.values()}")
        parts = {}
        for part in filter(raw.__contains__, self.parts):
            try:
                parts[part] = self.item.read(raw[part])
            except BadValueError as mistake:
                mistake.part = part
                raise
        return parts

    def table_or(self, other: Kind) -> dict[str, Any]:
        # With anyOf, an editor would flag the whole table for one wrong key.
        table = table_schema(dict.fromkeys(self.parts, self.item.json_schema()))
        return {"if": {"type": "object"}, "then": table, "else": other.json_schema()}


class Range(Compound):
    parts = ("at_least", "above", "at_most", "below")

    def __init__(self, item: Kind) -> None:
        self.item = item

    def read(self, raw: object) -> Any:
        if isinstance(raw, dict):
            return self.read_parts(raw)
        if isinstance(raw, str) and isinstance(self.item, Number) and re.search(_IN_WORDS, raw):
            raise BadValueError(f"cannot be {shown(raw)}", "write a range like { at_least = 100 }")
        return self.item.read(raw)

    def values(self) -> str:
        return f"{self.item.values()}; or a range with at_least, at_most, above or below"

    def json_schema(self) -> dict[str, Any]:
        return self.table_or(self.item)


OFF_SUITS = {
    "ace-high": {"red": " ".join(RANKS), "black": "A K Q J 2 3 4 5 6 7 8 9 10"},
    "classical": {"red": "K Q J 10 9 8 7 6 5 4 3 2 A", "black": "K Q J A 2 3 4 5 6 7 8 9 10"},
}


class OffSuit(Compound):
    parts = ("red", "black")
    item = Cards()
    _choice = Choice(*OFF_SUITS)

    def read(self, raw: object) -> dict[str, str]:
        if isinstance(raw, dict):
            return self.read_parts(raw)
        if (name := self._choice.match(raw)) is None:
            raise self.refusal(raw, self._choice.words)
        return dict(OFF_SUITS[name])

    def values(self) -> str:
        return '"ace-high", "classical", or { red = "K Q ...", black = "K Q ..." }'

    def json_schema(self) -> dict[str, Any]:
        return self.table_or(self._choice)
