"""The clues of clues.toml: what a few words of a sentence say about a value or a part of a rule."""

from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, NamedTuple

from ...terms import HAND_SIZE
from .phrases import data_file, phrases_in
from .sentence import Match, Sentence

_SUMS: dict[str, Callable[[list[int]], int]] = {
    "#": lambda n: n[0],
    "last #": lambda n: n[-1],
    "+#": lambda n: abs(n[0]),
    "-#": lambda n: -abs(n[0]),
    "5 - #": lambda n: HAND_SIZE - n[0],
    "# - 5": lambda n: n[0] - 5,
    "# + 5": lambda n: n[0] + 5,
    "most of #": lambda n: n[-1] // 2 + 1,
}
_COMPARED = "compared #"


class Clue(NamedTuple):
    """Patterns of words, and what they mean. clues.toml says what each field is for."""

    gives: Any
    patterns: tuple[str, ...]
    doubt: float = 0


class Sign(NamedTuple):
    """A clue as it was found in a sentence, with its numbers filled in."""

    gives: Any
    match: Match
    doubt: float


@cache
def clues(table: str, key: str) -> list[Clue]:
    rows = data_file("clues")[table].get(key, ())
    return [Clue(gives, phrases_in(patterns), *doubt) for gives, patterns, *doubt in rows]


def signs(sentence: Sentence, table: str, key: str, *, in_order: bool = True) -> Iterator[Sign]:
    find = sentence.matches if in_order else sentence.scattered
    for gives, patterns, doubt in clues(table, key):
        for match in dict.fromkeys(it for pattern in patterns for it in find(pattern)):
            numbers = [sentence.numbers[at] for at in match.numbers]
            filled = _filled(gives, numbers)
            if not (isinstance(gives, dict) and _COMPARED in gives.values()):
                yield Sign(filled, match, doubt)
                continue
            for bound, words, more in _comparisons(sentence, match.numbers[0]):
                bounded = {name: bound if it == _COMPARED else it for name, it in filled.items()}
                places = tuple(sorted({*match.places, *words.places}))
                yield Sign(bounded, match._replace(places=places), doubt + more)


def _filled(template: Any, numbers: list[int]) -> Any:
    if isinstance(template, dict):
        return {name: _filled(each, numbers) for name, each in template.items()}
    if isinstance(template, list):
        return numbers if template == ["#"] else template
    return _SUMS[template](numbers) if template in _SUMS else template


def _comparisons(sentence: Sentence, at: int) -> list[Sign]:
    """The ranges that the words round a number may mean. With none, the number is a threshold."""
    found = [it for it in signs(sentence, "parts", "comparison") if it.match.numbers[0] == at]
    number = sentence.numbers[at]
    usual = {"at_most" if number < 0 else "at_least": number}
    return found or [Sign(usual, Match(), 0), Sign(number, Match(), 1.5)]
