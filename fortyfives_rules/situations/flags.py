"""A situation from the flags of `ask`, as they are typed or as a file lists them; and back."""

import dataclasses
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ..cards import Card, cards_text, read_cards, read_mention, read_suit
from ..config.schema.written_values import MAX_ITEMS, is_writable, shown, whole_number
from ..errors import FortyFivesError, PositionError
from ..rules.possible_hands import NOBODY
from ..terms import FEWEST_PLAYERS, MOST_PLAYERS, TRICKS
from ..words import closest, listed, quoted
from .kinds import HOLD, LOOK, PASS, Situation

SIDES = "ABCDEFGHIJ"


class FlagError(PositionError):
    """A flag that is unknown, missing or unreadable. `problem` does not name it."""

    def __init__(self, flag: str, problem: str) -> None:
        super().__init__(f"--{flag}: {problem}")
        self.flag, self.problem = flag, problem


class _Flag(NamedTuple):
    read: Callable[[str, int], Any]  # From its text, given how many sides there are.
    write: Callable[[Any], Any] = str


def _numbers(text: str, sides: int) -> tuple[int, ...]:
    numbers = [whole_number(word) for word in text.replace(",", " ").split()]
    if None in numbers or len(numbers) != sides:
        raise PositionError(f"give a number for each of the {sides} sides, with commas between")
    return tuple(number for number in numbers if number is not None)


def _number(low: int, high: int) -> _Flag:
    def read(text: str, sides: int) -> int:
        number = whole_number(text)
        if number is None or not low <= number <= high:
            raise PositionError(f"give a whole number from {low} to {high}")
        return number

    return _Flag(read, int)


def _sides(text: str, sides: int) -> tuple[int, ...]:
    labels = [*SIDES[:sides], *map(str, range(sides))]
    words = text.upper().replace(",", " ").split()
    if len(words) == 1 and set(words[0]) <= set(labels):
        words = list(words[0])
    for word in words:
        if word not in labels:
            choices = f"A to {SIDES[sides - 1]}, or 0 to {sides - 1}"
            raise PositionError(f"{quoted(word)} is not a side: the sides are {choices}")
    return tuple(labels.index(word) % sides for word in words)


def _side(text: str, sides: int) -> int | None:
    found = _sides(text, sides)
    if len(found) > 1:
        raise PositionError(f"{quoted(text)} is more than one side")
    return found[0] if found else None


def _side_or_nobody(text: str, sides: int) -> int | None:
    return NOBODY if text.lower() == "none" else _side(text, sides)


def _calls(text: str, sides: int) -> tuple[str, ...]:
    """The calls in a text. A bid's name may have spaces, so only plain calls part at spaces."""
    words = text.split()
    is_plain = all(word.isdecimal() or word.lower() in (PASS, HOLD, LOOK) for word in words)
    return tuple(filter(None, map(str.strip, words if is_plain else text.split(","))))


def _side_text(side: int) -> str:
    return "none" if side == NOBODY else SIDES[side]


def _joined(items: Any) -> str:
    return ",".join(map(str, items))


_CARDS = _Flag(lambda text, sides: read_cards(text), cards_text)
_CARD = _Flag(lambda text, sides: Card(text))
_NUMBERS = _Flag(_numbers, _joined)
_SIDE = _Flag(_side, _side_text)
_SIDE_OR_NOBODY = _Flag(_side_or_nobody, _side_text)
_SIDES = _Flag(_sides, lambda sides: _joined(map(_side_text, sides)))
_FLAGS = {
    **dict.fromkeys(("hand", "cards", "played"), _CARDS),
    **dict.fromkeys(("led", "demoted", "called"), _CARD),
    **dict.fromkeys(("scores", "sets", "tricks"), _NUMBERS),
    **dict.fromkeys(("dealer", "bidder"), _SIDE),
    **dict.fromkeys(("partner", "best-trump-side"), _SIDE_OR_NOBODY),
    **dict.fromkeys(("trick-winners", "cannot-win"), _SIDES),
    **dict.fromkeys(("trick", "best-trump-trick"), _number(1, TRICKS)),
    "hand-number": _number(1, 100_000),
    "players": _number(FEWEST_PLAYERS, MOST_PLAYERS),
    "trump": _Flag(lambda text, sides: read_suit(text)),
    "best-trump": _Flag(lambda text, sides: read_mention(text)),
    "bid": _Flag(lambda text, sides: text, lambda bid: whole_number(bid) or bid),
    "bids": _Flag(_calls, _joined),
}


def flags_of(kind: type[Situation]) -> dict[str, "dataclasses.Field[Any]"]:
    return {field.name.replace("_", "-"): field for field in dataclasses.fields(kind)}


def is_needed(field: "dataclasses.Field[Any]") -> bool:
    return field.default is dataclasses.MISSING


def read_flag(flag: str, given: object, sides: int) -> Any:
    items = given if isinstance(given, list | tuple) else [given]
    if len(items) > MAX_ITEMS:
        raise FlagError(flag, f"give no more than {MAX_ITEMS} items")
    for item in items:
        if not is_writable(item):
            raise FlagError(flag, f"it cannot be {shown(item)}; write it as it is typed")
    try:
        return _FLAGS[flag].read(_joined(items).strip(), sides)
    except FortyFivesError as error:
        raise FlagError(flag, str(error)) from None


def read_situation(kind: type[Situation], given: Mapping[str, object], sides: int) -> Situation:
    """The situation with these flags, less any that are None. Raises FlagError."""
    fields, values = flags_of(kind), {}
    for flag, value in given.items():
        if flag not in fields:
            meant = closest(flag, fields)
            fix = f'did you mean "{meant}"?' if meant else f"it takes {listed(fields)}"
            raise FlagError(flag, f'"ask {kind.ask}" has no such flag; {fix}')
        if value is not None:
            values[fields[flag].name] = read_flag(flag, value, sides)
    for flag, field in fields.items():
        if is_needed(field) and field.name not in values:
            raise FlagError(flag, "it is not given, and is needed")
    return kind(**values)


def given_for(situation: Situation) -> dict[str, Any]:
    """The flags that ask it, less those that go without saying."""
    return {
        flag: _FLAGS[flag].write(value)
        for flag, field in flags_of(type(situation)).items()
        if (value := getattr(situation, field.name)) != field.default
    }
