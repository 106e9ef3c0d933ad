"""Entrants' names: tidying them, and telling when two spellings are one name."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import TypeVar

from ..words import closest, fold, listed, printable, quoted
from .terms import TournamentError

LONGEST_NAME = 100
TELL_APART = "tell them apart with an initial or a nickname"
_Choice = TypeVar("_Choice", bound=StrEnum)
_BETWEEN_MEMBERS = re.compile(r"(?i)[&/+,;]|\sand\s")
_ACCENTS_AND_STOPS = re.compile("[\u0300-\u036f.'’‘`]")
# Unicode does not take these apart into a letter and an accent.
_PLAIN_LETTERS = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe"})


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", printable(text)).split())


def checked(text: str) -> str:
    if not 0 < len(name := tidy(text)) <= LONGEST_NAME:
        raise TournamentError(f"a name needs 1 to {LONGEST_NAME} letters, unlike {quoted(name)}")
    return name


def identity(name: str) -> str:
    """Spellings that nobody could tell apart. No tournament's file may hold two of them."""
    return fold(name).replace("’", "'")


def members(name: str) -> list[str]:
    """The people in a name such as "Ann & Eli", "Ann and Eli" or "Ann/Eli", as written."""
    return [part for each in _BETWEEN_MEMBERS.split(name) if (part := each.strip())] or [name]


def plain_words(name: str) -> list[str]:
    """A name's words without their case, accents, full stops or apostrophes."""
    letters = unicodedata.normalize("NFKD", fold(name)).translate(_PLAIN_LETTERS)
    return _ACCENTS_AND_STOPS.sub("", letters).replace("-", " ").split()


def match_key(name: str) -> str:
    """Equal for one entrant under small changes: case, accents, the members' order, "&" or "/"."""
    people = [words for each in members(name) if (words := plain_words(each))]
    in_full = [words for words in people if len(words) > 1]
    if len(in_full) == 1:  # "Ann & Eli Ash" are "Eli & Ann Ash".
        people = [[words[0], *in_full[0][1:]] for words in people]
    return " & ".join(sorted(map(" ".join, people))) or identity(name)


def alphabetical(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def together(side: Iterable[str]) -> str:
    return " & ".join(side)


def find(typed: str, names: Sequence[str], where: str = "in this tournament") -> str:
    """The name typed in full, or the only one that has these whole words in it."""
    exact, key, words = identity(typed), match_key(typed), _spaced(typed)
    found = [name for name in names if identity(name) == exact]
    found = found or [name for name in names if match_key(name) == key]
    found = found or [name for name in names if words.strip() and words in _spaced(name)]
    if len(found) == 1:
        return found[0]
    if found:
        some = [*map(quoted, found[:4]), *(["others"] if found[4:] else [])]
        raise TournamentError(f"{quoted(typed)} could be {listed(some, 'or')}")
    near = closest(typed, names)
    guess = f"; did you mean {quoted(near)}?" if near else ""
    raise TournamentError(f"nobody {where} is called {quoted(typed)}{guess}")


def _spaced(name: str) -> str:
    return f" {' & '.join(' '.join(plain_words(each)) for each in members(name))} "


def choice(typed: object, among: type[_Choice], what: str) -> _Choice:
    try:
        return among(fold(str(typed)))
    except ValueError:
        options = listed(among, "or")
        raise TournamentError(f"{quoted(typed)} is not {what}; choose {options}") from None
