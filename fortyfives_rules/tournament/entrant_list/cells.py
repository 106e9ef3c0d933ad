"""A list's rows of cells, and what a cell looks like: a name, a detail, a title and so on."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from .. import names

_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = rf"\b{_MONTH}\.? {_DAY}\b|\b{_DAY}[ -]{_MONTH}\b|\b\d\d?/\d\d?/\d+|\b20\d\d\b"
_PHONE = r"\+?\(?\d(?:[ ().-]{0,2}\d){6,14}"
_EMAIL = r"<?[^\s@<>,;(]+@[^\s@<>,;)]+\.\w+>?"
_MONEY = r"[$€£] ?\d+(?:[.,]\d\d)?"
_PAID = r"(?:not |un)?paid|pd|owes|[✓✔✅]\ufe0f?"
_DETAIL = re.compile(
    rf"(?i)[\W\d_]*|{_EMAIL}|(?:{_PAID}).{{0,8}}|.*(?:{_PHONE}|{_DATE}|\d:\d\d).*"
    r"|yes|no|[a-z]|true|false|oui|non|cash|cheque|n/a|anonymous"
)
_GAP = r"[\s,;:(\[–—-]"
_DETAIL_AT_END = re.compile(
    rf"(?i)(?<!{_GAP}){_GAP}++(?!20\d\d-20)(?:{_PHONE}|{_EMAIL}|{_MONEY}|{_PAID})[)\].]?$"
)
_MOST_DETAILS = 4
_COUNTED = r"(?:players|teams|people|entrants|entries|couples|names|tables)"
_TOTAL = re.compile(
    rf"(?i)(?:(?:grand |sub[ -]?)?totals?|number of {_COUNTED})"
    rf"(?:[\W\d]|{_COUNTED}|paid|fees?|due|owing|collected|amount|money|cash|number|of)*"
    rf"|\d+ {_COUNTED}(?: in all| total| so far)?\.?|(?:count|sum):[\W\d]*"
)
# Not within brackets, and not after a lone initial, as in "A & W".
_BETWEEN_PEOPLE = re.compile(
    r"(?i)(?<!^\S)(?: (?:&|\+|and|with) |(?<=\w) ?[/&;] ?(?=\w\w))(?![^(]*\))"
)
LIST_MARK = re.compile(r"(?:#?\(?\d{1,3}(?:[.):]+(?!\d)| [-–] )|[-*–] |[•·◦▪●☐□])\s*")

# Each of these is called with a cell, and gives a match or None.
is_person = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .'’-])*").fullmatch
# A place that is kept for someone, or left empty.
is_nobody = re.compile(
    r"(?i)[-–—_=*?.~ ]+|0|\(?(?:bye(?: ?\d+)?|tb[acd]|n/a|none|nobody|vacant|empty|no partner"
    r"|(?:needs?|looking for) (?:a )?partner|partner (?:needed|wanted|tb[acd]))[).]?"
).fullmatch
may_be_title = re.compile(
    rf"(?i){_DATE}|^who(?:.s| is)?(?: coming| playing)?\W*$"
    r"|\b(?:sign(?:ed)?[ -]?ups?|tournament|card (?:party|night|game|play)|registrations?"
    r"|entrants|entries|list|sheet|roster)\b"
    r"|\b(?:mon|tues|wednes|thurs|fri|satur|sun)day(?:['’]s)?(?: night)?"
    r"(?: (?:45['’]?s|forty.fives|cards|players|teams|game))?$"
).search
# Words that lead up to a list: a greeting, the top of an email, or a line with a colon.
is_label = re.compile(
    r"(?i).*:|(?:from|to|cc|subject|date|sent):.*|(?:hi|hello|dear|good \w+)\b.*,"
    r"|(?:hi|hello)(?: all| everyone| folks)?[.!]?|-+ ?(?:forwarded|original) message ?-+"
).fullmatch
is_sign_off = re.compile(
    r"(?i)(?:(?:many )?thanks|thank you|(?:best |kind )?regards|sincerely)(?:[,.!].*)?"
    r"|(?:cheers|best|love),|sent from my .*"
).fullmatch
is_section = re.compile(r"(?i)(?:table|division|group|pool|section|page) (?:\d+|[a-z]):?").fullmatch
is_waiting_list = re.compile(
    r"(?i)wait(?:ing)?[ -]?list(?:ed)?:?|(?:reserves|spares|subs|substitutes):?"
).fullmatch
says_withdrawn = re.compile(
    r"(?i)(?:^|[(,–-] ?)(?:cancell?ed|withdr[ae]wn?|dropped out|not (?:coming|playing|attending)"
    r"|can.?t come|wait(?:ing)? ?list(?:ed)?)\b"
).search


class ListRow(NamedTuple):
    """A line that has something in it. A cell keeps its line breaks."""

    line: int
    cells: list[str]
    hidden: bool = False
    struck_out: frozenset[int] = frozenset()
    uncalculated: frozenset[int] = frozenset()  # Formulas that were saved with no value.

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    @property
    def text(self) -> str:
        return ", ".join(self.filled)

    def under(self, columns: Iterable[int]) -> list[str]:
        """Its filled cells in these columns."""
        return [cell for cell in map(self.cell, columns) if cell]


def is_detail(cell: str) -> bool:
    """A number, a date, a phone number, an email address, or a word such as "yes"."""
    return bool(_DETAIL.fullmatch(cell[: names.LONGEST_NAME]))


def is_total(cell: str) -> bool:
    return bool(_TOTAL.fullmatch(cell[: names.LONGEST_NAME]))


def is_sentence(cell: str) -> bool:
    small = [word for word in cell.split() if word.islower() and word != "and"]
    return cell[:1].isupper() and len(small) >= (2 if cell.endswith((".", "!", "?")) else 4)


def is_no_name(cell: str) -> bool:
    return bool(is_label(cell) or is_total(cell) or is_nobody(cell) or is_section(cell))


def is_full_name(cell: str) -> bool:
    words = cell.split()
    return 1 < len(words) < 5 and bool(is_person(cell)) and words[-1] != words[-1].lower()


def holds_names(column: Sequence[str]) -> bool:
    """Whether these cells are mostly short, unlike each other, and no mere details."""
    filled = [cell for cell in column if cell and not is_nobody(cell) and not is_section(cell)]
    bare = [split_details(cell)[0] for cell in filled]
    different = {cell for cell in bare if len(cell.split()) < 8 and not is_detail(cell)}
    return 2 * len(different) > len(filled)


def split_details(cell: str) -> tuple[str, str]:
    """A name, and any phone number, email address or "paid" that follows it."""
    name = cell
    for _ in range(_MOST_DETAILS if len(cell) <= 2 * names.LONGEST_NAME else 0):
        found = _DETAIL_AT_END.search(name)
        # "The Well Paid" is a name, and "Ann paid" is not.
        if not found or found[0] in (" Paid", " Unpaid", " Owes"):
            break
        name = name[: found.start()]
    if name == cell or is_detail(name):
        return cell, ""
    return name, cell[len(name) :].lstrip(" ,;:–—-")


def people_in(cell: str) -> list[str]:
    """The people of "Ann & Eli", or of "Ann Ash, Eli Elm". "Ash, Ann" is one person."""
    if len(cell) > 2 * names.LONGEST_NAME:
        return [cell]
    people = []
    parts = [part.strip(" ,") for part in _BETWEEN_PEOPLE.split(cell)]
    for part in filter(None, parts):
        by_comma = [each.strip() for each in part.split(",") if each.strip()]
        is_list = len(by_comma) > 3 or all(map(is_full_name, by_comma))
        people += by_comma if is_list else [part]
    if len(people) == 2 and " " not in people[0] and is_full_name(people[1]):
        people[0] += f" {people[1].split(maxsplit=1)[1]}"  # "Ann & Eli Ash"
    return people
