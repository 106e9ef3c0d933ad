"""Small helpers for reading and writing people's words."""

import re
import unicodedata
from collections.abc import Iterable

_SEPARATORS = re.compile(r"[\s_\-‐‑–—]+")
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def fold(text: str) -> str:
    """One spelling for any letter case or width, and any mix of hyphens, underscores and spaces."""
    return _SEPARATORS.sub("-", unicodedata.normalize("NFKC", text).strip()).casefold()


def listed(items: Iterable[object], last: str = "and") -> str:
    """`a, b and c`."""
    texts = [str(item) for item in items]
    if len(texts) < 2:
        return "".join(texts)
    return f"{', '.join(texts[:-1])} {last} {texts[-1]}"


def counted(number: int, noun: str, plural: str | None = None) -> str:
    """`1 card`, `3 cards`."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def capital(text: str) -> str:
    """The text with a capital first. Unlike `str.capitalize`, this leaves the rest alone."""
    return text[:1].upper() + text[1:]


def as_sentence(clause: object) -> str:
    """A clause, such as an error's, with a capital and a full stop."""
    text = capital(str(clause))
    return text if text.endswith((".", "?")) else f"{text}."


def is_unsafe(character: str) -> bool:
    """Whether a terminal or parser might obey this character instead of showing it."""
    return (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or character in _DIRECTION_MARKS
        or character in "\ufeff\ufffe\uffff"
    )


def printable(text: str) -> str:
    """The text on one line, with nothing in it that a terminal would obey."""
    if text.isprintable():
        return text
    return "".join((" " if c.isspace() else "?") if is_unsafe(c) else c for c in text)


def quoted(text: object, longest: int = 40) -> str:
    """Someone's words in quotes, cut short enough for a message."""
    shown = printable(str(text)[: longest + 1])
    return f'"{shown[:longest]}..."' if len(shown) > longest else f'"{shown}"'


def closest(word: str, choices: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The choice that was most likely meant, if any is near."""
    import difflib  # Only mistakes need it, and it slows start-up.

    by_fold = {fold(choice): choice for choice in choices}
    wanted = fold(word[:60])
    # A full comparison is slow, so only the choices with the most letters in common get one.
    likeliest = sorted(by_fold, key=lambda choice: len(set(choice) ^ set(wanted)))[:10]
    found = difflib.get_close_matches(wanted, likeliest, n=1, cutoff=cutoff)
    return by_fold[found[0]] if found else None


def percent(chance: float) -> str:
    return f"{in_100(chance):g}%"


def in_100(chance: float) -> float:
    """A chance out of 100, with a decimal near either end, where a small gap matters."""
    return round(100 * chance, 0 if 0.1 <= chance <= 0.9 else 1)
