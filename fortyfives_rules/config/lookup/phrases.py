"""Reading text as plain words, so that "Bagged at twenty" and "bag at 20" are the same."""

import re
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import tomli

_UNITS = "zero one two three four five six seven eight nine ten eleven twelve"
_TEENS = "thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety hundred"
NUMBER_WORDS = {word: n for n, word in enumerate(f"{_UNITS} {_TEENS}".split())}
NUMBER_WORDS |= {word: 10 * n for n, word in enumerate(_TENS.split(), start=2)}
NUMBER_WORDS |= {"second": 2, "third": 3, "fourth": 4, "fifth": 5}
_LONGEST = 1000

_RESPELT = {
    r"\bno[ -]one\b": "nobody",
    r"\b(re|mis)[ -]deal": r"\1deal",
    rf"\bgot to\b(?! (?:\d|a hundred|{'|'.join(NUMBER_WORDS)}))": "must",
    r"\ba hundred\b": "one hundred",
    r"\bneed ?no?t\b": "not have to",
    r"\bin (two|three|four)s\b(?! and)": r"in teams of \1",
    r"\b(you|they|are|is) gone\b(?! \w)": r"\1 out",
    r"\bcut[ -]throat": "cutthroat",
    r"(?<!\w)[-−–](?=\d)": " minus ",
    r"(?<=\d)\+": " or more ",
    r"[$€£]": " dollar ",
    "¢": " cent ",
    r"(?<=\d)(?:st|nd|rd|th)\b": "",
    r"(?<=\d),(?=\d{3}\b)": "",
    r"[;:.!?()—–]| - ": ",",
}
BREAK = ","


@cache
def data_file(name: str) -> dict[str, Any]:
    return tomli.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


def phrases_in(text: str) -> tuple[str, ...]:
    return tuple(" ".join(each.split()) for each in text.split(",") if each.strip())


def split(text: str) -> list[str]:
    """The words in lower case, with numbers in figures, and a `BREAK` for any punctuation."""
    text = unicodedata.normalize("NFKC", text[:_LONGEST]).casefold().replace("_", " ")
    text = re.sub("['’]", "", re.sub(r"['’](?:s|re|ve|ll|d|m)\b", "", text))
    for pattern, plain in _RESPELT.items():
        text = re.sub(pattern, plain, text)
    return in_figures(re.findall(r"[0-9]+|[^\W\d]+|,", text))


def words_of(text: str) -> list[str]:
    """Each word by its stem, and each number in figures. A minus sign is the word "minus"."""
    return [stem(word) for word in split(text) if word != BREAK]


def is_number(word: str) -> bool:
    return word.isascii() and word.isdecimal()


@lru_cache(maxsize=10_000)
def stem(word: str) -> str:
    # Imported late, as it slows start-up. Made afresh, as threads cannot share one.
    import snowballstemmer

    return str(snowballstemmer.stemmer("english").stemWord(_usual_forms().get(word, word)))


@cache
def _usual_forms() -> dict[str, str]:
    forms = data_file("vocabulary")["forms"]
    return {other: word for word, others in forms.items() for other in others.split()}


@cache
def small_words() -> frozenset[str]:
    """The words that say nothing about which rule is meant."""
    return frozenset(words_of(data_file("vocabulary")["small"]))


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
