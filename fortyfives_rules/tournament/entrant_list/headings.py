"""What a column's heading says that it holds."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from .. import names
from .sheet import Row

_LONGEST = 120
_TOP_ROWS = 20


class Holds(Enum):
    TEAM = auto()
    TEAM_NUMBER = auto()
    PERSON = auto()
    FIRST_NAME = auto()
    LAST_NAME = auto()
    OTHER = auto()  # Such as phone numbers.
    PERHAPS_PEOPLE = auto()  # It speaks of people, among words that are not known.
    UNKNOWN = auto()


PEOPLE = (Holds.PERSON, Holds.FIRST_NAME, Holds.LAST_NAME)
NAME_PARTS = {Holds.FIRST_NAME, Holds.LAST_NAME}
NAMES = (Holds.TEAM, *PEOPLE)


class Heading(NamedTuple):
    holds: Holds
    number: int = 0  # As in "Player 2".
    is_partner: bool = False


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


_NAME = _set("name names nom noms")
_TEAM = _set("team teams teamname couple couples pair pairs equipe equipes")
_PLAYER = _set(
    "player players entrant entrants member members participant participants attendee attendees"
    " person people competitor competitors fullname joueur joueurs joueuse"
)
_PARTNER = _set(
    "partner partners teammate teammates mate spouse husband wife guest with partenaire"
)
_OTHER_PEOPLE = _set("captain capitaine lady ladies gent gents gentlemen man men woman women")
_FIRST = _set("first firstname given forename forenames christian prenom")
_LAST = _set("last lastname family surname surnames famille")
_FILLER = _set(
    "what whats who whos is are will be your you the of please enter type full and or if any have"
    " optional required list playing here s de du d l votre complet"
)
_NUMBER = _set("number no num nr id")
_OTHER = _NUMBER | _set(
    "phone telephone tel mobile cell email e mail address paid pd payment fee fees amount cost"
    " note notes comment comments town city parish club date time timestamp start completion"
    " modified table seed division group event contact emergency age status score total ticket"
    " middle user username attending coming rsvp courriel ville paye"
)
_NUMBERS = {
    word: number
    for number, words in enumerate(
        ["one 1st a", "two 2nd second b", "three 3rd third c", "four 4th fourth"], start=1
    )
    for word in words.split()
}


def words_of(cell: str) -> list[str]:
    text = re.sub(r"(?<=[a-z])(?=[A-Z])|['’]s\b|['’]", " ", cell[:_LONGEST])
    text = re.sub(r"#(?! ?\d)", " number ", text)
    return re.findall(r"\d(?:st|nd|rd|th)|\d+|[^\W\d_]+", " ".join(names.plain_words(text)))


@lru_cache(maxsize=1024)
def heading_of(cell: str) -> Heading:
    # A form's question often has a hint after it.
    question = re.sub(r"(?i)\((?!(first|last)( name)?\)).*|(?<=[?\n]).*", "", cell[:_LONGEST])
    found = _from_words(words_of(question))
    return found if found.holds is not Holds.UNKNOWN else _from_words(words_of(cell))


def _from_words(said: Sequence[str]) -> Heading:
    numbers = [int(word) if word.isdecimal() else _NUMBERS.get(word, 0) for word in said]
    words = {word for word, number in zip(said, numbers, strict=True) if not number} - _FILLER
    number = max(numbers, default=0)
    people = _PLAYER | _PARTNER | _OTHER_PEOPLE
    if words & _TEAM and words & _NUMBER and words <= _TEAM | _NUMBER:
        return Heading(Holds.TEAM_NUMBER)
    if words & _OTHER:
        known = words <= _OTHER | _NAME | _TEAM | people | _LAST
        return Heading(Holds.OTHER if known else Holds.UNKNOWN)
    if not words or not words <= _NAME | _TEAM | people | _FIRST | _LAST:
        return Heading(Holds.PERHAPS_PEOPLE if words & (people | _NAME) else Holds.UNKNOWN)
    if words & _TEAM and not words & people:
        return Heading(Holds.TEAM, number)
    if ordinals := [at for at, (a, b) in enumerate(pairwise(said)) if a == "first" and b in people]:
        number = 1  # "First player" is no first name.
        words = {word for at, word in enumerate(said) if at not in ordinals}
    first, last = bool(words & _FIRST), bool(words & _LAST) or "nom" in words
    holds = Holds.PERSON if first == last else Holds.FIRST_NAME if first else Holds.LAST_NAME
    return Heading(holds, number, bool(words & _PARTNER))


def is_plain_heading(cell: str) -> bool:
    """Whether it is a heading even with none beside it, unlike "Christian" or "The A Team"."""
    heading, words = heading_of(cell), set(words_of(cell.partition("(")[0]))
    if heading.holds not in NAMES or heading.number:
        return False
    return bool(words & (_NAME | {"list"})) or words <= _TEAM | _PLAYER | {"surname", "s"}


def is_heading_row(row: Row) -> bool:
    if any("@" in cell for cell in row.cells):
        return False
    if any(map(is_plain_heading, row.filled)):
        return True
    holds = [heading_of(cell).holds for cell in row.filled]
    known = [each for each in holds if each not in (Holds.UNKNOWN, Holds.PERHAPS_PEOPLE)]
    # "Christian" or "Last" is a heading only with the other half of the name.
    has_names = {Holds.TEAM, Holds.PERSON} & {*known} or {*known} >= NAME_PARTS
    return bool(has_names) and len(known) >= max(2, len(holds) / 2)


def find_heading(rows: Sequence[Row]) -> int | None:
    """The place of the row that says where the names are."""
    found = [
        at
        for at, row in enumerate(rows[:_TOP_ROWS])
        if is_heading_row(row) and is_heading_row(_without_values(row, rows))
    ]
    if not found:
        return None
    # A title such as "Teams" may stand above the real heading.
    first = found[0]
    if len(set(rows[first].filled)) == 1:
        for at in found[1:]:
            if len(rows[at].filled) > 1 or (at == first + 1 and _NAME & {*words_of(rows[at].text)}):
                return at
    return first


def _without_values(row: Row, rows: Sequence[Row]) -> Row:
    """Without the cells that recur beside other names, as in "Ann, Member" and "Bea, Member"."""
    others = [it for it in rows if it.filled != row.filled and not _is_all_headings(it)]
    recurs = [any(each.cell(at) == cell for each in others) for at, cell in enumerate(row.cells)]
    return Row(row.line, [cell for cell, again in zip(row.cells, recurs, strict=True) if not again])


def _is_all_headings(row: Row) -> bool:
    holds = [heading_of(cell).holds for cell in row.filled]
    return 2 * holds.count(Holds.UNKNOWN) < len(holds) and holds[0] is not Holds.UNKNOWN
