"""The fields of a form: a control for each kind of value, and reading what was answered in it."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import zip_longest
from typing import Any, NamedTuple

from ..config.schema.card_kinds import Cards, Packets
from ..config.schema.kinds import (
    AllOf,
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
from ..config.schema.outline import ANY_NAME, Entry
from ..config.schema.written_values import LARGEST, BadValueError, items_of
from ..errors import FortyFivesError, RulesetError, UnreadableError
from ..prompts import Option
from ..words import as_sentence, capital
from .draft import nested, settings_in, value_at
from .edits import Edit
from .labels import abbreviation, answer, fault_in_answer, label, words_for
from .prompts import Box, FieldGroup, FormField

ASKED = "asked"  # Names each field that the browser has, since an unticked box sends nothing.
PICK, OTHER = "pick", "other"
_MOST_BUTTONS = 11
_EXACTLY = "is"
_COMPARED = {
    _EXACTLY: "is",
    "at_least": "is at least",
    "above": "is more than",
    "at_most": "is at most",
    "below": "is less than",
}


Replies = Mapping[str, Sequence[str]]  # What is picked and typed, by the part of the control.


class Inputs(dict[str, list[str]]):
    """What comes with a command. A name may have several values, as ticks do."""

    def one(self, name: str) -> str:
        return (self.get(name) or [""])[-1]

    def all(self, name: str) -> list[str]:
        return self.get(name, [])


class NoSuchRuleError(FortyFivesError):
    def __init__(self) -> None:
        super().__init__("there is no such rule to change")


class Form(NamedTuple):
    title: str
    groups: Sequence[FieldGroup]
    edit: Callable[[], Edit]  # May raise UnreadableError.
    verb: str = "Use this"
    about: str = ""
    topics: Sequence[str] = ()  # Where the rules sheet gives it.
    alternative: Option | None = None  # Something else to do with the rule.
    now: Sequence[str] = ()  # What the rules say of its answers, if it changes no rule.
    is_filled: bool = False  # It opens with every answer given, so a fault is told at once.
    situation: Sequence[str] = ()  # One that the change decides differently.
    left_out: str = ""  # Which of a player's words it takes no account of.


def read_field(
    name: str,
    text: str,
    control: "Control",
    usual: Any,
    sent: Inputs,
    tidied: Callable[[Any], Any] = lambda value: value,
) -> FormField:
    """A field with what was answered in it, or else with its usual value."""
    value, replies, fault = usual, control.replies(usual), ""
    parts = [box.part for box in control.boxes] + ([PICK] if control.options else [])
    given = {part: sent.all(f"{name}/{part}") for part in parts}
    # An answer to another question can take away the option that was picked here.
    codes = {OTHER, *(each.command for each in control.options)}
    is_current = control.picks_several or codes.issuperset(given.get(PICK, ()))
    # What is left alone is kept exactly, even if the control could not have said it.
    if name in sent.all(ASKED) and given != replies and is_current:
        replies = given
        try:
            value = tidied(control.value(replies))
        except UnreadableError as error:
            fault = as_sentence(error)
        except BadValueError as mistake:
            fault = fault_in_answer(mistake.finding)
        except RulesetError as error:
            # On a form, words such as false are picked and not typed.
            finding = error.diagnostics[0].finding
            fault = fault_in_answer(finding.but(takes=finding.facts.get("typed")))
    return FormField(
        name=name,
        text=text,
        options=control.options,
        boxes=control.boxes,
        picks_several=control.picks_several,
        is_paired=control.is_paired,
        replies=replies,
        value=value,
        fault=fault,
    )


def setting_field(
    entry: Entry, usual: Any, sent: Inputs, bids: Sequence[int | str] = (), text: str = ""
) -> FormField:
    control = control_for(entry, bids, usual)
    tidied = partial(_as_a_file_gives_it, entry, control)
    return read_field(entry.key, text or label(entry), control, usual, sent, tidied)


def _as_a_file_gives_it(entry: Entry, control: "Control", value: Any) -> Any:
    path = tuple("any" if key == ANY_NAME else key for key in entry.path)
    try:
        return value_at(nested(settings_in(nested({path: value}))), path)
    except RulesetError:
        if value in ("", []) or (isinstance(value, dict) and "" in value.values()):
            verb = "tick at least one" if control.picks_several else "fill this in"
            raise UnreadableError(verb) from None
        raise


def option(label: str, value: object) -> Option:
    return Option(json.dumps(value), label)


class Control:
    """Turns a value into replies, and back. Its boxes are for a value that is not an option."""

    picks_several = is_paired = False

    def __init__(self, options: Sequence[Option] = (), boxes: Sequence[Box] = ()) -> None:
        self.options, self.boxes = options, boxes

    def replies(self, value: Any) -> Replies:
        code = json.dumps(abbreviation(value))
        is_offered = any(each.command == code for each in self.options)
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
        picked = replies.get(PICK, ())
        return [json.loads(it.command) for it in self.options if it.command in picked]

    def _split(self, value: Any, is_offered: bool) -> Sequence[object]:
        is_a_word = is_offered and json.dumps(value).islower()
        return [] if is_a_word or value is None else [_as_text(value)]

    def _join(self, texts: list[str]) -> Any:
        return texts[0]


class Ticks(Control):
    """Any number of its options, as a list."""

    picks_several = True

    def replies(self, value: Any) -> Replies:
        return {PICK: [*map(json.dumps, value if isinstance(value, list) else [value])]}

    def value(self, replies: Replies) -> Any:
        return self._picked(replies)


class InOrder(Control):
    """A list, with a menu for each place in it."""

    def _split(self, value: Any, is_offered: bool) -> Sequence[object]:
        return [*(value or ())]

    def _join(self, texts: list[str]) -> Any:
        return [*dict.fromkeys(filter(None, texts))]


class InParts(Control):
    """A table, with a box for each of its keys."""

    def _split(self, value: Any, is_offered: bool) -> Sequence[object]:
        return [value.get(box.part, "") for box in self.boxes] if isinstance(value, dict) else []

    def _join(self, texts: list[str]) -> Any:
        return {box.part: text for box, text in zip(self.boxes, texts, strict=True)}


class Compared(Control):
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
        case Switch() | Choice() | AllOf():
            return Control(options)
        case Number():
            is_all_offered = kind.high - kind.low < _MOST_BUTTONS
            return Control(options, [] if is_all_offered else [_number_box(kind)])
        case OneOf():
            return Ticks(options)
        case Range():
            return _comparison(kind, bids, value)
        case ListOf(item=Choice() as item):
            menu = [Option("", "Nothing more"), *(Option(w, answer(entry, w)) for w in item.words)]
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
            return [False, *kind.words, *few] if kind.off is False else [*kind.words, *few]
        case BidName():
            return [False, *bids] if kind.optional else [*bids]
    return [*kind.words]


def _options(entry: Entry, values: Sequence[object]) -> list[Option]:
    return [*dict.fromkeys(option(answer(entry, value), value) for value in values)]


def _number_box(kind: Number) -> Box:
    limits = f", from {kind.low} to {kind.high}" if kind.high < LARGEST else ""
    # A phone's number pad may have no minus sign.
    return Box("number", f"Type a number{limits}", is_digits=kind.low >= 0)


def _comparison(kind: Range, bids: Sequence[int | str], value: Any) -> Compared:
    hows = [Option(how, _COMPARED.get(how, how)) for how in (_EXACTLY, *kind.parts)]
    written = value.values() if isinstance(value, dict) else [value]
    is_bid = isinstance(kind.item, BidName)
    texts = dict.fromkeys(map(_as_text, (*bids, *written))) if is_bid else {}
    menu, what = [Option(text, text) for text in texts], "bid" if is_bid else "number"
    second = [
        Option("", "and that is all"),
        *(Option(it.command, f"and {it.label}") for it in hows[1:]),
    ]
    return Compared(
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
