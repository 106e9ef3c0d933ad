"""Reading a sentence as plain words, and judging how well it fits a rule's phrases.

"Bagged at twenty" and "bag at 20" are the same words. A phrase's words may come in any order,
unless it has a small word, as "trump in" has: then it must stand as written. `#` is any number.
The rest of the sentence counts against the phrase, and most of all any word that has nothing to
do with cards.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Sequence
from functools import cache

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve"
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
NUMBER_WORDS = {word: n for n, word in enumerate(f"{_UNITS} {_TEENS}".split())}
NUMBER_WORDS |= {word: 10 * n for n, word in enumerate(_TENS.split(), start=2)}
NUMBER_WORDS |= {"second": 2, "third": 3, "fourth": 4, "fifth": 5}
_LONGEST = 1000

_SAME = {
    "no": "not never none nothing without dont doesnt didnt cant cannot wont isnt arent",
    "lose": "lost losing",
    "win": "won",
    "take": "took taken taking",
    "get": "got",
    "go": "goes going went gone",
    "deal": "dealt",
    "redeal": "redealt",
    "lead": "led",
    "draw": "drew drawn",
    "keep": "kept",
    "hold": "held",
    "make": "made",
    "pay": "paid",
    "stuck": "stick sticks",
    "throw": "threw thrown",
    "game": "match matches games",
    "side": "team teams",
    "player": "people person folks",
    "everyone": "everybody",
    "nobody": "noone",
    "must": "gotta",
    "minus": "negative",
    "below": "under",
    "high": "highest higher",
    "low": "lowest lower",
    "double": "twice",
    "defender": "defending defend defends defence defense opponent opponents",
    "kiddie": "kitty kiddy kittie widow",
    "renege": "reneg renig renigs renigging renegging revoke revokes revoking",
    "deck": "pack",
}
_USUAL = {other: word for word, others in _SAME.items() for other in others.split()}
_JOINED = {
    r"\bno[ -]one\b": "nobody",
    r"\b(?:has|have|had|got|needs?) to\b": "must",
    r"\b(re|mis)[ -]deal": r"\1deal",
    r"\bcut[ -]throat": "cutthroat",
    r"(?<!\w)[-−–](?=\d)": " minus ",
    r"[$€£]": " dollar ",
    "¢": " cent ",
    r"(?<=\d)(?:st|nd|rd|th)\b": "",
    r"(?<=\d),(?=\d{3}\b)": "",
}


def words_of(text: str) -> list[str]:
    """Each word by its stem, and each number in figures. A minus sign is the word "minus"."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST]).casefold().replace("_", " ")
    text = re.sub("['’]", "", re.sub(r"['’]s\b", "", text))
    for pattern, plain in _JOINED.items():
        text = re.sub(pattern, plain, text)
    return [stem(word) for word in in_figures(re.findall(r"[0-9]+|[^\W\d]+|#", text))]


def is_number(word: str) -> bool:
    return word.isascii() and word.isdecimal()


def stem(word: str) -> str:
    if is_number(word):
        return word
    word = _USUAL.get(word, word)
    for ending in (r"(?<=...)(?<![su])s$", r"(?<=...)(?:ed|ing)$", r"(?<=...)e$"):
        word = re.sub(ending, "", word)
    return re.sub(r"(?<=..)(.)\1$", r"\1", word)


def in_figures(words: list[str]) -> list[str]:
    found: list[str] = []
    so_far = 0  # The number being spelt out, if any.
    for word in words:
        if word == "and" and so_far and so_far % 100 == 0:
            continue
        if (number := NUMBER_WORDS.get(word)) is None:
            found.append(word)
            so_far = 0
            continue
        if total := _together(so_far, number):
            found.pop()
        so_far = total or number
        found.append(str(so_far))
    return found


def _together(first: int, second: int) -> int:
    """What two number words make, as "twenty five" and "one twenty" do; 0 if they are two."""
    if 0 < first < 10 and second == 100:
        return first * 100
    if first == 1 and second >= 10:
        return 100 + second
    goes_on = (first >= 20 and first % 10 == 0 and second < 10) or (first and first % 100 == 0)
    return first + second if goes_on else 0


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
