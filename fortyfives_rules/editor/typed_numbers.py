"""Which number in a player's sentence goes in which of a recipe's blanks."""

from collections.abc import Iterator, Sequence

from ..config.lookup.phrases import is_number, stem, words_of
from ..config.lookup.recipes import Blank, Recipe
from ..config.schema.written_values import LARGEST
from ..errors import UnreadableError

_REACH = 4  # How many words before a number may say what it is.
_MINUS = stem("minus")
_COUNTED = frozenset(words_of("trick card"))  # "No trick" and "five tricks" name the rule.


def numbers_in(text: str) -> list[int]:
    words = words_of(text)
    return [
        -int(word) if words[at - 1 : at] == [_MINUS] else int(word)
        for at, word in enumerate(words)
        if is_number(word)
    ]


def read_blank(blank: Blank, answer: str) -> int:
    numbers = numbers_in("0" if words_of(answer) == ["no"] else answer)
    if len(numbers) == 1:
        number = abs(numbers[0]) if blank.taken_away else numbers[0]
        if blank.least <= number <= LARGEST:
            return number
    raise UnreadableError(f"give one whole number, from {blank.least} to {LARGEST:,}")


def typed_for(recipe: Recipe, text: str) -> dict[str, int]:
    """By the words before each number, then by the word after it, and then in order."""
    words = words_of(text)
    blanks = {name: blank for name, blank in recipe.blanks.items() if name != "text"}
    places = [
        at
        for at, word in enumerate(words)
        if is_number(word) and not _COUNTED.intersection(words[at + 1 : at + 2])
    ]
    found: dict[str, int] = {}
    for cues in (_before, _after, None):
        for at in [*places]:
            number = int(words[at])
            open_blanks = [
                name
                for cue in (cues(words, at) if cues else [None])
                for name, blank in blanks.items()
                if name not in found and blank.least <= number <= LARGEST
                if cue is None or cue in words_of(blank.near)
            ]
            if open_blanks:
                found[open_blanks[0]] = number
                places.remove(at)
    return found


def _before(words: Sequence[str], at: int) -> Iterator[str]:
    for word in reversed(words[max(0, at - _REACH) : at]):
        if is_number(word):
            return
        yield word


def _after(words: Sequence[str], at: int) -> Iterator[str]:
    yield from words[at + 1 : at + 2]
