"""A control for each kind of value: options to pick from, boxes to fill in, or both."""

import json
from collections.abc import Mapping, Sequence
from itertools import zip_longest
from typing import Any, NamedTuple

from ...config.schema.card_kinds import Cards, Packets
from ...config.schema.kinds import (
    BidName,
    Choice,
    Compound,
    Kind,
    ListOf,
    Number,
    OneOf,
    Range,
    Switch,
)
from ...config.schema.outline import Entry
from ...config.schema.written_values import LARGEST, items_of
from ...editor.labels import abbreviation, answer, words_for
from ...errors import UnreadableError
from ...words import capital

PICK, OTHER = "pick", "other"
_MOST_BUTTONS = 11
_SHORT = 4
_EXACTLY = "is"
_COMPARED = {
    _EXACTLY: "is",
    "at_least": "is at least",
    "above": "is more than",
    "at_most": "is at most",
    "below": "is less than",
}

Replies = Mapping[str, Sequence[str]]  # What a browser sends, by the part of the control.


class Option(NamedTuple):
    label: str
    code: str


class Box(NamedTuple):
    part: str
    label: str
    menu: Sequence[Option] = ()
    is_digits: bool = False
    is_long: bool = False


def option(label: str, value: object) -> Option:
    return Option(label, json.dumps(value))


class Control:
    """The boxes are for a value that is none of the options."""

    picks_several = is_paired = False

    def __init__(self, options: Sequence[Option] = (), boxes: Sequence[Box] = ()) -> None:
        self.options, self.boxes = options, boxes

    @property
    def is_compact(self) -> bool:
        return all(len(each.label) <= _SHORT for each in self.options)

    @property
    def other(self) -> str:
        return "A number" if self.boxes[0].is_digits else "Something else"

    def replies(self, value: Any) -> Replies:
        code = json.dumps(abbreviation(value))
        is_offered = any(each.code == code for each in self.options)
        texts = zip_longest(self.boxes, self._split(value, is_offered), fillvalue="")
        boxes = {box.part: [str(text)] for box, text in texts if isinstance(box, Box)}
        return boxes | ({PICK: [code if is_offered else OTHER]} if self.options else {})

    def value(self, replies: Replies) -> Any:
        if picked := self._picked(replies):
            return picked[0]
        if not self.boxes:
            raise UnreadableError("choose one of these")
        return self._join([" ".join(replies.get(box.part, ())).strip() for box in self.boxes])

    def _picked(self, replies: Replies) -> list[Any]:
        return [json.loads(it.code) for it in self.options if it.code in replies.get(PICK, ())]

    def _split(self, value: Any, is_offered: bool) -> Sequence[object]:
        is_a_word = is_offered and json.dumps(value).islower()
        return [] if is_a_word or value is None else [_as_text(value)]

    def _join(self, texts: list[str]) -> Any:
        return texts[0]


class Ticks(Control):
    picks_several = True

    def replies(self, value: Any) -> Replies:
        return {PICK: [*map(json.dumps, value if isinstance(value, list) else [value])]}

    def value(self, replies: Replies) -> Any:
        return self._picked(replies)


class InOrder(Control):
    def _split(self, value: Any, is_offered: bool) -> Sequence[object]:
        return [*(value or ())]

    def _join(self, texts: list[str]) -> Any:
        return [*dict.fromkeys(filter(None, texts))]


class InParts(Control):
    def _split(self, value: Any, is_offered: bool) -> Sequence[object]:
        return [value.get(box.part, "") for box in self.boxes] if isinstance(value, dict) else []

    def _join(self, texts: list[str]) -> Any:
        return {box.part: text for box, text in zip(self.boxes, texts, strict=True)}


class Comparison(Control):
    """A comparison and its number, and then perhaps a second."""

    is_paired = True

    def _split(self, value: Any, is_offered: bool) -> Sequence[object]:
        bounds = value if isinstance(value, dict) else {_EXACTLY: value}
        return [text for how, bound in bounds.items() for text in (how, _as_text(bound))]

    def _join(self, texts: list[str]) -> Any:
        how, bound, and_how, and_bound = texts
        if how == _EXACTLY:
            return items_of(bound)
        return {how: bound} | ({and_how: and_bound} if and_how else {})


def control_for(entry: Entry, bids: Sequence[int | str], value: Any) -> Control:
    assert entry.setting is not None
    kind = entry.setting.kind
    usual = [*words_for(entry).choices.values()]
    if isinstance(kind, Cards) and not usual:
        usual = [each for each in (entry.default, entry.setting.example) if each]
    options = _options(entry, [*usual, *_values(kind, bids)])
    match kind:
        case Switch() | Choice():
            return Control(options)
        case Number():
            is_all_offered = kind.high - kind.low < _MOST_BUTTONS
            return Control(options, [] if is_all_offered else [_number_box(kind)])
        case OneOf():
            return Ticks(options)
        case Range():
            return _comparison(kind, bids, value)
        case ListOf(item=Choice() as item):
            menu = [Option("Nothing more", ""), *(Option(answer(entry, w), w) for w in item.words)]
            places = range(len(item.words))
            return InOrder(
                options, [Box(str(at), "Failing that" if at else "First", menu) for at in places]
            )
        case Compound():
            boxes = [Box(part, f"{capital(part)}. {_hint(kind.item)}") for part in kind.parts]
            return InParts(options, boxes)
    is_long = len(str(entry.setting.example)) > 20 and not isinstance(kind, ListOf)
    return Control(options, [Box("text", _hint(kind), is_long=is_long)])


def _values(kind: Kind, bids: Sequence[int | str]) -> list[object]:
    match kind:
        case Switch():
            return [True, False]
        case Number():
            numbers = range(kind.low, kind.high + 1)
            few = numbers if len(numbers) <= _MOST_BUTTONS else ()
            return [*[False] * (kind.off is False), *kind.words, *few]
        case BidName():
            return [*[False] * kind.optional, *bids]
    return [*kind.words]


def _options(entry: Entry, values: Sequence[object]) -> list[Option]:
    return [*dict.fromkeys(option(answer(entry, value), value) for value in values)]


def _number_box(kind: Number) -> Box:
    limits = f", from {kind.low} to {kind.high}" if kind.high < LARGEST else ""
    # A phone's number pad may have no minus sign.
    return Box("number", f"Type a number{limits}", is_digits=kind.low >= 0)


def _comparison(kind: Range, bids: Sequence[int | str], value: Any) -> Comparison:
    hows = [Option(_COMPARED.get(how, how), how) for how in (_EXACTLY, *kind.parts)]
    written = value.values() if isinstance(value, dict) else [value]
    is_bid = isinstance(kind.item, BidName)
    texts = dict.fromkeys(map(_as_text, (*bids, *written))) if is_bid else {}
    menu, what = [Option(text, text) for text in texts], "bid" if is_bid else "number"
    second = [Option("and that is all", ""), *(Option(f"and {a}", b) for a, b in hows[1:])]
    return Comparison(
        boxes=[
            Box("how", "How it compares", hows),
            Box("bound", f"The {what}", menu),
            Box("and-how", "A second limit", second),
            Box("and-bound", f"The second {what}", menu),
        ]
    )


def _hint(kind: Kind) -> str:
    match kind:
        case Cards():
            return "Type the cards, best first. J is a jack, and AH the ace of hearts"
        case Packets():
            return "Type the number in each round, such as 2, 2, 1"
        case ListOf():
            return "Type them in order, with commas between"
        case BidName():
            return "Type the bid"
    return ""


def _as_text(value: object) -> str:
    return ", ".join(map(str, value)) if isinstance(value, list) else str(value)
