import unicodedata
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import TypeVar

from ..words import closest, fold, listed, printable, quoted
from .terms import TournamentError

LONGEST_NAME = 100
TELL_APART = "tell them apart with an initial or a nickname"
_Choice = TypeVar("_Choice", bound=StrEnum)


def tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", printable(text)).split())


def checked(text: str) -> str:
    if not 0 < len(name := tidy(text)) <= LONGEST_NAME:
        raise TournamentError(f"a name needs 1 to {LONGEST_NAME} letters, unlike {quoted(name)}")
    return name


def identity(name: str) -> str:
    """Spellings that nobody in a hall could tell apart are one name."""
    return fold(name).replace("’", "'")


def alphabetical(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def together(side: Iterable[str]) -> str:
    return " & ".join(side)


def find(typed: str, names: Sequence[str], where: str = "in this tournament") -> str:
    """The name typed in full, or the only one that has these whole words in it."""
    wanted = identity(typed)
    found = [name for name in names if identity(name) == wanted]
    found = found or [name for name in names if f"-{wanted}-" in f"-{identity(name)}-"]
    if len(found) == 1:
        return found[0]
    if found:
        some = [*map(quoted, found[:4]), *["others"] * (len(found) > 4)]
        raise TournamentError(f"{quoted(typed)} could be {listed(some, 'or')}")
    near = closest(typed, names)
    guess = f"; did you mean {quoted(near)}?" if near else ""
    raise TournamentError(f"nobody {where} is called {quoted(typed)}{guess}")


def choice(typed: object, among: type[_Choice], what: str) -> _Choice:
    try:
        return among(fold(str(typed)))
    except ValueError:
        options = listed(among, "or")
        raise TournamentError(f"{quoted(typed)} is not {what}; choose {options}") from None
