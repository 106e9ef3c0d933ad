"""How well a sentence fits a rule's phrases.

A phrase's words may come in any order, unless it has a small word, as "trump in" has: then it must
stand as written. `#` is any number. The rest of the sentence counts against the phrase, and most
of all any word that has nothing to do with cards.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache

from .spoken import is_number, words_of

SMALL = frozenset(
    words_of(
        "a an the and or but if when then than that this these those it its is are was be been am "
        "to of in on at for by with from as so though although while i we you he she they them us "
        "our your their his her my me who which what how why where whoever do does did can may "
        "will would should could has have had get there here just also too very really always "
        "usually still any some other else rule house family way say like want please thing "
        "mean about use allow allowed ok okay"
    )
)
_ANY_NUMBER = "#"


def phrases_in(text: str) -> tuple[str, ...]:
    return tuple(" ".join(each.split()) for each in text.split(",") if each.strip())


@cache
def _words(phrase: str) -> list[str]:
    return words_of(phrase)


def vocabulary(phrases: Collection[str]) -> set[str]:
    return {word for phrase in phrases for word in _words(phrase)}


def fit(said: Sequence[str], phrases: Collection[str], card_words: Collection[str]) -> int:
    """More is better, and 0 is no fit."""
    own, best = vocabulary(phrases), 0
    telling = {word for word in said if word not in SMALL and not is_number(word)}
    for words in map(_words, phrases):
        as_written = _stands_in(words, said)
        if not as_written and (SMALL.intersection(words) or not _scattered_in(words, said)):
            continue
        weight = sum(1 if word in SMALL else 2 for word in words if not _is_numeric(word))
        # A number as written, as in "30 for 60", tells as much as a word. Any number tells little.
        weight += 2 * sum(map(is_number, words))
        for word in telling.difference(words):
            weight += 1 if word in own else -1 if word in card_words else -3
        if weight >= (1 if len(telling - own) < 2 else 2):
            best = max(best, weight + words.count(_ANY_NUMBER) + as_written)
    return best


def _is_numeric(word: str) -> bool:
    return word == _ANY_NUMBER or is_number(word)


def _stands_in(words: Sequence[str], said: Sequence[str]) -> bool:
    return any(
        all(a == b or (a == _ANY_NUMBER and is_number(b)) for a, b in zip(words, run, strict=True))
        for start in range(len(said) - len(words) + 1)
        for run in [said[start : start + len(words)]]
    )


def _scattered_in(words: Sequence[str], said: Sequence[str]) -> bool:
    held = Counter(said)
    held[_ANY_NUMBER] = sum(map(is_number, said))
    return Counter(words) <= held
