"""Finding a list's heading, and what each of its cells says that the column holds."""

import re
from collections.abc import Sequence
from enum import Enum, auto
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ...errors import RecordError
from ...words import listed, quoted
from .. import names
from . import cells
from .cells import ListRow
from .dialogue import Dialogue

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
_NAME_PARTS = {Holds.FIRST_NAME, Holds.LAST_NAME}
NAMES = (Holds.TEAM, *PEOPLE)


class Heading(NamedTuple):
    """What a cell of the heading says of its column."""

    holds: Holds
    number: int = 0  # As in "Player 2".
    is_partner: bool = False

    @property
    def is_known(self) -> bool:
        return self.holds not in (Holds.UNKNOWN, Holds.PERHAPS_PEOPLE)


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


def is_heading_row(row: ListRow) -> bool:
    if any("@" in cell for cell in row.cells):
        return False
    if any(map(is_plain_heading, row.filled)):
        return True
    known = [each.holds for each in map(heading_of, row.filled) if each.is_known]
    # "Christian" or "Last" is a heading only with the other half of the name.
    has_names = {Holds.TEAM, Holds.PERSON} & {*known} or {*known} >= _NAME_PARTS
    return bool(has_names) and len(known) >= max(2, len(row.filled) / 2)


def find_heading(rows: Sequence[ListRow]) -> int | None:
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


def _without_values(row: ListRow, rows: Sequence[ListRow]) -> ListRow:
    """Without the cells that recur beside other names, as in "Ann, Member" and "Bea, Member"."""
    others = [it for it in rows if it.filled != row.filled and not _is_all_headings(it)]
    recurs = [any(each.cell(at) == cell for each in others) for at, cell in enumerate(row.cells)]
    return ListRow(
        row.line, [cell for cell, again in zip(row.cells, recurs, strict=True) if not again]
    )


def _is_all_headings(row: ListRow) -> bool:
    holds = [heading_of(cell).holds for cell in row.filled]
    return 2 * holds.count(Holds.UNKNOWN) < len(holds) and holds[0] is not Holds.UNKNOWN


class Sheet(NamedTuple):
    """A list's rows, divided at its heading if it has one."""

    rows: list[ListRow]
    heading: ListRow | None = None
    above: Sequence[ListRow] = ()

    def column(self, at: int) -> list[str]:
        return [row.cell(at) for row in self.rows]

    def title(self, at: int) -> str:
        return self.heading.cell(at) if self.heading else ""

    @property
    def filled_columns(self) -> list[int]:
        return sorted({at for row in self.rows for at, cell in enumerate(row.cells) if cell})

    def looks_like_names(self, at: int) -> bool:
        """A column with only a few cells filled is one of remarks, unless they are full names."""
        filled = [cell for cell in self.column(at) if cell]
        is_full = 2 * len(filled) > len(self.rows) or all(map(cells.is_full_name, filled))
        return is_full and cells.holds_names(filled)

    def label(self, at: int) -> str:
        """A column as the organiser would know it."""
        if title := self.title(at):
            twice = self.heading is not None and self.heading.cells.count(title) > 1
            return f"{quoted(title)} (column {at + 1})" if twice else quoted(title)
        return f"column {at + 1} ({quoted(next(filter(None, self.column(at)), ''), 20)})"

    def labels(self, columns: Sequence[int], last: str = "and") -> str:
        return listed(map(self.label, columns), last)


def divide_at_heading(rows: list[ListRow], wanted: Sequence[str], dialogue: Dialogue) -> Sheet:
    """Find the heading by its words, by those `wanted` with `--column`, or else by asking."""
    at = find_heading(rows)
    if at is None or any(not _is_place(each) and not _headed(rows[at], each) for each in wanted):
        named = (n for n, row in enumerate(rows) for each in wanted if _headed(row, each))
        at = next(named, at)
    if at is None:
        at = _unknown_heading(rows, dialogue)
    if at is None:
        return Sheet(rows)
    heading, below = rows[at], rows[at + 1 :]
    if (
        below
        and is_heading_row(below[0])
        and _has_name_parts(below[0])
        and not _has_name_parts(heading)
    ):
        heading, below = _joined(heading, below[0]), below[1:]
    return Sheet(below, heading, rows[:at])


def _is_place(wanted: str) -> bool:
    """Whether a column is given by its number or letter."""
    return bool(re.fullmatch(r"[0-9]{1,4}|[A-Za-z]", wanted))


def _headed(row: ListRow, wanted: str) -> list[int]:
    """The columns that have this heading, with or without its hint in brackets."""
    words = words_of(wanted)
    if _is_place(wanted) or not words:
        return []
    exact = [at for at, cell in enumerate(row.cells) if words_of(cell) == words]
    return exact or [
        at for at, cell in enumerate(row.cells) if words_of(cell.partition("(")[0]) == words
    ]


def _unknown_heading(rows: list[ListRow], dialogue: Dialogue) -> int | None:
    """A first row with words where the others have details is a heading, or may be one."""
    at = next((n for n, row in enumerate(rows) if len(row.filled) > 1), None)
    if at is None or not rows[at + 1 :]:
        return None
    top, below = rows[at], Sheet(rows[at + 1 :])
    if any(cells.is_detail(cell) and any(map(str.isdigit, cell)) for cell in top.filled):
        return None
    standing_out = []
    for column, cell in enumerate(top.cells):
        values = [each.casefold() for each in below.column(column) if each]
        if not cell or not values or cell.casefold() in values:
            continue
        # "Table 1" over "Table 2" is no heading.
        is_heading = heading_of(cell).holds is Holds.OTHER and not cells.is_detail(cell)
        if is_heading and heading_of(values[0]).holds is not Holds.OTHER:
            return at
        if all(map(cells.is_detail, values)) and (cell == "Paid" or not cells.is_detail(cell)):
            standing_out.append(cell)
    over_full_names = not any(map(cells.is_full_name, top.filled)) and all(
        cells.is_full_name(cell) for row in below.rows for cell in row.filled
    )
    if not standing_out and not over_full_names:
        return None
    remedy = (
        "If it is, give --column with the heading of the names. If not, put a heading above it."
    )
    question = f"Is {quoted(top.text)} (line {top.line}) a heading?"
    return None if dialogue.choose(question, ["A heading", "An entrant"], remedy) else at


def _has_name_parts(row: ListRow) -> bool:
    return {heading_of(cell).holds for cell in row.filled} >= _NAME_PARTS


def _joined(upper: ListRow, lower: ListRow) -> ListRow:
    """One heading from two rows, as when "Player 1" stands over "First" and "Last"."""
    titles, over = [], ""
    for at in range(max(len(upper.cells), len(lower.cells))):
        is_part = heading_of(lower.cell(at)).holds in PEOPLE
        over = upper.cell(at) or (over if is_part else "")
        titles.append(lower.cell(at) if over == lower.cell(at) else f"{over} {lower.cell(at)}")
    return ListRow(lower.line, [title.strip() for title in titles])


def columns_called(sheet: Sheet, wanted: str) -> list[int]:
    """The columns that a heading, a number or a letter picks out."""
    filled = sheet.filled_columns
    if _is_place(wanted):
        lettered = [at for at in filled if sheet.title(at).casefold() == wanted.casefold()]
        place = int(wanted) - 1 if wanted.isdecimal() else ord(wanted.upper()) - ord("A")
        places = lettered if lettered and wanted.isalpha() else [place]
    else:
        places = _headed(sheet.heading, wanted) if sheet.heading else []
    if found := [at for at in places if at in filled]:
        return found
    fault = f"no column has the heading {quoted(wanted)}"
    if places:
        fault = f"there is nothing in column {wanted if _is_place(wanted) else quoted(wanted)}"
    raise RecordError(f"{fault}; the list has {sheet.labels(filled)}" if filled else fault)
