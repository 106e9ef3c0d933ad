"""The kinds of value that are about cards: packets, lists of cards, and off-suit orders."""

from typing import Any

from ...cards import RANKS, Card, read_mentions
from ...errors import NotACardError
from ...terms import HAND_SIZE
from ...words import closest
from .kinds import Choice, Compound, Kind, Number, Whole
from .written_values import (
    LARGEST,
    NO,
    YES,
    BadValueError,
    is_writable,
    items_of,
    whole_number,
    word_of,
)

OFF_SUITS = {
    "ace-high": {"red": " ".join(RANKS), "black": "A K Q J 2 3 4 5 6 7 8 9 10"},
    "classical": {"red": "K Q J 10 9 8 7 6 5 4 3 2 A", "black": "K Q J A 2 3 4 5 6 7 8 9 10"},
}


def cards_listed(written: str) -> list[str]:
    """The cards and ranks in a setting's plain value: none, if it is a word."""
    return [] if written in ("any", "top-trumps", "none") else written.split()


class Packets(Kind):
    _choice = Choice("dealers-choice")
    words = _choice.words

    def tidy(self, raw: object) -> object:
        if word := self._choice.match(raw):
            return word
        numbers = [whole_number(each) or 0 for each in items_of(raw)]
        for item, number in zip(items_of(raw), numbers, strict=True):
            if not 0 < number <= LARGEST:
                raise self.refusal(item)
        if sum(numbers) != HAND_SIZE:
            raise BadValueError("packets-total", total=sum(numbers))
        return tuple(numbers)

    def plain(self, value: Any) -> Any:
        return value if isinstance(value, str) else list(value)

    def values(self) -> str:
        return f'{self.typed()}, or "dealers-choice"'

    def typed(self) -> str:
        return "a list of numbers adding up to five"

    def json_schema(self) -> dict[str, Any]:
        numbers = {"type": "array", "items": Number(Whole(1, HAND_SIZE)).json_schema()}
        in_text = {"type": ["string", "integer"], "pattern": "^[0-9, ]+$"}
        return {"anyOf": [numbers, in_text, self._choice.json_schema()]}


class Cards(Kind):
    """Cards and bare ranks, as one piece of text or a list; or one of `words`."""

    def __init__(self, *words: str) -> None:
        self.words, self._choice = words, Choice(*words)

    def tidy(self, raw: object) -> object:
        if word := self._choice.match("none" if raw in ([], ()) else raw):
            return () if word == "none" else word
        items = raw if isinstance(raw, list | tuple) else [raw]
        mentions = [mention for item in items for mention in self._mentions(item)]
        if not mentions:
            raise self.emptiness()
        seen: set[str] = set()
        for mention in mentions:
            if mention in seen:
                raise BadValueError("repeated-item", mention, item=mention)
            seen.add(mention)
        return tuple(mentions)

    def _mentions(self, item: object) -> list[str]:
        if not (is_writable(item) or isinstance(item, Card)):
            raise self.refusal(item)
        try:
            return read_mentions(str(item))
        except NotACardError as error:
            if word_of(item) in YES + NO or closest(str(item), self.words):
                raise self.refusal(item) from None
            raise BadValueError("not-a-card", error.word, word=error.word) from None

    def plain(self, value: Any) -> Any:
        return (" ".join(value) or "none") if isinstance(value, tuple) else value

    def values(self) -> str:
        cards = 'cards such as "5 J AH"'
        return f"{self._choice.values()}, or {cards}" if self.words else cards

    def json_schema(self) -> dict[str, Any]:
        cards = {"type": ["string", "array", "integer"]}
        return {"anyOf": [self._choice.json_schema(), cards]} if self.words else cards


class OffSuit(Compound):
    parts = ("red", "black")
    item = Cards()
    _choice = Choice(*OFF_SUITS)
    words = _choice.words

    def tidy(self, raw: object) -> object:
        table = OFF_SUITS.get(self._choice.match(raw) or "", raw)
        return self.tidy_parts(table) if isinstance(table, dict) else raw

    def values(self) -> str:
        return '"ace-high", "classical", or { red = "K Q ...", black = "K Q ..." }'

    def json_schema(self) -> dict[str, Any]:
        return self.table_or(self._choice)
