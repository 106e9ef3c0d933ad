"""A sentence as plain words, so that "Bagged at twenty" and "bag at 20" are the same."""

import re
import unicodedata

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
